// HIP frees pinned and managed memory, and a texture's record, once for each device. Each turn looks the address up
// again, and so frees whatever another thread has been given there in the meantime. These scopes keep the two apart.
#pragma once

#include <mutex>
#include <shared_mutex>

namespace orochi::hip {

/// Held while HIP allocates a device's memory or registers the host's. Shared memory needs none, since HIP allocates
/// and frees that under one lock of its own.
std::shared_lock<std::shared_timed_mutex> lockForAllocation();

/// Held while HIP frees memory that all devices share.
std::unique_lock<std::shared_timed_mutex> lockForSharedFree();

} // namespace orochi::hip
