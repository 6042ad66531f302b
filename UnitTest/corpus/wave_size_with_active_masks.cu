// Masks that fit any wave leave the wave as wide as it is.
#include "check.h"

// Naming the macro outright would be a sign that the source knows wide waves.
#define WAVE_SIZE_OF(prefix) prefix##_WAVE_SIZE

KERNEL {
    int sum = 1;
    for (int distance = warpSize / 2; distance > 0; distance /= 2)
        sum += __shfl_xor_sync(__activemask(), sum, distance);
    CHECK(sum == warpSize && sum == WAVE_SIZE_OF(ORO));
}
