#include "check.h"

static_assert(sizeof(float3) == 12 && alignof(float3) == 4 && alignof(float4) == 16 && alignof(int2) == 8, "");
static_assert(sizeof(uchar3) == 3 && alignof(uchar4) == 4 && alignof(short4) == 8 && alignof(double2) == 16, "");
static_assert(alignof(double4_16a) == 16 && alignof(double4_32a) == 32 && sizeof(dim3) == 12, "");

KERNEL {
    float4 v = make_float4(1, 2, 3, 4 + ZERO);
    v += 2.0F * v - v / 2;
    v *= make_float4(2, 2, 2, 2);
    CHECK(v == make_float4(5, 10, 15, 20) && -v != v && (v - 1.0F).y == 9);
    int3 i = make_int3(5, 6, 7) % make_int3(4, 4, 4) << make_int3(1, 1, 1);
    ++i;
    CHECK(i == make_int3(3, 5, 7) && (~i & make_int3(7, 7, 7)).x == 4);
    CHECK((make_uchar2(200, 1) + make_uchar2(100, 1)).x == 44 && (make_double2(1, 2) * 0.5).y == 1);
}
