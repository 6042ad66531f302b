// <hiprand/hiprand_kernel.h>. The numbers are cuRAND's, which are not those of rocRAND.
#pragma once

#include "random/distributions.h"

typedef curandStateXORWOW hiprandStateXORWOW, hiprandStateXORWOW_t, hiprandState, hiprandState_t;
typedef curandStatePhilox4_32_10 hiprandStatePhilox4_32_10, hiprandStatePhilox4_32_10_t;

__ORO_RANDOM_FUNCTIONS(hiprand, curandStatePhilox4_32_10)
