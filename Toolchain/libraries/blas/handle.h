// A handle of cuBLAS or cuBLASLt.
#pragma once

#include "../kernels.h"
#include "vendor.h"

#include <mutex>

extern "C" const orochi::libraries::KernelSource oro_blas_kernels;

struct cublasContext {
    const orochi::blas::Vendor* vendor = nullptr;
    void* native = nullptr;
    bool isLt = false;

    oroStream_t stream = nullptr;
    cublasPointerMode_t pointerMode = CUBLAS_POINTER_MODE_HOST;
    cublasMath_t mathMode = CUBLAS_DEFAULT_MATH;
    cublasAtomicsMode_t atomicsMode = CUBLAS_ATOMICS_NOT_ALLOWED;

    std::mutex mutex; ///< held while our kernels are launched
    orochi::libraries::Kernels kernels{oro_blas_kernels};
    std::map<oroStream_t, std::shared_ptr<void>> sums; ///< where a stream's dot products gather
};

namespace orochi::blas {

using Handle = cublasContext;

/// Runs work of ours. It refuses by throwing, and the reason is printed after the function's name.
cublasStatus_t runOwn(Handle& handle, const char* name, FunctionRef<void()> work);

[[noreturn]] void refuse(oroError_t kind, const std::string& reason);

inline void require(bool holds, const char* otherwise) {
    if (!holds) refuse(oroErrorInvalidValue, otherwise);
}

/// The real type of alpha and beta, or -1.
int scalarTypeOf(cublasComputeType_t compute);

cublasStatus_t createHandle(Handle** handle, bool isLt);

} // namespace orochi::blas
