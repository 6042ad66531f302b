// <type_traits>
#pragma once

#include "type_transforms.h"

namespace __oro {

template <class T>
constexpr bool kIsPointer = false;
template <class T>
constexpr bool kIsPointer<T*> = true;
template <class T>
constexpr bool kIsMemberPointer = false;
template <class T, class Class>
constexpr bool kIsMemberPointer<T Class::*> = true;

template <class T>
__host__ __device__ void accept(T);
template <class From, class To, class = void>
constexpr bool kConverts = kIsSame<const From, const void>&& kIsSame<const To, const void>;
template <class From, class To>
constexpr bool kConverts<From, To, decltype(accept<To>(std::declval<From>()))> = true;

template <class T, class = void>
constexpr bool kIsDestructible = !kIsSame<std::remove_reference_t<T>, T>;
template <class T>
constexpr bool kIsDestructible<T, decltype(std::declval<T&>().~T())> = true;

template <class Result, class Wanted, class = void>
constexpr bool kReturns = false;
template <class Result, class Wanted>
constexpr bool kReturns<Result, Wanted, std::void_t<typename Result::type>> =
    kIsSame<Wanted, void> || kConverts<typename Result::type, Wanted>;

} // namespace __oro

#define __ORO_VALUE_OF(trait)                                                                                          \
    template <class T>                                                                                                 \
    constexpr auto trait##_v = trait<T>::value;
#define __ORO_TRAIT(trait, ...)                                                                                        \
    template <class T>                                                                                                 \
    struct trait : bool_constant<(__VA_ARGS__)> {};                                                                    \
    __ORO_VALUE_OF(trait)
#define __ORO_VARIADIC_TRAIT(trait, ...)                                                                               \
    template <class T, class... Rest>                                                                                  \
    struct trait : bool_constant<(__VA_ARGS__)> {};                                                                    \
    template <class T, class... Rest>                                                                                  \
    constexpr bool trait##_v = trait<T, Rest...>::value;
#define __ORO_BINARY_TRAIT(trait, ...)                                                                                 \
    template <class A, class B>                                                                                        \
    struct trait : bool_constant<(__VA_ARGS__)> {};                                                                    \
    template <class A, class B>                                                                                        \
    constexpr bool trait##_v = trait<A, B>::value;

