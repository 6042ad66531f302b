// The reduction and the scan of older code, which have no barrier within a warp.
#include "check.h"

KERNEL {
    __shared__ int sums[64], scans[128];
    const unsigned t = threadIdx.x, place = t / 32 * 64 + 32 + t % 32;
    sums[t] = t;
    scans[place - 32] = 0;
    scans[place] = 1;
    __syncthreads();
    volatile int* const lanes = sums;
    if (t < 32)
        for (unsigned step = 32; step != 0; step /= 2) lanes[t] += lanes[t + step];
    for (unsigned step = 1; step < 32; step *= 2) ((volatile int*)scans)[place] += ((volatile int*)scans)[place - step];
    __syncthreads();
    CHECK(sums[0] == 2016 && scans[place] == t % 32 + 1);
}
