// The usual block reduction of CUDA code, which takes warpSize and a 32-bit mask to mean the same lanes.
#include "check.h"

__device__ int sumOfWave(int value) {
    for (int distance = warpSize / 2; distance > 0; distance /= 2)
        value += __shfl_down_sync(0xffffffff, value, distance);
    return value;
}

KERNEL {
    __shared__ int sums[32];
    const int sum = sumOfWave(threadIdx.x);
    if (threadIdx.x % warpSize == 0) sums[threadIdx.x / warpSize] = sum;
    __syncthreads();
    const unsigned active = __activemask();
    CHECK(__popc(__ballot_sync(active, 1)) == warpSize);
    if (threadIdx.x == 3 || threadIdx.x == 40) CHECK(__activemask() == 1U << threadIdx.x % 32);
    CHECK(sumOfWave(threadIdx.x < blockDim.x / warpSize ? sums[threadIdx.x] : 0) == 2016 || threadIdx.x != 0);
}
