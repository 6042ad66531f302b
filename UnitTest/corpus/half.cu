#include "include/small_float_checks.h"
#include <cuda_fp16.h>

KERNEL {
    checkSmallFloat<half, half2>(out);
    const float third = 1.0F / (3 + ZERO);
    CHECK(__half_as_ushort(__float2half_rd(third)) == 0x3555 && __half_as_ushort(__float2half_ru(third)) == 0x3556);
    CHECK(__half_as_ushort(__float2half(65520.0F + ZERO)) == 0x7c00 &&
          __half_as_ushort(__float2half_rz(1e9F + ZERO)) == 0x7bff);
    CHECK(__half_as_ushort(__float2half(0x1.8p-24F + ZERO)) == 2 &&
          __half2float(__ushort_as_half(1 + ZERO)) == 0x1p-24F);
    CHECK(__half_as_ushort(__double2half(1 + 0x1p-11 + 0x1p-40 + ZERO)) == 0x3c01);
    const __half h = __float2half(-2.75F + ZERO);
    CHECK(__half2int_rn(h) == -3 && __half2int_rz(h) == -2 && __half2ll_rd(h) == -3 && __half2short_ru(h) == -2);
    CHECK(__half22float2(__float22half2_rn(make_float2(1, 2))).y == 2 &&
          __heq(__int2half_rn(7), __high2half(make_half2(h, 7.0F))));
    CHECK(static_cast<__half_raw>(CUDART_ONE_FP16).x == 0x3c00);
}
