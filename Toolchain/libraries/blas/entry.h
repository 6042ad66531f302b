// What the generated entry points call.
#pragma once

#include "../../../Orochi/platform/text.h"
#include "own.h"

#include <optional>

namespace orochi::blas {

using Fallback = std::optional<FunctionRef<void()>>;

inline cublasStatus_t callOwn(const Function& function, const Fallback& fallback, Handle& handle) {
    return runOwn(handle, function.name, [&] {
        if (!fallback) refuse(oroErrorNotSupported, concat("this function needs ", adviceOnInstalling()));
        (*fallback)();
    });
}

/// hipBLAS lacks some of cuBLAS's mixes of types, which our kernels then take.
template <class... Arguments>
cublasStatus_t call(Function& function, const Fallback& fallback, Handle* handle, Arguments... arguments) {
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (handle->vendor) {
        const cublasStatus_t status = callVendor(*handle->vendor, function, handle->native, arguments...);
        if (status != CUBLAS_STATUS_NOT_SUPPORTED || !handle->vendor->isAmd || !fallback) return status;
    }
    return callOwn(function, fallback, *handle);
}

} // namespace orochi::blas
