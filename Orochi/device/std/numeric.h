// <numeric>
#pragma once

#include "functional.h"

namespace std {

template <class It, class T, class Combine = plus<>>
__ORO_CONSTEXPR T accumulate(It first, It last, T sum, Combine combine = {}) {
    for (; first != last; ++first) sum = combine(sum, *first);
    return sum;
}

template <class It, class T = decay_t<decltype(*declval<It>())>, class Combine = plus<>>
__ORO_CONSTEXPR T reduce(It first, It last, T sum = {}, Combine combine = {}) {
    return std::accumulate(first, last, sum, combine);
}

template <class A, class B, class T, class Combine = plus<>, class Multiply = multiplies<>>
__ORO_CONSTEXPR T inner_product(A first, A last, B other, T sum, Combine combine = {}, Multiply multiply = {}) {
    for (; first != last; ++first, ++other) sum = combine(sum, multiply(*first, *other));
    return sum;
}

template <class In, class Out, class Combine = plus<>>
__ORO_CONSTEXPR Out partial_sum(In first, In last, Out out, Combine combine = {}) {
    if (first == last) return out;
    auto sum = *first;
    for (*out++ = sum; ++first != last; *out++ = sum) sum = combine(sum, *first);
    return out;
}

template <class It, class T>
__ORO_CONSTEXPR void iota(It first, It last, T value) {
    for (; first != last; ++first, ++value) *first = value;
}

template <class A, class B>
__ORO_CONSTEXPR common_type_t<A, B> gcd(A first, B second) {
    common_type_t<A, B> a = first > 0 ? first : 0 - first, b = second > 0 ? second : 0 - second;
    while (b != 0) a = std::exchange(b, a % b);
    return a;
}

template <class A, class B>
__ORO_CONSTEXPR common_type_t<A, B> lcm(A a, B b) {
    return a == 0 || b == 0 ? 0 : (a > 0 ? a : 0 - a) / std::gcd(a, b) * (b > 0 ? b : 0 - b);
}

} // namespace std
