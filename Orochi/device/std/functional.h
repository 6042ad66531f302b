// <functional>
#pragma once

#include "utility.h"

#define __ORO_BINARY_FUNCTOR(name, Result, op)                                                                         \
    template <class T = void>                                                                                          \
    struct name {                                                                                                      \
        __ORO_CONSTEXPR Result operator()(const T& a, const T& b) const { return a op b; }                             \
    };                                                                                                                 \
    template <>                                                                                                        \
    struct name<void> {                                                                                                \
        template <class A, class B>                                                                                    \
        __ORO_CONSTEXPR auto operator()(const A& a, const B& b) const {                                                \
            return a op b;                                                                                             \
        }                                                                                                              \
    };
#define __ORO_UNARY_FUNCTOR(name, Result, op)                                                                          \
    template <class T = void>                                                                                          \
    struct name {                                                                                                      \
        __ORO_CONSTEXPR Result operator()(const T& a) const { return op a; }                                           \
    };                                                                                                                 \
    template <>                                                                                                        \
    struct name<void> {                                                                                                \
        template <class A>                                                                                             \
        __ORO_CONSTEXPR auto operator()(const A& a) const {                                                            \
            return op a;                                                                                               \
        }                                                                                                              \
    };

namespace std {

__ORO_BINARY_FUNCTOR(plus, T, +)
__ORO_BINARY_FUNCTOR(minus, T, -)
__ORO_BINARY_FUNCTOR(multiplies, T, *)
__ORO_BINARY_FUNCTOR(divides, T, /)
__ORO_BINARY_FUNCTOR(modulus, T, %)
__ORO_BINARY_FUNCTOR(bit_and, T, &)
__ORO_BINARY_FUNCTOR(bit_or, T, |)
__ORO_BINARY_FUNCTOR(bit_xor, T, ^)
__ORO_BINARY_FUNCTOR(equal_to, bool, ==)
__ORO_BINARY_FUNCTOR(not_equal_to, bool, !=)
__ORO_BINARY_FUNCTOR(less, bool, <)
__ORO_BINARY_FUNCTOR(greater, bool, >)
__ORO_BINARY_FUNCTOR(less_equal, bool, <=)
__ORO_BINARY_FUNCTOR(greater_equal, bool, >=)
__ORO_BINARY_FUNCTOR(logical_and, bool, &&)
__ORO_BINARY_FUNCTOR(logical_or, bool, ||)
__ORO_UNARY_FUNCTOR(negate, T, -)
__ORO_UNARY_FUNCTOR(bit_not, T, ~)
__ORO_UNARY_FUNCTOR(logical_not, bool, !)

template <class Function, class... Arguments>
__ORO_CONSTEXPR invoke_result_t<Function, Arguments...> invoke(Function&& function, Arguments&&... arguments) {
    return static_cast<Function&&>(function)(static_cast<Arguments&&>(arguments)...);
}

} // namespace std
