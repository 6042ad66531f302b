#include "check.h"

#ifdef __CUDACC__
#define SHARED __host__ __device__
SHARED inline int onDevice() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 350
    return 1;
#else
    return 0;
#endif
}

KERNEL { CHECK(onDevice() == 1); }
#endif
