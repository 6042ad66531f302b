// The device code that oroc++ puts into a program, or into a file for -fatbin. Objects are kept and linked later, so a
// change raises kCodeVersion.
#pragma once

#include <cstdint>

namespace orochi::toolchain {

constexpr uint32_t kCodeVersion = 1;

/// Offsets count from the start of this header, which `imageCount` of ImageEntry follow.
struct CodeHeader {
    char magic[8] = {'O', 'R', 'O', 'C', 'O', 'D', 'E', '\0'};
    uint32_t version = kCodeVersion;
    uint32_t imageCount = 0;
    uint64_t size = 0;
    uint64_t sourceName = 0;       ///< the offset of a string, for messages
    uint64_t hostDeviceFolder = 0; ///< the offset of a string: where the host device's library was when this was built
};

/// A cubin, PTX with its terminator, an AMD code object, or a code object of the host device.
struct ImageEntry {
    char target[48] = {}; ///< such as sm_90, compute_80, gfx90a, gfx11-generic, host32 or host32:check+
    uint64_t offset = 0;  ///< a multiple of kImageAlignment
    uint64_t size = 0;
};
constexpr uint64_t kImageAlignment = 64;

} // namespace orochi::toolchain
