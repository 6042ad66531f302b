// Release 0.3.1's orocc compiled this into amd.orob and kernels.orob.
#include <OrochiCollectives.h>
#include <cstdint>
#include <cuda_fp16.h>

extern "C" __global__ void halve(float* values, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) values[i] = __half2float(__hmul(__float2half(values[i]), __float2half(0.5f)));
}

extern "C" __global__ void allocate(uint32_t* starts) { starts[threadIdx.x] = oro::blockExclusiveScan<128>(3u, 0u); }
