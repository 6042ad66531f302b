#include "results.h"

#include "../../Orochi/platform/text.h"
#include "complaints.h"
#include "devices.h"
#include "nvidia.h"

#include <utility>

namespace orochi::runtime {
namespace {

struct ErrorCode {
    int code;
    const char *cudaName, *driverName, *hipName, *cudaText, *hipText;
};

constexpr ErrorCode kErrorCodes[] = {
#include "errors.gen.h"
};

constexpr const char* kUnrecognized = "unrecognized error code";

/// Null unless the API whose names are in `name` has the code.
const ErrorCode* findCode(int code, const char* ErrorCode::*name) {
    for (const ErrorCode& known : kErrorCodes)
        if (known.code == code && known.*name) return &known;
    return nullptr;
}

struct Codes {
    hipError_t hip;
    cudaError_t cuda;
};

ORO_THREAD_LOCAL Codes threadLastError;

Codes codesOf(oroError_t error) {
    if (error == oroErrorNotInitialized && !isAnyDriverLoaded()) return {hipErrorNoDevice, cudaErrorInsufficientDriver};
    if (error == oroErrorInvalidChannelDescriptor) return {hipErrorInvalidValue, cudaErrorInvalidChannelDescriptor};
    const int code = nvidiaCodeOf(error);
    return {error, findCode(code, &ErrorCode::cudaName) ? static_cast<cudaError_t>(code) : cudaErrorUnknown};
}

oroError_t prepareAndDo(Needing needs, Handles handles, Work work) ORO_BOUNDARY {
    if (needs == Needing::Device) ORO_TRY(enter());
    if (needs == Needing::Drivers) ORO_TRY(start());
    const oroError_t error = hasBothVendors() && needs == Needing::Device ? doAsOwner(handles, work) : work();
    return error == oroErrorNotSupported ? complain(error) : error;
}
ORO_BOUNDARY_END(failWith)

// That work is not ready is an answer, and no failure.
bool isFailure(oroError_t error) { return error != oroSuccess && error != oroErrorNotReady; }

template <class Result>
Result giveText(int code, const char* ErrorCode::*name, const char* ErrorCode::*member, const char** text) {
    const ErrorCode* const known = findCode(code, name);
    if (text) *text = known ? known->*member : nullptr;
    return static_cast<Result>(text && known ? oroSuccess : oroErrorInvalidValue);
}

const char* textOf(int code, const char* ErrorCode::*name, const char* ErrorCode::*member, const char* otherwise) {
    const ErrorCode* const known = findCode(code, name);
    return known ? known->*member : otherwise;
}

} // namespace

void noteLastError(oroError_t error) { threadLastError = codesOf(error); }

oroError_t refuseField(const char* name) { return fail(oroErrorNotSupported, concat(name, " must be 0 here")); }

cudaError_t cudaCall(Needing needs, Handles handles, Work work) {
    const oroError_t error = prepareAndDo(needs, handles, work);
    if (!isFailure(error)) return static_cast<cudaError_t>(error);
    noteLastError(error);
    return threadLastError.cuda;
}

hipError_t hipCall(Needing needs, Handles handles, Work work) {
    const oroError_t error = prepareAndDo(needs, handles, work);
    if (!isFailure(error)) return error;
    noteLastError(error);
    return threadLastError.hip;
}

CUresult driverCall(Needing needs, Handles handles, Work work) {
    const oroError_t error = prepareAndDo(needs, handles, work);
    if (!isFailure(error)) return static_cast<CUresult>(error);
    const cudaError_t code = codesOf(error).cuda;
    if (code == cudaErrorInsufficientDriver) return CUDA_ERROR_NO_DEVICE;
    return findCode(code, &ErrorCode::driverName) ? static_cast<CUresult>(code) : CUDA_ERROR_INVALID_VALUE;
}

extern "C" {

cudaError_t oro_cudaGetLastError() { return std::exchange(threadLastError, {}).cuda; }
cudaError_t oro_cudaPeekAtLastError() { return threadLastError.cuda; }
hipError_t oro_hipGetLastError() { return std::exchange(threadLastError, {}).hip; }
hipError_t oro_hipExtGetLastError() { return oro_hipGetLastError(); }
hipError_t oro_hipPeekAtLastError() { return threadLastError.hip; }

int oro_cudaLibraryFailure(int error) { return noteLastError(complain(oroError_t(error))), threadLastError.cuda; }
int oro_hipLibraryFailure(int error) { return noteLastError(complain(oroError_t(error))), threadLastError.hip; }

// These take any number, which an enumeration without a base could not hold.

const char* oro_cudaGetErrorName(int error) {
    return textOf(error, &ErrorCode::cudaName, &ErrorCode::cudaName, kUnrecognized);
}

const char* oro_cudaGetErrorString(int error) {
    return textOf(error, &ErrorCode::cudaName, &ErrorCode::cudaText, kUnrecognized);
}

const char* oro_hipGetErrorName(int error) {
    return textOf(error, &ErrorCode::hipName, &ErrorCode::hipName, "hipErrorUnknown");
}

const char* oro_hipGetErrorString(int error) {
    return textOf(error, &ErrorCode::hipName, &ErrorCode::hipText, "unknown error");
}

CUresult oro_cuGetErrorName(int error, const char** text) {
    return giveText<CUresult>(error, &ErrorCode::driverName, &ErrorCode::driverName, text);
}

CUresult oro_cuGetErrorString(int error, const char** text) {
    return giveText<CUresult>(error, &ErrorCode::driverName, &ErrorCode::cudaText, text);
}

hipError_t oro_hipDrvGetErrorName(int error, const char** text) {
    return giveText<hipError_t>(error, &ErrorCode::hipName, &ErrorCode::hipName, text);
}

hipError_t oro_hipDrvGetErrorString(int error, const char** text) {
    return giveText<hipError_t>(error, &ErrorCode::hipName, &ErrorCode::hipText, text);
}

cudaChannelFormatDesc oro_cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind) {
    return {x, y, z, w, kind};
}

hipChannelFormatDesc oro_hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind kind) {
    return {x, y, z, w, kind};
}
}

} // namespace orochi::runtime
