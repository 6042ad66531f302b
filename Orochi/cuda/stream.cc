// Streams and events.
#include "../core/captures.h"
#include "backend.h"

#include <limits>
#include <memory>

namespace orochi::cuda {
namespace {

struct PendingCallback {
    oroStreamCallback_t function;
    void* userData;
};

void runCallback(oroStream_t stream, int status, void* pending) {
    const std::unique_ptr<PendingCallback> callback(static_cast<PendingCallback*>(pending));
    callback->function(stream, translateError(status), callback->userData);
}

// HIP compares (*ptr & mask) with the value. CUDA has no mask, but for two comparisons the value can carry it.
template <class Word>
oroError_t foldMask(Word& value, unsigned& flags, Word mask) {
    constexpr unsigned kCudaFlags[] = {CU_STREAM_WAIT_VALUE_GEQ, CU_STREAM_WAIT_VALUE_EQ, CU_STREAM_WAIT_VALUE_AND,
                                       CU_STREAM_WAIT_VALUE_NOR};
    if (flags >= std::size(kCudaFlags))
        return fail(oroErrorInvalidValue, "flags is not an oroStreamWaitValue comparison");
    if (flags == oroStreamWaitValueAnd)
        value &= mask;
    else if (flags == oroStreamWaitValueNor)
        value |= ~mask;
    else if (mask != (std::numeric_limits<Word>::max)())
        return fail(oroErrorNotSupported, "CUDA can mask only the And and Nor comparisons");
    flags = kCudaFlags[flags];
    return oroSuccess;
}

} // namespace

oroError_t StreamCreate(oroStream_t* stream) { return ORO_CU(StreamCreate)(stream, oroStreamDefault); }

oroError_t StreamDestroy(oroStream_t stream) {
    endLifetime(stream);
    return ORO_CU(StreamDestroy_v2)(stream);
}

oroError_t StreamAddCallback(oroStream_t stream, oroStreamCallback_t callback, void* userData, unsigned int flags) {
    auto* pending = new PendingCallback{callback, userData};
    const oroError_t error = ORO_CU(StreamAddCallback)(stream, runCallback, pending, flags);
    if (error != oroSuccess) delete pending;
    return error;
}

oroError_t StreamGetDevice(oroStream_t stream, oroDevice* ordinal) {
    oroCtx_t context = nullptr;
    ORO_TRY(ORO_CU(StreamGetCtx)(stream, &context));
    ORO_TRY(ORO_CU_CONTEXT(CtxPushCurrent_v2)(context));
    const oroError_t error = ORO_CU_CONTEXT(CtxGetDevice)(ordinal);
    ORO_TRY(ORO_CU_CONTEXT(CtxPopCurrent_v2)(&context));
    return error;
}

oroError_t StreamWaitValue32(oroStream_t stream, void* ptr, uint32_t value, unsigned int flags, uint32_t mask) {
    ORO_TRY(foldMask(value, flags, mask));
    return ORO_CU(StreamWaitValue32_v2)(stream, ptr, value, flags);
}

oroError_t StreamWaitValue64(oroStream_t stream, void* ptr, uint64_t value, unsigned int flags, uint64_t mask) {
    ORO_TRY(foldMask(value, flags, mask));
    return ORO_CU(StreamWaitValue64_v2)(stream, ptr, value, flags);
}

oroError_t StreamBeginCapture(oroStream_t stream, oroStreamCaptureMode mode) {
    return beginCapture([&] { return ORO_CU(StreamBeginCapture_v2)(stream, mode); });
}

oroError_t StreamEndCapture(oroStream_t stream, oroGraph_t* graph) {
    return noteEndCapture(ORO_CU(StreamEndCapture)(stream, graph));
}

oroError_t EventCreate(oroEvent_t* event) { return EventCreateWithFlags(event, oroEventDefault); }

oroError_t EventCreateWithFlags(oroEvent_t* event, unsigned int flags) {
    // These relax or tighten a fence that CUDA's events always have.
    constexpr unsigned kHipOnly =
        unsigned{oroEventDisableSystemFence} | unsigned{oroEventReleaseToDevice} | oroEventReleaseToSystem;
    return ORO_CU(EventCreate)(event, flags & ~kHipOnly);
}

} // namespace orochi::cuda
