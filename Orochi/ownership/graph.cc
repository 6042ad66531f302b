// Oro::Graph's instance, with what its recording uses.
#include "../Graph.h"
#include "recording.h"
#include "registry.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace orochi::ownership {

struct Graph {
    unsigned long long number = 0;
    std::mutex mutex;
    std::vector<SharedResource> used;
    SharedResource instance;
    bool hasScratch = false;
    std::optional<User> lastLaunch; ///< only while it has scratch
    oroStream_t lastStream = nullptr;
    std::atomic<unsigned long long> keptFor{0}; ///< the serial of the Oro::Stream that is noted as a user of all
};

namespace {

void destroyInstance(void* instance) { oroGraphExecDestroy(static_cast<oroGraphExec_t>(instance)); }

oroError_t adopt(Graph& graph, oroGraph_t recorded, Recording& recording, oroStream_t stream) {
    // These end after the lock, since a release may wait.
    std::vector<SharedResource> used(recording.used.begin(), recording.used.end());
    SharedResource instance;
    recording.used.clear();
    const Oro::detail::Creation creation(nullptr, stream);
    const std::lock_guard<std::mutex> lock(graph.mutex);
    bool isUpdated = false;
    if (oroGraphExecUpdateResult result{};
        graph.instance && !graph.instance->context->lifetime->hasEnded && graph.instance->context->isCurrent()) {
        const KeepLastFailure otherShape;
        isUpdated = oroGraphExecUpdate(static_cast<oroGraphExec_t>(graph.instance->handle), recorded, nullptr,
                                       &result) == oroSuccess;
    }
    if (!isUpdated) {
        oroGraphExec_t made = nullptr;
        ORO_TRY(oroGraphInstantiateWithFlags(&made, recorded, 0));
        ORO_TRY(creation.own(instance, Kind::Graph, made, destroyInstance));
        graph.instance.swap(instance);
        // A handle that is no Oro::Stream's may be another stream's by now, and only one instance orders its launches.
        if (graph.lastLaunch && !graph.lastLaunch->stream && graph.lastStream) graph.lastStream = oroStreamPerThread;
    }
    graph.used.swap(used);
    graph.keptFor = 0;
    graph.hasScratch =
        std::any_of(graph.used.begin(), graph.used.end(), [](const auto& r) { return r->kind == Kind::Lease; });
    return oroSuccess;
}

// All recordings share their scratch, so a launch must come after the one before, in whatever stream that was.
oroError_t follow(const User& earlier, oroStream_t stream) {
    if (!earlier.context->isCurrent() || earlier.context->lifetime->hasEnded) return oroSuccess;
    if (!earlier.stream && !earlier.isBlocking) return earlier.wait();
    std::unique_lock<std::mutex> gate;
    if (earlier.stream) gate = std::unique_lock(earlier.stream->captureGate);
    oroStream_t before = earlier.stream ? static_cast<oroStream_t>(earlier.stream->handle) : nullptr;
    if (isCapturing(before)) return gate.unlock(), earlier.wait();
    oroEvent_t event = nullptr;
    ORO_TRY(oroEventCreateWithFlags(&event, oroEventDisableTiming));
    oroError_t error = oroEventRecord(event, before);
    if (error == oroSuccess) error = oroStreamWaitEvent(stream, event, 0);
    oroEventDestroy(event);
    return error;
}

} // namespace
} // namespace orochi::ownership

namespace Oro::detail {

Capture::Capture(std::shared_ptr<orochi::ownership::Graph>& graph, oroStream_t stream)
    : ContextScope(nullptr, stream), m_graph(graph) {
    static std::atomic<unsigned long long> graphsMade{0};
    if (m_status != oroSuccess) return;
    if (!graph) (graph = std::make_shared<orochi::ownership::Graph>())->number = ++graphsMade;
    m_recording = std::make_shared<orochi::ownership::Recording>();
    m_recording->graphNumber = graph->number;
    if (m_ownedStream) m_heldStream = m_ownedStream->shared_from_this();
    ++orochi::ownership::threadCaptures;
    m_isOpen = true;
    const auto gate = m_ownedStream ? std::unique_lock(m_ownedStream->captureGate) : std::unique_lock<std::mutex>();
    m_status = oroStreamBeginCapture(stream, oroStreamCaptureModeThreadLocal);
    if (m_status != oroSuccess) return;
    m_stream = stream;
    m_status = orochi::ownership::attachRecording(m_recording, stream);
}

oroError_t Capture::end(oroGraph_t& recorded) {
    if (!std::exchange(m_isOpen, false)) return oroSuccess;
    --orochi::ownership::threadCaptures;
    if (!m_stream) return oroSuccess;
    // The function may have selected another device.
    const ContextScope scope(m_ownedStream);
    return oroStreamEndCapture(m_stream, &recorded);
}

oroError_t Capture::finish() {
    oroGraph_t recorded = nullptr;
    ORO_TRY(end(recorded));
    const ContextScope scope(m_ownedStream);
    const oroError_t error = orochi::ownership::adopt(*m_graph, recorded, *m_recording, m_stream);
    oroGraphDestroy(recorded);
    return error;
}

Capture::~Capture() {
    if (oroGraph_t partial = nullptr; m_isOpen) {
        const orochi::KeepLastFailure keep;
        if (end(partial) == oroSuccess && partial) oroGraphDestroy(partial);
    }
    m_recording = nullptr;
    releaseDeferred();
}

oroGraphExec_t instanceOf(const orochi::ownership::Graph* graph) {
    return graph && graph->instance ? static_cast<oroGraphExec_t>(graph->instance->handle) : nullptr;
}

ORO_NOINLINE static oroError_t noteAndLaunch(orochi::ownership::Graph& graph, oroStream_t stream) {
    const auto lock = graph.hasScratch ? std::unique_lock(graph.mutex) : std::unique_lock<std::mutex>();
    Work work(stream, *graph.instance);
    ORO_TRY(work.status());
    if (work.isCaptured()) return orochi::fail(oroErrorStreamCaptureUnsupported, "a graph's launch cannot be captured");
    ORO_TRY(work.use(graph.instance.get()));
    if (graph.hasScratch && (!graph.lastLaunch || graph.lastStream != stream || stream == oroStreamPerThread)) {
        const ContextScope scope(graph.instance.get());
        if (graph.lastLaunch) ORO_TRY(orochi::ownership::follow(*graph.lastLaunch, stream));
        graph.lastLaunch = work.user();
        graph.lastStream = stream;
    }
    for (const SharedResource& resource : graph.used) work.keep(*resource);
    const orochi::ownership::StreamMemo* const ready = orochi::ownership::streamReadyFor(stream, *graph.instance);
    graph.keptFor = ready && !graph.hasScratch ? ready->serial : 0;
    return oroGraphLaunch(instanceOf(&graph), stream);
}

// A stream stays a user for as long as it can get work, so a second launch in it has nothing to note.
ORO_HOT oroError_t launchGraph(orochi::ownership::Graph& graph, oroStream_t stream) {
    const orochi::ownership::StreamMemo* const ready = orochi::ownership::streamReadyFor(stream, *graph.instance);
    if (!ORO_LIKELY(ready && ready->serial == graph.keptFor)) return noteAndLaunch(graph, stream);
    return oroGraphLaunch(static_cast<oroGraphExec_t>(graph.instance->handle), stream);
}

} // namespace Oro::detail
