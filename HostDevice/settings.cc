#include "settings.h"

#include "../Orochi/abi/host_device.h"
#include "../Orochi/platform/immortal.h"
#include "../Orochi/platform/system.h"
#include "../Orochi/platform/text.h"

#include <sched.h>

#include <algorithm>
#include <charconv>

namespace orochi::host {

Settings::Settings() {
    const auto read = [this](const char* name, uint64_t lowest, uint64_t highest, uint64_t step, const char* allowed) {
        const std::string text = platform::variable(name);
        std::optional<uint64_t> value;
        if (text.empty()) return value;
        uint64_t number = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (error == std::errc() && *end == '\0' && number >= lowest && number <= highest && number % step == 0)
            value = number;
        else if (problem.empty())
            problem = concat(name, " is \"", text, "\"; it must be ", allowed);
        return value;
    };
    cpu_set_t cores;
    const int coreCount = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 0;
    waveSize = static_cast<unsigned>(read("ORO_HOST_WAVE_SIZE", 32, 64, 32, "32 or 64").value_or(32));
    deviceCount = static_cast<int>(read("ORO_HOST_DEVICES", 0, 64, 1, "a number from 0 to 64").value_or(1));
    workerCount = static_cast<unsigned>(
        read("ORO_HOST_THREADS", 1, 1024, 1, "a number from 1 to 1024").value_or(std::max(coreCount, 2)));
    hostileSeed = read("ORO_HOST_HOSTILE", 0, UINT64_MAX, 1, "a number, the seed");
    hipMajor = static_cast<int>(read("ORO_HOST_HIP_VERSION", 5, 7, 1, "5, 6 or 7").value_or(6));
    debug = read("ORO_HOST_DEBUG", 0, 1, 1, "0 or 1").value_or(0) != 0;
    checks = read("ORO_HOST_CHECK", 0, 1, 1, "0 or 1").value_or(0) != 0;
}

std::string Settings::architecture() const {
    return concat(kTargetPrefix, waveSize, checks ? kCheckFeature : "", debug ? ":debug+" : "");
}

const Settings& settings() { return immortal<Settings>(); }

} // namespace orochi::host
