// The mathematical functions of device code, from those that the target has put into __oro_maths.
#pragma once

#include "maths_list.h"

// The standard library's templates call the compiler's built-in functions, which call these by their C names. On the
// host device those names are the C library's.
#ifdef __ORO_HOST
#define __ORO_C_FUNCTION static __ORO_DEVICE
#else
#define __ORO_C_FUNCTION extern "C" __ORO_DEVICE
#endif

// With fast maths on NVIDIA, a name here is found before the library's.
namespace __oro_maths::chosen {
#if defined(__ORO_FAST_INTRINSICS) && defined(__ORO_NVIDIA)
#define __ORO_DEFINE(name, Result, Parameters)                                                                         \
    __ORO_DEVICE Result(float) name##f Parameters(float) { return __##name##f Parameters##_PASSED; }
__ORO_FAST_MATHS(__ORO_DEFINE)
#undef __ORO_DEFINE
#endif
using namespace __oro_maths;
} // namespace __oro_maths::chosen

#define __ORO_DEFINE(name, Result, Parameters)                                                                         \
    __ORO_C_FUNCTION Result(float) name##f Parameters(float) {                                                         \
        return __oro_maths::chosen::name##f Parameters##_PASSED;                                                       \
    }                                                                                                                  \
    __ORO_C_FUNCTION Result(double) name Parameters(double) { return __oro_maths::name Parameters##_PASSED; }          \
    static __ORO_DEVICE Result(float) name Parameters(float) { return name##f Parameters##_PASSED; }
__ORO_COMMON_MATHS(__ORO_DEFINE)
__ORO_OTHER_MATHS(__ORO_DEFINE)
#undef __ORO_DEFINE

#define __ORO_DEFINE(name, Result, Parameters)                                                                         \
    static __ORO_DEVICE Result(float) __##name##f Parameters(float) {                                                  \
        return __oro_maths::__##name##f Parameters##_PASSED;                                                           \
    }
__ORO_FAST_MATHS(__ORO_DEFINE)
__ORO_DEFINE(fdivide, __ORO_SAME, __ORO_TWO_NUMBERS)
#undef __ORO_DEFINE

static __ORO_DEVICE float fdividef(float a, float b) { return a / b; }

#define __ORO_DERIVED(T, f, LINKAGE)                                                                                   \
    LINKAGE long lrint##f(T x) { return static_cast<long>(llrint(x)); }                                                \
    LINKAGE long lround##f(T x) { return static_cast<long>(llround(x)); }                                              \
    LINKAGE T scalbln##f(T x, long n) { return scalbn(x, n < -9999 ? -9999 : n > 9999 ? 9999 : int(n)); }
__ORO_DERIVED(double, , __ORO_C_FUNCTION)
__ORO_DERIVED(float, f, __ORO_C_FUNCTION)
__ORO_DERIVED(float, , static __ORO_DEVICE)
#undef __ORO_DERIVED

#define __ORO_LENGTHS_OF(T, f)                                                                                         \
    static __ORO_DEVICE T norm##f(int count, const T* values) {                                                        \
        double length = 0;                                                                                             \
        for (int i = 0; i < count; ++i) length = hypot(length, double(values[i]));                                     \
        return T(length);                                                                                              \
    }                                                                                                                  \
    static __ORO_DEVICE T rnorm##f(int count, const T* values) { return 1 / norm##f(count, values); }                  \
    static __ORO_DEVICE T nan##f(const char* /*payload*/) { return __builtin_nan##f(""); }
__ORO_LENGTHS_OF(float, f)
__ORO_LENGTHS_OF(double, )

static __ORO_DEVICE float pow(float x, int exponent) { return powf(x, float(exponent)); }
static __ORO_DEVICE double pow(double x, int exponent) { return pow(x, double(exponent)); }

#define __ORO_ABS(T, name, ...)                                                                                        \
    static __ORO_DEVICE T name(T x) { return __VA_ARGS__; }
__ORO_ABS(int, abs, x < 0 ? int(0U - x) : x)
__ORO_ABS(long, abs, x < 0 ? long(0UL - x) : x)
__ORO_ABS(long long, abs, x < 0 ? static_cast<long long>(0ULL - x) : x)
__ORO_ABS(float, abs, fabsf(x))
__ORO_ABS(double, abs, fabs(x))
__ORO_ABS(long, labs, abs(x))
__ORO_ABS(long long, llabs, abs(x))

// Host code has these too under nvcc. They are templates, so that a C library that has them wins.
#ifdef __ORO_HOST_PASS
#define __ORO_ON_HOST(name, ...) __oro_maths::name(__VA_ARGS__)
#else
#define __ORO_ON_HOST(name, ...) 0
#endif
#define __ORO_FOR_HOST(name)                                                                                           \
    template <class = void>                                                                                            \
    float name##f([[maybe_unused]] float x) {                                                                          \
        return __ORO_ON_HOST(name##f, x);                                                                              \
    }                                                                                                                  \
    template <class T, class Result = __oro::Choose<__oro::kIsSame<T, float>, float, double>,                          \
              class = __oro::If<__oro::kIsNumber<T>>>                                                                  \
    Result name([[maybe_unused]] T x) {                                                                                \
        return Result(__ORO_ON_HOST(name, double(x)));                                                                 \
    }
__ORO_FOR_HOST(rsqrt)
__ORO_FOR_HOST(rcbrt)
__ORO_FOR_HOST(sinpi)
__ORO_FOR_HOST(cospi)
__ORO_FOR_HOST(erfinv)
__ORO_FOR_HOST(erfcinv)
__ORO_FOR_HOST(erfcx)
__ORO_FOR_HOST(normcdf)
__ORO_FOR_HOST(normcdfinv)
