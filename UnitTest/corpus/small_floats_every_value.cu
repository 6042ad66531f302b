// Every half and every bfloat16, through each function whose result is exactly defined.
#include "include/digests.h"
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#define ROUNDINGS(X, name, value) X(name##_rn(value)), X(name##_rz(value)), X(name##_ru(value)), X(name##_rd(value))
#define NUMBER(x) digests.addNumber(float(x))
#define INTEGER(x) digests.add(x)

#define DIGEST(name)                                                                                                   \
    {                                                                                                                  \
        const auto a = __ushort_as_##name(i), b = __ushort_as_##name(random), c = __ushort_as_##name(random >> 16);    \
        NUMBER(a), NUMBER(__hadd_rn(a, b)), NUMBER(__hsub_rn(a, b)), NUMBER(__hmul_rn(a, b)), NUMBER(__hdiv(a, b));    \
        NUMBER(__hfma(a, b, c)), NUMBER(__hfma_relu(a, b, c)), NUMBER(__hadd_sat(a, b)), NUMBER(__hmul_sat(a, b));     \
        NUMBER(__hmin(a, b)), NUMBER(__hmax_nan(a, b)), NUMBER(__hneg(a)), NUMBER(__habs(a));                          \
        NUMBER(hsqrt(a)), NUMBER(hrcp(a)), NUMBER(hfloor(a)), NUMBER(hceil(a)), NUMBER(hrint(a)), NUMBER(htrunc(a));   \
        INTEGER(__hlt(a, b)), INTEGER(__hgeu(a, b)), INTEGER(__hne(a, b)), INTEGER(__hisinf(a));                       \
        ROUNDINGS(INTEGER, __##name##2int, a), ROUNDINGS(INTEGER, __##name##2ushort, a),                               \
            ROUNDINGS(INTEGER, __##name##2ll, a);                                                                      \
        ROUNDINGS(NUMBER, __float2##name, near), ROUNDINGS(NUMBER, __int2##name, int(random) >> i % 32);               \
        ROUNDINGS(NUMBER, __ull2##name, random >> i % 64), NUMBER(__double2##name(near*(1 + 0x1p-40)));                \
    }

KERNEL {
    for (unsigned i = threadIdx.x; i < 65536; i += 64) {
        Digests digests(out, i);
        const unsigned long long random = digests.seed;
        const float near = __uint_as_float(i << 16 | (unsigned(random) & (i % 3 == 0 ? 0xf000 : 0xffff)));
        DIGEST(half)
        DIGEST(bfloat16)
    }
    CHECK(digestOfAll(out) == 0xf9f2393b);
}
