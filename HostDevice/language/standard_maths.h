// Stands in for <cmath> and <math.h>, whose declarations would clash with the prelude's.
#pragma once
#pragma GCC system_header

namespace std {
using ::acos, ::acosh, ::asin, ::asinh, ::atan, ::atanh, ::cbrt, ::ceil, ::cos, ::cosh, ::erf, ::erfc, ::exp, ::exp2,
    ::exp10, ::expm1, ::fabs, ::floor, ::lgamma, ::log, ::log10, ::log1p, ::log2, ::logb, ::nearbyint, ::rint, ::round,
    ::sin, ::sinh, ::sqrt, ::tan, ::tanh, ::tgamma, ::trunc, ::atan2, ::copysign, ::fdim, ::fmax, ::fmin, ::fmod,
    ::hypot, ::nextafter, ::pow, ::remainder, ::fma, ::ldexp, ::scalbn, ::frexp, ::modf, ::lrint, ::lround, ::llrint,
    ::llround, ::isnan, ::isinf, ::isfinite, ::signbit, ::abs;
} // namespace std
