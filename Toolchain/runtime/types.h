// Orochi's types, with those of CUDA's runtime API beside them.
#pragma once

#include "../../Orochi/core/errors.h"
#include "../include/driver_types.h"

namespace orochi::runtime {

constexpr int kCudaVersion = 12090;
constexpr int kHipVersion = 60400000;

using SharedMemoryOfBlock = size_t (*)(int blockSize);

} // namespace orochi::runtime
