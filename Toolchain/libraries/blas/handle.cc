#include "handle.h"

#include "../../../Orochi/platform/text.h"
#include "../../runtime/complaints.h"

namespace orochi::blas {
namespace {

struct Refusal {
    oroError_t kind;
    std::string reason;
};

cublasStatus_t statusOf(oroError_t error) {
    switch (error) {
    case oroSuccess: return CUBLAS_STATUS_SUCCESS;
    case oroErrorInvalidValue: return CUBLAS_STATUS_INVALID_VALUE;
    case oroErrorNotSupported: return CUBLAS_STATUS_NOT_SUPPORTED;
    case oroErrorOutOfMemory: return CUBLAS_STATUS_ALLOC_FAILED;
    default: return CUBLAS_STATUS_EXECUTION_FAILED;
    }
}

/// A mode that only tunes cuBLAS does not reach hipBLAS, whose default is the exact one.
template <class Value>
cublasStatus_t set(Handle* handle, Function& function, Value Handle::*member, Value value, bool isValid,
                   bool isForAmd) {
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (!isValid) return CUBLAS_STATUS_INVALID_VALUE;
    if (handle->vendor && (isForAmd || !handle->vendor->isAmd))
        if (const cublasStatus_t status = callVendor(*handle->vendor, function, handle->native, value)) return status;
    handle->*member = value;
    return CUBLAS_STATUS_SUCCESS;
}

template <class Value, class Out>
cublasStatus_t get(Handle* handle, Value Handle::*member, Out* value) {
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (!value) return CUBLAS_STATUS_INVALID_VALUE;
    *value = (Out)(handle->*member);
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t copyMatrix(int rows, int columns, int size, const void* from, int fromStep, void* to, int toStep,
                          oroMemcpyKind kind, const cudaStream_t* stream) {
    if (rows < 0 || columns < 0 || size <= 0 || fromStep <= 0 || toStep <= 0) return CUBLAS_STATUS_INVALID_VALUE;
    if (rows == 0 || columns == 0) return CUBLAS_STATUS_SUCCESS;
    const auto bytes = [&](int items) { return size_t(items) * size; };
    const auto on = reinterpret_cast<oroStream_t>(stream ? *stream : nullptr);
    const auto copy = [&] {
        if (columns == 1 || (fromStep == rows && toStep == rows)) {
            const size_t all = bytes(rows) * columns;
            return stream ? oroMemcpyAsync(to, from, all, kind, on) : oroMemcpy(to, const_cast<void*>(from), all, kind);
        }
        return stream ? oroMemcpy2DAsync(to, bytes(toStep), from, bytes(fromStep), bytes(rows), columns, kind, on)
                      : oroMemcpy2D(to, bytes(toStep), from, bytes(fromStep), bytes(rows), columns, kind);
    };
    const oroError_t error = libraries::attempt([&] { Oro::check(copy(), "a copy of cuBLAS"); });
    return error == oroSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_MAPPING_ERROR;
}

} // namespace

void refuse(oroError_t kind, const std::string& reason) { throw Refusal{kind, reason}; }

cublasStatus_t runOwn(Handle& handle, const char* name, FunctionRef<void()> work) try {
    const std::lock_guard<std::mutex> lock(handle.mutex);
    return statusOf(libraries::attempt(work));
} catch (const Refusal& refusal) {
    runtime::sayOnce(concat("cublas", name, ": ", refusal.reason));
    return statusOf(refusal.kind);
}

int scalarTypeOf(cublasComputeType_t compute) {
    switch (compute) {
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC: return CUDA_R_16F;
    case CUBLAS_COMPUTE_32F:
    case CUBLAS_COMPUTE_32F_PEDANTIC:
    case CUBLAS_COMPUTE_32F_FAST_16F:
    case CUBLAS_COMPUTE_32F_FAST_16BF:
    case CUBLAS_COMPUTE_32F_FAST_TF32: return CUDA_R_32F;
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC: return CUDA_R_64F;
    case CUBLAS_COMPUTE_32I:
    case CUBLAS_COMPUTE_32I_PEDANTIC: return CUDA_R_32I;
    }
    return -1;
}

cublasStatus_t createHandle(Handle** handle, bool isLt) {
    static Function create = {"Create"}, createLt = {"LtCreate"};
    if (!handle) return CUBLAS_STATUS_INVALID_VALUE;
    cublasStatus_t status = CUBLAS_STATUS_NOT_INITIALIZED;
    libraries::attempt([&] {
        auto made = std::make_unique<Handle>();
        made->isLt = isLt;
        made->vendor = isLt ? ltVendorOfCurrentDevice() : vendorOfCurrentDevice();
        status =
            made->vendor ? callVendor(*made->vendor, isLt ? createLt : create, &made->native) : CUBLAS_STATUS_SUCCESS;
        *handle = status == CUBLAS_STATUS_SUCCESS ? made.release() : nullptr;
    });
    return status;
}

extern "C" {

cublasStatus_t oro_cublasCreate(Handle** handle) { return createHandle(handle, false); }

cublasStatus_t oro_cublasDestroy(Handle* handle) {
    static Function destroy = {"Destroy"}, destroyLt = {"LtDestroy"};
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    const std::unique_ptr<Handle> owner(handle);
    return handle->vendor ? callVendor(*handle->vendor, handle->isLt ? destroyLt : destroy, handle->native)
                          : CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t oro_cublasGetVersion(Handle* /*any*/, int* version) {
    return version ? (*version = CUBLAS_VERSION, CUBLAS_STATUS_SUCCESS) : CUBLAS_STATUS_INVALID_VALUE;
}

cublasStatus_t oro_cublasSetStream(Handle* handle, cudaStream_t stream) {
    static Function function = {"SetStream"};
    // The default stream has no such name in every HIP.
    const bool isDefault = stream == cudaStreamLegacy;
    return set(handle, function, &Handle::stream, reinterpret_cast<oroStream_t>(isDefault ? nullptr : stream), true,
               true);
}

cublasStatus_t oro_cublasSetPointerMode(Handle* handle, cublasPointerMode_t mode) {
    static Function function = {"SetPointerMode"};
    return set(handle, function, &Handle::pointerMode, mode, unsigned(mode) <= 1, true);
}

cublasStatus_t oro_cublasSetMathMode(Handle* handle, cublasMath_t mode) {
    static Function function = {"SetMathMode"};
    // hipBLAS's XF32 has no twin, and a mode only ever allows less precision.
    if (int(mode) == ORO_BLAS_NO_SUCH_VALUE) mode = CUBLAS_DEFAULT_MATH;
    return set(handle, function, &Handle::mathMode, mode, (unsigned(mode) & ~16U) <= 3, false);
}

cublasStatus_t oro_cublasSetAtomicsMode(Handle* handle, cublasAtomicsMode_t mode) {
    static Function function = {"SetAtomicsMode"};
    return set(handle, function, &Handle::atomicsMode, mode, unsigned(mode) <= 1, true);
}

cublasStatus_t oro_cublasSetWorkspace(Handle* handle, void* workspace, size_t bytes) {
    static Function function = {"SetWorkspace"};
    if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (!handle->vendor || handle->vendor->isAmd) return CUBLAS_STATUS_SUCCESS;
    return callVendor(*handle->vendor, function, handle->native, workspace, bytes);
}

cublasStatus_t oro_cublasGetStream(Handle* h, cudaStream_t* stream) { return get(h, &Handle::stream, stream); }
cublasStatus_t oro_cublasGetPointerMode(Handle* h, cublasPointerMode_t* mode) {
    return get(h, &Handle::pointerMode, mode);
}
cublasStatus_t oro_cublasGetMathMode(Handle* h, cublasMath_t* mode) { return get(h, &Handle::mathMode, mode); }
cublasStatus_t oro_cublasGetAtomicsMode(Handle* h, cublasAtomicsMode_t* mode) {
    return get(h, &Handle::atomicsMode, mode);
}

#define ORO_COPIES(Verb, kind)                                                                                         \
    cublasStatus_t oro_cublas##Verb##Vector(int n, int size, const void* x, int incx, void* y, int incy) {             \
        return copyMatrix(1, n, size, x, incx, y, incy, kind, nullptr);                                                \
    }                                                                                                                  \
    cublasStatus_t oro_cublas##Verb##VectorAsync(int n, int size, const void* x, int incx, void* y, int incy,          \
                                                 cudaStream_t stream) {                                                \
        return copyMatrix(1, n, size, x, incx, y, incy, kind, &stream);                                                \
    }                                                                                                                  \
    cublasStatus_t oro_cublas##Verb##Matrix(int m, int n, int size, const void* a, int lda, void* b, int ldb) {        \
        return copyMatrix(m, n, size, a, lda, b, ldb, kind, nullptr);                                                  \
    }                                                                                                                  \
    cublasStatus_t oro_cublas##Verb##MatrixAsync(int m, int n, int size, const void* a, int lda, void* b, int ldb,     \
                                                 cudaStream_t stream) {                                                \
        return copyMatrix(m, n, size, a, lda, b, ldb, kind, &stream);                                                  \
    }
ORO_COPIES(Set, oroMemcpyHostToDevice)
ORO_COPIES(Get, oroMemcpyDeviceToHost)
#undef ORO_COPIES

const char* oro_cublasGetStatusString(int status) {
    switch (status) {
    case CUBLAS_STATUS_SUCCESS: return "success";
    case CUBLAS_STATUS_NOT_INITIALIZED: return "there is no handle, or no device";
    case CUBLAS_STATUS_ALLOC_FAILED: return "out of memory";
    case CUBLAS_STATUS_INVALID_VALUE: return "an argument is not valid";
    case CUBLAS_STATUS_ARCH_MISMATCH: return "the device lacks a feature";
    case CUBLAS_STATUS_MAPPING_ERROR: return "a copy failed";
    case CUBLAS_STATUS_EXECUTION_FAILED: return "a kernel failed";
    case CUBLAS_STATUS_NOT_SUPPORTED: return "the call is not supported";
    default: return "an internal error";
    }
}
}

} // namespace orochi::blas
