#include "queues.h"

#include "../../Orochi/platform/immortal.h"
#include "device.h"
#include "guarded.h"

#include <condition_variable>
#include <deque>
#include <map>
#include <thread>
#include <utility>
#include <vector>

#include <pthread.h>
#include <sys/types.h>

using namespace orochi;
using namespace orochi::host;

struct ihipStream_t : StreamInfo {
    struct Task {
        std::vector<Ticket> after;
        Work work;
        Ticket completion;
    };

    bool isDestroyed = false;
    std::deque<Task> tasks;
    std::condition_variable wake;
    Ticket last;
};

namespace {

using Lock = std::unique_lock<std::mutex>;
using Task = ihipStream_t::Task;

// One lock guards every stream.
struct Queues {
    std::mutex mutex;
    std::condition_variable progress;
    std::map<hipStream_t, std::shared_ptr<ihipStream_t>> streams;
    std::map<int, hipStream_t> defaults;
    std::map<int, Failure> failures;
    size_t unfinished = 0;
};

Queues& queues() { return immortal<Queues>(); }

void waitForAll(Lock& lock, const std::vector<Ticket>& tickets) {
    for (const Ticket& ticket : tickets) queues().progress.wait(lock, [&] { return isDone(ticket); });
}

void serve(const std::shared_ptr<ihipStream_t>& stream) {
    Lock lock(queues().mutex);
    while (true) {
        stream->wake.wait(lock, [&] { return !stream->tasks.empty() || stream->isDestroyed; });
        if (stream->tasks.empty()) break;
        Task task = std::move(stream->tasks.front());
        stream->tasks.pop_front();
        waitForAll(lock, task.after);
        lock.unlock();
        const Failure failure = task.work ? std::exchange(task.work, nullptr)() : Failure();
        lock.lock();
        if (failure.error != hipSuccess) queues().failures.try_emplace(stream->device, failure);
        if (--queues().unfinished == 0) closeDeviceMemory();
        task.completion->time = std::chrono::steady_clock::now();
        task.completion->isDone = true;
        queues().progress.notify_all();
    }
    queues().streams.erase(stream.get());
}

hipStream_t addStream(unsigned flags) {
    const auto stream = std::make_shared<ihipStream_t>();
    stream->handle = stream.get();
    stream->device = currentDevice();
    stream->flags = flags;
    std::thread(serve, stream).detach();
    queues().streams[stream.get()] = stream;
    return stream.get();
}

void retire(hipStream_t stream) {
    stream->isDestroyed = true;
    stream->wake.notify_one();
}

// Kept under a key, because a thread_local object would be gone before a global's destructor runs.
hipStream_t& threadsOwnStream() {
    using Streams = std::map<int, hipStream_t>;
    static const pthread_key_t key = [] {
        pthread_key_t made{};
        pthread_key_create(&made, [](void* value) {
            const std::unique_ptr<Streams> streams(static_cast<Streams*>(value));
            const Lock lock(queues().mutex);
            for (const auto& [device, stream] : *streams)
                if (stream) retire(stream);
        });
        return made;
    }();
    if (!pthread_getspecific(key)) pthread_setspecific(key, new Streams);
    return (*static_cast<Streams*>(pthread_getspecific(key)))[currentDevice()];
}

bool isImplicit(hipStream_t stream) { return !stream || stream == hipStreamLegacy || stream == hipStreamPerThread; }

hipError_t resolve(hipStream_t& stream) {
    if (isImplicit(stream)) {
        const bool isDefault = stream != hipStreamPerThread;
        hipStream_t& named = isDefault ? queues().defaults[currentDevice()] : threadsOwnStream();
        if (!named) named = addStream(hipStreamDefault);
        named->isDefault = isDefault;
        stream = named;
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

} // namespace

namespace orochi::host {

hipStream_t createStream(unsigned flags) {
    const Lock lock(queues().mutex);
    return addStream(flags);
}

hipError_t destroyStream(hipStream_t stream) {
    if (isImplicit(stream)) return failWith(hipErrorInvalidHandle, "the default stream cannot be destroyed");
    const Lock lock(queues().mutex);
    ORO_TRY(resolve(stream));
    retire(stream);
    return hipSuccess;
}

hipError_t describeStream(StreamInfo& info, hipStream_t stream) {
    const Lock lock(queues().mutex);
    ORO_TRY(resolve(stream));
    info = *stream;
    return hipSuccess;
}

hipError_t enqueue(hipStream_t stream, Work work, const Ticket& after, Ticket* completion) {
    const Lock lock(queues().mutex);
    ORO_TRY(resolve(stream));
    Task task = {predecessorsIn(stream), std::move(work), std::make_shared<Completion>()};
    task.after.push_back(after);
    stream->last = stream->tasks.emplace_back(std::move(task)).completion;
    ++queues().unfinished;
    stream->wake.notify_one();
    if (completion) *completion = stream->last;
    return hipSuccess;
}

void waitFor(const Ticket& ticket) {
    Lock lock(queues().mutex);
    waitForAll(lock, {ticket});
}

hipError_t finishStream(hipStream_t stream) {
    Lock lock(queues().mutex);
    ORO_TRY(resolve(stream));
    const int device = stream->device;
    waitForAll(lock, stream->isDefault ? predecessorsIn(stream) : std::vector<Ticket>{stream->last});
    lock.unlock();
    return takeFailure(device);
}

void waitForDevice(int device) {
    Lock lock(queues().mutex);
    std::vector<Ticket> tickets;
    for (const auto& [handle, stream] : queues().streams)
        if (device < 0 || stream->device == device) tickets.push_back(stream->last);
    waitForAll(lock, tickets);
}

void waitForAllDevices() { waitForDevice(-1); }

bool isIdle(hipStream_t stream) {
    const Lock lock(queues().mutex);
    return resolve(stream) != hipSuccess || isDone(stream->last);
}

hipError_t takeFailure(int device) {
    const Lock lock(queues().mutex);
    const auto failure = queues().failures.extract(device);
    return failure ? failWith(failure.mapped().error, failure.mapped().reason) : hipSuccess;
}

hipError_t peekAtFailure(int device) {
    const Lock lock(queues().mutex);
    const auto failure = queues().failures.find(device);
    return failure == queues().failures.end() ? hipSuccess : failure->second.error;
}

} // namespace orochi::host
