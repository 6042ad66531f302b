// The vendors' BLAS libraries, which are opened when the first handle on such a device is made.
#pragma once

#include "../../include/oro_libraries/cublas.gen.h"

#include <atomic>
#include <type_traits>

namespace orochi::blas {

struct Vendor {
    void* library;
    bool isAmd;
};

/// Null if our kernels serve the current device. The load report gets the reason.
const Vendor* vendorOfCurrentDevice();

/// cuBLASLt. On other devices our kernels serve.
const Vendor* ltVendorOfCurrentDevice();

/// What a call that has no kernel of ours would need on the current device.
const char* adviceOnInstalling();

struct Function {
    const char* name; ///< after the vendor's prefix
    std::atomic<void*> addresses[2] = {};

    void* addressIn(const Vendor& vendor);
};

// Only these enumerations reach hipBLAS. Its algorithm and its fast modes are left to it.
inline int toHip(cublasOperation_t value) { return oroToHip_cublasOperation_t(value); }
inline int toHip(cublasFillMode_t value) { return oroToHip_cublasFillMode_t(value); }
inline int toHip(cublasDiagType_t value) { return oroToHip_cublasDiagType_t(value); }
inline int toHip(cublasSideMode_t value) { return oroToHip_cublasSideMode_t(value); }
inline int toHip(cublasGemmAlgo_t /*any*/) { return oroToHip_cublasGemmAlgo_t(CUBLAS_GEMM_DEFAULT); }
int toHip(cublasComputeType_t value);

template <class T>
auto toHip(T value) {
    return std::conditional_t<std::is_enum_v<T>, int, T>(value);
}

cublasStatus_t statusFromHip(int status);

template <class... Arguments>
cublasStatus_t callVendor(const Vendor& vendor, Function& function, Arguments... arguments) {
    using Pointer = int (*)(decltype(toHip(arguments))...);
    const auto pointer = reinterpret_cast<Pointer>(function.addressIn(vendor));
    if (!pointer) return CUBLAS_STATUS_NOT_SUPPORTED;
    if (vendor.isAmd) return statusFromHip(pointer(toHip(arguments)...));
    return static_cast<cublasStatus_t>(pointer(arguments...));
}

} // namespace orochi::blas
