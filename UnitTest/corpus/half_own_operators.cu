#define __CUDA_NO_HALF_OPERATORS__
#include "check.h"
#include <hip/hip_fp16.h>

__device__ inline __half atomicAdd(__half* place, __half /*value*/) { return *place; }

KERNEL {
    __shared__ volatile __half shared[64];
    shared[threadIdx.x] = __float2half(float(threadIdx.x));
    __half own = __float2half(3.0F);
    atomicAdd(&own, own);
    CHECK(__half2float(own) == 3 && __half2float(const_cast<__half&>(shared[threadIdx.x])) == threadIdx.x);
}
