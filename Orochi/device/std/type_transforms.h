// The traits of <type_traits> that give a type.
#pragma once

#include "basic_traits.h"

namespace __oro {

template <class T>
struct Is {
    using type = T;
};

template <class T>
__host__ __device__ Is<T&> lvalueOf(int);
template <class T>
__host__ __device__ Is<T> lvalueOf(...);
template <class T>
__host__ __device__ Is<T&&> rvalueOf(int);
template <class T>
__host__ __device__ Is<T> rvalueOf(...);
template <class T>
__host__ __device__ Is<T*> pointerTo(int);
template <class T>
__host__ __device__ Is<T> pointerTo(...);

template <class T>
constexpr bool kIsConst = kIsSame<T, const T>;

/// The first of the types that has T's size, with T's qualifiers. long and long long stay apart.
template <class T, class Char, class Short, class Int, class Long, class LongLong>
struct Resigned {
    using Plain =
        Choose<kIsOneOf<const volatile T, const volatile long, const volatile unsigned long>, Long,
               Choose<sizeof(T) == 1, Char, Choose<sizeof(T) == 2, Short, Choose<sizeof(T) == 4, Int, LongLong>>>>;
    using Const = Choose<kIsConst<T>, const Plain, Plain>;
    using type = Choose<kIsSame<T, volatile T>, volatile Const, Const>;
};

} // namespace __oro

// `pattern` is a form of T, from which the trait takes T.
#define __ORO_STRIP(trait, pattern)                                                                                    \
    template <class T>                                                                                                 \
    struct trait<pattern> : __oro::Is<T> {};
#define __ORO_TRANSFORM(trait, ...)                                                                                    \
    template <class T>                                                                                                 \
    struct trait : __VA_ARGS__ {};                                                                                     \
    template <class T>                                                                                                 \
    using trait##_t = typename trait<T>::type;

namespace std {

template <class...>
using void_t = void;
template <bool Condition, class T = void>
using enable_if_t = typename enable_if<Condition, T>::type;
template <bool Condition, class A, class B>
struct conditional : __oro::Is<__oro::Choose<Condition, A, B>> {};
template <bool Condition, class A, class B>
using conditional_t = typename conditional<Condition, A, B>::type;

__ORO_TRANSFORM(type_identity, __oro::Is<T>)
__ORO_TRANSFORM(remove_const, __oro::Is<T>)
__ORO_STRIP(remove_const, const T)
__ORO_TRANSFORM(remove_volatile, __oro::Is<T>)
__ORO_STRIP(remove_volatile, volatile T)
__ORO_TRANSFORM(remove_cv, remove_const<remove_volatile_t<T>>)
__ORO_TRANSFORM(remove_reference, __oro::Is<T>)
__ORO_STRIP(remove_reference, T&)
__ORO_STRIP(remove_reference, T&&)
__ORO_TRANSFORM(remove_cvref, remove_cv<remove_reference_t<T>>)
__ORO_TRANSFORM(remove_pointer, __oro::Is<T>)
__ORO_STRIP(remove_pointer, T*)
__ORO_STRIP(remove_pointer, T* const)
__ORO_STRIP(remove_pointer, T* volatile)
__ORO_STRIP(remove_pointer, T* const volatile)
__ORO_TRANSFORM(remove_extent, __oro::Is<T>)
__ORO_STRIP(remove_extent, T[])
template <class T, size_t N>
struct remove_extent<T[N]> : __oro::Is<T> {};
__ORO_TRANSFORM(remove_all_extents, __oro::Is<T>)
template <class T>
struct remove_all_extents<T[]> : remove_all_extents<T> {};
template <class T, size_t N>
struct remove_all_extents<T[N]> : remove_all_extents<T> {};

__ORO_TRANSFORM(add_const, __oro::Is<const T>)
__ORO_TRANSFORM(add_volatile, __oro::Is<volatile T>)
__ORO_TRANSFORM(add_cv, __oro::Is<const volatile T>)
__ORO_TRANSFORM(add_lvalue_reference, decltype(__oro::lvalueOf<T>(0)))
__ORO_TRANSFORM(add_rvalue_reference, decltype(__oro::rvalueOf<T>(0)))
__ORO_TRANSFORM(add_pointer, decltype(__oro::pointerTo<remove_reference_t<T>>(0)))
__ORO_TRANSFORM(make_signed, __oro::Resigned<T, signed char, short, int, long, long long>)
__ORO_TRANSFORM(make_unsigned,
                __oro::Resigned<T, unsigned char, unsigned short, unsigned, unsigned long, unsigned long long>)

template <class T, bool = __is_enum(T)>
struct underlying_type {};
template <class T>
struct underlying_type<T, true> {
    using type = __underlying_type(T);
};
template <class T>
using underlying_type_t = typename underlying_type<T>::type;

// Only functions and references cannot be made const.
template <class T>
struct decay {
    using Bare = remove_reference_t<T>;
    static constexpr bool kIsArrayOrFunction =
        !__oro::kIsSame<remove_extent_t<Bare>, Bare> || __oro::kIsSame<remove_const_t<const Bare>, const Bare>;
    using type = __oro::Choose<kIsArrayOrFunction, add_pointer_t<remove_extent_t<Bare>>, remove_cv_t<Bare>>;
};
template <class T>
using decay_t = typename decay<T>::type;

template <class T>
__host__ __device__ add_rvalue_reference_t<T> declval() noexcept;

template <size_t Size, size_t Alignment = 16>
struct aligned_storage {
    struct type {
        alignas(Alignment) unsigned char bytes[Size];
    };
};
template <size_t Size, size_t Alignment = 16>
using aligned_storage_t = typename aligned_storage<Size, Alignment>::type;

template <class... Types>
struct common_type {};
template <class... Types>
using common_type_t = typename common_type<Types...>::type;

} // namespace std

namespace __oro {

struct NoType {};

template <class A, class B>
__host__ __device__ auto commonOf(int) -> std::decay<decltype(true ? std::declval<A>() : std::declval<B>())>;
template <class A, class B>
__host__ __device__ NoType commonOf(...);

template <class Function, class... Arguments>
__host__ __device__ auto resultOf(int) -> Is<decltype(std::declval<Function>()(std::declval<Arguments>()...))>;
template <class Function, class... Arguments>
__host__ __device__ NoType resultOf(...);

} // namespace __oro

namespace std {

template <class T>
struct common_type<T> : decay<T> {};
template <class A, class B>
struct common_type<A, B> : decltype(__oro::commonOf<decay_t<A>, decay_t<B>>(0)) {};
template <class A, class B, class C, class... Rest>
struct common_type<A, B, C, Rest...> : common_type<common_type_t<A, B>, C, Rest...> {};

template <class Function, class... Arguments>
struct invoke_result : decltype(__oro::resultOf<Function, Arguments...>(0)) {};
template <class Function, class... Arguments>
using invoke_result_t = typename invoke_result<Function, Arguments...>::type;
template <class Call>
struct result_of;
template <class Function, class... Arguments>
struct result_of<Function(Arguments...)> : invoke_result<Function, Arguments...> {};
template <class Call>
using result_of_t = typename result_of<Call>::type;

} // namespace std
