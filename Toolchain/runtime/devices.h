// The ordinals of both vendors' devices, and the thread's current one.
#pragma once

#include "types.h"

#include <atomic>

namespace orochi::runtime {

/// Loads and starts the drivers. With no device it fails, and says why.
oroError_t start();

/// The same, but it prints nothing.
bool hasAnyDevice();

bool isAnyDriverLoaded();

extern std::atomic<bool> bothVendorsHaveDevices;
inline bool hasBothVendors() { return bothVendorsHaveDevices.load(std::memory_order_relaxed); }

extern ORO_THREAD_LOCAL bool threadIsSettled;
oroError_t settleThread();

/// Starts, and gives the thread device 0 unless it has one.
inline oroError_t enter() { return ORO_LIKELY(threadIsSettled) ? oroSuccess : settleThread(); }

/// Tells the other copies of the runtime which vendor the thread now has.
void publishThreadVendor();

/// Replaces an ordinal with its device's handle. A negative one stays, for the call to refuse or to take as the host.
oroError_t toHandle(int& device);

/// From a handle, or from the index that the thread's vendor has for a device.
int ordinalOf(oroDevice device);

/// Does that to what a call has written, if it succeeded.
oroError_t renumbered(oroError_t result, int* device);

oroError_t getCurrentDevice(oroDevice& device);

/// Loads HIP's library without starting it. It crashes at exit if a thread other than the main one has loaded it.
void preloadHip();

} // namespace orochi::runtime
