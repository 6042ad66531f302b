// Names and descriptions of error codes, which need no library.
#include "../platform/text.h"
#include "common.gen.h"
#include "errors.h"

#include <utility>

namespace orochi {
namespace {

struct ErrorText {
    oroError_t error;
    const char* name;
    const char* description;
};

#define ORO_NAMED(code) code, #code

constexpr ErrorText kErrorTexts[] = {
    {ORO_NAMED(oroSuccess), "no error"},
    {ORO_NAMED(oroErrorInvalidValue), "an argument is not valid"},
    {ORO_NAMED(oroErrorOutOfMemory), "out of memory"},
    {ORO_NAMED(oroErrorNotInitialized), "no GPU driver is loaded and started"},
    {ORO_NAMED(oroErrorDeinitialized), "the driver is shutting down"},
    {ORO_NAMED(oroErrorProfilerDisabled), "an external profiler has disabled profiling"},
    {ORO_NAMED(oroErrorProfilerNotInitialized), "the profiler is not initialised"},
    {ORO_NAMED(oroErrorProfilerAlreadyStarted), "the profiler is already running"},
    {ORO_NAMED(oroErrorProfilerAlreadyStopped), "the profiler is already stopped"},
    {ORO_NAMED(oroErrorInvalidConfiguration), "the launch configuration is not valid"},
    {ORO_NAMED(oroErrorInvalidPitchValue), "the pitch is not valid"},
    {ORO_NAMED(oroErrorInvalidSymbol), "the address is not a module's global"},
    {ORO_NAMED(oroErrorInvalidDevicePointer), "the pointer is not device memory"},
    {ORO_NAMED(oroErrorInvalidMemcpyDirection), "the direction of the copy is not valid"},
    {ORO_NAMED(oroErrorInsufficientDriver), "the installed driver is too old or incomplete"},
    {ORO_NAMED(oroErrorMissingConfiguration), "the launch has no configuration"},
    {ORO_NAMED(oroErrorPriorLaunchFailure), "an earlier launch failed"},
    {ORO_NAMED(oroErrorInvalidDeviceFunction), "the kernel does not exist or is not built for this device"},
    {ORO_NAMED(oroErrorNoDevice), "no GPU was found"},
    {ORO_NAMED(oroErrorInvalidDevice), "there is no such device, or it is unavailable"},
    {ORO_NAMED(oroErrorInvalidImage), "the code object is not valid"},
    {ORO_NAMED(oroErrorInvalidContext), "the context is not valid"},
    {ORO_NAMED(oroErrorContextAlreadyCurrent), "the context is already current"},
    {ORO_NAMED(oroErrorMapFailed), "mapping failed"},
    {ORO_NAMED(oroErrorUnmapFailed), "unmapping failed"},
    {ORO_NAMED(oroErrorArrayIsMapped), "the array is still mapped"},
    {ORO_NAMED(oroErrorAlreadyMapped), "the resource is already mapped"},
    {ORO_NAMED(oroErrorNoBinaryForGpu), "the module has no code for this GPU"},
    {ORO_NAMED(oroErrorAlreadyAcquired), "the resource is already acquired"},
    {ORO_NAMED(oroErrorNotMapped), "the resource is not mapped"},
    {ORO_NAMED(oroErrorNotMappedAsArray), "the resource is not mapped as an array"},
    {ORO_NAMED(oroErrorNotMappedAsPointer), "the resource is not mapped as a pointer"},
    {ORO_NAMED(oroErrorECCNotCorrectable), "the GPU found a memory error that it cannot correct"},
    {ORO_NAMED(oroErrorUnsupportedLimit), "the device has no such limit"},
    {ORO_NAMED(oroErrorContextAlreadyInUse), "another thread has the device's context"},
    {ORO_NAMED(oroErrorPeerAccessUnsupported), "these devices cannot access each other"},
    {ORO_NAMED(oroErrorInvalidKernelFile), "the driver could not compile the module"},
    {ORO_NAMED(oroErrorInvalidGraphicsContext), "the graphics context is not valid"},
    {ORO_NAMED(oroErrorInvalidSource), "the kernel source is not valid"},
    {ORO_NAMED(oroErrorFileNotFound), "the file was not found"},
    {ORO_NAMED(oroErrorSharedObjectSymbolNotFound), "a symbol could not be resolved"},
    {ORO_NAMED(oroErrorSharedObjectInitFailed), "a shared object failed to initialise"},
    {ORO_NAMED(oroErrorOperatingSystem), "a call to the operating system failed"},
    {ORO_NAMED(oroErrorInvalidHandle), "the handle is not valid"},
    {ORO_NAMED(oroErrorIllegalState), "the object's state does not allow this"},
    {ORO_NAMED(oroErrorNotFound), "the name was not found"},
    {ORO_NAMED(oroErrorNotReady), "the work has not finished"},
    {ORO_NAMED(oroErrorIllegalAddress), "a kernel accessed memory that it may not"},
    {ORO_NAMED(oroErrorLaunchOutOfResources), "the launch needs more registers or memory than a block can have"},
    {ORO_NAMED(oroErrorLaunchTimeOut), "a kernel ran too long and was stopped"},
    {ORO_NAMED(oroErrorPeerAccessAlreadyEnabled), "peer access is already on"},
    {ORO_NAMED(oroErrorPeerAccessNotEnabled), "peer access is not on"},
    {ORO_NAMED(oroErrorSetOnActiveProcess), "this cannot be set once the device is in use"},
    {ORO_NAMED(oroErrorContextIsDestroyed), "the context has been destroyed"},
    {ORO_NAMED(oroErrorAssert), "an assertion failed in a kernel"},
    {ORO_NAMED(oroErrorHostMemoryAlreadyRegistered), "the host memory is already registered"},
    {ORO_NAMED(oroErrorHostMemoryNotRegistered), "the host memory is not registered"},
    {ORO_NAMED(oroErrorLaunchFailure), "a kernel failed while running"},
    {ORO_NAMED(oroErrorCooperativeLaunchTooLarge), "the blocks of a cooperative launch do not all fit on the device"},
    {ORO_NAMED(oroErrorNotSupported), "this driver or device does not support the operation"},
    {ORO_NAMED(oroErrorStreamCaptureUnsupported), "this is not allowed while a stream is being captured"},
    {ORO_NAMED(oroErrorStreamCaptureInvalidated), "an earlier error spoiled the capture"},
    {ORO_NAMED(oroErrorStreamCaptureMerge), "this would merge two captures"},
    {ORO_NAMED(oroErrorStreamCaptureUnmatched), "the capture did not begin in this stream"},
    {ORO_NAMED(oroErrorStreamCaptureUnjoined), "a stream forked in the capture was not joined"},
    {ORO_NAMED(oroErrorStreamCaptureIsolation), "this would depend on work outside the capture"},
    {ORO_NAMED(oroErrorStreamCaptureImplicit), "the default stream would depend on a stream that is being captured"},
    {ORO_NAMED(oroErrorCapturedEvent), "the event was last recorded in a capture"},
    {ORO_NAMED(oroErrorStreamCaptureWrongThread), "the capture began in another thread"},
    {ORO_NAMED(oroErrorInvalidChannelDescriptor), "no array or texture can have these channels"},
    {ORO_NAMED(oroErrorGraphExecUpdateFailure), "the graph differs too much to update the instance"},
    {ORO_NAMED(oroErrorUnknown), "the driver gave no reason"},
    {ORO_NAMED(oroErrorRuntimeMemory), "the runtime's memory call failed"},
    {ORO_NAMED(oroErrorRuntimeOther), "a call inside the runtime failed"},
    {ORO_NAMED(oroErrorTbd), "the error has no description"},
};

constexpr std::pair<orortcResult, const char*> kCompilerErrorNames[] = {
    {ORO_NAMED(ORORTC_SUCCESS)},
    {ORO_NAMED(ORORTC_ERROR_OUT_OF_MEMORY)},
    {ORO_NAMED(ORORTC_ERROR_PROGRAM_CREATION_FAILURE)},
    {ORO_NAMED(ORORTC_ERROR_INVALID_INPUT)},
    {ORO_NAMED(ORORTC_ERROR_INVALID_PROGRAM)},
    {ORO_NAMED(ORORTC_ERROR_INVALID_OPTION)},
    {ORO_NAMED(ORORTC_ERROR_COMPILATION)},
    {ORO_NAMED(ORORTC_ERROR_BUILTIN_OPERATION_FAILURE)},
    {ORO_NAMED(ORORTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION)},
    {ORO_NAMED(ORORTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION)},
    {ORO_NAMED(ORORTC_ERROR_NAME_EXPRESSION_NOT_VALID)},
    {ORO_NAMED(ORORTC_ERROR_INTERNAL_ERROR)},
    {ORO_NAMED(ORORTC_ERROR_LINKING)},
    {ORO_NAMED(ORORTC_ERROR_COMPILER_NOT_FOUND)},
};

#undef ORO_NAMED

const ErrorText* findErrorText(int code) {
    for (const ErrorText& text : kErrorTexts)
        if (text.error == code) return &text;
    return nullptr;
}

oroError_t giveErrorText(oroError_t error, const char* ErrorText::*member, const char** text) {
    const ErrorText* known = findErrorText(error);
    *text = known ? known->*member : "unrecognized error code";
    return known ? oroSuccess : fail(oroErrorInvalidValue, concat(error, " is not an error code"));
}

} // namespace

bool isKnownError(int code) { return findErrorText(code) != nullptr; }

namespace common {

const char* GetErrorName(oroError_t error) {
    const ErrorText* known = findErrorText(error);
    return known ? known->name : "oroErrorUnknown";
}

oroError_t DrvGetErrorName(oroError_t error, const char** text) { return giveErrorText(error, &ErrorText::name, text); }

oroError_t DrvGetErrorString(oroError_t error, const char** text) { return GetErrorString(error, text); }

oroError_t GetErrorString(oroError_t error, const char** text) {
    return giveErrorText(error, &ErrorText::description, text);
}

const char* rtcGetErrorString(orortcResult result) {
    for (const auto& [code, name] : kCompilerErrorNames)
        if (code == result) return name;
    return "unrecognized error code";
}

} // namespace common
} // namespace orochi
