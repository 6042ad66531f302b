#include "../core/capture.h"
#include "../core/device.h"
#include "../core/handles.h"
#include "../core/queues.h"

using namespace orochi;
using namespace orochi::host;

struct ihipEvent_t {
    struct Record {
        Ticket ticket;
        std::shared_ptr<const CapturePoint> captured; ///< if it was last recorded in a capture
    };

    unsigned flags = 0;

    Record last() {
        const std::lock_guard<std::mutex> lock(m_mutex);
        return m_last;
    }

    void set(Record record) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        m_last = std::move(record);
    }

private:
    std::mutex m_mutex;
    Record m_last;
};

namespace {

using Event = std::shared_ptr<ihipEvent_t>;

Handles<ihipEvent_t>& events() {
    static auto* const all = new Handles<ihipEvent_t>("event");
    return *all;
}

hipError_t record(const Event& event, hipStream_t stream) {
    Ticket ticket;
    ORO_TRY(enqueue(stream, nullptr, nullptr, &ticket));
    event->set({ticket, nullptr});
    return hipSuccess;
}

hipError_t getTicket(Ticket& ticket, hipEvent_t handle) {
    Event event;
    ORO_TRY(events().get(event, handle));
    const ihipEvent_t::Record last = event->last();
    if (last.captured)
        return invalidateCapture(*last.captured, hipErrorCapturedEvent,
                                 "the event was last recorded in a capture, and stands for no work");
    ticket = last.ticket;
    return hipSuccess;
}

} // namespace

hipError_t orochi::host::makeEventRecord(Operation& operation, hipEvent_t handle) {
    Event event;
    ORO_TRY(events().get(event, handle));
    operation = {hipGraphNodeTypeEventRecord, handle, [event](hipStream_t stream) { return record(event, stream); }};
    return hipSuccess;
}

hipError_t orochi::host::makeEventWait(Operation& operation, hipEvent_t handle) {
    Event event;
    ORO_TRY(events().get(event, handle));
    operation = {hipGraphNodeTypeWaitEvent, handle,
                 [event](hipStream_t stream) { return enqueue(stream, nullptr, event->last().ticket); }};
    return hipSuccess;
}

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) {
    *event = events().add(std::make_shared<ihipEvent_t>());
    (*event)->flags = flags;
    return hipSuccess;
}

hipError_t hipEventCreate(hipEvent_t* event) { return hipEventCreateWithFlags(event, hipEventDefault); }
hipError_t hipEventDestroy(hipEvent_t event) { return events().remove(event); }

hipError_t hipEventRecord(hipEvent_t handle, hipStream_t stream) {
    Event event;
    std::shared_ptr<const CapturePoint> point;
    ORO_TRY(events().get(event, handle));
    ORO_TRY(getCapturePoint(point, stream));
    if (!point) return record(event, stream);
    event->set({nullptr, point});
    return hipSuccess;
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t handle, unsigned flags) {
    Event event;
    ORO_TRY(events().get(event, handle));
    const ihipEvent_t::Record last = event->last();
    if (last.captured) return joinCapture(stream, *last.captured);
    if (isCapturing(stream) && (flags & unsigned{hipEventWaitExternal}) == 0) {
        if (!last.ticket) return hipSuccess;
        return invalidateCapture(stream, hipErrorStreamCaptureIsolation,
                                 "a capture cannot wait for an event that was recorded outside it");
    }
    Operation wait;
    ORO_TRY(makeEventWait(wait, handle));
    return submit(stream, std::move(wait));
}

hipError_t hipEventQuery(hipEvent_t event) {
    Ticket ticket;
    ORO_TRY(getTicket(ticket, event));
    ORO_TRY(refuseIfUnsafe("querying an event"));
    return isDone(ticket) ? hipSuccess : hipErrorNotReady;
}

hipError_t hipEventSynchronize(hipEvent_t event) {
    Ticket ticket;
    ORO_TRY(getTicket(ticket, event));
    ORO_TRY(refuseIfUnsafe("waiting for an event"));
    waitFor(ticket);
    return takeFailure(currentDevice());
}

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
    Ticket first, second;
    ORO_TRY(getTicket(first, start));
    ORO_TRY(getTicket(second, stop));
    if (!first || !second || ((start->flags | stop->flags) & unsigned{hipEventDisableTiming}) != 0)
        return failWith(hipErrorInvalidHandle, "both events must have been recorded, with timing on");
    if (!isDone(first) || !isDone(second)) return hipErrorNotReady;
    *milliseconds = std::chrono::duration<float, std::milli>(second->time - first->time).count();
    return hipSuccess;
}
