// The functions that HIP and the C library have, and CUDA does not.
#include "check.h"

#include <cuComplex.h>
#include <hip/hip_runtime.h>

#define COMPLEX(prefix, Name, f)                                                                                       \
    {                                                                                                                  \
        const auto z = make_##prefix##Name##Complex(3 + ZERO, 4), w = prefix##Conj##f(z);                              \
        CHECK(prefix##Csqabs##f(z) == 25 && prefix##Creal##f(prefix##Cadd##f(z, w)) == 6);                             \
        CHECK(prefix##Cimag##f(prefix##Csub##f(z, w)) == 8 && prefix##Cmul##f(z, w).x == 25);                          \
        CHECK(prefix##Cfma##f(z, w, z).y == 4);                                                                        \
        CHECK_NEAR(prefix##Cabs##f(z), 5, 1e-6), CHECK_NEAR(prefix##Cdiv##f(z, w).y, 0.96, 1e-6);                      \
    }

KERNEL {
    const unsigned lane = __lane_id();
    CHECK(__lanemask_eq() == 1ULL << lane && (__lanemask_gt() & 1ULL << lane) == 0 &&
          (__lanemask_gt() >> lane & 2) == (lane + 1 < warpSize ? 2 : 0));
    CHECK(__bitextract_u64(0xab00000000, 32, 4) == 0xb && __bitinsert_u32(0xffff, 2, 4, 4) == 0xff2f);
    CHECK(__bitinsert_u64(0, 3, 40, 1) == 1ULL << 40 && __lastbit_u32_u64(1ULL << 40) == 40);
    CHECK(__fns32(0x50, 0, 2) == 6 && __fns64(5ULL << 40, 63, -2) == 40);
    CHECK(__nv_bswap16(0x102) == 0x201 && __nv_bswap64(0x102) == 0x201ULL << 48);
    CHECK(__builtin_nontemporal_load(out + 2) == 0 && __clock() != -1 && __clock64() != -1);
    CHECK(fdivide(1, 4) == 0.25 && fabs(powi(2.0, 3) - 8) < 1e-12 &&
          __hisinf2(__floats2half2_rn(1e9F, 1)).x == half(1));
    CHECK(isgreater(2.0, 1.0) && isgreaterequal(1.0, 1.0) && islessequal(1.0, 1.0) && !islessgreater(1.0, 1.0));
    CHECK(ldiv(7, 2).rem == 1 && lldiv(7, 2).quot == 3);
    char text[4];
    CHECK(strncmp(strncpy(text, "ab", 4), "abc", 2) == 0 && memchr(text, 'b', 4) == text + 1);

    float* const own = reinterpret_cast<float*>(out) + 8 + threadIdx.x;
    atomicAddNoRet(own, 2.0F);
    CHECK(safeAtomicAdd(own, 1.0F) == 2 && safeAtomicMax(own, 5.0F) == 3 && safeAtomicMin(own, 4.0F) == 5);
    CHECK(unsafeAtomicMax(own, 6.0F) == 4 && unsafeAtomicMin(own, 1.0F) == 6 && *own == 1);

    COMPLEX(hip, Float, f)
    COMPLEX(hip, Double, )
    COMPLEX(cu, Float, f)
    COMPLEX(cu, Double, ) CHECK(hipComplexDoubleToFloat(hipComplexFloatToDouble(make_hipComplex(1, 2))).y == 2);
}
