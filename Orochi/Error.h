// How the C++ interface reports a failure.
#pragma once

#include "Orochi.h"

#include <stdexcept>
#include <string>

namespace Oro {

/// A failed call. what() has the call, the vendor's message and, for a compile error, the whole log.
class Error : public std::runtime_error {
public:
    /// Takes the details from this thread's last failure.
    Error(oroError_t code, const char* call, const std::string& log = "")
        : std::runtime_error(describe(code, call, log)), m_code(code), m_call(call), m_log(log) {}

    /// The C API's error code.
    oroError_t code() const noexcept { return m_code; }

    /// The function that failed.
    const char* call() const noexcept { return m_call.what(); }

    /// The compiler's messages, or an empty string.
    const char* log() const noexcept { return m_log.what(); }

private:
    static std::string describe(oroError_t code, const char* call, const std::string& log) {
        const oroErrorInfo& info = *oroGetLastErrorInfo();
        std::string message = info.error == code ? info.message : "";
        // The C API's message has only the start of a long log.
        if (!log.empty()) message = message.substr(0, message.find('\n')) + '\n' + log;
        return std::string(call) + ": " + oroGetErrorName(code) + (message.empty() ? "" : ": ") + message;
    }

    // The strings are held as exceptions, whose copying cannot throw.
    oroError_t m_code;
    std::runtime_error m_call, m_log;
};

/// Throws Error unless a C call succeeded.
inline void check(oroError_t result, const char* call) {
    if (result != oroSuccess) throw Error(result, call);
}

namespace detail {

[[noreturn]] inline void refuse(const char* call, const std::string& reason) {
    throw Error(oroSetLastError(oroErrorInvalidValue, reason.c_str()), call);
}

} // namespace detail
} // namespace Oro
