// Programs take cuda::maximum, cuda::std::plus and the like from any header of CUB.
#pragma once

#if __has_include(<cuda/std/version>)
#include <cuda/functional>
#include <cuda/std/functional>
#include <cuda/std/limits>
#include <cuda/std/type_traits>
#endif
