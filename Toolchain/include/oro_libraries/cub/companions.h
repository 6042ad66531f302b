// The headers that programs get from any header of the real CUB, and so forget to include.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cassert>
#include <iostream>

#if __has_include(<cuda/std/version>)
#include <cuda/functional>
#include <cuda/std/functional>
#include <cuda/std/limits>
#include <cuda/std/type_traits>
#endif
