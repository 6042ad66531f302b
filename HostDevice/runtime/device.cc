// Devices and contexts. As in HIP, a context is a device.
#include "device.h"

#include "../settings.h"
#include "memory.h"
#include "stream.h"

#include <unistd.h>

#include <array>
#include <atomic>

using namespace orochi;
using namespace orochi::host;

struct ihipCtx_t {
    std::atomic<unsigned> flags{0};
    std::atomic<hipFuncCache_t> cacheConfig{hipFuncCachePreferNone};
};

namespace {

constexpr int kHipVersion = 60400000;

std::array<ihipCtx_t, 64> contexts;
thread_local int threadDevice;
thread_local std::array<int, 64> pushedDevices;
thread_local size_t pushedCount;

ihipCtx_t& contextOf(int ordinal) { return contexts[static_cast<size_t>(ordinal)]; }

hipError_t deviceOf(hipCtx_t context, int& ordinal) {
    for (ordinal = 0; ordinal < settings().deviceCount; ++ordinal)
        if (&contextOf(ordinal) == context) return hipSuccess;
    return failWith(hipErrorInvalidContext, "this is not a context of the host device");
}

} // namespace

int orochi::host::currentDevice() { return threadDevice; }

hipError_t orochi::host::checkDevice(int ordinal) {
    if (ordinal >= 0 && ordinal < settings().deviceCount) return hipSuccess;
    return failWith(hipErrorInvalidDevice,
                    concat("there is no device ", ordinal, "; ORO_HOST_DEVICES gives ", settings().deviceCount));
}

size_t orochi::host::totalMemory() {
    return static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<size_t>(getpagesize());
}

hipError_t hipInit(unsigned /*flags*/) {
    if (!settings().problem.empty()) return failWith(hipErrorInvalidValue, settings().problem);
    return settings().deviceCount != 0 ? hipSuccess : failWith(hipErrorNoDevice, "ORO_HOST_DEVICES is 0");
}

hipError_t hipRuntimeGetVersion(int* version) {
    *version = kHipVersion;
    return hipSuccess;
}

hipError_t hipDriverGetVersion(int* version) { return hipRuntimeGetVersion(version); }

hipError_t hipGetDeviceCount(int* count) {
    *count = settings().deviceCount;
    return hipSuccess;
}

hipError_t hipSetDevice(int ordinal) {
    ORO_TRY(checkDevice(ordinal));
    threadDevice = ordinal;
    return hipSuccess;
}

hipError_t hipGetDevice(int* ordinal) {
    *ordinal = threadDevice;
    return hipSuccess;
}

hipError_t hipDeviceReset() {
    waitForAllDevices();
    freeAllocationsOf(threadDevice);
    return hipSuccess;
}

hipError_t hipSetDeviceFlags(unsigned flags) {
    contextOf(threadDevice).flags = flags;
    return hipSuccess;
}

hipError_t hipGetDeviceFlags(unsigned* flags) {
    *flags = contextOf(threadDevice).flags;
    return hipSuccess;
}

hipError_t hipDeviceSetCacheConfig(hipFuncCache_t config) {
    contextOf(threadDevice).cacheConfig = config;
    return hipSuccess;
}

hipError_t hipDeviceGetCacheConfig(hipFuncCache_t* config) {
    *config = contextOf(threadDevice).cacheConfig;
    return hipSuccess;
}

hipError_t hipDevicePrimaryCtxRetain(hipCtx_t* context, hipDevice_t ordinal) {
    ORO_TRY(checkDevice(ordinal));
    *context = &contextOf(ordinal);
    return hipSuccess;
}

hipError_t hipDevicePrimaryCtxRelease(hipDevice_t ordinal) { return checkDevice(ordinal); }

hipError_t hipDevicePrimaryCtxGetState(hipDevice_t ordinal, unsigned* flags, int* isActive) {
    ORO_TRY(checkDevice(ordinal));
    *flags = contextOf(ordinal).flags;
    *isActive = 1;
    return hipSuccess;
}

hipError_t hipCtxCreate(hipCtx_t* context, unsigned /*flags*/, hipDevice_t ordinal) {
    return hipDevicePrimaryCtxRetain(context, ordinal);
}

hipError_t hipCtxDestroy(hipCtx_t context) {
    int ordinal = 0;
    return deviceOf(context, ordinal);
}

hipError_t hipCtxGetCurrent(hipCtx_t* context) { return hipDevicePrimaryCtxRetain(context, threadDevice); }

hipError_t hipCtxGetDevice(hipDevice_t* ordinal) { return hipGetDevice(ordinal); }

hipError_t hipCtxSetCurrent(hipCtx_t context) {
    int ordinal = threadDevice;
    if (context) ORO_TRY(deviceOf(context, ordinal));
    return hipSetDevice(ordinal);
}

hipError_t hipCtxPushCurrent(hipCtx_t context) {
    if (pushedCount == pushedDevices.size()) return failWith(hipErrorOutOfMemory, "a thread can push 64 contexts");
    const int before = threadDevice;
    ORO_TRY(hipCtxSetCurrent(context));
    pushedDevices[pushedCount++] = before;
    return hipSuccess;
}

hipError_t hipCtxPopCurrent(hipCtx_t* context) {
    ORO_TRY(hipCtxGetCurrent(context));
    if (pushedCount != 0) threadDevice = pushedDevices[--pushedCount];
    return hipSuccess;
}

// All devices share the process's memory.
hipError_t hipDeviceCanAccessPeer(int* canAccess, int ordinal, int peer) {
    ORO_TRY(checkDevice(ordinal));
    *canAccess = ordinal != peer ? 1 : 0;
    return checkDevice(peer);
}

hipError_t hipDeviceEnablePeerAccess(int peer, unsigned /*flags*/) { return checkDevice(peer); }
hipError_t hipDeviceDisablePeerAccess(int peer) { return checkDevice(peer); }
