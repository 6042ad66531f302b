// The ORO_HOST_* variables, read once.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace orochi::host {

struct Settings {
    unsigned waveSize = 32;
    int deviceCount = 1;
    unsigned workerCount = 2;
    std::optional<uint64_t> hostileSeed;
    int hipMajor = 6; ///< the version of HIP whose quirks it has
    bool debug = false;
    bool checks = false;
    std::string problem; ///< the first bad variable, which stops the device from starting

    Settings();

    /// What gcnArchName reports. It holds all that changes the compiled code, so that caches tell the builds apart.
    std::string architecture() const;
};

const Settings& settings();

} // namespace orochi::host
