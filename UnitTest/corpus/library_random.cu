#include "check.h"
#include <curand_kernel.h>

KERNEL {
    curandStatePhilox4_32_10_t philox;
    curand_init(0, 0, 0, &philox);
    CHECK(curand(&philox) == 0x6627e8d5); // Philox's published first word for a zero key and counter

    // A jump ends where the steps do.
    curandState stepped, jumped;
    curand_init(7, 3, 0, &stepped);
    curand_init(7, 1, 2 * threadIdx.x, &jumped);
    skipahead_sequence(2ULL, &jumped);
    for (unsigned i = 0; i < threadIdx.x; ++i) curand_normal2(&stepped);
    CHECK(curand(&stepped) == curand(&jumped));

    curand_init(1234, 0, 0, &stepped);
    CHECK(curand(&stepped) == 0x253d5e15); // as cuRAND gives it
}
