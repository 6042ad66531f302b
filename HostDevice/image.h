// A code object of the host device: this header, then a shared library.
#pragma once

#include "language/abi.h"

#include <cstdint>

namespace orochi::host {

struct ImageHeader {
    char magic[8] = {'O', 'R', 'O', 'H', 'O', 'S', 'T', '\0'};
    uint32_t abiVersion = oro_host::kAbiVersion;
    uint32_t waveSize = 0;
    uint64_t librarySize = 0;
};

} // namespace orochi::host
