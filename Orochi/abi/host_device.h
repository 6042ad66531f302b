// What the library knows of the host device, which otherwise passes for a HIP.
#pragma once

#include <cstdint>
#include <string_view>

namespace orochi::host {

/// Its library's name has this in it.
constexpr std::string_view kLibraryStem = "OrochiHost";

/// Its targets are this and a wave's size.
constexpr std::string_view kTargetPrefix = "host";

/// Follows that in a target whose code is for the checking mode.
constexpr std::string_view kCheckFeature = ":check+";

/// A code object is this header and then a shared library.
struct ImageHeader {
    char magic[8] = {'O', 'R', 'O', 'H', 'O', 'S', 'T', '\0'};
    uint32_t abiVersion = 0;
    uint32_t waveSize = 0;
    uint64_t librarySize = 0;
};
constexpr std::string_view kImageMagic = "OROHOST";

/// A kernel's lowered name is this, a serial number, a blank and its name.
constexpr std::string_view kKernelMarker = "oroHostKernel#";

constexpr bool isTarget(std::string_view target) { return target.substr(0, kTargetPrefix.size()) == kTargetPrefix; }

} // namespace orochi::host
