#include "include/small_float_checks.h"
#include <cuda_bf16.h>

KERNEL {
    checkSmallFloat<__nv_bfloat16, nv_bfloat162>(out);
    const float third = 1.0F / (3 + ZERO);
    CHECK(__bfloat16_as_ushort(__float2bfloat16(third)) == 0x3eab &&
          __bfloat16_as_ushort(__float2bfloat16_rz(third)) == 0x3eaa);
    CHECK(__bfloat16_as_ushort(__int2bfloat16_rn(0x40400001 + ZERO)) == 0x4e81);
    CHECK(__bfloat162int_rn(__float2bfloat16(2.5F)) == 2 && __bfloat162uint_rz(__float2bfloat16(-third * 9)) == 0);
    CHECK(__bfloat1622float2(__bfloat162bfloat162(CUDART_ONE_BF16)).y == 1 &&
          __low2float(__floats2bfloat162_rn(4, 5)) == 4);
}
