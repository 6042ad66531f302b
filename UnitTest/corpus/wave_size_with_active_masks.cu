// In CUDA's dialect a warp has 32 lanes, whatever the hardware's wave has.
#include "check.h"

KERNEL {
    int sum = 1;
    for (int distance = warpSize / 2; distance > 0; distance /= 2)
        sum += __shfl_xor_sync(__activemask(), sum, distance);
    CHECK(sum == warpSize && sum == 32);
}
