// Stream captures. When one fails, HIP leaves its streams capturing for ever, and overlooks some failures of a stream
// that joined it. So each capture's streams are followed here.
#include "../core/captures.h"
#include "../core/lifetimes.h"
#include "../platform/handle_map.h"
#include "../platform/text.h"
#include "user_objects.h"

#include <algorithm>

namespace orochi::hip {
namespace {

using Nodes = std::vector<hipGraphNode_t>;

// What HIP tells of a stream. It tells only the status unless that is active.
struct CaptureInfo {
    hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
    unsigned long long id = 0;
    hipGraph_t graph = nullptr;
    Nodes tail; ///< what the stream's next node depends on
};

CaptureInfo captureInfoOf(oroStream_t stream) {
    CaptureInfo info;
    const hipGraphNode_t* tail = nullptr;
    size_t count = 0;
    if (!RuntimePolicy::toNative(stream) || !hipewRuntime.fnStreamGetCaptureInfo_v2 ||
        hipewRuntime.fnStreamGetCaptureInfo_v2(stream, &info.status, &info.id, &info.graph, &tail, &count) != 0)
        return {};
    info.tail.assign(tail, tail + count);
    return info;
}

struct Capture {
    oroStream_t origin = nullptr;
    unsigned long long id = 0;
    hipGraph_t graph = nullptr;
    int ordinal = 0;
    HandleMap<oroStream_t, bool> forks;      ///< the streams that have joined
    HandleMap<oroEvent_t, Nodes> events;     ///< what each event that was recorded in it stands for
    Nodes forkTails;                         ///< where forks ended, also those that were destroyed
    HandleMap<hipGraphNode_t, bool> dropped; ///< what the program has taken out of a tail, and need not join
    oroError_t failure = oroSuccess;         ///< what another stream has brought on it

    void noteEndOf(oroStream_t fork) {
        const CaptureInfo info = captureInfoOf(fork);
        if (info.status == hipStreamCaptureStatusInvalidated) failure = oroErrorStreamCaptureInvalidated;
        if (info.id == id)
            for (hipGraphNode_t node : info.tail) forkTails.push_back(node);
    }
};

// One handle stands for another stream in each thread.
const void* keyOf(oroStream_t stream) {
    static ORO_THREAD_LOCAL char threadsOwn;
    return stream == oroStreamPerThread ? static_cast<const void*>(&threadsOwn) : stream;
}

struct Captures {
    std::recursive_mutex mutex; ///< a call that is made under it may need `admit`
    HandleMap<const void*, Capture> byOrigin;

    /// The active capture that a stream is in, if it began here.
    Capture* find(const CaptureInfo& info) const {
        Capture* found = nullptr;
        byOrigin.forEach([&](const void* /*key*/, Capture& capture) {
            if (info.status == hipStreamCaptureStatusActive && capture.id == info.id) found = &capture;
        });
        return found;
    }

