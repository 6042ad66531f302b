// NaNs and exponents, for float, double and Half alike.
#pragma once

#include "float_mode.h"

#include <cmath>

namespace simulator {

/// The host's type that holds a T.
template <class T>
using Native = std::conditional_t<std::is_same_v<T, float>, float, double>;

template <class T>
using NativeBits = std::conditional_t<std::is_same_v<T, float>, u32, u64>;

template <class T>
constexpr NativeBits<T> kQuietBit = NativeBits<T>{1} << (fractionBits(sizeof(T) * 8) - 1);

template <class T>
bool isNan(T a) {
    return std::isnan(Native<T>(a));
}

template <class T>
bool isSignalling(T a) {
    return isNan(a) && (bitCast<NativeBits<T>>(a) & kQuietBit<T>) == 0;
}

template <class T>
T quieted(T a) {
    return bitCast<Native<T>>(bitCast<NativeBits<T>>(a) | kQuietBit<T>);
}

/// IEEE 754's minimumNumber and maximumNumber: a NaN loses, and -0 is less than +0.
template <class T>
T extremeNumber(bool wantsLess, T a, T b) {
    if (isNan(a) || isNan(b)) return !isNan(a) ? a : !isNan(b) ? b : quieted(a);
    const bool isLess = a < b || (a == b && std::signbit(Native<T>(a)));
    return isLess == wantsLess ? a : b;
}

} // namespace simulator
