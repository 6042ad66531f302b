// <hip/hip_bf16.h>, and the older type of <hip/hip_bfloat16.h>.
#pragma once

#include "../../target/base.h"
#include "../cuda_bf16.h"

typedef __nv_bfloat16 __hip_bfloat16;
typedef __nv_bfloat162 __hip_bfloat162;
typedef __nv_bfloat16_raw __hip_bfloat16_raw;
typedef __nv_bfloat162_raw __hip_bfloat162_raw;

#define __ORO_THROUGH_FLOAT(op)                                                                                        \
    friend __ORO_DEVICE hip_bfloat16 operator op(hip_bfloat16 a, hip_bfloat16 b) {                                     \
        return hip_bfloat16(float(a) op float(b));                                                                     \
    }                                                                                                                  \
    __ORO_DEVICE hip_bfloat16& operator op##=(hip_bfloat16 other) { return *this = *this op other; }

struct hip_bfloat16 {
    enum truncate_t { truncate };

    unsigned short data;

    hip_bfloat16() = default;
    __ORO_DEVICE explicit hip_bfloat16(float x) : data(__bfloat16_as_ushort(__float2bfloat16_rn(x))) {}
    __ORO_DEVICE hip_bfloat16(float x, truncate_t /*how*/) : data(__bfloat16_as_ushort(__float2bfloat16_rz(x))) {}
    static __ORO_DEVICE hip_bfloat16 round_to_bfloat16(float x) { return hip_bfloat16(x); }
    static __ORO_DEVICE hip_bfloat16 round_to_bfloat16(float x, truncate_t how) { return {x, how}; }

    __ORO_DEVICE operator float() const { return __uint_as_float(unsigned(data) << 16U); }
    __ORO_DEVICE hip_bfloat16& operator=(float x) { return *this = hip_bfloat16(x); }
    __ORO_DEVICE hip_bfloat16 operator-() const { return hip_bfloat16(-float(*this)); }
    __ORO_THROUGH_FLOAT(+)
    __ORO_THROUGH_FLOAT(-)
    __ORO_THROUGH_FLOAT(*)
    __ORO_THROUGH_FLOAT(/)
};
