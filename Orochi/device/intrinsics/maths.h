// The mathematical functions that some target lacks.
#pragma once

#include "promotions.h"
#include "rounding.h"
#include "special_values.h"

#ifndef __OROCXX__
#include "math_macros.h"
#endif
#if defined(__ORO_HOST) && !defined(__OROCXX__)
#include "../target/host_maths.h"
#endif

#ifndef __ORO_HIPRTC
template <class = void>
__ORO_ANYWHERE double powi(double x, int exponent) {
    return pow(x, double(exponent));
}
template <class = void>
__ORO_ANYWHERE float powif(float x, int exponent) {
    return powf(x, float(exponent));
}
#endif

#ifdef __ORO_HIPRTC
__ORO_FALLBACK void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
__ORO_FALLBACK void sincos(double x, double* sine, double* cosine) { __ORO_OF_HIPRTC(sincos)(x, sine, cosine); }
__ORO_FALLBACK void sincospi(double x, double* sine, double* cosine) { __ORO_OF_HIPRTC(sincospi)(x, sine, cosine); }
#endif
#if !defined(__ORO_NVRTC) && !defined(__OROCXX__)
__ORO_FALLBACK void sincospi(float x, float* sine, float* cosine) { sincospif(x, sine, cosine); }
#endif

__ORO_FALLBACK double fdivide(double a, double b) { return a / b; }
__ORO_FALLBACK float saturate(__oro::LastResort<float> x) { return __saturatef(x.value); }
__ORO_FALLBACK float __tanhf(float x) { return tanhf(x); }

#if defined(__ORO_HOST) && !defined(__OROCXX__)
#define __exp2f(x) exp2f(x) // the C library has this name for a function of its own
#else
__ORO_FALLBACK float __exp2f(float x) { return exp2f(x); }
#endif

// Under oroc++ the standard library has the rest.
#ifndef __OROCXX__

template <class T, class = __oro::If<__oro::kIsNumber<T>>>
__ORO_ANYWHERE int fpclassify(T x) {
    const double size = fabs(double(x)), smallest = __oro::kIsSame<T, float> ? 0x1p-126 : 0x1p-1022;
    if (isnan(size) || isinf(size)) return isnan(size) ? FP_NAN : FP_INFINITE;
    return size == 0 ? FP_ZERO : size < smallest ? FP_SUBNORMAL : FP_NORMAL;
}

// hiprtc has some of these.
#ifndef __ORO_AMD
template <class T, class = __oro::If<__oro::kIsNumber<T>>>
__ORO_ANYWHERE bool isnormal(T x) {
    return fpclassify(x) == FP_NORMAL;
}

#define __ORO_QUIET_COMPARISON(name, ...)                                                                              \
    template <class A, class B, class = __oro::If<__oro::kIsNumber<A> && __oro::kIsNumber<B>>>                         \
    __ORO_CONSTEXPR bool name(A a, B b) {                                                                              \
        return __VA_ARGS__;                                                                                            \
    }
__ORO_QUIET_COMPARISON(isgreater, a > b)
__ORO_QUIET_COMPARISON(isgreaterequal, a >= b)
__ORO_QUIET_COMPARISON(isless, a < b)
__ORO_QUIET_COMPARISON(islessequal, a <= b)
__ORO_QUIET_COMPARISON(islessgreater, a < b || b < a)
__ORO_QUIET_COMPARISON(isunordered, !(a <= b || b <= a))
#endif

#endif
