// <utility>, and addressof from <memory>.
#pragma once

#include "initializer_list.h"
#include "type_traits.h"

// The other four comparisons, from == and <.
#define __ORO_ORDERING(Type, ...)                                                                                      \
    template <__VA_ARGS__>                                                                                             \
    __ORO_CONSTEXPR bool operator!=(const Type& a, const Type& b) {                                                    \
        return !(a == b);                                                                                              \
    }                                                                                                                  \
    template <__VA_ARGS__>                                                                                             \
    __ORO_CONSTEXPR bool operator>(const Type& a, const Type& b) {                                                     \
        return b < a;                                                                                                  \
    }                                                                                                                  \
    template <__VA_ARGS__>                                                                                             \
    __ORO_CONSTEXPR bool operator<=(const Type& a, const Type& b) {                                                    \
        return !(b < a);                                                                                               \
    }                                                                                                                  \
    template <__VA_ARGS__>                                                                                             \
    __ORO_CONSTEXPR bool operator>=(const Type& a, const Type& b) {                                                    \
        return !(a < b);                                                                                               \
    }
#define __ORO_COMMA ,

namespace std {

#if !defined(__ORO_NVIDIA) || !__NV_BUILTIN_MOVE_FORWARD
template <class T>
__ORO_CONSTEXPR remove_reference_t<T>&& move(T&& value) noexcept {
    return static_cast<remove_reference_t<T>&&>(value);
}
template <class T>
__ORO_CONSTEXPR T&& forward(remove_reference_t<T>& value) noexcept {
    return static_cast<T&&>(value);
}
template <class T>
__ORO_CONSTEXPR T&& forward(remove_reference_t<T>&& value) noexcept {
    return static_cast<T&&>(value);
}
#endif

template <class T>
__ORO_CONSTEXPR const T& as_const(T& value) noexcept {
    return value;
}
template <class T>
__ORO_CONSTEXPR underlying_type_t<T> to_underlying(T value) noexcept {
    return static_cast<underlying_type_t<T>>(value);
}
template <class T>
__ORO_ANYWHERE T* addressof(T& value) noexcept {
    return reinterpret_cast<T*>(&const_cast<char&>(reinterpret_cast<const volatile char&>(value)));
}

template <class T, class New = T>
__ORO_CONSTEXPR T exchange(T& place, New&& value) {
    T old = static_cast<T&&>(place);
    place = static_cast<New&&>(value);
    return old;
}

template <class T>
__ORO_CONSTEXPR enable_if_t<!is_array_v<T>> swap(T& a, T& b) {
    b = std::exchange(a, static_cast<T&&>(b));
}
template <class T, size_t N>
__ORO_CONSTEXPR void swap(T (&a)[N], T (&b)[N]) {
    for (size_t i = 0; i < N; ++i) swap(a[i], b[i]);
}

template <class T, T... Values>
struct integer_sequence {
    using value_type = T;
    static __ORO_CONSTEXPR size_t size() noexcept { return sizeof...(Values); }
};
template <size_t... Values>
using index_sequence = integer_sequence<size_t, Values...>;

} // namespace std

namespace __oro {

// By doubling, so that a long sequence stays within the compiler's depth.
template <class Half, bool IsOdd>
struct Doubled;
template <class T, T... I>
struct Doubled<std::integer_sequence<T, I...>, false> : Is<std::integer_sequence<T, I..., T(sizeof...(I) + I)...>> {};
template <class T, T... I>
struct Doubled<std::integer_sequence<T, I...>, true>
    : Is<std::integer_sequence<T, I..., T(sizeof...(I) + I)..., T(2 * sizeof...(I))>> {};
template <class T, size_t N>
struct Sequence : Doubled<typename Sequence<T, N / 2>::type, N % 2 != 0> {};
template <class T>
struct Sequence<T, 0> : Is<std::integer_sequence<T>> {};

} // namespace __oro

namespace std {

template <class T, T N>
using make_integer_sequence = typename __oro::Sequence<T, size_t(N)>::type;
template <size_t N>
using make_index_sequence = make_integer_sequence<size_t, N>;
template <class... Types>
using index_sequence_for = make_index_sequence<sizeof...(Types)>;

template <class A, class B>
struct pair {
    using first_type = A;
    using second_type = B;
    A first;
    B second;

    __ORO_CONSTEXPR pair() : first(), second() {}
    __ORO_CONSTEXPR pair(const A& a, const B& b) : first(a), second(b) {}
    template <class C, class D, class = enable_if_t<is_convertible_v<C, A> && is_convertible_v<D, B>>>
    __ORO_CONSTEXPR pair(C&& a, D&& b) : first(static_cast<C&&>(a)), second(static_cast<D&&>(b)) {}
    template <class C, class D>
    __ORO_CONSTEXPR pair(const pair<C, D>& other) : first(other.first), second(other.second) {}
};
template <class A, class B>
__host__ __device__ pair(A, B)->pair<A, B>;

template <class A, class B>
__ORO_CONSTEXPR pair<decay_t<A>, decay_t<B>> make_pair(A&& a, B&& b) {
    return {static_cast<A&&>(a), static_cast<B&&>(b)};
}
template <class A, class B>
__ORO_CONSTEXPR bool operator==(const pair<A, B>& a, const pair<A, B>& b) {
    return a.first == b.first && a.second == b.second;
}
template <class A, class B>
__ORO_CONSTEXPR bool operator<(const pair<A, B>& a, const pair<A, B>& b) {
    return a.first < b.first || (!(b.first < a.first) && a.second < b.second);
}
__ORO_ORDERING(pair<A __ORO_COMMA B>, class A, class B)

#if defined(__ORO_NVIDIA) && !defined(__ORO_HAS_CCCL) // as the libcu++ of a toolkit declares them
template <class... T>
struct tuple_size;
template <size_t I, class... T>
struct tuple_element;
#else
template <class T>
struct tuple_size;
template <size_t I, class T>
struct tuple_element;
#endif
template <class T>
struct tuple_size<const T> : tuple_size<T> {};
template <class T>
constexpr size_t tuple_size_v = tuple_size<T>::value;
template <size_t I, class T>
using tuple_element_t = typename tuple_element<I, T>::type;
template <size_t I, class T>
struct tuple_element<I, const T> : __oro::Is<const tuple_element_t<I, T>> {};

template <class A, class B>
struct tuple_size<pair<A, B>> : integral_constant<size_t, 2> {};
template <size_t I, class A, class B>
struct tuple_element<I, pair<A, B>> : conditional<I == 0, A, B> {};

template <size_t I, class A, class B>
__ORO_CONSTEXPR conditional_t<I == 0, A, B>& get(pair<A, B>& both) {
    if constexpr (I == 0)
        return both.first;
    else
        return both.second;
}
template <size_t I, class A, class B>
__ORO_CONSTEXPR const conditional_t<I == 0, A, B>& get(const pair<A, B>& both) {
    return std::get<I>(const_cast<pair<A, B>&>(both));
}
template <size_t I, class A, class B>
__ORO_CONSTEXPR conditional_t<I == 0, A, B>&& get(pair<A, B>&& both) {
    return static_cast<conditional_t<I == 0, A, B>&&>(std::get<I>(both));
}

} // namespace std