// `is` is the start of the names: is, is_trivially or is_nothrow.
#define __ORO_SPECIAL_MEMBER_TRAITS(is, constructible, assignable)                                                     \
    __ORO_VARIADIC_TRAIT(is##_constructible, constructible(T, Rest...))                                                \
    __ORO_BINARY_TRAIT(is##_assignable, assignable(A, B))                                                              \
    __ORO_TRAIT(is##_default_constructible, constructible(T))                                                          \
    __ORO_TRAIT(is##_copy_constructible, constructible(T, add_lvalue_reference_t<const T>))                            \
    __ORO_TRAIT(is##_move_constructible, constructible(T, add_rvalue_reference_t<T>))                                  \
    __ORO_TRAIT(is##_copy_assignable, assignable(add_lvalue_reference_t<T>, add_lvalue_reference_t<const T>))          \
    __ORO_TRAIT(is##_move_assignable, assignable(add_lvalue_reference_t<T>, add_rvalue_reference_t<T>))

namespace std {

template <class A, class B>
constexpr bool is_same_v = __oro::kIsSame<A, B>;
__ORO_VALUE_OF(is_integral)
__ORO_VALUE_OF(is_floating_point)
__ORO_VALUE_OF(is_arithmetic)
__ORO_VALUE_OF(is_signed)
__ORO_TRAIT(is_unsigned, is_arithmetic_v<T> && !is_signed_v<T>)
__ORO_TRAIT(is_void, is_same_v<remove_cv_t<T>, void>)
__ORO_TRAIT(is_null_pointer, is_same_v<remove_cv_t<T>, nullptr_t>)
__ORO_TRAIT(is_const, !is_same_v<remove_const_t<T>, T>)
__ORO_TRAIT(is_volatile, !is_same_v<remove_volatile_t<T>, T>)
__ORO_TRAIT(is_array, !is_same_v<remove_extent_t<T>, T>)
__ORO_TRAIT(is_pointer, __oro::kIsPointer<remove_cv_t<T>>)
__ORO_TRAIT(is_member_pointer, __oro::kIsMemberPointer<remove_cv_t<T>>)
__ORO_TRAIT(is_reference, !is_same_v<remove_reference_t<T>, T>)
__ORO_TRAIT(is_lvalue_reference, is_reference_v<T>&& is_same_v<add_lvalue_reference_t<T>, T>)
__ORO_TRAIT(is_rvalue_reference, is_reference_v<T> && !is_lvalue_reference_v<T>)
__ORO_TRAIT(is_function, !is_const_v<const T> && !is_reference_v<T>)
__ORO_TRAIT(is_object, is_const_v<const T> && !is_void_v<T>)
__ORO_TRAIT(is_fundamental, is_arithmetic_v<T> || is_void_v<T> || is_null_pointer_v<T>)
__ORO_TRAIT(is_compound, !is_fundamental_v<T>)
__ORO_TRAIT(is_enum, __is_enum(T))
__ORO_TRAIT(is_union, __is_union(T))
__ORO_TRAIT(is_class, __is_class(T))
__ORO_TRAIT(is_empty, __is_empty(T))
__ORO_TRAIT(is_polymorphic, __is_polymorphic(T))
__ORO_TRAIT(is_abstract, __is_abstract(T))
__ORO_TRAIT(is_final, __is_final(T))
__ORO_TRAIT(is_aggregate, __is_aggregate(T))
__ORO_TRAIT(is_pod, __is_pod(T))
__ORO_TRAIT(is_trivial, __is_trivial(T))
__ORO_TRAIT(is_trivially_copyable, __is_trivially_copyable(T))
__ORO_TRAIT(is_standard_layout, __is_standard_layout(T))
__ORO_TRAIT(has_virtual_destructor, __has_virtual_destructor(T))
__ORO_TRAIT(is_destructible, __oro::kIsDestructible<remove_all_extents_t<T>>)
#if defined(__clang__) && !defined(__ORO_NVIDIA)
__ORO_TRAIT(is_trivially_destructible, __is_trivially_destructible(T))
#else
__ORO_TRAIT(is_trivially_destructible, is_destructible_v<T>&& __has_trivial_destructor(T))
#endif
__ORO_BINARY_TRAIT(is_base_of, __is_base_of(A, B))
__ORO_SPECIAL_MEMBER_TRAITS(is, __is_constructible, __is_assignable)
__ORO_SPECIAL_MEMBER_TRAITS(is_trivially, __is_trivially_constructible, __is_trivially_assignable)
__ORO_SPECIAL_MEMBER_TRAITS(is_nothrow, __is_nothrow_constructible, __is_nothrow_assignable)
__ORO_VARIADIC_TRAIT(is_invocable, __oro::kReturns<invoke_result<T, Rest...>, void>)
__ORO_VARIADIC_TRAIT(is_invocable_r, __oro::kReturns<invoke_result<Rest...>, T>)

__ORO_TRAIT(is_scalar,
            is_arithmetic_v<T> || is_enum_v<T> || is_pointer_v<T> || is_member_pointer_v<T> || is_null_pointer_v<T>)
__ORO_BINARY_TRAIT(is_convertible, __oro::kConverts<A, B>)

template <class T>
struct alignment_of : integral_constant<size_t, alignof(T)> {};
__ORO_VALUE_OF(alignment_of)
template <class T>
struct rank : integral_constant<size_t, 0> {};
template <class T>
struct rank<T[]> : integral_constant<size_t, rank<T>::value + 1> {};
template <class T, size_t N>
struct rank<T[N]> : rank<T[]> {};
__ORO_VALUE_OF(rank)
template <class T, unsigned Axis = 0>
struct extent : integral_constant<size_t, 0> {};
template <class T, unsigned Axis>
struct extent<T[], Axis> : integral_constant<size_t, Axis == 0 ? 0 : extent<T, Axis - 1>::value> {};
template <class T, size_t N, unsigned Axis>
struct extent<T[N], Axis> : integral_constant<size_t, Axis == 0 ? N : extent<T, Axis - 1>::value> {};
template <class T, unsigned Axis = 0>
constexpr size_t extent_v = extent<T, Axis>::value;

__ORO_TRAIT(negation, !bool(T::value))
template <class... Traits>
struct conjunction : true_type {};
template <class T, class... Rest>
struct conjunction<T, Rest...> : conditional_t<bool(T::value), conjunction<Rest...>, T> {};
template <class... Traits>
constexpr bool conjunction_v = conjunction<Traits...>::value;
template <class... Traits>
struct disjunction : false_type {};
template <class T, class... Rest>
struct disjunction<T, Rest...> : conditional_t<bool(T::value), T, disjunction<Rest...>> {};
template <class... Traits>
constexpr bool disjunction_v = disjunction<Traits...>::value;

} // namespace std
