// <curand_kernel.h>
#pragma once

#include "random/distributions.h"

typedef curandStateXORWOW curandStateXORWOW_t, curandState, curandState_t;
typedef curandStatePhilox4_32_10 curandStatePhilox4_32_10_t;

__ORO_RANDOM_FUNCTIONS(curand, curandStatePhilox4_32_10)

__ORO_ANYWHERE uint4 curand_Philox4x32_10(uint4 counter, uint2 key) { return __oro::random::philox(counter, key); }
