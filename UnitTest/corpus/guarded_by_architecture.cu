// Without CUDA's macros this would compile, and do nothing.
#include "check.h"
#include <cuda_bf16.h>

KERNEL {
    float square = 0;
#if __CUDA_ARCH__ >= 700
    square = __bfloat162float(__hmul(__float2bfloat16(3), __float2bfloat16(3)));
#endif
    CHECK(square == 9);
}
