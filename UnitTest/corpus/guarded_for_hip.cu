#include "check.h"

#include <hip/hip_runtime.h>

#ifdef __HIPCC__
inline __forceinline__ __device__ int seven() { return 7; }
#endif

KERNEL { CHECK(seven() == 7); }
