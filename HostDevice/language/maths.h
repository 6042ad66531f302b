// Mathematics, from the C library. The fast intrinsics are as exact as the rest.
#pragma once
#pragma GCC system_header

#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define M_PI 3.14159265358979323846

// The overloads are templates, so that mixed arguments convert as in <cmath>.
#define ORO_HOST_FUNCTION(name, floatResult, doubleResult, floatParameters, doubleParameters)                          \
    extern "C" floatResult name##f floatParameters noexcept;                                                           \
    extern "C" doubleResult name doubleParameters noexcept;                                                            \
    template <class First, class... Rest, class = oro_host::FloatOnly<First, Rest...>>                                 \
    floatResult name(First x, Rest... rest) {                                                                          \
        return name##f(x, rest...);                                                                                    \
    }
#define ORO_HOST_UNARY(name) ORO_HOST_FUNCTION(name, float, double, (float), (double))
#define ORO_HOST_BINARY(name) ORO_HOST_FUNCTION(name, float, double, (float, float), (double, double))

namespace oro_host {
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

/// As NVIDIA converts: it saturates, and NaN gives zero, or the highest bit alone if either type has 64 bits.
template <class Integer, class T>
Integer saturate(T x) {
    constexpr Integer kHighestBit = Integer(1ULL << (sizeof(Integer) * 8 - 1));
    constexpr Integer kLowest = Integer(-1) < 0 ? kHighestBit : 0, kHighest = ~kLowest;
    if (__builtin_isnan(x)) return sizeof(Integer) == 8 || sizeof(T) == 8 ? kHighestBit : 0;
    if (x <= double(kLowest)) return kLowest;
    return x >= double(kHighest) ? kHighest : Integer(x);
}

/// As on a GPU, -0 is less than +0.
template <class T>
constexpr bool isLess(T x, T y) {
    if constexpr (T(0.5) != 0)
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
ORO_HOST_FUNCTION(fma, float, double, (float, float, float), (double, double, double))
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

#define ORO_HOST_EXTREMES(A, B, Result)                                                                                \
    constexpr Result min(A a, B b) {                                                                                   \
        const Result x = a, y = b;                                                                                     \
        return oro_host::isLess(y, x) || x != x ? y : x;                                                               \
    }                                                                                                                  \
    constexpr Result max(A a, B b) {                                                                                   \
        const Result x = a, y = b;                                                                                     \
        return oro_host::isLess(x, y) || x != x ? y : x;                                                               \
    }
#define ORO_HOST_EXTREMES_OF(Narrow, Wide)                                                                             \
    ORO_HOST_EXTREMES(Narrow, Narrow, Narrow)                                                                          \
    ORO_HOST_EXTREMES(Wide, Wide, Wide)                                                                                \
    ORO_HOST_EXTREMES(Narrow, Wide, Wide) ORO_HOST_EXTREMES(Wide, Narrow, Wide) constexpr Narrow abs(Narrow x) {       \
        return x <= 0 ? 0 - x : x;                                                                                     \
    }

ORO_HOST_EXTREMES_OF(int, unsigned)
ORO_HOST_EXTREMES_OF(long, unsigned long)
ORO_HOST_EXTREMES_OF(long long, unsigned long long)
ORO_HOST_EXTREMES_OF(float, double)
constexpr double abs(double x) { return __builtin_fabs(x); }
constexpr long labs(long x) { return abs(x); }
constexpr long long llabs(long long x) { return abs(x); }
constexpr unsigned umin(unsigned a, unsigned b) { return min(a, b); }
constexpr unsigned umax(unsigned a, unsigned b) { return max(a, b); }

// The C library's take either zero, and let a signalling NaN win.
#define ORO_HOST_EXTREME(name)                                                                                         \
    inline float f##name##f(float a, float b) noexcept { return name(a, b); }                                          \
    inline double f##name(double a, double b) noexcept { return name(a, b); }                                          \
    template <class First, class Second, class = oro_host::FloatOnly<First, Second>>                                   \
    float f##name(First a, Second b) {                                                                                 \
        return f##name##f(a, b);                                                                                       \
    }
ORO_HOST_EXTREME(min)
ORO_HOST_EXTREME(max)

inline float rsqrtf(float x) { return 1 / sqrtf(x); }
inline float rsqrt(float x) { return rsqrtf(x); }
inline double rsqrt(double x) { return 1 / sqrt(x); }
inline float rcbrtf(float x) { return 1 / cbrtf(x); }
// The argument is reduced before it is multiplied, so that the zeros are exact.
inline double sinpi(double x) {
    const double turn = remainder(x, 2.0), sine = sin(M_PI * fmin(fabs(turn), 1 - fabs(turn)));
    return copysign(sine, sine == 0 ? x : turn);
}
inline double cospi(double x) { return sin(M_PI * (0.5 - fabs(remainder(x, 2.0)))); }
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
inline float __saturatef(float x) { return min(max(x, 0.0F), 1.0F); }

#define ORO_HOST_ARITHMETIC(T, prefix)                                                                                 \
    inline T prefix##add_rn(T a, T b) { return a + b; }                                                                \
    inline T prefix##sub_rn(T a, T b) { return a - b; }                                                                \
    inline T prefix##mul_rn(T a, T b) { return a * b; }                                                                \
    inline T prefix##div_rn(T a, T b) { return a / b; }                                                                \
    inline T prefix##rcp_rn(T x) { return 1 / x; }                                                                     \
    inline T prefix##sqrt_rn(T x) { return sqrt(x); }

ORO_HOST_ARITHMETIC(float, __f)
ORO_HOST_ARITHMETIC(double, __d)
inline float __frsqrt_rn(float x) { return float(rsqrt(double(x))); }
inline float __fmaf_rn(float a, float b, float c) { return fmaf(a, b, c); }
inline double __fma_rn(double a, double b, double c) { return fma(a, b, c); }
inline float __double2float_rn(double x) { return float(x); }

#define ORO_HOST_CONVERSIONS(T, name, Integer)                                                                         \
    inline Integer __##T##2##name##_rn(T x) { return oro_host::saturate<Integer>(rint(x)); }                           \
    inline Integer __##T##2##name##_rz(T x) { return oro_host::saturate<Integer>(trunc(x)); }                          \
    inline Integer __##T##2##name##_rd(T x) { return oro_host::saturate<Integer>(floor(x)); }                          \
    inline Integer __##T##2##name##_ru(T x) { return oro_host::saturate<Integer>(ceil(x)); }                           \
    inline T __##name##2##T##_rn(Integer x) { return T(x); }

ORO_HOST_CONVERSIONS(float, int, int)
ORO_HOST_CONVERSIONS(float, uint, unsigned)
ORO_HOST_CONVERSIONS(float, ll, long long)
ORO_HOST_CONVERSIONS(float, ull, unsigned long long)
ORO_HOST_CONVERSIONS(double, int, int)
ORO_HOST_CONVERSIONS(double, uint, unsigned)
ORO_HOST_CONVERSIONS(double, ll, long long)
ORO_HOST_CONVERSIONS(double, ull, unsigned long long)
