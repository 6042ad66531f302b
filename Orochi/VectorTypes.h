// float3, uchar4 and their kin for host code, laid out as in kernels, with HIP's constructors and operators.
// Where a vendor's header has been included first, its types are used instead.
#pragma once

#include "Orochi.h"

#if defined(__VECTOR_TYPES_H__)
#include <vector_functions.h>
#elif defined(__HIPCC__) || defined(HIP_INCLUDE_HIP_HIP_RUNTIME_API_H)
#include <hip/hip_vector_types.h>
#else
#define ORO_HAS_VECTOR_TYPES // for the headers of oroc++, if they come later

#include <type_traits>

namespace Oro::detail {

template <class T, int N>
struct Components;

template <class T>
struct Components<T, 1> {
    T x;
};

template <class T>
struct alignas(2 * sizeof(T)) Components<T, 2> {
    T x, y;
};

template <class T>
struct Components<T, 3> {
    T x, y, z;
};

template <class T>
struct alignas(sizeof(T) < 8 ? 4 * sizeof(T) : 16) Components<T, 4> {
    T x, y, z, w;
};

template <class T, int N>
struct Vector : Components<T, N> {
    using value_type = T; // NOLINT(readability-identifier-naming): HIP's name

    Vector() = default;

    /// From one number for each component.
    template <class X, class... Rest,
              class = std::enable_if_t<sizeof...(Rest) + 1 == N &&
                                       (std::is_convertible_v<X, T> && ... && std::is_convertible_v<Rest, T>)>>
    constexpr Vector(X first, Rest... rest) : Components<T, N>{static_cast<T>(first), static_cast<T>(rest)...} {}

    /// From one number for all.
    template <class Number, std::enable_if_t<N != 1 && std::is_arithmetic_v<Number>, int> = 0>
    constexpr explicit Vector(Number number) : Components<T, N>{} {
        for (int i = 0; i < N; ++i) at(*this, i) = static_cast<T>(number);
    }

    template <class Self>
    static constexpr auto& at(Self& self, int i) {
        if constexpr (N > 3)
            if (i == 3) return self.w;
        if constexpr (N > 2)
            if (i == 2) return self.z;
        if constexpr (N > 1)
            if (i == 1) return self.y;
        return self.x;
    }
};

template <class Number>
using IfNumber = std::enable_if_t<std::is_arithmetic_v<Number>>;

// These are templates, so a program's own operators win.
#define ORO_VECTOR_OPERATOR(op, assign)                                                                                \
    template <class T, int N>                                                                                          \
    constexpr Vector<T, N>& operator assign(Vector<T, N>& a, const Vector<T, N>& b) {                                  \
        for (int i = 0; i < N; ++i) a.at(a, i) = static_cast<T>(a.at(a, i) op b.at(b, i));                             \
        return a;                                                                                                      \
    }                                                                                                                  \
    template <class T, int N, class Number, class = IfNumber<Number>>                                                  \
    constexpr Vector<T, N>& operator assign(Vector<T, N>& a, Number b) {                                               \
        return a assign Vector<T, N>(b);                                                                               \
    }                                                                                                                  \
    template <class T, int N>                                                                                          \
    constexpr Vector<T, N> operator op(Vector<T, N> a, const Vector<T, N>& b) {                                        \
        return Oro::detail::operator assign(a, b);                                                                     \
    }                                                                                                                  \
    template <class T, int N, class Number, class = IfNumber<Number>>                                                  \
    constexpr Vector<T, N> operator op(Vector<T, N> a, Number b) {                                                     \
        return Oro::detail::operator assign(a, b);                                                                     \
    }                                                                                                                  \
    template <class T, int N, class Number, class = IfNumber<Number>>                                                  \
    constexpr Vector<T, N> operator op(Number a, const Vector<T, N>& b) {                                              \
        return Oro::detail::operator op(Vector<T, N>(a), b);                                                           \
    }

// NOLINTBEGIN(bugprone-macro-parentheses)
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
// NOLINTEND(bugprone-macro-parentheses)
#undef ORO_VECTOR_OPERATOR

template <class T, int N>
constexpr Vector<T, N> operator-(Vector<T, N> a) {
    for (int i = 0; i < N; ++i) a.at(a, i) = static_cast<T>(-a.at(a, i));
    return a;
}

template <class T, int N>
constexpr bool operator==(const Vector<T, N>& a, const Vector<T, N>& b) {
    for (int i = 0; i < N; ++i)
        if (a.at(a, i) != b.at(b, i)) return false;
    return true;
}

template <class T, int N>
constexpr bool operator!=(const Vector<T, N>& a, const Vector<T, N>& b) {
    return !(a == b);
}

} // namespace Oro::detail

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ORO_VECTOR_TYPES(name, T)                                                                                      \
    using name##1 = Oro::detail::Vector<T, 1>;                                                                         \
    using name##2 = Oro::detail::Vector<T, 2>;                                                                         \
    using name##3 = Oro::detail::Vector<T, 3>;                                                                         \
    using name##4 = Oro::detail::Vector<T, 4>;                                                                         \
    constexpr name##1 make_##name##1(T x) { return {x}; }                                                              \
    constexpr name##2 make_##name##2(T x, T y) { return {x, y}; }                                                      \
    constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }                                              \
    constexpr name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
// NOLINTEND(bugprone-macro-parentheses)

ORO_VECTOR_TYPES(char, signed char)
ORO_VECTOR_TYPES(uchar, unsigned char)
ORO_VECTOR_TYPES(short, short)
ORO_VECTOR_TYPES(ushort, unsigned short)
ORO_VECTOR_TYPES(int, int)
ORO_VECTOR_TYPES(uint, unsigned)
ORO_VECTOR_TYPES(long, long)
ORO_VECTOR_TYPES(ulong, unsigned long)
ORO_VECTOR_TYPES(longlong, long long)
ORO_VECTOR_TYPES(ulonglong, unsigned long long)
ORO_VECTOR_TYPES(float, float)
ORO_VECTOR_TYPES(double, double)
#undef ORO_VECTOR_TYPES

// CUDA 13's names for the vectors of 32 bytes, which say how they are aligned.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define ORO_ALIGNED_VECTOR(name, T, bytes)                                                                             \
    struct alignas(bytes) name {                                                                                       \
        T x, y, z, w;                                                                                                  \
    };                                                                                                                 \
    constexpr name make_##name(T x, T y, T z, T w) { return {x, y, z, w}; }
#define ORO_ALIGNED_VECTORS(name, T) ORO_ALIGNED_VECTOR(name##4_16a, T, 16) ORO_ALIGNED_VECTOR(name##4_32a, T, 32)
// NOLINTEND(bugprone-macro-parentheses)

ORO_ALIGNED_VECTORS(long, long)
ORO_ALIGNED_VECTORS(ulong, unsigned long)
ORO_ALIGNED_VECTORS(longlong, long long)
ORO_ALIGNED_VECTORS(ulonglong, unsigned long long)
ORO_ALIGNED_VECTORS(double, double)
#undef ORO_ALIGNED_VECTORS
#undef ORO_ALIGNED_VECTOR

#endif
