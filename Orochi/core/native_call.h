#pragma once

#include "errors.h"

namespace orochi {

/// The base of a policy that passes every argument as it is.
struct SameArguments {
    template <class T>
    static T toNative(T argument) {
        return argument;
    }

    /// Whether an argument needs the policy's `admit` before the call.
    template <class T>
    static constexpr bool isDoubtful(T /*argument*/) {
        return false;
    }

    static int admit(const char* /*symbol*/) { return 0; }
};

/// Calls a vendor's function, which may be missing. The policy turns failures into our codes and records them.
template <class Policy, class Status, class... Parameters>
struct NativeCall {
    Status (*function)(Parameters...);
    const char* symbol;

    auto operator()(Parameters... arguments) const -> decltype(Policy::missing(symbol)) {
        if (!ORO_LIKELY(function != nullptr)) return Policy::missing(symbol);
        if ((Policy::isDoubtful(arguments) || ...))
            if (const auto refusal = Policy::admit(symbol))
                return static_cast<decltype(Policy::missing(symbol))>(refusal);
        const Status status = function(Policy::toNative(arguments)...);
        if (status == 0) return {};
        return failed(function, symbol, status, arguments...);
    }

private:
    ORO_COLD static auto failed(Status (*function)(Parameters...), const char* symbol, Status status,
                                Parameters... arguments) -> decltype(Policy::missing(symbol)) {
        if (Policy::recover(status)) status = function(arguments...);
        if (status == 0) return {};
        return Policy::failed(symbol, status);
    }
};

template <class Policy, class Status, class... Parameters>
NativeCall<Policy, Status, Parameters...> nativeCall(Status (*function)(Parameters...), const char* symbol) {
    return {function, symbol};
}

} // namespace orochi