    bool isOrigin(oroStream_t stream, const Capture& capture) const { return byOrigin.find(keyOf(stream)) == &capture; }
};

Captures& captures() { return immortal<Captures>(); }

using CapturesLock = std::lock_guard<std::recursive_mutex>;

// Gives the error that a capture has to end with for its forks' sake. Before 6.2 HIP has no way back from a fork
// that did not join, so such forks are joined here, and HIP takes the capture for a sound one.
oroError_t closeForks(oroStream_t origin) {
    const CapturesLock lock(captures().mutex);
    const CaptureInfo info = captureInfoOf(origin);
    Capture* const found = captures().find(info);
    if (!found || !captures().isOrigin(origin, *found)) return oroSuccess;
    Capture& capture = *found;
    capture.forks.forEach([&](oroStream_t fork, bool /*unused*/) { capture.noteEndOf(fork); });
    for (hipGraphNode_t node : std::exchange(capture.forkTails, {})) {
        size_t followers = 0;
        if (std::count(info.tail.begin(), info.tail.end(), node) != 0 || capture.dropped.contains(node) ||
            ORO_HIP(GraphNodeGetDependentNodes)(node, nullptr, &followers) != oroSuccess || followers != 0)
            continue;
        ORO_HIP(StreamUpdateCaptureDependencies)(origin, &node, 1, hipStreamAddCaptureDependencies);
        if (capture.failure == oroSuccess) capture.failure = oroErrorStreamCaptureUnjoined;
    }
    return capture.failure;
}

// Only a sound capture's end resets a stream, with its forks and events. HIP lets one begin over an invalid one.
void resetStream(oroStream_t stream) {
    constexpr int kTries = 8; // another thread's call can invalidate this capture too
    for (int i = 0; i < kTries && isCapturing(stream); ++i) {
        ORO_HIP(StreamQuery)(stream); // invalidates what is still active
        if (ORO_HIP(StreamBeginCapture)(stream, hipStreamCaptureModeRelaxed) != oroSuccess) return;
        ORO_HIP(StreamUpdateCaptureDependencies)(stream, nullptr, 0, hipStreamSetCaptureDependencies);
        hipGraph_t empty = nullptr;
        if (ORO_HIP(StreamEndCapture)(stream, &empty) == oroSuccess) ORO_HIP(GraphDestroy)(empty);
    }
}

/// Its graph, or null if the stream began none.
hipGraph_t forgetCapture(oroStream_t origin) {
    const CapturesLock lock(captures().mutex);
    Capture ended;
    captures().byOrigin.take(keyOf(origin), ended);
    return ended.graph;
}

bool isBlocking(oroStream_t stream) {
    unsigned flags = 0;
    return stream == oroStreamPerThread ||
           (ORO_HIP(StreamGetFlags)(stream, &flags) == oroSuccess && (flags & hipStreamNonBlocking) == 0);
}

} // namespace

oroError_t RuntimePolicy::admit(const char* symbol) {
    if (startsWith(symbol, "hipStreamGet") || contains(symbol, "Captur")) return oroSuccess; // these give no work
    bool isRefused = false;
    const CapturesLock lock(captures().mutex);
    captures().byOrigin.forEach([&](const void* /*key*/, Capture& capture) {
        bool waits = isBlocking(capture.origin);
        capture.forks.forEach([&](oroStream_t fork, bool /*unused*/) { waits = waits || isBlocking(fork); });
        if (!waits || capture.ordinal != currentOrdinal()) return;
        isRefused = true;
        capture.failure = oroErrorStreamCaptureInvalidated;
        if (captures().isOrigin(capture.origin, capture))
            ORO_HIP(StreamQuery)(capture.origin); // so that HIP shows it as invalid
    });
    if (!isRefused) return oroSuccess;
    return fail(oroErrorStreamCaptureImplicit, "the default stream cannot be used while a blocking stream is "
                                               "capturing: pass the capturing stream to this call");
}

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
    // HIP would begin over a capture that has failed, and then count that one as under way for ever.
    if (isCapturing(stream)) return fail(oroErrorIllegalState, "the stream is capturing already: end that capture");
    ORO_TRY(beginCapture([&] { return detachEventsOf(stream), ORO_HIP(StreamBeginCapture)(stream, mode); }));
    const CaptureInfo info = captureInfoOf(stream);
    if (info.status != hipStreamCaptureStatusActive || isHostDevice(*vendor().runtime())) return oroSuccess;
    const CapturesLock lock(captures().mutex);
    Capture& capture = captures().byOrigin[keyOf(stream)] = {};
    capture.origin = stream;
    capture.id = info.id;
    capture.graph = info.graph;
    capture.ordinal = currentOrdinal();
    if (hipewRuntime.fnStreamGetDevice) hipewRuntime.fnStreamGetDevice(stream, &capture.ordinal);
    return oroSuccess;
}

