// The part of <type_traits> that hiprtc has by itself before HIP 7.
#pragma once

#include "cstddef.h"

namespace std {

template <class T, T Value>
struct integral_constant {
    using value_type = T;
    using type = integral_constant;
    static constexpr T value = Value;
    __ORO_CONSTEXPR operator T() const noexcept { return Value; }
    __ORO_CONSTEXPR T operator()() const noexcept { return Value; }
};
template <bool Value>
using bool_constant = integral_constant<bool, Value>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;

template <bool, class T = void>
struct enable_if {};
template <class T>
struct enable_if<true, T> {
    using type = T;
};

template <class A, class B>
struct is_same : bool_constant<__oro::kIsSame<A, B>> {};
template <class T>
struct is_integral : bool_constant<__oro::kIsInteger<T>> {};
template <class T>
struct is_floating_point : bool_constant<__oro::kIsOneOf<T, float, double, long double>> {};
template <class T>
struct is_arithmetic : bool_constant<is_integral<T>::value || is_floating_point<T>::value> {};
template <class T, bool = is_arithmetic<T>::value>
struct is_signed : false_type {};
template <class T>
struct is_signed<T, true> : bool_constant<(T(-1) < T(1) && !__oro::kIsSame<const T, const bool>)> {};

#define __ORO_IGNORE_QUALIFIERS(trait)                                                                                 \
    template <class T>                                                                                                 \
    struct trait<const T> : trait<T> {};                                                                               \
    template <class T>                                                                                                 \
    struct trait<volatile T> : trait<T> {};                                                                            \
    template <class T>                                                                                                 \
    struct trait<const volatile T> : trait<T> {};
__ORO_IGNORE_QUALIFIERS(is_integral)
__ORO_IGNORE_QUALIFIERS(is_floating_point)
__ORO_IGNORE_QUALIFIERS(is_arithmetic)

} // namespace std
