// For nvrtc CCCL defines some of std::tuple_size, which our <utility> has already.
#pragma once

#include <cuda/std/__tuple_dir/tuple_element.h>
#include <cuda/std/__tuple_dir/tuple_size.h>

#include <utility>

#if _CCCL_COMPILER(NVRTC)
#undef _CCCL_COMPILER_NVRTC
#define _CCCL_COMPILER_NVRTC() _CCCL_VERSION_INVALID()
#include_next <cuda/std/__tuple_dir/structured_bindings.h>
#undef _CCCL_COMPILER_NVRTC
#define _CCCL_COMPILER_NVRTC() _CCCL_CUDACC()
#else
#include_next <cuda/std/__tuple_dir/structured_bindings.h>
#endif
