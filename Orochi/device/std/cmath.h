// <cmath>. The names in std are the global functions, so that `using namespace std` makes nothing ambiguous.
#pragma once

#include "../intrinsics/math_macros.h"
#include "../intrinsics/maths.h"
#include "cstddef.h"
#include "infinity.h"

#define __ORO_STANDARD(name)                                                                                           \
    namespace std {                                                                                                    \
    using ::name, ::name##f;                                                                                           \
    }

__ORO_STANDARD(acos)
__ORO_STANDARD(acosh)
__ORO_STANDARD(asin)
__ORO_STANDARD(asinh)
__ORO_STANDARD(atan)
__ORO_STANDARD(atanh)
__ORO_STANDARD(cbrt)
__ORO_STANDARD(ceil)
__ORO_STANDARD(cos)
__ORO_STANDARD(cosh)
__ORO_STANDARD(erf)
__ORO_STANDARD(erfc)
__ORO_STANDARD(exp)
__ORO_STANDARD(exp2)
__ORO_STANDARD(expm1)
__ORO_STANDARD(fabs)
__ORO_STANDARD(floor)
__ORO_STANDARD(ilogb)
__ORO_STANDARD(lgamma)
__ORO_STANDARD(llrint)
__ORO_STANDARD(llround)
__ORO_STANDARD(log)
__ORO_STANDARD(log10)
__ORO_STANDARD(log1p)
__ORO_STANDARD(log2)
__ORO_STANDARD(logb)
__ORO_STANDARD(lrint)
__ORO_STANDARD(lround)
__ORO_STANDARD(nearbyint)
__ORO_STANDARD(rint)
__ORO_STANDARD(round)
__ORO_STANDARD(sin)
__ORO_STANDARD(sinh)
__ORO_STANDARD(sqrt)
__ORO_STANDARD(tan)
__ORO_STANDARD(tanh)
__ORO_STANDARD(tgamma)
__ORO_STANDARD(trunc)
__ORO_STANDARD(atan2)
__ORO_STANDARD(copysign)
__ORO_STANDARD(fdim)
__ORO_STANDARD(fmax)
__ORO_STANDARD(fmin)
__ORO_STANDARD(fmod)
__ORO_STANDARD(hypot)
__ORO_STANDARD(nextafter)
__ORO_STANDARD(pow)
__ORO_STANDARD(remainder)
__ORO_STANDARD(fma)
__ORO_STANDARD(frexp)
__ORO_STANDARD(ldexp)
__ORO_STANDARD(modf)
__ORO_STANDARD(nan)
__ORO_STANDARD(remquo)
__ORO_STANDARD(scalbln)
__ORO_STANDARD(scalbn)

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
