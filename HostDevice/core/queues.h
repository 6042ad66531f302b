// Each stream is a thread with a queue, so a program that forgets to synchronise fails here as on a GPU.
#pragma once

#include "status.h"

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>

namespace orochi::host {

using Work = std::function<Failure()>;

/// The end of one piece of work.
struct Completion {
    std::atomic<bool> isDone{false};
    std::chrono::steady_clock::time_point time;
};
using Ticket = std::shared_ptr<Completion>;

inline bool isDone(const Ticket& ticket) { return !ticket || ticket->isDone; }

struct StreamInfo {
    hipStream_t handle = nullptr; ///< the stream itself, where the caller gave a name such as null
    int device = 0;
    unsigned flags = 0;
    bool isDefault = false;
};

hipStream_t createStream(unsigned flags);
hipError_t destroyStream(hipStream_t stream);
hipError_t describeStream(StreamInfo& info, hipStream_t stream);

/// The work may be empty. It also waits for `after`, and `completion` receives its end.
hipError_t enqueue(hipStream_t stream, Work work, const Ticket& after = nullptr, Ticket* completion = nullptr);

// These wait without reporting a kernel's failure, which stays for takeFailure.
void waitFor(const Ticket& ticket);
void waitForDevice(int device);
void waitForAllDevices();
bool isIdle(hipStream_t stream);

/// A kernel's failure is reported once, and the device stays usable.
hipError_t takeFailure(int device);
hipError_t peekAtFailure(int device);

/// Waits for a stream, and takes its device's failure.
hipError_t finishStream(hipStream_t stream);

} // namespace orochi::host
