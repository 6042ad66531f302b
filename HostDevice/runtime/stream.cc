#include "stream.h"

#include "../../Orochi/platform/immortal.h"
#include "device.h"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <map>
#include <memory>
#include <thread>
#include <utility>
#include <vector>

using namespace orochi;
using namespace orochi::host;

namespace {

using Clock = std::chrono::steady_clock;
using Lock = std::unique_lock<std::mutex>;

// The end of one piece of work.
struct Completion {
    bool isDone = false;
    Clock::time_point time;
};
using Ticket = std::shared_ptr<Completion>;

struct Task {
    std::vector<Ticket> after;
    Work work;
    Ticket completion;
};

} // namespace

struct ihipStream_t {
    int device = 0;
    unsigned flags = 0;
    bool isDefault = false;
    bool isDestroyed = false;
    std::deque<Task> tasks;
    std::condition_variable wake;
    Ticket last;
};

struct ihipEvent_t {
    unsigned flags;
    Ticket recorded;
};

namespace {

// One lock guards every stream and event.
struct Queues {
    std::mutex mutex;
    std::condition_variable progress;
    std::map<hipStream_t, std::shared_ptr<ihipStream_t>> streams;
    std::map<int, hipStream_t> defaults;
    std::map<int, Failure> failures;
};

Queues& queues() { return immortal<Queues>(); }

bool isDone(const Ticket& ticket) { return !ticket || ticket->isDone; }

void waitFor(Lock& lock,
             Ticket ticket) { // NOLINT(performance-unnecessary-value-param): its owner may change it meanwhile
    queues().progress.wait(lock, [&] { return isDone(ticket); });
}

void serve(const std::shared_ptr<ihipStream_t>& stream) {
    Lock lock(queues().mutex);
    while (true) {
        stream->wake.wait(lock, [&] { return !stream->tasks.empty() || stream->isDestroyed; });
        if (stream->tasks.empty()) break;
        Task task = std::move(stream->tasks.front());
        stream->tasks.pop_front();
        for (const Ticket& earlier : task.after) waitFor(lock, earlier);
        lock.unlock();
        const Failure failure = task.work ? std::exchange(task.work, nullptr)() : Failure();
        lock.lock();
        if (failure.error != hipSuccess) queues().failures.try_emplace(stream->device, failure);
        *task.completion = {true, Clock::now()};
        queues().progress.notify_all();
    }
    queues().streams.erase(stream.get());
}

hipStream_t addStream(unsigned flags) {
    const auto stream = std::make_shared<ihipStream_t>();
    stream->device = currentDevice();
    stream->flags = flags;
    std::thread(serve, stream).detach();
    queues().streams[stream.get()] = stream;
    return stream.get();
}

bool isImplicit(hipStream_t stream) { return !stream || stream == hipStreamLegacy || stream == hipStreamPerThread; }

hipError_t resolve(hipStream_t& stream) {
    if (isImplicit(stream)) {
        hipStream_t& standard = queues().defaults[currentDevice()];
        if (!standard) standard = addStream(hipStreamDefault);
        standard->isDefault = true;
        stream = standard;
    }
    if (queues().streams.count(stream) != 0 && !stream->isDestroyed) return hipSuccess;
    return failWith(hipErrorInvalidHandle, "the stream does not exist");
}

// What the next work in a stream comes after: the default stream and the blocking ones wait for each other.
std::vector<Ticket> predecessorsIn(hipStream_t stream) {
    std::vector<Ticket> tickets;
    for (const auto& [handle, other] : queues().streams) {
        const bool isCoupled = other->device == stream->device && (other->isDefault || stream->isDefault) &&
                               ((other->flags | stream->flags) & unsigned{hipStreamNonBlocking}) == 0;
        if ((handle == stream || isCoupled) && !isDone(other->last)) tickets.push_back(other->last);
    }
    return tickets;
}

Ticket addTask(hipStream_t stream, Work work, const Ticket& alsoAfter = nullptr) {
    Task task = {predecessorsIn(stream), std::move(work), std::make_shared<Completion>()};
    task.after.push_back(alsoAfter);
    stream->last = task.completion;
    stream->tasks.push_back(std::move(task));
    stream->wake.notify_one();
    return stream->last;
}

// A kernel's failure is reported once, and the device stays usable.
hipError_t takeFailure(int device) {
    const auto failure = queues().failures.extract(device);
    return failure ? failWith(failure.mapped().error, failure.mapped().reason) : hipSuccess;
}

void waitForStreams(Lock& lock, int device) {
    std::vector<Ticket> tickets;
    for (const auto& [handle, stream] : queues().streams)
        if (device < 0 || stream->device == device) tickets.push_back(stream->last);
    for (const Ticket& ticket : tickets) waitFor(lock, ticket);
}

template <class Action>
hipError_t withStream(hipStream_t& stream, Action action) {
    Lock lock(queues().mutex);
    ORO_TRY(resolve(stream));
    if constexpr (std::is_invocable_v<Action, Lock&>) {
        return action(lock);
    } else {
        action();
        return hipSuccess;
    }
}

} // namespace

