// Each approximate function of floats stays within the error that CUDA states, in units of the last place. The same
// function of doubles is the reference.
#include "check.h"

#include <cuda_fp16.h>

__device__ bool isWithin(float value, double exact, double ulps) {
    int exponent = 0;
    frexp(exact, &exponent);
    return fabs(value - exact) <= ldexp(ulps + 0.5, max(exponent - 24, -149));
}

#define ULPS(name, ulps, ...)                                                                                          \
    CHECK(isWithin(name##f(__VA_ARGS__), inDoubles([](auto... v) { return name(v...); }, __VA_ARGS__), ulps))

// A half has 13 bits fewer.
#define IN_HALVES(name, exact)                                                                                         \
    CHECK(isWithin(h##name(h), exact(double(h)), 0x1p13) && h2##name(__half2(h, h)).y == h##name(h))

template <class Function, class... T>
__device__ double inDoubles(Function function, T... values) {
    return function(double(values)...);
}

KERNEL {
    unsigned seed = threadIdx.x * 2654435761U + ZERO;
    const auto next = [&] { return ((seed = seed * 1664525 + 1013904223) >> 8) * 0x1p-24F + 0x1p-25F; };
#pragma unroll 1
    for (int round = 0; round < 4; ++round) {
        const float unit = next() * 0.999F, x = next() * 20 - 10, size = exp2f(next() * 40 - 20), y = next() * 8;
        ULPS(sin, 2, x), ULPS(cos, 2, x), ULPS(tan, 4, x), ULPS(sinpi, 1, x), ULPS(cospi, 1, x);
        ULPS(asin, 2, unit), ULPS(acos, 2, unit), ULPS(atan, 2, x), ULPS(atan2, 3, x, y);
        ULPS(sinh, 3, x), ULPS(cosh, 2, x), ULPS(tanh, 2, x);
        ULPS(asinh, 3, x), ULPS(acosh, 4, y + 1), ULPS(atanh, 3, unit);
        ULPS(exp, 2, x), ULPS(exp2, 2, x), ULPS(exp10, 2, x), ULPS(expm1, 1, x), ULPS(pow, 4, y, x);
        ULPS(log, 1, size), ULPS(log2, 1, size), ULPS(log10, 2, size), ULPS(log1p, 1, size);
        ULPS(cbrt, 1, size), ULPS(rcbrt, 1, size), ULPS(rsqrt, 2, size);
        ULPS(hypot, 3, x, y), ULPS(rhypot, 2, x, y), ULPS(norm3d, 3, x, y, unit), ULPS(rnorm3d, 2, x, y, unit);
        ULPS(norm4d, 3, x, y, unit, y), ULPS(rnorm4d, 2, x, y, unit, y);
        ULPS(erf, 2, x), ULPS(erfc, 4, y), ULPS(erfinv, 2, unit), ULPS(erfcinv, 4, unit), ULPS(erfcx, 4, y);
        ULPS(normcdf, 5, x), ULPS(normcdfinv, 5, unit), ULPS(tgamma, 5, y), ULPS(lgamma, 6, y + 3);
        ULPS(cyl_bessel_i0, 6, y), ULPS(cyl_bessel_i1, 6, y);

        // CUDA bounds the absolute error of these, or of their results in this range.
        CHECK_NEAR(j0f(y), j0(double(y)), 2.2e-6), CHECK_NEAR(j1f(y), j1(double(y)), 2.2e-6);
        CHECK_NEAR(y0f(y + 1), y0(y + 1.0), 2.2e-6), CHECK_NEAR(y1f(y + 1), y1(y + 1.0), 2.2e-6);
        CHECK_NEAR(jnf(2, y + 3), jn(2, y + 3.0), 2.2e-6), CHECK_NEAR(ynf(2, y + 3), yn(2, y + 3.0), 2.2e-6);
        CHECK_NEAR(__sinf(unit * 3), sin(double(unit * 3)), 0x1p-21),
            CHECK_NEAR(__cosf(unit * 3), cos(double(unit * 3)), 0x1p-21);
        CHECK_NEAR(__logf(unit + 0.5F), log(double(unit + 0.5F)), 0x1p-21);
        CHECK(isWithin(__expf(x), exp(double(x)), 2 + floor(fabs(1.173 * x))) &&
              isWithin(__exp2f(x), exp2(double(x)), 2));
        CHECK(isWithin(__fdividef(x, y), double(x) / y, 2));

        const float values[] = {x, y};
        const double wide[] = {x, y};
        CHECK(isWithin(normf(2, values), norm(2, wide), 3) && isWithin(rnormf(2, values), rnorm(2, wide), 3));

        const __half h = unit + 1.5F;
        IN_HALVES(sin, sin), IN_HALVES(exp, exp), IN_HALVES(exp2, exp2), IN_HALVES(exp10, exp10), IN_HALVES(tanh, tanh);
        IN_HALVES(log, log), IN_HALVES(log2, log2), IN_HALVES(log10, log10), IN_HALVES(rsqrt, rsqrt);
        IN_HALVES(tanh_approx, tanh), CHECK_NEAR(hcos(h), cos(double(h)), 0x1p-11),
            CHECK_NEAR(h2cos(__half2(h, h)).x, hcos(h), 0);
    }
}
