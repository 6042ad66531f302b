// As code for HIP 7 is written.
#include "check.h"

#include <hip/hip_runtime.h>

KERNEL {
    int sum = 1;
    for (int distance = warpSize / 2; distance > 0; distance /= 2) sum += __shfl_xor_sync(~0ULL, sum, distance);
    CHECK(sum == warpSize);
    CHECK(__reduce_add_sync(~0ULL, 0.5F) == warpSize / 2);
}
