// An event keeps a pointer to the stream that recorded it. HIP follows that pointer in a query or a wait even after the
// stream has ended, and may write through it. So an event whose stream has ended is answered for here. Once that
// stream is capturing, HIP also takes its earlier events for captured ones, and a query ends the capture.
#include "../platform/handle_map.h"
#include "backend.h"

#include <memory>
#include <mutex>

namespace orochi::hip {
namespace {

using EndFlag = std::shared_ptr<bool>; // of a stream

struct Events {
    struct Event {
        EndFlag stream;
        bool isInGraph = false; ///< any launch of the graph may record it again
    };

    std::mutex mutex;
    HandleMap<oroStream_t, EndFlag> streams;
    HandleMap<oroEvent_t, Event> events;

    bool hasOutlivedStream(oroEvent_t event) const {
        const Event* const found = events.find(event);
        return found && !found->isInGraph && found->stream && *found->stream;
    }
};

Events& known() { return immortal<Events>(); }

using EventsLock = std::lock_guard<std::mutex>;

// HIP waits for a stream that it destroys, so this wait costs nothing.
void finish(oroStream_t stream, const EndFlag& hasEnded) {
    const KeepLastFailure keep;
    if (!isCapturing(stream)) ORO_HIP(StreamSynchronize)(stream);
    const EventsLock lock(known().mutex);
    *hasEnded = true;
}

// It is made after HIP's stream for the thread, and so ends before it.
struct ThreadStream {
    EndFlag hasEnded = std::make_shared<bool>(false);

    ~ThreadStream() {
        if (hasEnded.use_count() > 1) finish(oroStreamPerThread, hasEnded);
    }
};

EndFlag& threadStreamFlag() {
    static thread_local ThreadStream own;
    return own.hasEnded;
}

oroError_t noteInGraph(oroEvent_t event, oroError_t error) {
    const EventsLock lock(known().mutex);
    if (error == oroSuccess) known().events[event].isInGraph = true;
    return error;
}

} // namespace

void noteRecord(oroEvent_t event, oroStream_t stream) {
    const EventsLock lock(known().mutex);
    EndFlag& flag = known().events[event].stream = nullptr;
    if (!RuntimePolicy::toNative(stream) || isHostDevice(*vendor().runtime())) return;
    EndFlag& shared = stream == oroStreamPerThread ? threadStreamFlag() : known().streams[stream];
    flag = shared = shared ? shared : std::make_shared<bool>(false);
}

// A record in a capture leaves the event's state alone, and the capture's end clears its pointer to the stream.
void detachEventsOf(oroStream_t stream) {
    const EventsLock lock(known().mutex);
    const EndFlag* const found = known().streams.find(stream);
    if (!found && stream != oroStreamPerThread) return;
    const EndFlag& flag = stream == oroStreamPerThread ? threadStreamFlag() : *found;
    const KeepLastFailure keep;
    if (flag.use_count() == 1 || ORO_HIP(StreamBeginCapture)(stream, hipStreamCaptureModeRelaxed) != oroSuccess) return;
    known().events.forEach([&](oroEvent_t event, Events::Event& state) {
        if (state.stream == flag && ORO_HIP(EventRecord)(event, stream) == oroSuccess) state.stream = nullptr;
    });
    if (hipGraph_t empty = nullptr; ORO_HIP(StreamEndCapture)(stream, &empty) == oroSuccess)
        ORO_HIP(GraphDestroy)(empty);
}

void finishEventsOf(oroStream_t stream) {
    std::unique_lock<std::mutex> lock(known().mutex);
    EndFlag hasEnded;
    known().streams.take(stream, hasEnded);
    lock.unlock();
    if (hasEnded) finish(stream, hasEnded);
}

oroError_t EventQuery(oroEvent_t event) {
    const EventsLock lock(known().mutex);
    return known().hasOutlivedStream(event) ? oroSuccess : ORO_HIP(EventQuery)(event);
}

oroError_t EventSynchronize(oroEvent_t event) {
    if (const EventsLock lock(known().mutex); known().hasOutlivedStream(event)) return oroSuccess;
    return ORO_HIP(EventSynchronize)(event);
}

oroError_t EventDestroy(oroEvent_t event) {
    {
        const EventsLock lock(known().mutex);
        known().events.erase(event);
    }
    return ORO_HIP(EventDestroy)(event);
}

oroError_t GraphAddEventRecordNode(oroGraphNode_t* node, oroGraph_t graph, const oroGraphNode_t* dependencies,
                                   size_t numDependencies, oroEvent_t event) {
    return noteInGraph(event, ORO_HIP(GraphAddEventRecordNode)(node, graph, dependencies, numDependencies, event));
}

oroError_t GraphEventRecordNodeSetEvent(oroGraphNode_t node, oroEvent_t event) {
    return noteInGraph(event, ORO_HIP(GraphEventRecordNodeSetEvent)(node, event));
}

oroError_t GraphExecEventRecordNodeSetEvent(oroGraphExec_t graphExec, oroGraphNode_t node, oroEvent_t event) {
    return noteInGraph(event, ORO_HIP(GraphExecEventRecordNodeSetEvent)(graphExec, node, event));
}

} // namespace orochi::hip
