// Away from NVIDIA, cuda_ptx_derived.h has all the atomic operations.
#pragma once

#include <cuda/std/detail/__config>

#if defined(__ORO_NVIDIA) || !_CCCL_CUDA_COMPILATION()
#include_next <cuda/std/__atomic/functions/cuda_ptx_generated.h>
#endif
