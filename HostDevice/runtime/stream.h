// Each stream is a thread with a queue, so a program that forgets to synchronise fails here as on a GPU.
#pragma once

#include "status.h"

#include <functional>

namespace orochi::host {

using Work = std::function<Failure()>;

hipError_t enqueue(hipStream_t stream, Work work);

/// Waits without reporting a kernel's failure, which stays for the next synchronising call.
void waitForAllDevices();

} // namespace orochi::host
