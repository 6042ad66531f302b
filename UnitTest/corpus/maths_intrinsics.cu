#include "check.h"

KERNEL {
    const float one = 1.0F + ZERO, tiny = 0x1p-30F;
    CHECK(__fadd_ru(one, tiny) == 1 + 0x1p-23F && __fadd_rd(one, -tiny) == 1 - 0x1p-24F && __fsub_rz(one, tiny) < 1);
    CHECK(__fdiv_ru(one, 3) - __fdiv_rd(one, 3) == 0x1p-25F &&
          __fmul_ru(tiny * tiny * tiny, tiny * tiny * tiny) == 0x1p-149F);
    CHECK(__fmaf_rd(one, one, -tiny) < 1 && __dsqrt_ru(2 * one) > __dsqrt_rd(2 * one) &&
          __fmul_rz(3e38F, 2 * one) < INFINITY);
    CHECK(__int2float_rd(0x7fffffff - ZERO) == 2147483520.0F && __double2float_ru(one + 1e-12) > 1 &&
          __float2int_rn(2.5F * one) == 2);
    CHECK_NEAR(erfinvf(0.5F * one), 0.4769362762, 1e-6);
    CHECK_NEAR(erfcinv(1e-10 * one), 4.5728249673894849, 1e-12);
    CHECK_NEAR(normcdfinv(normcdf(1.5 * one)), 1.5, 1e-12);
    CHECK_NEAR(erfcx(10.0 * one), 0.0561409927438226, 1e-14);
    CHECK_NEAR(cyl_bessel_i0(2.0 * one) + j0f(one) + y1(2.0 * one), 2.2795853023 + 0.7651976866 - 0.1070324315, 1e-6);
    CHECK_NEAR(norm4df(one, one, one, one) + rhypotf(3, 4 * one) + rcbrt(8.0 * one) + powif(2, 3), 10.7, 1e-5);
    CHECK(sinpi(3.0 * one) == 0 && cospi(-1.5 * one) == 0 && sinpi(-2.5 * one) == -1 && sinpi(1.5 * one) == -1);
    float sine = 0, cosine = 0;
    sincospif(0.5F * one, &sine, &cosine);
    CHECK_NEAR(sine + cosine + __saturatef(2) + __tanhf(0) + __exp2f(one), 4, 1e-5);
}
