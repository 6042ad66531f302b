#include "check.h"
#include <hip/hip_runtime.h>

__host__ __device__ int onDevice() {
#ifdef __HIP_DEVICE_COMPILE__
    return 1;
#else
    return 0;
#endif
}

#if defined(__HIP__) && !defined(HIP_VERSION_MAJOR)
#error "HIP's dialect has a version on every target"
#endif

KERNEL { CHECK(onDevice() == 1); }
