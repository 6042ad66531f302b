// How the calls in Primitives.h take a number without changing it.
#pragma once

#include "../Orochi/Error.h"

#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <type_traits>

namespace Oro {
namespace detail {

template <class To, class From>
bool holdsExactly(From value) {
    using Limits = std::numeric_limits<To>;
    if constexpr (std::is_floating_point_v<From> && std::is_floating_point_v<To>) {
        return !std::isfinite(value) || (std::fabs(value) <= (Limits::max)() && static_cast<To>(value) == value);
    } else if constexpr (std::is_floating_point_v<From>) {
        return value >= static_cast<From>(Limits::lowest()) && value < std::ldexp(From{1}, Limits::digits) &&
               std::trunc(value) == value;
    } else if constexpr (std::is_floating_point_v<To>) {
        const auto rounded = static_cast<To>(value);
        return holdsExactly<From>(rounded) && static_cast<From>(rounded) == value;
    } else {
        if constexpr (std::is_signed_v<From>)
            if (value < 0) return static_cast<int64_t>(value) >= static_cast<int64_t>(Limits::lowest());
        return static_cast<uint64_t>(value) <= static_cast<uint64_t>((Limits::max)());
    }
}

/// Calls `run` with a number in a type in which C++ compares it rightly with items of the type T.
template <class T, class Number, class Run>
void passExactly(Number number, Run run) {
    if (holdsExactly<T>(number)) return run(static_cast<T>(number));
    if (std::is_integral_v<T> && sizeof(T) < 8 && holdsExactly<int64_t>(number))
        return run(static_cast<int64_t>(number));
    if (holdsExactly<double>(number)) return run(static_cast<double>(number));
    refuse("Oro::Primitives", "neither the items' type nor a double holds the argument " + std::to_string(number));
}

/// An integer from any number that it can hold.
template <class T>
class ExactInteger {
public:
    ExactInteger() = default;

    template <class Number, class = std::enable_if_t<std::is_convertible_v<const Number&, T>>>
    ExactInteger(const Number& number) {
        // A mask such as ~0 keeps its bits in an unsigned type of its size.
        if constexpr (std::is_arithmetic_v<Number>)
            if (!holdsExactly<T>(number) &&
                !(std::is_integral_v<Number> && sizeof(Number) == sizeof(T) && std::is_unsigned_v<T>))
                refuse("Oro::Primitives", "an integer of " + std::to_string(sizeof(T) * 8) + " bits cannot hold " +
                                              std::to_string(number));
        value = static_cast<T>(number);
    }

    T value = 0;
};

template <class T>
const T* addressOf(const T& value) {
    return std::addressof(value);
}

template <class T>
const T* addressOf(const ExactInteger<T>& integer) {
    return &integer.value;
}

} // namespace detail

/// An initial value or a bound of the type T. Where that is an integer, a number that it cannot hold throws.
template <class T>
using Exact = std::conditional_t<std::is_integral_v<T>, detail::ExactInteger<T>, T>;

} // namespace Oro
