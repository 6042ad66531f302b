#include "check.h"
#include <hip/hip_runtime.h>

__host__ __device__ int onDevice() {
#ifdef __HIP_DEVICE_COMPILE__
    return 1;
#else
    return 0;
#endif
}

KERNEL { CHECK(onDevice() == 1); }
