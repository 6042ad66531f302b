// Streams and their captures.
#include "../core/captures.h"
#include "../platform/text.h"
#include "backend.h"

namespace orochi::hip {

bool isCapturing(oroStream_t stream) {
    hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
    return RuntimePolicy::toNative(stream) && hipewRuntime.fnStreamIsCapturing &&
           hipewRuntime.fnStreamIsCapturing(stream, &status) == hipSuccess && status != hipStreamCaptureStatusNone;
}

oroError_t refuseInCapture(const char* symbol, oroStream_t stream) {
    if (!isCapturing(stream)) return oroSuccess;
    return fail(oroErrorNotSupported, concat("HIP ", vendor().runtime()->version, " cannot capture ", symbol,
                                             ", and would run it at once: call it outside the capture"));
}

oroError_t StreamBeginCapture(oroStream_t stream, oroStreamCaptureMode mode) {
    return beginCapture([&] { return ORO_HIP(StreamBeginCapture)(stream, mode); });
}

oroError_t StreamEndCapture(oroStream_t stream, oroGraph_t* graph) {
    return noteEndCapture(ORO_HIP(StreamEndCapture)(stream, graph));
}

// HIP refuses to tell the default stream's.
oroError_t StreamGetFlags(oroStream_t stream, unsigned int* flags) {
    *flags = oroStreamDefault;
    return RuntimePolicy::toNative(stream) ? ORO_HIP(StreamGetFlags)(stream, flags) : oroSuccess;
}

} // namespace orochi::hip
