// targets: nvidia
#include "check.h"
#include <curand_kernel.h>

KERNEL {
    curandStatePhilox4_32_10_t state;
    curand_init(0, 0, 0, &state);
    CHECK(curand(&state) == 0x6627e8d5); // Philox's published first word for a zero key and counter
}
