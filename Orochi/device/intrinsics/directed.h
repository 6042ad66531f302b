// Rounding in a chosen direction, on hardware that rounds to nearest: find the sign of the error, then take a step.
#pragma once

#include "min_max.h"

#if defined(__clang__) && !defined(__ORO_NVRTC)
#define __ORO_NO_FUSING _Pragma("clang fp contract(off)")
#else
#define __ORO_NO_FUSING
#endif

namespace __oro {

/// A value that is rounded to odd can be rounded again, to fewer bits, as if it were exact.
enum class Rounding { Nearest, TowardZero, Up, Down, Odd };

/// `error` has the sign of the exact result less `nearest`.
template <Rounding Mode, class T, class Error>
__ORO_DEVICE T redirect(T nearest, Error error) {
    if (Mode == Rounding::Nearest || !(error < 0 || error > 0)) return nearest;
    const Bits<T> bits = bitsOf(nearest);
    const bool isExactLarger = (error < 0) == (bits >> (sizeof(T) * 8 - 1) != 0);
    const bool steps = Mode == Rounding::Up     ? error > 0
                       : Mode == Rounding::Down ? error < 0
                       : Mode == Rounding::Odd  ? bits % 2 == 0
                                                : !isExactLarger;
    return steps ? bitCast<T>(isExactLarger ? bits + 1 : bits - 1) : nearest;
}

template <Rounding Mode, class T, class From>
__ORO_DEVICE T convert(From x) {
    const T nearest = T(x);
    if constexpr (kIsInteger<From>) {
        constexpr T kPastLargest = T(1ULL << (sizeof(From) * 8 - 1)) * (From(-1) < From(1) ? 1 : 2);
        return redirect<Mode>(nearest, nearest >= kPastLargest || x < From(nearest) ? -1 : x > From(nearest));
    } else {
        return redirect<Mode>(nearest, x - From(nearest));
    }
}

/// What a + b loses to rounding.
template <class T>
__ORO_DEVICE T errorOfSum(T a, T b) {
    __ORO_NO_FUSING
    const T sum = a + b;
    return fabs(a) < fabs(b) ? a - (sum - b) : b - (sum - a);
}

template <Rounding Mode, class T>
__ORO_DEVICE T add(T a, T b) {
    __ORO_NO_FUSING
    if (Mode == Rounding::Down && a == -b) return -(-a - b); // for the sign of zero
    return redirect<Mode>(a + b, errorOfSum(a, b));
}

// The rest work on fractions near 1, so that the error neither overflows nor vanishes.

template <Rounding Mode, class T>
__ORO_DEVICE T multiply(T a, T b) {
    __ORO_NO_FUSING
    if constexpr (Mode == Rounding::Nearest) return a * b;
    int aExponent = 0, bExponent = 0;
    const T nearest = a * b, x = frexp(a, &aExponent), y = frexp(b, &bExponent);
    return redirect<Mode>(nearest, fma(x, y, -ldexp(nearest, -aExponent - bExponent)));
}

template <Rounding Mode, class T>
__ORO_DEVICE T divide(T a, T b) {
    int aExponent = 0, bExponent = 0;
    // Fast maths makes the quotient of floats approximate.
    const T nearest = T(double(a) / double(b)), x = frexp(a, &aExponent), y = frexp(b, &bExponent);
    return redirect<Mode>(nearest, fma(-ldexp(nearest, bExponent - aExponent), y, x) * y);
}

template <Rounding Mode, class T>
__ORO_DEVICE T squareRoot(T a) {
    int exponent = 0;
    const T nearest = T(sqrt(double(a))), root = frexp(nearest, &exponent);
    return redirect<Mode>(nearest, fma(-root, root, ldexp(a, -2 * exponent)));
}

template <Rounding Mode, class T>
__ORO_DEVICE T multiplyAdd(T a, T b, T c) {
    __ORO_NO_FUSING
    const T nearest = fma(a, b, c);
    if (Mode == Rounding::Nearest || !isfinite(a) || !isfinite(b) || !isfinite(c)) return nearest;
    if (a == 0 || b == 0) return add<Mode>(a * b, c);
    if (c == 0) return multiply<Mode>(a, b);
    int aExponent = 0, bExponent = 0, cExponent = 0;
    T x = frexp(a, &aExponent), z = frexp(c, &cExponent);
    const T y = frexp(b, &bExponent);
    // Of a term that is far smaller than the other, only the sign matters.
    constexpr int kFar = sizeof(T) == 4 ? 56 : 114;
    const int scale = max(aExponent + bExponent, cExponent);
    x = ldexp(x, max(aExponent + bExponent - scale, -kFar));
    z = ldexp(z, max(cExponent - scale, -kFar));
    const T scaled = fma(x, y, z), rounded = ldexp(nearest, -scale);
    if (scaled == 0) return Mode == Rounding::Down ? -T(0) : T(0);
    if (scaled != rounded) return redirect<Mode>(nearest, scaled - rounded);
    // Boldo and Muller's exact error of a fused multiply-add.
    const T product = x * y, productError = fma(x, y, -product), low = z + productError;
    return redirect<Mode>(nearest, ((product + low) - scaled + errorOfSum(product, low)) + errorOfSum(z, productError));
}

template <Rounding Mode, class T>
__ORO_DEVICE T toWhole(T x) {
    return Mode == Rounding::Nearest ? rint(x)
           : Mode == Rounding::Up    ? ceil(x)
           : Mode == Rounding::Down  ? floor(x)
                                     : trunc(x);
}

/// As NVIDIA converts: it saturates, and NaN gives zero, or the highest bit alone if either type has 64 bits.
template <class Integer, Rounding Mode, class T>
__ORO_DEVICE Integer toInteger(T x) {
    constexpr auto kHighestBit = Integer(1ULL << (sizeof(Integer) * 8 - 1));
    constexpr Integer kLowest = Integer(-1) < Integer(1) ? kHighestBit : 0;
    constexpr auto kHighest = Integer(~kLowest);
    if (isnan(x)) return sizeof(Integer) == 8 || sizeof(T) == 8 ? kHighestBit : 0;
    x = toWhole<Mode>(x);
    return x <= T(kLowest) ? kLowest : x >= T(kHighest) ? kHighest : Integer(x);
}

} // namespace __oro
