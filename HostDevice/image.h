// The tables and names in the shared library of a code object.
#pragma once

#include "../Orochi/abi/host_device.h"
#include "language/abi.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace orochi::host {

/// A code object, from its library.
inline std::string toImage(const std::string& library, unsigned waveSize) {
    ImageHeader header;
    header.abiVersion = oro_host::kAbiVersion;
    header.waveSize = waveSize;
    header.librarySize = library.size();
    return std::string(reinterpret_cast<const char*>(&header), sizeof header) + library;
}

// A row of these tables starts with the distance from itself to a place in the code.

/// Where a call returns to. A wave makes a function's calls in the order of their ranks.
struct CallRow {
    int32_t distance;
    uint32_t rank;
};
constexpr std::string_view kCallsSection = "oro_host_calls";

struct KernelRow {
    int32_t distance;
    uint32_t sharedBytes;
    uint32_t maxThreads; ///< 0 without launch bounds
};
constexpr std::string_view kKernelsSection = "oro_host_kernels";

/// Each shared variable has a second symbol, which is its own with this in front.
constexpr std::string_view kSharedPrefix = "oro_host_shared.";
constexpr std::string_view kDynamicShared = "oroHostDynamicShared";

/// Only a module that was compiled for the checking mode has this function.
constexpr std::string_view kCheckedMark = "__tsan_init";
constexpr std::string_view kWholeSpans = "oroHostWholeSpans";

// The names of files that are not the user's have one of these in them.
constexpr std::string_view kPreludeFolder = "/language/oro_host/", kBuiltInFolder = "<orochi>/";

} // namespace orochi::host
