// HIP's operators for the vector types. Each takes one operand by a conversion, so that a kernel's own operator wins.
#pragma once

#include "vector_types.h"

#ifndef __ORO_USERS_VECTORS
#define __ORO_USERS_VECTORS
#endif

namespace __oro {

#define __ORO_SIZES(name, T) , name##1, name##2, name##3, name##4

#ifdef __ORO_NVRTC
#pragma nv_diagnostic push
#pragma nv_diag_suppress 1444 // CUDA 13 deprecates the vectors of 32 bytes
#endif
template <class V>
struct IfVector : Enabled<kIsOneOf<V __ORO_EACH_ELEMENT(__ORO_SIZES)> && !kIsOneOf<V __ORO_USERS_VECTORS>, V> {};
#ifdef __ORO_NVRTC
#pragma nv_diagnostic pop
#endif

template <class V>
using Vector = typename IfVector<V>::Type;
template <class V>
using Element = decltype(Vector<V>::x);

/// A vector, or a number that stands for a vector of copies.
template <class V>
struct VectorOperand {
    V value;
    __ORO_CONSTEXPR VectorOperand(const V& vector) : value(vector) {}
    __ORO_CONSTEXPR VectorOperand(Element<V> all) : value(repeated<V>(all)) {}
};

/// `Op` is an operator's first character. One function for all of them is quicker to read than a lambda for each.
template <char Op, class T>
__ORO_CONSTEXPR T combine(T x, T y) {
    if constexpr (Op == '+') return x + y;
    if constexpr (Op == '-') return x - y;
    if constexpr (Op == '*') return x * y;
    if constexpr (Op == '/') return x / y;
    if constexpr (Op == '%') return x % y;
    if constexpr (Op == '&') return x & y;
    if constexpr (Op == '|') return x | y;
    if constexpr (Op == '^') return x ^ y;
    if constexpr (Op == '<') return x << y;
    if constexpr (Op == '>') return x >> y;
    if constexpr (Op == '~') return ~x;
    if constexpr (Op == 'n') return -x;
}

template <char Op, class V>
__ORO_CONSTEXPR V eachElement(V a, const V& b) {
    constexpr int kCount = sizeof(V) / sizeof(a.x);
    a.x = combine<Op>(a.x, b.x);
    if constexpr (kCount > 1) a.y = combine<Op>(a.y, b.y);
    if constexpr (kCount > 2) a.z = combine<Op>(a.z, b.z);
    if constexpr (kCount > 3) a.w = combine<Op>(a.w, b.w);
    return a;
}

template <class V>
using Right = VectorOperand<Vector<V>>;

} // namespace __oro

#define __ORO_VECTOR_OPERATOR(op, code)                                                                                \
    template <class V>                                                                                                 \
    __ORO_CONSTEXPR V operator op(const V& a, __oro::Right<V> b) {                                                     \
        return __oro::eachElement<code>(a, b.value);                                                                   \
    }                                                                                                                  \
    template <class V>                                                                                                 \
    __ORO_CONSTEXPR V operator op(__oro::LastResort<__oro::Element<V>> a, const V& b) {                                \
        return __oro::eachElement<code>(__oro::repeated<V>(a.value), b);                                               \
    }                                                                                                                  \
    template <class V>                                                                                                 \
    __ORO_CONSTEXPR V& operator op##=(V& a, __oro::Right<V> b) {                                                       \
        return a = __oro::eachElement<code>(a, b.value);                                                               \
    }
#define __ORO_VECTOR_SIGN(op, code)                                                                                    \
    template <class V>                                                                                                 \
    __ORO_CONSTEXPR __oro::Vector<V> operator op(const V& a) {                                                         \
        return __oro::eachElement<code>(a, a);                                                                         \
    }
#define __ORO_VECTOR_STEP(op)                                                                                          \
    template <class V>                                                                                                 \
    __ORO_CONSTEXPR __oro::Vector<V>& operator op##op(V& a) {                                                          \
        return a op## = 1;                                                                                             \
    }                                                                                                                  \
    template <class V>                                                                                                 \
    __ORO_CONSTEXPR __oro::Vector<V> operator op##op(V& a, int) {                                                      \
        const V old = a;                                                                                               \
        a op## = 1;                                                                                                    \
        return old;                                                                                                    \
    }

__ORO_VECTOR_OPERATOR(+, '+')
__ORO_VECTOR_OPERATOR(-, '-')
__ORO_VECTOR_OPERATOR(*, '*')
__ORO_VECTOR_OPERATOR(/, '/')
__ORO_VECTOR_SIGN(-, 'n')
__ORO_VECTOR_STEP(+)
__ORO_VECTOR_STEP(-)

template <class V>
__ORO_CONSTEXPR bool operator==(const V& a, __oro::Right<V> right) {
    constexpr int kCount = sizeof(V) / sizeof(a.x);
    const V& b = right.value;
    bool isEqual = a.x == b.x;
    if constexpr (kCount > 1) isEqual &= a.y == b.y;
    if constexpr (kCount > 2) isEqual &= a.z == b.z;
    if constexpr (kCount > 3) isEqual &= a.w == b.w;
    return isEqual;
}

template <class V>
__ORO_CONSTEXPR bool operator!=(const V& a, __oro::Right<V> b) {
    return !(a == b.value);
}