oroError_t StreamEndCapture(oroStream_t stream, oroGraph_t* graph) {
    oroError_t forksFailure = oroSuccess;
    {
        const KeepLastFailure keep;
        forksFailure = closeForks(stream);
    }
    *graph = nullptr;
    const oroError_t error = ORO_HIP(StreamEndCapture)(stream, graph);
    const bool hasFailed = error == oroErrorStreamCaptureInvalidated || error == oroErrorStreamCaptureUnjoined;
    if (error != oroSuccess && !hasFailed) return error;
    hipGraph_t begun = forgetCapture(stream);
    if (hasFailed || forksFailure != oroSuccess) {
        const KeepLastFailure keep;
        oroGraph_t partial = std::exchange(*graph, nullptr);
        if (hasFailed) partial = isBefore(6, 4) ? begun : nullptr; // later versions free it
        resetStream(stream);
        if (partial) GraphDestroy(partial);
        if (begun && !partial) dropUserObjects(begun);
    }
    noteEndCapture(error);
    if (forksFailure == oroSuccess) return error;
    return fail(forksFailure, forksFailure == oroErrorStreamCaptureUnjoined
                                  ? "the stream that began the capture must wait for the work of every other one"
                                  : "a call on another stream made the capture fail");
}

oroError_t EventRecord(oroEvent_t event, oroStream_t stream) {
    ORO_TRY(ORO_HIP(EventRecord)(event, stream));
    noteRecord(event, isAnyCaptureUnderway() && isCapturing(stream) ? nullptr : stream);
    if (ORO_LIKELY(!isAnyCaptureUnderway())) return oroSuccess;
    const CapturesLock lock(captures().mutex);
    captures().byOrigin.forEach([&](const void* /*key*/, Capture& capture) { capture.events.erase(event); });
    CaptureInfo info = captureInfoOf(stream);
    if (Capture* const found = captures().find(info)) found->events[event] = std::move(info.tail);
    return oroSuccess;
}

oroError_t StreamWaitEvent(oroStream_t stream, oroEvent_t event, unsigned int flags) {
    if (ORO_LIKELY(!isAnyCaptureUnderway())) return ORO_HIP(StreamWaitEvent)(stream, event, flags);
    const CapturesLock lock(captures().mutex);
    // Before 7.17 HIP takes every wait for a fork, and recurses without end if two forks have waited for each other.
    if (Capture* const found = captures().find(captureInfoOf(stream));
        found && flags == 0 && found->forks.contains(stream) && found->events.contains(event)) {
        Nodes& nodes = found->events[event];
        return ORO_HIP(StreamUpdateCaptureDependencies)(stream, nodes.data(), nodes.size(),
                                                        hipStreamAddCaptureDependencies);
    }
    bool isCaptured = false;
    captures().byOrigin.forEach(
        [&](const void* /*key*/, Capture& capture) { isCaptured |= capture.events.contains(event); });
    if (isCaptured && !isCapturing(stream)) detachEventsOf(stream);
    ORO_TRY(ORO_HIP(StreamWaitEvent)(stream, event, flags));
    if (Capture* const found = captures().find(captureInfoOf(stream)); found && !captures().isOrigin(stream, *found))
        found->forks[stream] = true;
    return oroSuccess;
}

oroError_t StreamUpdateCaptureDependencies(oroStream_t stream, oroGraphNode_t* dependencies, size_t numDependencies,
                                           unsigned int flags) {
    // HIP would follow the null stream as a pointer.
    if (!RuntimePolicy::toNative(stream)) return fail(oroErrorIllegalState, "the default stream is never capturing");
    const CaptureInfo before = captureInfoOf(stream);
    ORO_TRY(ORO_HIP(StreamUpdateCaptureDependencies)(stream, dependencies, numDependencies, flags));
    const CapturesLock lock(captures().mutex);
    if (Capture* const found = captures().find(before); found && flags == oroStreamSetCaptureDependencies)
        for (hipGraphNode_t node : before.tail) found->dropped[node] = true;
    return oroSuccess;
}

oroError_t StreamDestroy(oroStream_t stream) {
    endLifetime(stream);
    finishEventsOf(stream);
    finishGraphLaunchesOf(stream);
    if (!isAnyCaptureUnderway() || stream == oroStreamPerThread) return ORO_HIP(StreamDestroy)(stream);
    {
        const CapturesLock lock(captures().mutex);
        captures().byOrigin.forEach([&](const void* /*key*/, Capture& capture) {
            if (capture.forks.erase(stream)) capture.noteEndOf(stream);
        });
    }
    const bool endsCapture = forgetCapture(stream) != nullptr;
    const oroError_t error = ORO_HIP(StreamDestroy)(stream);
    if (endsCapture) noteEndCapture(oroSuccess);
    return error;
}

} // namespace orochi::hip
