// <optional>, for values that are trivially copyable.
#pragma once

#include "utility.h"

namespace std {

enum class nullopt_t { __none };
constexpr nullopt_t nullopt = nullopt_t::__none;

template <class T>
class optional {
public:
    using value_type = T;

    __ORO_CONSTEXPR optional() : m_nothing() {}
    __ORO_CONSTEXPR optional(nullopt_t /*none*/) : m_nothing() {}
    template <class Value = T, class = enable_if_t<!is_same_v<decay_t<Value>, optional> && is_convertible_v<Value, T>>>
    // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): the condition rules out copies
    __ORO_CONSTEXPR optional(Value&& value) : m_value(static_cast<Value&&>(value)), m_hasValue(true) {}

    __ORO_CONSTEXPR bool has_value() const { return m_hasValue; }
    __ORO_CONSTEXPR explicit operator bool() const { return m_hasValue; }
    __ORO_CONSTEXPR T& operator*() { return m_value; }
    __ORO_CONSTEXPR const T& operator*() const { return m_value; }
    __ORO_CONSTEXPR T* operator->() { return &m_value; }
    __ORO_CONSTEXPR const T* operator->() const { return &m_value; }
    __ORO_CONSTEXPR T& value() { return const_cast<T&>(std::as_const(*this).value()); }
    __ORO_CONSTEXPR const T& value() const {
        if (!m_hasValue) __oro::stop("the std::optional has a value");
        return m_value;
    }
    template <class Other>
    __ORO_CONSTEXPR T value_or(Other&& other) const {
        return m_hasValue ? m_value : static_cast<T>(other);
    }
    __ORO_CONSTEXPR void reset() { m_hasValue = false; }
    template <class... Arguments>
    __ORO_CONSTEXPR T& emplace(Arguments&&... arguments) {
        return *(*this = optional(T(static_cast<Arguments&&>(arguments)...)));
    }

    __ORO_CONSTEXPR bool operator==(const optional& other) const {
        return m_hasValue == other.m_hasValue && (!m_hasValue || m_value == other.m_value);
    }
    __ORO_CONSTEXPR bool operator!=(const optional& other) const { return !(*this == other); }

private:
    union {
        char m_nothing;
        T m_value;
    };
    bool m_hasValue = false;
};

template <class T>
__ORO_CONSTEXPR optional<decay_t<T>> make_optional(T&& value) {
    return static_cast<T&&>(value);
}

} // namespace std
