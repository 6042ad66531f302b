// Mathematics, from the C library. The fast intrinsics are as exact as the rest.
#pragma once
#pragma GCC system_header

// oroc++ reads this beside the system's <cmath>, and declares the library's functions in its own way.
#ifndef __OROCXX__
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define M_PI 3.14159265358979323846
#define ORO_HOST_LIBM(result, name, parameters) extern "C" result name parameters noexcept;
#endif

// The overloads are templates, so that mixed arguments convert as in <cmath>.
#define ORO_HOST_FUNCTION(name, floatResult, doubleResult, floatParameters, doubleParameters)                          \
    ORO_HOST_LIBM(floatResult, name##f, floatParameters)                                                               \
    ORO_HOST_LIBM(doubleResult, name, doubleParameters)                                                                \
    template <class First, class... Rest, class = oro_host::FloatOnly<First, Rest...>>                                 \
    floatResult name(First x, Rest... rest) {                                                                          \
        return name##f(x, rest...);                                                                                    \
    }
#define ORO_HOST_UNARY(name) ORO_HOST_FUNCTION(name, float, double, (float), (double))
#define ORO_HOST_BINARY(name)                                                                                          \
    ORO_HOST_LIBM(float, name##f, (float, float))                                                                      \
    ORO_HOST_LIBM(double, name, (double, double))                                                                      \
    template <class = void>                                                                                            \
    float name(float a, float b) {                                                                                     \
        return name##f(a, b);                                                                                          \
    }

namespace oro_host {
constexpr double kPi = 3.14159265358979323846;
template <class T>
constexpr bool kIsDouble = __is_same(T, double) || __is_same(T, double*);
template <bool>
struct Enabled {};
template <>
struct Enabled<true> {
    using Type = void;
};
template <class First, class... T>
using FloatOnly = typename Enabled<__is_same(First, float) && (!kIsDouble<T> && ...)>::Type;
template <class... T>
using NumbersOnly = typename Enabled<((!__is_class(T) && !__is_union(T)) && ...)>::Type;

/// As on a GPU, -0 is less than +0.
template <class T>
constexpr bool isLess(T x, T y) {
    if (x == y) return __builtin_copysign(1, x) < __builtin_copysign(1, y);
    return x < y;
}
} // namespace oro_host

ORO_HOST_UNARY(acos)
ORO_HOST_UNARY(acosh)
ORO_HOST_UNARY(asin)
ORO_HOST_UNARY(asinh)
ORO_HOST_UNARY(atan)
ORO_HOST_UNARY(atanh)
ORO_HOST_UNARY(cbrt)
ORO_HOST_UNARY(ceil)
ORO_HOST_UNARY(cos)
ORO_HOST_UNARY(cosh)
ORO_HOST_UNARY(erf)
ORO_HOST_UNARY(erfc)
ORO_HOST_UNARY(exp)
ORO_HOST_UNARY(exp2)
ORO_HOST_UNARY(exp10)
ORO_HOST_UNARY(expm1)
ORO_HOST_UNARY(fabs)
ORO_HOST_UNARY(floor)
ORO_HOST_UNARY(lgamma)
ORO_HOST_UNARY(log)
ORO_HOST_UNARY(log10)
ORO_HOST_UNARY(log1p)
ORO_HOST_UNARY(log2)
ORO_HOST_UNARY(logb)
ORO_HOST_UNARY(nearbyint)
ORO_HOST_UNARY(rint)
ORO_HOST_UNARY(round)
ORO_HOST_UNARY(sin)
ORO_HOST_UNARY(sinh)
ORO_HOST_UNARY(sqrt)
ORO_HOST_UNARY(tan)
ORO_HOST_UNARY(tanh)
ORO_HOST_UNARY(tgamma)
ORO_HOST_UNARY(trunc)
ORO_HOST_BINARY(atan2)
ORO_HOST_BINARY(copysign)
ORO_HOST_BINARY(fdim)
ORO_HOST_BINARY(fmod)
ORO_HOST_BINARY(hypot)
ORO_HOST_BINARY(nextafter)
ORO_HOST_BINARY(pow)
ORO_HOST_BINARY(remainder)
ORO_HOST_LIBM(float, fmaf, (float, float, float))
ORO_HOST_LIBM(double, fma, (double, double, double))
template <class = void>
float fma(float a, float b, float c) {
    return fmaf(a, b, c);
}
ORO_HOST_FUNCTION(ldexp, float, double, (float, int), (double, int))
ORO_HOST_FUNCTION(scalbn, float, double, (float, int), (double, int))
ORO_HOST_FUNCTION(frexp, float, double, (float, int*), (double, int*))
ORO_HOST_FUNCTION(modf, float, double, (float, float*), (double, double*))
ORO_HOST_FUNCTION(sincos, void, void, (float, float*, float*), (double, double*, double*))
ORO_HOST_FUNCTION(ilogb, int, int, (float), (double))
ORO_HOST_FUNCTION(lrint, long, long, (float), (double))
ORO_HOST_FUNCTION(lround, long, long, (float), (double))
ORO_HOST_FUNCTION(llrint, long long, long long, (float), (double))
ORO_HOST_FUNCTION(llround, long long, long long, (float), (double))

template <class T, class = oro_host::NumbersOnly<T>>
bool isnan(T x) {
    return __builtin_isnan(x + 0.0F);
}
template <class T, class = oro_host::NumbersOnly<T>>
bool isinf(T x) {
    return __builtin_isinf(x + 0.0F);
}
template <class T, class = oro_host::NumbersOnly<T>>
bool isfinite(T x) {
    return __builtin_isfinite(x + 0.0F);
}
template <class T, class = oro_host::NumbersOnly<T>>
bool signbit(T x) {
    return __builtin_signbit(x);
}

constexpr int abs(int x) { return x < 0 ? -x : x; }
constexpr long abs(long x) { return x < 0 ? -x : x; }
constexpr long long abs(long long x) { return x < 0 ? -x : x; }
constexpr float abs(float x) { return __builtin_fabsf(x); }
constexpr double abs(double x) { return __builtin_fabs(x); }
constexpr long labs(long x) { return abs(x); }
constexpr long long llabs(long long x) { return abs(x); }

// The C library's take either zero, and let a signalling NaN win.
#define ORO_HOST_EXTREME(name, takesB)                                                                                 \
    inline float name##f(float a, float b) noexcept { return takesB || a != a ? b : a; }                               \
    inline double name(double a, double b) noexcept { return takesB || a != a ? b : a; }                               \
    template <class = void>                                                                                            \
    float name(float a, float b) {                                                                                     \
        return name##f(a, b);                                                                                          \
    }
ORO_HOST_EXTREME(fmin, oro_host::isLess(b, a))
ORO_HOST_EXTREME(fmax, oro_host::isLess(a, b))

inline float rsqrtf(float x) { return 1 / sqrtf(x); }
inline float rsqrt(float x) { return rsqrtf(x); }
inline double rsqrt(double x) { return 1 / sqrt(x); }
inline float rcbrtf(float x) { return 1 / cbrtf(x); }
// The argument is reduced before it is multiplied, so that the zeros are exact.
inline double sinpi(double x) {
    const double turn = remainder(x, 2.0), sine = sin(oro_host::kPi * fmin(fabs(turn), 1 - fabs(turn)));
    return copysign(sine, sine == 0 ? x : turn);
}
inline double cospi(double x) { return sin(oro_host::kPi * (0.5 - fabs(remainder(x, 2.0)))); }
inline float sinpif(float x) { return float(sinpi(x)); }
inline float cospif(float x) { return float(cospi(x)); }
inline float norm3df(float x, float y, float z) { return hypotf(hypotf(x, y), z); }
inline float rnorm3df(float x, float y, float z) { return 1 / norm3df(x, y, z); }
inline float fdividef(float a, float b) { return a / b; }

inline float __sinf(float x) { return sinf(x); }
inline float __cosf(float x) { return cosf(x); }
inline float __tanf(float x) { return tanf(x); }
inline float __expf(float x) { return expf(x); }
inline float __exp10f(float x) { return exp10f(x); }
inline float __logf(float x) { return logf(x); }
inline float __log2f(float x) { return log2f(x); }
inline float __log10f(float x) { return log10f(x); }
inline float __powf(float x, float y) { return powf(x, y); }
inline void __sincosf(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
inline float __fdividef(float a, float b) { return a / b; }
