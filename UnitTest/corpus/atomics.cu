#include "check.h"

struct Counters {
    float least, most;
    double largest, remainder;
    long long signedSum;
    size_t count;
    int scoped;
    unsigned wrapped;
    unsigned short small[2];
    float4 colour;
};
__device__ Counters counters;

KERNEL {
    const int own = threadIdx.x;
    atomicMin(&counters.least, -0.5F * own);
    atomicMax_system(&counters.most, float(own));
    atomicMax(&counters.largest, own * 0.25);
    atomicSub(&counters.remainder, 1.0);
    atomicAdd(&counters.signedSum, -1LL - own);
    atomicAdd(&counters.count, size_t(2));
    atomicAdd_block(&counters.scoped, 1);
    atomicSub_system(&counters.scoped, 3);
    atomicInc_block(&counters.wrapped, 9U);
    atomicCAS(&counters.small[1], (unsigned short)0, (unsigned short)7);
    atomicAdd(&counters.colour, make_float4(1, 2, 3, 4));
    unsafeAtomicAdd(&counters.colour.x, 1.0F);
    __threadfence();
    __syncthreads();
    CHECK(counters.least == -31.5F && counters.most == 63 && counters.largest == 15.75 && counters.remainder == -64);
    CHECK(counters.signedSum == -2080 && counters.count == 128 && counters.scoped == -128 && counters.wrapped == 4);
    CHECK(counters.small[0] == 0 && counters.small[1] == 7 && counters.colour.x == 128 && counters.colour.w == 256);
}
