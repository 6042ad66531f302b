#include "../platform/text.h"
#include "backend.h"

namespace orochi::cuda {

oroError_t translateError(int status) {
    switch (status) {
    case CUDA_ERROR_STUB_LIBRARY:
    case CUDA_ERROR_CALL_REQUIRES_NEWER_DRIVER:
    case CUDA_ERROR_SYSTEM_DRIVER_MISMATCH:
    case CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE: return oroErrorInsufficientDriver;
    case CUDA_ERROR_DEVICE_UNAVAILABLE:
    case CUDA_ERROR_DEVICE_NOT_LICENSED: return oroErrorInvalidDevice;
    case CUDA_ERROR_NVLINK_UNCORRECTABLE:
    case CUDA_ERROR_CONTAINED: return oroErrorECCNotCorrectable;
    case CUDA_ERROR_JIT_COMPILER_NOT_FOUND:
    case CUDA_ERROR_UNSUPPORTED_PTX_VERSION:
    case CUDA_ERROR_JIT_COMPILATION_DISABLED: return oroErrorInvalidKernelFile;
    case CUDA_ERROR_UNSUPPORTED_EXEC_AFFINITY:
    case CUDA_ERROR_UNSUPPORTED_DEVSIDE_SYNC:
    case CUDA_ERROR_LOSSY_QUERY:
    case CUDA_ERROR_NOT_PERMITTED:
    case CUDA_ERROR_CDP_NOT_SUPPORTED:
    case CUDA_ERROR_CDP_VERSION_MISMATCH: return oroErrorNotSupported;
    case CUDA_ERROR_TOO_MANY_PEERS: return oroErrorPeerAccessUnsupported;
    case CUDA_ERROR_MISALIGNED_ADDRESS:
    case CUDA_ERROR_INVALID_ADDRESS_SPACE: return oroErrorIllegalAddress;
    case CUDA_ERROR_LAUNCH_INCOMPATIBLE_TEXTURING:
    case CUDA_ERROR_HARDWARE_STACK_ERROR:
    case CUDA_ERROR_ILLEGAL_INSTRUCTION:
    case CUDA_ERROR_INVALID_PC:
    case CUDA_ERROR_TENSOR_MEMORY_LEAK:
    case CUDA_ERROR_EXTERNAL_DEVICE: return oroErrorLaunchFailure;
    case CUDA_ERROR_SYSTEM_NOT_READY:
    case CUDA_ERROR_MPS_CONNECTION_FAILED:
    case CUDA_ERROR_MPS_RPC_FAILURE:
    case CUDA_ERROR_MPS_SERVER_NOT_READY:
    case CUDA_ERROR_MPS_MAX_CLIENTS_REACHED:
    case CUDA_ERROR_MPS_MAX_CONNECTIONS_REACHED: return oroErrorNotInitialized;
    case CUDA_ERROR_MPS_CLIENT_TERMINATED: return oroErrorDeinitialized;
    case CUDA_ERROR_TIMEOUT: return oroErrorLaunchTimeOut;
    case CUDA_ERROR_INVALID_CLUSTER_SIZE: return oroErrorInvalidConfiguration;
    case CUDA_ERROR_FUNCTION_NOT_LOADED: return oroErrorInvalidDeviceFunction;
    case CUDA_ERROR_INVALID_RESOURCE_TYPE:
    case CUDA_ERROR_INVALID_RESOURCE_CONFIGURATION: return oroErrorInvalidValue;
    case CUDA_ERROR_KEY_ROTATION: return oroErrorIllegalState;
    default:
        return isKnownError(status) ? static_cast<oroError_t>(status) : oroErrorUnknown; // the rest are numbered alike
    }
}

oroError_t DriverPolicy::missing(const char* symbol) {
    return fail(oroErrorNotSupported,
                concat("this NVIDIA driver (CUDA ", vendor().runtime()->version, ") does not have ", symbol));
}

oroError_t DriverPolicy::failed(const char* symbol, int status) {
    if (status == CUDA_ERROR_NOT_READY) return oroErrorNotReady; // an answer, not a failure
    const auto ask = [status](auto query) {
        const char* text = nullptr;
        return query && query(status, &text) == 0 && text ? text : "";
    };
    return fail(translateError(status), {symbol, status, ask(driver.fnGetErrorName), ask(driver.fnGetErrorString)});
}

orortcResult CompilerPolicy::missing(const char* symbol) {
    return fail(ORORTC_ERROR_INTERNAL_ERROR, concat(vendor().loadedCompiler()->path, " does not have ", symbol));
}

orortcResult CompilerPolicy::failed(const char* symbol, int status) {
    // hiprtc's codes are nvrtc's, up to this one.
    const bool isShared = status > 0 && status <= ORORTC_ERROR_INTERNAL_ERROR;
    const char* name = compiler.fnGetErrorString ? compiler.fnGetErrorString(status) : nullptr;
    return fail(isShared ? static_cast<orortcResult>(status) : ORORTC_ERROR_INTERNAL_ERROR,
                {symbol, status, name ? name : "", {}});
}

} // namespace orochi::cuda