hipError_t orochi::host::enqueue(hipStream_t stream, Work work) {
    return withStream(stream, [&] { addTask(stream, std::move(work)); });
}

void orochi::host::waitForAllDevices() {
    Lock lock(queues().mutex);
    waitForStreams(lock, -1);
}

hipError_t hipDeviceSynchronize() {
    Lock lock(queues().mutex);
    waitForStreams(lock, currentDevice());
    return takeFailure(currentDevice());
}

hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags) {
    if (flags > hipStreamNonBlocking)
        return failWith(hipErrorInvalidValue, concat("a stream cannot have the flags ", flags));
    const Lock lock(queues().mutex);
    *stream = addStream(flags);
    return hipSuccess;
}

hipError_t hipStreamCreate(hipStream_t* stream) { return hipStreamCreateWithFlags(stream, hipStreamDefault); }

// There is one priority, to which a request is clamped as on a GPU.
hipError_t hipStreamCreateWithPriority(hipStream_t* stream, unsigned flags, int /*priority*/) {
    return hipStreamCreateWithFlags(stream, flags);
}

hipError_t hipStreamGetPriority(hipStream_t stream, int* priority) {
    return withStream(stream, [&] { *priority = 0; });
}

hipError_t hipDeviceGetStreamPriorityRange(int* least, int* greatest) {
    if (least) *least = 0;
    if (greatest) *greatest = 0;
    return hipSuccess;
}

hipError_t hipStreamGetFlags(hipStream_t stream, unsigned* flags) {
    return withStream(stream, [&] { *flags = stream->flags; });
}

hipError_t hipStreamGetDevice(hipStream_t stream, hipDevice_t* ordinal) {
    return withStream(stream, [&] { *ordinal = stream->device; });
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status) {
    return withStream(stream, [&] { *status = hipStreamCaptureStatusNone; });
}

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode) {
    static thread_local hipStreamCaptureMode current = hipStreamCaptureModeGlobal;
    std::swap(current, *mode);
    return hipSuccess;
}

hipError_t hipStreamDestroy(hipStream_t stream) {
    if (isImplicit(stream)) return failWith(hipErrorInvalidHandle, "the default stream cannot be destroyed");
    return withStream(stream, [&] {
        stream->isDestroyed = true;
        stream->wake.notify_one();
    });
}

hipError_t hipStreamSynchronize(hipStream_t stream) {
    return withStream(stream, [&](Lock& lock) {
        const int device = stream->device;
        for (const Ticket& ticket : stream->isDefault ? predecessorsIn(stream) : std::vector<Ticket>{stream->last})
            waitFor(lock, ticket);
        return takeFailure(device);
    });
}

hipError_t hipStreamQuery(hipStream_t stream) {
    return withStream(
        stream, [&](Lock& /*lock*/) { return isDone(stream->last) ? takeFailure(stream->device) : hipErrorNotReady; });
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned /*flags*/) {
    return withStream(stream, [&] { addTask(stream, nullptr, event->recorded); });
}

hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void* userData) {
    return enqueue(stream, [=] {
        function(userData);
        return Failure();
    });
}

hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback, void* userData, unsigned /*flags*/) {
    return enqueue(stream, [=, device = currentDevice()] {
        Lock lock(queues().mutex);
        const auto failure = queues().failures.find(device);
        const hipError_t status = failure == queues().failures.end() ? hipSuccess : failure->second.error;
        lock.unlock();
        callback(stream, status, userData);
        return Failure();
    });
}

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) {
    *event = new ihipEvent_t{flags, nullptr};
    return hipSuccess;
}

hipError_t hipEventCreate(hipEvent_t* event) { return hipEventCreateWithFlags(event, hipEventDefault); }

hipError_t hipEventDestroy(hipEvent_t event) {
    const Lock lock(queues().mutex);
    delete event;
    return hipSuccess;
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
    return withStream(stream, [&] { event->recorded = addTask(stream, nullptr); });
}

hipError_t hipEventQuery(hipEvent_t event) {
    const Lock lock(queues().mutex);
    return isDone(event->recorded) ? hipSuccess : hipErrorNotReady;
}

hipError_t hipEventSynchronize(hipEvent_t event) {
    Lock lock(queues().mutex);
    waitFor(lock, event->recorded);
    return takeFailure(currentDevice());
}

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
    const Lock lock(queues().mutex);
    if (!start->recorded || !stop->recorded || ((start->flags | stop->flags) & unsigned{hipEventDisableTiming}) != 0)
        return failWith(hipErrorInvalidHandle, "both events must have been recorded, with timing on");
    if (!isDone(start->recorded) || !isDone(stop->recorded)) return hipErrorNotReady;
    *milliseconds = std::chrono::duration<float, std::milli>(stop->recorded->time - start->recorded->time).count();
    return hipSuccess;
}
