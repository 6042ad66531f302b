// Drivers take a bare pointer to code, and would read past the end of a file that was cut short.
#pragma once

#include "../platform/bytes.h"

namespace orochi {

/// The size that the header of a code object, a fat binary or an offload bundle declares. 0 for anything else.
uint64_t declaredCodeSize(const Bytes& code);

} // namespace orochi
