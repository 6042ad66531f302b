#include "settings.h"

#include <Orochi/platform/text.h>

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace simulator {
namespace {

std::string textOfVariable(const char* name) {
    const char* text = std::getenv(name);
    return orochi::withoutQuotes(text ? text : "");
}

std::optional<u64> numberInVariable(const char* name, u64 least, u64 most) {
    const std::string text = textOfVariable(name);
    if (text.empty()) return std::nullopt;
    u64 value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc() && *end == '\0' && value >= least && value <= most) return value;
    throw std::invalid_argument(
        orochi::concat(name, " is \"", text, "\", and must be a whole number from ", least, " to ", most));
}

const Target& targetNamed(const std::string& architecture) {
    for (const Target& known : kTargets)
        if (known.name == architecture.substr(0, architecture.find(':'))) return known;
    throw std::invalid_argument(
        orochi::concat("SIMULATED_GPU_ARCH is \"", architecture, "\", and must be one of ", targetNames()));
}

} // namespace

Settings readSettings() {
    std::string architecture = textOfVariable("SIMULATED_GPU_ARCH");
    if (architecture.empty()) architecture = "gfx1100";
    return {targetNamed(architecture),
            architecture,
            unsigned(numberInVariable("SIMULATED_GPU_COUNT", 1, 8).value_or(1)),
            numberInVariable("SIMULATED_GPU_SEED", 0, UINT64_MAX),
            numberInVariable("SIMULATED_GPU_WAIT_SECONDS", 1, 1'000'000),
            numberInVariable("SIMULATED_GPU_TRACE", 0, 1) == 1U};
}

const Settings& settings() try {
    static const Settings* const kSettings = new Settings(readSettings());
    return *kSettings;
} catch (const std::invalid_argument& error) {
    std::fprintf(stderr, "simulated GPU: %s\n", error.what());
    std::_Exit(2);
}

} // namespace simulator
