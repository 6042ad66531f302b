// ORO_LOG=api: prints each call with its arguments and result.
#pragma once

#include "../Orochi.h"
#include "../platform/immortal.h"
#include "../platform/log.h"

#include <initializer_list>
#include <string>
#include <type_traits>

namespace orochi {

inline bool tracing() { return isLogged(Log::Api); }

std::string showAddress(const void* address);
std::string showValue(const char* text);
std::string showValue(float value);
std::string showValue(oroError_t error);
std::string showValue(orortcResult error);
std::string showValue(const dim3& size);
std::string showValue(const oroExtent& extent);
std::string showValue(const oroPitchedPtr& pointer);

/// A pointer through which the call returns a value.
template <class T>
struct Output {
    T* address;
};

template <class T>
std::string showValue(const T& value) {
    if constexpr (std::is_pointer_v<T>)
        return showAddress(reinterpret_cast<const void*>(value));
    else if constexpr (std::is_enum_v<T>)
        return std::to_string(static_cast<int>(value));
    else if constexpr (std::is_integral_v<T>)
        return std::to_string(value);
    else
        return "{...}";
}

template <class T>
auto pointee(T* address) {
    if constexpr (std::is_scalar_v<T> && !std::is_const_v<T> && !std::is_same_v<T, char>)
        return Output<T>{address};
    else
        return address;
}

/// Refers to a value, and formats it only when asked. An output is read only after a call that succeeded.
class TraceValue {
public:
    template <class T>
    TraceValue(const T& value) // NOLINT(google-explicit-constructor): arguments are listed in braces
        : m_value(&value), m_show([](const void* held, bool) { return showValue(*static_cast<const T*>(held)); }) {
        if constexpr (std::is_same_v<T, oroError_t> || std::is_same_v<T, orortcResult>) m_isFailure = value != 0;
    }

    template <class T>
    TraceValue(Output<T> output) // NOLINT(google-explicit-constructor)
        : m_value(output.address), m_show([](const void* held, bool written) {
              return showAddress(held) + (written ? " -> " + showValue(*static_cast<const T*>(held)) : "");
          }) {}

    std::string show(bool succeeded) const { return m_show(m_value, succeeded); }
    bool isFailure() const { return m_isFailure; }

private:
    const void* m_value;
    std::string (*m_show)(const void* value, bool succeeded);
    bool m_isFailure = false;
};

struct TraceArgument {
    const char* name;
    TraceValue value;
};

ORO_COLD void traceCall(const char* function, std::initializer_list<TraceArgument> arguments, TraceValue result);

} // namespace orochi
