#pragma once

#include <cstddef>

namespace orochi::hip {

/// The bytes of an AMD code object or an offload bundle, from its own headers. 0 for anything else.
size_t codeObjectSize(const void* image);

} // namespace orochi::hip
