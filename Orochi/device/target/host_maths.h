// The functions that both vendors have beyond the host device's own.
#pragma once

ORO_HOST_LIBM(double, j0, (double))
ORO_HOST_LIBM(double, j1, (double))
ORO_HOST_LIBM(double, jn, (int, double))
ORO_HOST_LIBM(double, y0, (double))
ORO_HOST_LIBM(double, y1, (double))
ORO_HOST_LIBM(double, yn, (int, double))
ORO_HOST_LIBM(double, nan, (const char*))
ORO_HOST_LIBM(float, nanf, (const char*))
ORO_HOST_LIBM(double, remquo, (double, double, int*))
ORO_HOST_LIBM(float, remquof, (float, float, int*))
ORO_HOST_LIBM(double, scalbln, (double, long))
ORO_HOST_LIBM(float, scalblnf, (float, long))

namespace __oro_special {

constexpr double kRootOfPi = 1.77245385090551602730, kRootOfTwo = 1.41421356237309504880;

/// Where a rising function reaches a value, by bisection down to neighbouring numbers.
template <class Function>
double solve(Function function, double value, double low, double high) {
    for (double middle = (low + high) / 2; low < middle && middle < high; middle = (low + high) / 2) {
        const double found = function(middle);
        if (found == value) return middle;
        (found < value ? low : high) = middle;
    }
    return high;
}

inline double modifiedBessel(int order, double x) {
    double term = order == 0 ? 1 : x / 2, sum = 0;
    for (int k = 1; !isnan(sum) && sum + term != sum; ++k) {
        sum += term;
        term *= x * x / (4.0 * k * (k + order));
    }
    return sum;
}

} // namespace __oro_special

// Defines the function, and its float form by way of double.
#define __ORO_SPECIAL(name)                                                                                            \
    template <class = void>                                                                                            \
    double name(double x);                                                                                             \
    template <class = void>                                                                                            \
    float name##f(float x) {                                                                                           \
        return float(name<>(x));                                                                                       \
    }                                                                                                                  \
    template <class>                                                                                                   \
    double name(double x)

__ORO_SPECIAL(erfinv) {
    if (!(fabs(x) < 1)) return fabs(x) == 1 ? x * __ORO_INFINITY : __ORO_NAN;
    if (fabs(x) <= 0.5) return __oro_special::solve([](double y) { return erf(y); }, x, -1, 1);
    return copysign(__oro_special::solve([](double y) { return -erfc(y); }, fabs(x) - 1, 0, 6), x);
}

__ORO_SPECIAL(erfcinv) {
    if (!(x > 0 && x < 0.5)) return x < 0 ? __ORO_NAN : erfinv<>(1 - x);
    return __oro_special::solve([](double y) { return -erfc(y); }, -x, 0, 28);
}

__ORO_SPECIAL(erfcx) {
    if (x < 4) return exp(x * x) * erfc(x);
    double fraction = x;
    for (int k = 60; k != 0; --k) fraction = x + 0.5 * k / fraction;
    return 1 / (fraction * __oro_special::kRootOfPi);
}

__ORO_SPECIAL(normcdf) { return erfc(-x / __oro_special::kRootOfTwo) / 2; }
__ORO_SPECIAL(normcdfinv) { return -__oro_special::kRootOfTwo * erfcinv<>(2 * x); }
__ORO_SPECIAL(cyl_bessel_i0) { return __oro_special::modifiedBessel(0, x); }
__ORO_SPECIAL(cyl_bessel_i1) { return __oro_special::modifiedBessel(1, x); }

__ORO_FALLBACK float scalbln(float x, long exponent) { return scalblnf(x, exponent); }
__ORO_FALLBACK float remquo(float a, float b, int* quotient) { return remquof(a, b, quotient); }
__ORO_FALLBACK float j0f(float x) { return float(j0(x)); }
__ORO_FALLBACK float j1f(float x) { return float(j1(x)); }
__ORO_FALLBACK float jnf(int order, float x) { return float(jn(order, x)); }
__ORO_FALLBACK float y0f(float x) { return float(y0(x)); }
__ORO_FALLBACK float y1f(float x) { return float(y1(x)); }
__ORO_FALLBACK float ynf(int order, float x) { return float(yn(order, x)); }
__ORO_FALLBACK double rcbrt(double x) { return 1 / cbrt(x); }
__ORO_FALLBACK double norm3d(double x, double y, double z) { return hypot(hypot(x, y), z); }
__ORO_FALLBACK double rnorm3d(double x, double y, double z) { return 1 / norm3d<>(x, y, z); }

#define __ORO_LENGTHS(T, f)                                                                                            \
    __ORO_FALLBACK T rhypot##f(T x, T y) { return 1 / hypot(x, y); }                                                   \
    __ORO_FALLBACK T norm4d##f(T x, T y, T z, T w) { return hypot(hypot(x, y), hypot(z, w)); }                         \
    __ORO_FALLBACK T rnorm4d##f(T x, T y, T z, T w) { return 1 / norm4d##f<>(x, y, z, w); }                            \
    __ORO_FALLBACK T norm##f(int count, const T* values) {                                                             \
        double length = 0;                                                                                             \
        for (int i = 0; i < count; ++i) length = hypot(length, double(values[i]));                                     \
        return T(length);                                                                                              \
    }                                                                                                                  \
    __ORO_FALLBACK T rnorm##f(int count, const T* values) { return 1 / norm##f<>(count, values); }                     \
    __ORO_FALLBACK void sincospi##f(T x, T* sine, T* cosine) { *sine = sinpi##f(x), *cosine = cospi##f(x); }
__ORO_LENGTHS(float, f)
__ORO_LENGTHS(double, )
