// <array>
#pragma once

#include "iterator.h"

namespace std {

template <class T, size_t N>
struct array {
    using value_type = T;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using reference = T&;
    using const_reference = const T&;
    using pointer = T*;
    using const_pointer = const T*;
    using iterator = T*;
    using const_iterator = const T*;

    T __items[N == 0 ? 1 : N];

#define __ORO_ARRAY_ACCESS(qualifier)                                                                                  \
    __ORO_CONSTEXPR qualifier T& operator[](size_t i) qualifier { return __items[i]; }                                 \
    __ORO_CONSTEXPR qualifier T& at(size_t i) qualifier {                                                              \
        if (i >= N) __oro::stop("the index of std::array::at is in range");                                            \
        return __items[i];                                                                                             \
    }                                                                                                                  \
    __ORO_CONSTEXPR qualifier T& front() qualifier { return __items[0]; }                                              \
    __ORO_CONSTEXPR qualifier T& back() qualifier { return __items[N - 1]; }                                           \
    __ORO_CONSTEXPR qualifier T* data() qualifier { return __items; }                                                  \
    __ORO_CONSTEXPR qualifier T* begin() qualifier { return __items; }                                                 \
    __ORO_CONSTEXPR qualifier T* end() qualifier { return __items + N; }                                               \
    __ORO_CONSTEXPR auto rbegin() qualifier { return reverse_iterator<qualifier T*>(end()); }                          \
    __ORO_CONSTEXPR auto rend() qualifier { return reverse_iterator<qualifier T*>(begin()); }
    __ORO_ARRAY_ACCESS()
    __ORO_ARRAY_ACCESS(const)

    __ORO_CONSTEXPR const T* cbegin() const { return begin(); }
    __ORO_CONSTEXPR const T* cend() const { return end(); }
    __ORO_CONSTEXPR size_t size() const { return N; }
    __ORO_CONSTEXPR size_t max_size() const { return N; }
    __ORO_CONSTEXPR bool empty() const { return N == 0; }
    __ORO_CONSTEXPR void swap(array& other) { std::swap(__items, other.__items); }
    __ORO_CONSTEXPR void fill(const T& value) {
        for (T& item : *this) item = value;
    }
};
template <class T, class... Rest>
__host__ __device__ array(T, Rest...)->array<T, 1 + sizeof...(Rest)>;

template <class T, size_t N>
__ORO_CONSTEXPR bool operator==(const array<T, N>& a, const array<T, N>& b) {
    for (size_t i = 0; i != N; ++i)
        if (!(a[i] == b[i])) return false;
    return true;
}
template <class T, size_t N>
__ORO_CONSTEXPR bool operator<(const array<T, N>& a, const array<T, N>& b) {
    for (size_t i = 0; i != N; ++i)
        if (a[i] < b[i] || b[i] < a[i]) return a[i] < b[i];
    return false;
}
__ORO_ORDERING(array<T __ORO_COMMA N>, class T, size_t N)

template <class T, size_t N>
struct tuple_size<array<T, N>> : integral_constant<size_t, N> {};
template <size_t I, class T, size_t N>
struct tuple_element<I, array<T, N>> : __oro::Is<T> {};
template <size_t I, class T, size_t N>
__ORO_CONSTEXPR T& get(array<T, N>& items) {
    return items[I];
}
template <size_t I, class T, size_t N>
__ORO_CONSTEXPR const T& get(const array<T, N>& items) {
    return items[I];
}
template <size_t I, class T, size_t N>
__ORO_CONSTEXPR T&& get(array<T, N>&& items) {
    return static_cast<T&&>(items[I]);
}

} // namespace std
