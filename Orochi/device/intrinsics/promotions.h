// The mathematical functions for integers, and for arguments of different types.
#pragma once

#include "../target/base.h"

// Under oroc++ the standard library has them.
#if !defined(__OROCXX__) && !defined(__ORO_PLAIN)

#if defined(__ORO_NVIDIA) && __CUDACC_VER_MAJOR__ == 12 && __CUDACC_VER_MINOR__ == 0
#include "../workarounds/nvrtc_12_0_pow.h"
#endif

// hiprtc's templates under these names stop a compile when they meet a kernel's own number type.
#ifdef __ORO_AMD
#define __ORO_OVERLOADS(name, parameters, ...)                                                                         \
    __ORO_FALLBACK float name parameters(float) { return name##f(__VA_ARGS__); }                                       \
    __ORO_FALLBACK double name parameters(double) { return __ORO_OF_HIPRTC(name)(__VA_ARGS__); }
#define __ORO_TWO_OF(T) (T a, T b)
#define __ORO_THREE_OF(T) (T a, T b, T c)
#else
#define __ORO_OVERLOADS(...)
#endif

#define __ORO_PROMOTE_TWO(name) __ORO_IF_USED(name, __ORO_FOR_MIXED)(name)
#define __ORO_FOR_MIXED(name)                                                                                          \
    __ORO_OVERLOADS(name, __ORO_TWO_OF, a, b)                                                                          \
    template <class A, class B, class... None,                                                                         \
              class = __oro::If<__oro::kIsNumber<A> && __oro::kIsNumber<B> && sizeof...(None) == 0>,                   \
              class = __oro::If<!__oro::kIsSame<A, B> || __oro::kIsInteger<A>>>                                        \
    __ORO_ANYWHERE double name(A a, B b, None...) {                                                                    \
        return name(double(a), double(b));                                                                             \
    }

#ifndef __ORO_NVIDIA
__ORO_FALLBACK float pow(float x, int exponent) { return powf(x, float(exponent)); }
#endif
__ORO_PROMOTE_TWO(atan2)
__ORO_PROMOTE_TWO(copysign)
__ORO_PROMOTE_TWO(fdim)
__ORO_PROMOTE_TWO(fmax)
__ORO_PROMOTE_TWO(fmin)
__ORO_PROMOTE_TWO(fmod)
__ORO_PROMOTE_TWO(hypot)
__ORO_PROMOTE_TWO(nextafter)
__ORO_FOR_MIXED(pow)
__ORO_PROMOTE_TWO(remainder)

__ORO_OVERLOADS(fma, __ORO_THREE_OF, a, b, c)
template <class A, class B, class C,
          class = __oro::If<__oro::kIsNumber<A> && __oro::kIsNumber<B> && __oro::kIsNumber<C>>,
          class = __oro::If<!__oro::kIsSame<A, B> || !__oro::kIsSame<A, C> || __oro::kIsInteger<A>>>
__ORO_ANYWHERE double fma(A a, B b, C c) {
    return fma(double(a), double(b), double(c));
}

// For a NaN, hiprtc's gives the greatest int.
#ifdef __ORO_AMD
__ORO_FALLBACK int ilogbf(float x) { return isnan(x) ? -2147483647 - 1 : __ORO_OF_HIPRTC(ilogbf)(x); }
__ORO_FALLBACK int ilogb(float x) { return ilogbf(x); }
__ORO_FALLBACK int ilogb(double x) { return isnan(x) ? -2147483647 - 1 : __ORO_OF_HIPRTC(ilogb)(x); }
#endif

#define __ORO_PROMOTE_ONE(name) __ORO_IF_USED(name, __ORO_FOR_INTEGERS)(name)
#define __ORO_FOR_INTEGERS(name)                                                                                       \
    template <class T, class... None, class = __oro::If<__oro::kIsInteger<T> && sizeof...(None) == 0>>                 \
    __ORO_ANYWHERE auto name(T x, None...) {                                                                           \
        return name(double(x));                                                                                        \
    }
#ifdef __ORO_AMD
__ORO_PROMOTE_ONE(ilogb)
#elif defined(__ORO_NVIDIA)
__ORO_PROMOTE_ONE(acos)
__ORO_PROMOTE_ONE(acosh)
__ORO_PROMOTE_ONE(asin)
__ORO_PROMOTE_ONE(asinh)
__ORO_PROMOTE_ONE(atan)
__ORO_PROMOTE_ONE(atanh)
__ORO_PROMOTE_ONE(cbrt)
__ORO_PROMOTE_ONE(ceil)
__ORO_PROMOTE_ONE(cos)
__ORO_PROMOTE_ONE(cosh)
__ORO_PROMOTE_ONE(erf)
__ORO_PROMOTE_ONE(erfc)
__ORO_PROMOTE_ONE(exp)
__ORO_PROMOTE_ONE(exp2)
__ORO_PROMOTE_ONE(expm1)
__ORO_PROMOTE_ONE(fabs)
__ORO_PROMOTE_ONE(floor)
__ORO_PROMOTE_ONE(ilogb)
__ORO_PROMOTE_ONE(lgamma)
__ORO_PROMOTE_ONE(llrint)
__ORO_PROMOTE_ONE(llround)
__ORO_PROMOTE_ONE(log)
__ORO_PROMOTE_ONE(log10)
__ORO_PROMOTE_ONE(log1p)
__ORO_PROMOTE_ONE(log2)
__ORO_PROMOTE_ONE(logb)
__ORO_PROMOTE_ONE(lrint)
__ORO_PROMOTE_ONE(lround)
__ORO_PROMOTE_ONE(nearbyint)
__ORO_PROMOTE_ONE(rint)
__ORO_PROMOTE_ONE(round)
__ORO_PROMOTE_ONE(sin)
__ORO_PROMOTE_ONE(sinh)
__ORO_PROMOTE_ONE(sqrt)
__ORO_PROMOTE_ONE(tan)
__ORO_PROMOTE_ONE(tanh)
__ORO_PROMOTE_ONE(tgamma)
__ORO_PROMOTE_ONE(trunc)
__ORO_PROMOTE_ONE(isfinite)
__ORO_PROMOTE_ONE(isinf)
__ORO_PROMOTE_ONE(isnan)
__ORO_PROMOTE_ONE(signbit)
template <class T, class = __oro::If<__oro::kIsInteger<T>>>
__ORO_ANYWHERE double ldexp(T x, int exponent) {
    return ldexp(double(x), exponent);
}
#endif

#endif
