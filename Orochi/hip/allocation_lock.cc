#include "allocation_lock.h"

#include "backend.h"

namespace orochi::hip {
namespace {

struct AllocationMutex : std::shared_timed_mutex {};

// HIP's free first waits for the device, whose work may be waiting for the thread that wants this lock.
template <class Lock>
Lock lockIfSeveralDevices() {
    if (vendor().startedDeviceCount() < 2 || isHostDevice(*vendor().runtime())) return {};
    return Lock(immortal<AllocationMutex>(), std::chrono::seconds(2));
}

} // namespace

std::shared_lock<std::shared_timed_mutex> lockForAllocation() {
    return lockIfSeveralDevices<std::shared_lock<std::shared_timed_mutex>>();
}

std::unique_lock<std::shared_timed_mutex> lockForSharedFree() {
    return lockIfSeveralDevices<std::unique_lock<std::shared_timed_mutex>>();
}

} // namespace orochi::hip
