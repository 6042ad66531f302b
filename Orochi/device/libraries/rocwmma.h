// <rocwmma/rocwmma.hpp>
#pragma once

#include "../include/hip/hip_bf16.h"
#include "wmma/fragments.h"

namespace rocwmma {
using namespace __oro::wmma;
using float16_t = __half;
using hfloat16_t = __half;
using bfloat16_t = hip_bfloat16;
using float32_t = float;
} // namespace rocwmma
