#pragma once

#include "errors.h"

#include <type_traits>

namespace orochi {

/// Calls a vendor's function, which may be missing. The policy turns failures into our codes and records them. One
/// with a Stream that is not void may change such an argument in `prepare`, and have `admit` judge the call.
template <class Policy, class Function>
struct NativeCall;

template <class Policy, class Status, class... Parameters>
struct NativeCall<Policy, Status (*)(Parameters...)> {
    using Result = decltype(Policy::missing(nullptr));

    Status (*function)(Parameters...);
    const char* symbol;

    Result operator()(Parameters... arguments) const {
        if (!ORO_LIKELY(function != nullptr)) return Policy::missing(symbol);
        if constexpr ((std::is_same_v<Parameters, typename Policy::Stream> || ...)) {
            if ((Policy::prepare(arguments) || ...)) ORO_TRY(Policy::admit(symbol));
        }
        for (bool isRetry = false;; isRetry = true) {
            const Status status = function(arguments...);
            if (ORO_LIKELY(status == 0)) return {};
            if (isRetry || !Policy::recover(status)) return Policy::failed(symbol, status);
        }
    }
};

/// The base of a policy that passes every argument as it is.
struct SameArguments {
    using Stream = void;
};

} // namespace orochi

#define ORO_NATIVE_CALL(Policy, pointer, symbol)                                                                       \
    NativeCall<Policy, std::remove_const_t<decltype(pointer)>> { pointer, symbol }
