// HIP's vector class in C++11, for a compiler that builds only host code.
#ifndef ORO_RUNTIME_HIP_VECTORS_H
#define ORO_RUNTIME_HIP_VECTORS_H

#include <stddef.h>

#include <type_traits>

namespace oro_runtime {

template <class T, unsigned Count>
struct Elements;

template <class T>
struct Elements<T, 1> {
    T x;
};

template <class T>
struct alignas(2 * sizeof(T)) Elements<T, 2> {
    T x, y;
};

template <class T>
struct Elements<T, 3> {
    T x, y, z;
};

template <class T>
struct alignas(sizeof(T) > 4 ? 16 : 4 * sizeof(T)) Elements<T, 4> {
    T x, y, z, w;
};

template <class Number, class Result>
using IfNumber = typename std::enable_if<std::is_arithmetic<Number>::value, Result>::type;

} // namespace oro_runtime

template <class T, unsigned Count>
struct HIP_vector_type : oro_runtime::Elements<T, Count> {
    using value_type = T;

    HIP_vector_type() = default;

    template <
        class First, class... Rest,
        class = typename std::enable_if<sizeof...(Rest) + 1 == Count && std::is_convertible<First, T>::value>::type>
    constexpr HIP_vector_type(First first, Rest... rest)
        : oro_runtime::Elements<T, Count>{static_cast<T>(first), static_cast<T>(rest)...} {}

    template <class Number, typename std::enable_if<Count != 1 && std::is_arithmetic<Number>::value, int>::type = 0>
    explicit HIP_vector_type(Number all) {
        for (size_t i = 0; i < Count; ++i) (*this)[i] = static_cast<T>(all);
    }

    T& operator[](size_t i) { return reinterpret_cast<T*>(this)[i]; }
    const T& operator[](size_t i) const { return reinterpret_cast<const T*>(this)[i]; }
};

// These are templates, so a program's own operators win.
#define ORO_VECTOR_OPERATOR(op, assign)                                                                                \
    template <class T, unsigned N>                                                                                     \
    HIP_vector_type<T, N>& operator assign(HIP_vector_type<T, N>& a, const HIP_vector_type<T, N>& b) {                 \
        for (size_t i = 0; i < N; ++i) a[i] = static_cast<T>(a[i] op b[i]);                                            \
        return a;                                                                                                      \
    }                                                                                                                  \
    template <class T, unsigned N, class Number>                                                                       \
    oro_runtime::IfNumber<Number, HIP_vector_type<T, N>&> operator assign(HIP_vector_type<T, N>& a, Number b) {        \
        return a assign HIP_vector_type<T, N>(b);                                                                      \
    }                                                                                                                  \
    template <class T, unsigned N>                                                                                     \
    HIP_vector_type<T, N> operator op(HIP_vector_type<T, N> a, const HIP_vector_type<T, N>& b) {                       \
        return a assign b;                                                                                             \
    }                                                                                                                  \
    template <class T, unsigned N, class Number>                                                                       \
    oro_runtime::IfNumber<Number, HIP_vector_type<T, N>> operator op(HIP_vector_type<T, N> a, Number b) {              \
        return a assign b;                                                                                             \
    }                                                                                                                  \
    template <class T, unsigned N, class Number>                                                                       \
    oro_runtime::IfNumber<Number, HIP_vector_type<T, N>> operator op(Number a, const HIP_vector_type<T, N>& b) {       \
        return HIP_vector_type<T, N>(a) op b;                                                                          \
    }

ORO_VECTOR_OPERATOR(+, +=)
ORO_VECTOR_OPERATOR(-, -=)
ORO_VECTOR_OPERATOR(*, *=)
ORO_VECTOR_OPERATOR(/, /=)
ORO_VECTOR_OPERATOR(%, %=)
ORO_VECTOR_OPERATOR(&, &=)
ORO_VECTOR_OPERATOR(|, |=)
ORO_VECTOR_OPERATOR(^, ^=)
ORO_VECTOR_OPERATOR(<<, <<=)
ORO_VECTOR_OPERATOR(>>, >>=)
#undef ORO_VECTOR_OPERATOR

template <class T, unsigned N>
HIP_vector_type<T, N> operator-(HIP_vector_type<T, N> a) {
    for (size_t i = 0; i < N; ++i) a[i] = static_cast<T>(-a[i]);
    return a;
}

template <class T, unsigned N>
bool operator==(const HIP_vector_type<T, N>& a, const HIP_vector_type<T, N>& b) {
    for (size_t i = 0; i < N; ++i)
        if (a[i] != b[i]) return false;
    return true;
}

template <class T, unsigned N>
bool operator!=(const HIP_vector_type<T, N>& a, const HIP_vector_type<T, N>& b) {
    return !(a == b);
}

#endif
