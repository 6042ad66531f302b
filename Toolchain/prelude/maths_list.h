// The mathematical functions, as lists of X(name, Result, Parameters). Each has a form for double, and one for float
// whose name ends in f. Result and Parameters are macros of that type.
#pragma once

#define __ORO_SAME(T) T
#define __ORO_VOID(T) void
#define __ORO_INT(T) int
#define __ORO_LONG_LONG(T) long long

// The parameters are called a, b, c and d.
#define __ORO_ONE_NUMBER(T) (T a)
#define __ORO_TWO_NUMBERS(T) (T a, T b)
#define __ORO_THREE_NUMBERS(T) (T a, T b, T c)
#define __ORO_FOUR_NUMBERS(T) (T a, T b, T c, T d)
#define __ORO_WITH_INT(T) (T a, int b)
#define __ORO_WITH_ORDER(T) (int a, T b)
#define __ORO_GIVES_INT(T) (T a, int* b)
#define __ORO_GIVES_ONE(T) (T a, T * b)
#define __ORO_GIVES_TWO(T) (T a, T * b, T * c)
#define __ORO_TWO_GIVE_INT(T) (T a, T b, int* c)
#define __ORO_ONE_NUMBER_PASSED (a)
#define __ORO_TWO_NUMBERS_PASSED (a, b)
#define __ORO_THREE_NUMBERS_PASSED (a, b, c)
#define __ORO_FOUR_NUMBERS_PASSED (a, b, c, d)
#define __ORO_WITH_INT_PASSED (a, b)
#define __ORO_WITH_ORDER_PASSED (a, b)
#define __ORO_GIVES_INT_PASSED (a, b)
#define __ORO_GIVES_ONE_PASSED (a, b)
#define __ORO_GIVES_TWO_PASSED (a, b, c)
#define __ORO_TWO_GIVE_INT_PASSED (a, b, c)

#define __ORO_OF_1(X, name) X(name, __ORO_SAME, __ORO_ONE_NUMBER)
#define __ORO_OF_2(X, name) X(name, __ORO_SAME, __ORO_TWO_NUMBERS)

// clang-format off
/// Those that both vendors' libraries have under these names.
#define __ORO_COMMON_MATHS(X)                                                                                          \
    __ORO_OF_1(X, acos) __ORO_OF_1(X, acosh) __ORO_OF_1(X, asin) __ORO_OF_1(X, asinh) __ORO_OF_1(X, atan)              \
    __ORO_OF_1(X, atanh) __ORO_OF_1(X, cbrt) __ORO_OF_1(X, ceil) __ORO_OF_1(X, cos) __ORO_OF_1(X, cosh)                \
    __ORO_OF_1(X, cospi) __ORO_OF_1(X, erf) __ORO_OF_1(X, erfc) __ORO_OF_1(X, erfcinv) __ORO_OF_1(X, erfcx)            \
    __ORO_OF_1(X, erfinv) __ORO_OF_1(X, exp) __ORO_OF_1(X, exp10) __ORO_OF_1(X, exp2) __ORO_OF_1(X, expm1)             \
    __ORO_OF_1(X, fabs) __ORO_OF_1(X, floor) __ORO_OF_1(X, j0) __ORO_OF_1(X, j1) __ORO_OF_1(X, lgamma)                 \
    __ORO_OF_1(X, log) __ORO_OF_1(X, log10) __ORO_OF_1(X, log1p) __ORO_OF_1(X, log2) __ORO_OF_1(X, logb)               \
    __ORO_OF_1(X, nearbyint) __ORO_OF_1(X, rcbrt) __ORO_OF_1(X, rint) __ORO_OF_1(X, round) __ORO_OF_1(X, rsqrt)        \
    __ORO_OF_1(X, sin) __ORO_OF_1(X, sinh) __ORO_OF_1(X, sinpi) __ORO_OF_1(X, tan) __ORO_OF_1(X, tanh)                 \
    __ORO_OF_1(X, tgamma) __ORO_OF_1(X, trunc) __ORO_OF_1(X, y0) __ORO_OF_1(X, y1)                                     \
    __ORO_OF_2(X, atan2) __ORO_OF_2(X, copysign) __ORO_OF_2(X, fdim) __ORO_OF_2(X, fmax) __ORO_OF_2(X, fmin)           \
    __ORO_OF_2(X, fmod) __ORO_OF_2(X, hypot) __ORO_OF_2(X, nextafter) __ORO_OF_2(X, pow) __ORO_OF_2(X, remainder)      \
    __ORO_OF_2(X, rhypot) X(fma, __ORO_SAME, __ORO_THREE_NUMBERS) X(ldexp, __ORO_SAME, __ORO_WITH_INT)                 \
    X(scalbn, __ORO_SAME, __ORO_WITH_INT)

/// Those that AMD's has in another form, or not at all.
#define __ORO_OTHER_MATHS(X)                                                                                           \
    __ORO_OF_1(X, cyl_bessel_i0) __ORO_OF_1(X, cyl_bessel_i1) __ORO_OF_1(X, normcdf) __ORO_OF_1(X, normcdfinv)         \
    __ORO_OF_1(X, sqrt) X(ilogb, __ORO_INT, __ORO_ONE_NUMBER) X(llrint, __ORO_LONG_LONG, __ORO_ONE_NUMBER)             \
    X(llround, __ORO_LONG_LONG, __ORO_ONE_NUMBER) X(jn, __ORO_SAME, __ORO_WITH_ORDER)                                  \
    X(yn, __ORO_SAME, __ORO_WITH_ORDER) X(norm3d, __ORO_SAME, __ORO_THREE_NUMBERS)                                     \
    X(rnorm3d, __ORO_SAME, __ORO_THREE_NUMBERS) X(norm4d, __ORO_SAME, __ORO_FOUR_NUMBERS)                              \
    X(rnorm4d, __ORO_SAME, __ORO_FOUR_NUMBERS) X(frexp, __ORO_SAME, __ORO_GIVES_INT)                                   \
    X(modf, __ORO_SAME, __ORO_GIVES_ONE) X(remquo, __ORO_SAME, __ORO_TWO_GIVE_INT)                                     \
    X(sincos, __ORO_VOID, __ORO_GIVES_TWO) X(sincospi, __ORO_VOID, __ORO_GIVES_TWO)

/// Those that have a fast form for float, such as __sinf.
#define __ORO_FAST_MATHS(X)                                                                                            \
    __ORO_OF_1(X, sin) __ORO_OF_1(X, cos) __ORO_OF_1(X, tan) __ORO_OF_1(X, exp) __ORO_OF_1(X, exp10)                   \
    __ORO_OF_1(X, log) __ORO_OF_1(X, log2) __ORO_OF_1(X, log10) __ORO_OF_2(X, pow)                                     \
    X(sincos, __ORO_VOID, __ORO_GIVES_TWO)
// clang-format on
