// <cmath>. The names in std are the global functions, so that `using namespace std` makes nothing ambiguous.
#pragma once

#include "../maths.h"
#include "cstddef.h"
#include "infinity.h"
#include "math_macros.h"

// nvrtc has no overloads for integers, nor for arguments of different types.
#ifdef __ORO_NVIDIA
#define __ORO_PROMOTE_ONE(name)                                                                                        \
    template <class T, class = __oro::If<__oro::kIsInteger<T>>>                                                        \
    __ORO_ANYWHERE auto name(T x) {                                                                                    \
        return name(double(x));                                                                                        \
    }
#define __ORO_PROMOTE_TWO(name)                                                                                        \
    template <class A, class B, class = __oro::If<__oro::kIsNumber<A> && __oro::kIsNumber<B>>>                         \
    __ORO_ANYWHERE double name(A a, B b) {                                                                             \
        return name(double(a), double(b));                                                                             \
    }

template <class A, class B, class C,
          class = __oro::If<__oro::kIsNumber<A> && __oro::kIsNumber<B> && __oro::kIsNumber<C>>>
__ORO_ANYWHERE double fma(A a, B b, C c) {
    return fma(double(a), double(b), double(c));
}
template <class T, class = __oro::If<__oro::kIsInteger<T>>>
__ORO_ANYWHERE double ldexp(T x, int exponent) {
    return ldexp(double(x), exponent);
}
#else
#define __ORO_PROMOTE_ONE(name)
#define __ORO_PROMOTE_TWO(name)
#endif

#define __ORO_STANDARD(name)                                                                                           \
    namespace std {                                                                                                    \
    using ::name, ::name##f;                                                                                           \
    }
#define __ORO_UNARY(name) __ORO_PROMOTE_ONE(name) __ORO_STANDARD(name)
#define __ORO_BINARY(name) __ORO_PROMOTE_TWO(name) __ORO_STANDARD(name)

__ORO_UNARY(acos)
__ORO_UNARY(acosh)
__ORO_UNARY(asin)
__ORO_UNARY(asinh)
__ORO_UNARY(atan)
__ORO_UNARY(atanh)
__ORO_UNARY(cbrt)
__ORO_UNARY(ceil)
__ORO_UNARY(cos)
__ORO_UNARY(cosh)
__ORO_UNARY(erf)
__ORO_UNARY(erfc)
__ORO_UNARY(exp)
__ORO_UNARY(exp2)
__ORO_UNARY(expm1)
__ORO_UNARY(fabs)
__ORO_UNARY(floor)
__ORO_UNARY(ilogb)
__ORO_UNARY(lgamma)
__ORO_UNARY(llrint)
__ORO_UNARY(llround)
__ORO_UNARY(log)
__ORO_UNARY(log10)
__ORO_UNARY(log1p)
__ORO_UNARY(log2)
__ORO_UNARY(logb)
__ORO_UNARY(lrint)
__ORO_UNARY(lround)
__ORO_UNARY(nearbyint)
__ORO_UNARY(rint)
__ORO_UNARY(round)
__ORO_UNARY(sin)
__ORO_UNARY(sinh)
__ORO_UNARY(sqrt)
__ORO_UNARY(tan)
__ORO_UNARY(tanh)
__ORO_UNARY(tgamma)
__ORO_UNARY(trunc)
__ORO_BINARY(atan2)
__ORO_BINARY(copysign)
__ORO_BINARY(fdim)
__ORO_BINARY(fmax)
__ORO_BINARY(fmin)
__ORO_BINARY(fmod)
__ORO_BINARY(hypot)
__ORO_BINARY(nextafter)
__ORO_BINARY(pow)
__ORO_BINARY(remainder)
__ORO_STANDARD(fma)
__ORO_STANDARD(frexp)
__ORO_STANDARD(ldexp)
__ORO_STANDARD(modf)
__ORO_STANDARD(nan)
__ORO_STANDARD(remquo)
__ORO_STANDARD(scalbln)
__ORO_STANDARD(scalbn)
__ORO_PROMOTE_ONE(isfinite)
__ORO_PROMOTE_ONE(isinf)
__ORO_PROMOTE_ONE(isnan)
__ORO_PROMOTE_ONE(signbit)

namespace std {

using ::abs, ::fpclassify, ::isfinite, ::isgreater, ::isgreaterequal, ::isinf, ::isless, ::islessequal, ::islessgreater,
    ::isnan, ::isnormal, ::isunordered, ::signbit;
using float_t = float;
using double_t = double;

template <class T, class = __oro::If<__oro::kIsOneOf<T, float, double>>>
__ORO_ANYWHERE T hypot(T x, T y, T z) {
    return hypot(hypot(x, y), z);
}

#if __cplusplus > 201703L
template <class T, class = __oro::If<__oro::kIsOneOf<T, float, double>>>
__ORO_CONSTEXPR T lerp(T a, T b, T t) {
    return t == 1 ? b : a + t * (b - a);
}
#endif

} // namespace std
