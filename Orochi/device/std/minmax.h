// The part of <algorithm> that compares single values.
#pragma once

#include "initializer_list.h"

namespace std {

template <class T>
__ORO_CONSTEXPR const T& min(const T& a, const T& b) {
    return b < a ? b : a;
}
template <class T>
__ORO_CONSTEXPR const T& max(const T& a, const T& b) {
    return a < b ? b : a;
}
template <class T, class Less>
__ORO_CONSTEXPR const T& min(const T& a, const T& b, Less isLess) {
    return isLess(b, a) ? b : a;
}
template <class T, class Less>
__ORO_CONSTEXPR const T& max(const T& a, const T& b, Less isLess) {
    return isLess(a, b) ? b : a;
}

template <class T>
__ORO_CONSTEXPR const T& clamp(const T& value, const T& low, const T& high) {
    return value < low ? low : high < value ? high : value;
}
template <class T, class Less>
__ORO_CONSTEXPR const T& clamp(const T& value, const T& low, const T& high, Less isLess) {
    return isLess(value, low) ? low : isLess(high, value) ? high : value;
}

// The second form is for size_t with uint64_t, which are one type to nvcc and hipcc on Linux.
#define __ORO_STD_MIN_OR_MAX(name)                                                                                     \
    template <class T>                                                                                                 \
    __ORO_CONSTEXPR T name(initializer_list<T> values) {                                                               \
        T best = *values.begin();                                                                                      \
        for (const T& value : values) best = std::name<T>(best, value);                                                \
        return best;                                                                                                   \
    }                                                                                                                  \
    template <class A, class B,                                                                                        \
              class = __oro::If<!__oro::kIsSame<A, B> && __oro::kIsInteger<A> && __oro::kIsInteger<B>>,                \
              class = __oro::If<sizeof(A) == 8 && sizeof(B) == 8 && (A(-1) < A(1)) == (B(-1) < B(1))>>                 \
    __ORO_CONSTEXPR A name(const A& a, const B& b) {                                                                   \
        return std::name<A>(a, A(b));                                                                                  \
    }
__ORO_STD_MIN_OR_MAX(min)
__ORO_STD_MIN_OR_MAX(max)

} // namespace std
