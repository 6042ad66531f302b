#include "check.h"

#if defined(__HIPCC__)
#define __shfl_xor_sync(mask, value, bits) __shfl_xor(value, bits, 32)
#else
__device__ inline int __shfl_down(int value, int distance, int width) {
    return __shfl_down_sync(~0U, value, distance, width);
}
#endif

KERNEL {
    const int lane = threadIdx.x % 32;
    CHECK(__shfl_xor_sync(~0U, lane, 1) == (lane ^ 1));
    CHECK(__shfl_down(lane, 1, 32) == (lane == 31 ? 31 : lane + 1));
    CHECK(__ballot_sync(~0U, lane < 4) == 15);
    CHECK(__any(lane == 3));
}
