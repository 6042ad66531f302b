// HIP's operators for CUDA's vector types.
#pragma once

#include "base.h"

namespace __oro {

#define __ORO_SIZES(name) name##1, name##2, name##3, name##4
#define __ORO_SIGNS(name) __ORO_SIZES(name), __ORO_SIZES(u##name)

#pragma nv_diagnostic push
#pragma nv_diag_suppress 1444 // CUDA 13 deprecates the vectors of 32 bytes
template <class V>
using Vector = If<kIsOneOf<V, __ORO_SIZES(float), __ORO_SIZES(double), __ORO_SIGNS(char), __ORO_SIGNS(short),
                           __ORO_SIGNS(int), __ORO_SIGNS(long), __ORO_SIGNS(longlong)>,
                  V>;
#pragma nv_diagnostic pop

template <class V>
using Element = decltype(Vector<V>::x);

template <class V, class Function>
__ORO_CONSTEXPR V eachElement(V a, const V& b, Function function) {
    constexpr int kCount = sizeof(V) / sizeof(a.x);
    a.x = function(a.x, b.x);
    if constexpr (kCount > 1) a.y = function(a.y, b.y);
    if constexpr (kCount > 2) a.z = function(a.z, b.z);
    if constexpr (kCount > 3) a.w = function(a.w, b.w);
    return a;
}

} // namespace __oro

#define __ORO_VECTOR_OPERATOR(op)                                                                                      \
    template <class V>                                                                                                 \
    __ORO_CONSTEXPR __oro::Vector<V> operator op(const V& a, const V& b) {                                             \
        return __oro::eachElement(a, b, [](auto x, auto y) { return x op y; });                                        \
    }                                                                                                                  \
    template <class V>                                                                                                 \
    __ORO_CONSTEXPR V operator op(const V& a, __oro::Element<V> b) {                                                   \
        return __oro::eachElement(a, a, [b](auto x, auto) { return x op b; });                                         \
    }                                                                                                                  \
    template <class V>                                                                                                 \
    __ORO_CONSTEXPR V operator op(__oro::Element<V> a, const V& b) {                                                   \
        return __oro::eachElement(b, b, [a](auto, auto y) { return a op y; });                                         \
    }                                                                                                                  \
    template <class V>                                                                                                 \
    __ORO_CONSTEXPR __oro::Vector<V>& operator op##=(V& a, const V& b) {                                               \
        return a = a op b;                                                                                             \
    }                                                                                                                  \
    template <class V>                                                                                                 \
    __ORO_CONSTEXPR V& operator op##=(V& a, __oro::Element<V> b) {                                                     \
        return a = a op b;                                                                                             \
    }
#define __ORO_VECTOR_SIGN(op)                                                                                          \
    template <class V>                                                                                                 \
    __ORO_CONSTEXPR __oro::Vector<V> operator op(const V& a) {                                                         \
        return __oro::eachElement(a, a, [](auto x, auto) { return op x; });                                            \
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

__ORO_VECTOR_OPERATOR(+)
__ORO_VECTOR_OPERATOR(-)
__ORO_VECTOR_OPERATOR(*)
__ORO_VECTOR_OPERATOR(/)
__ORO_VECTOR_OPERATOR(%)
__ORO_VECTOR_OPERATOR(&)
__ORO_VECTOR_OPERATOR(|)
__ORO_VECTOR_OPERATOR(^)
__ORO_VECTOR_OPERATOR(<<)
__ORO_VECTOR_OPERATOR(>>)
__ORO_VECTOR_SIGN(-)
__ORO_VECTOR_SIGN(~)
__ORO_VECTOR_STEP(+)
__ORO_VECTOR_STEP(-)

template <class V, class = __oro::Vector<V>>
__ORO_CONSTEXPR bool operator==(const V& a, const V& b) {
    bool isEqual = true;
    __oro::eachElement(a, b, [&](auto x, auto y) { return isEqual &= x == y; });
    return isEqual;
}

template <class V, class = __oro::Vector<V>>
__ORO_CONSTEXPR bool operator!=(const V& a, const V& b) {
    return !(a == b);
}
