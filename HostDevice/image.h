// A code object of the host device: this header, then a shared library. The names here are in it.
#pragma once

#include "language/abi.h"

#include <cstdint>
#include <string_view>

namespace orochi::host {

struct ImageHeader {
    char magic[8] = {'O', 'R', 'O', 'H', 'O', 'S', 'T', '\0'};
    uint32_t abiVersion = oro_host::kAbiVersion;
    uint32_t waveSize = 0;
    uint64_t librarySize = 0;
};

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
