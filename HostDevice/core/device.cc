// Devices and contexts, with HIP's quirks: a context is a device, and its stack and the current device part ways.
#include "device.h"

#include "../language/abi.h"
#include "../settings.h"
#include "allocations.h"
#include "faults.h"
#include "queues.h"

#include <unistd.h>

#include <array>
#include <atomic>

using namespace orochi;
using namespace orochi::host;

struct ihipCtx_t {
    std::atomic<unsigned> flags{hipDeviceScheduleSpin};
    std::atomic<bool> hasBeenUsed{false};
    std::atomic<uint64_t> peers{0};
    std::atomic<size_t> stackSize{1024}, heapSize{size_t{8} << 20U};
};

namespace {

std::array<ihipCtx_t, kMostDevices> contexts;
thread_local int threadDevice;

// Plain data, so that a global's destructor can still use it. The oldest entries give way.
struct ContextStack {
    std::array<hipCtx_t, 256> entries;
    size_t size;

    hipCtx_t top() const { return size == 0 ? nullptr : entries[(size - 1) % entries.size()]; }
    void push(hipCtx_t context) { entries[size++ % entries.size()] = context; }
    void pop() { size -= size == 0 ? 0 : 1; }
};

thread_local ContextStack threadStack;

ihipCtx_t& contextOf(int ordinal) { return contexts[static_cast<size_t>(ordinal)]; }

hipError_t deviceOf(hipCtx_t context, int& ordinal) {
    for (ordinal = 0; ordinal < settings().deviceCount; ++ordinal)
        if (&contextOf(ordinal) == context) return hipSuccess;
    return failWith(hipErrorInvalidContext, "this is not a context of the host device");
}

} // namespace

int orochi::host::currentDevice() { return threadDevice; }

void orochi::host::markDeviceUsed() { contextOf(threadDevice).hasBeenUsed = true; }

hipError_t orochi::host::checkDevice(int ordinal) {
    if (ordinal >= 0 && ordinal < settings().deviceCount) return hipSuccess;
    return failWith(hipErrorInvalidDevice,
                    concat("there is no device ", ordinal, "; ORO_HOST_DEVICES gives ", settings().deviceCount));
}

hipError_t orochi::host::checkLocation(hipMemLocation location) {
    if (location.type == hipMemLocationTypeDevice) return checkDevice(location.id);
    return failWith(hipErrorInvalidValue, "the location must be a device");
}

size_t orochi::host::totalMemory() {
    return static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<size_t>(getpagesize());
}

hipError_t hipInit(unsigned /*flags*/) {
    if (!settings().problem.empty()) return failWith(hipErrorInvalidValue, settings().problem);
    if (settings().checks) catchFaults();
    return settings().deviceCount != 0 ? hipSuccess : failWith(hipErrorNoDevice, "ORO_HOST_DEVICES is 0");
}

hipError_t hipRuntimeGetVersion(int* version) {
    constexpr int kVersions[] = {50700000, 60400000, 71800000};
    *version = kVersions[settings().hipMajor - 5];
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
    removeAllocationsIf([](const Allocation& a) {
        return a.device == threadDevice && a.origin != Origin::Global && a.origin != Origin::Graph;
    });
    contextOf(threadDevice).flags = hipDeviceScheduleSpin;
    return hipSuccess;
}

hipError_t hipSetDeviceFlags(unsigned flags) {
    contextOf(threadDevice).flags = flags & hipDeviceScheduleMask;
    return hipSuccess;
}

hipError_t hipGetDeviceFlags(unsigned* flags) {
    *flags = contextOf(threadDevice).flags;
    return hipSuccess;
}

hipError_t hipDeviceSetCacheConfig(hipFuncCache_t /*config*/) { return hipSuccess; }

hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig config) {
    if (config >= hipSharedMemBankSizeDefault && config <= hipSharedMemBankSizeEightByte) return hipSuccess;
    return failWith(hipErrorInvalidValue, concat("there is no bank size ", config));
}

hipError_t hipDeviceGetSharedMemConfig(hipSharedMemConfig* config) {
    *config = hipSharedMemBankSizeFourByte;
    return hipSuccess;
}

// The limits are only remembered: every thread has the largest stack, and the heap is the process's.
hipError_t hipDeviceSetLimit(hipLimit_t limit, size_t value) {
    if (limit == hipLimitStackSize && value > oro_host::kStackBytes)
        return failWith(hipErrorInvalidValue, concat("a thread's stack has at most ", oro_host::kStackBytes, " bytes"));
    (limit == hipLimitStackSize ? contextOf(threadDevice).stackSize : contextOf(threadDevice).heapSize) = value;
    return hipSuccess;
}

hipError_t hipDeviceGetLimit(size_t* value, hipLimit_t limit) {
    *value = limit == hipLimitStackSize ? contextOf(threadDevice).stackSize : contextOf(threadDevice).heapSize;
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
    *flags = 0;
    *isActive = contextOf(ordinal).hasBeenUsed ? 1 : 0;
    return hipSuccess;
}

hipError_t hipDevicePrimaryCtxReset(hipDevice_t /*ordinal*/) { return hipSuccess; }

hipError_t hipDevicePrimaryCtxSetFlags(hipDevice_t /*ordinal*/, unsigned /*flags*/) {
    return failWith(hipErrorContextAlreadyInUse, "the primary context is in use");
}

hipError_t hipCtxCreate(hipCtx_t* context, unsigned /*flags*/, hipDevice_t ordinal) {
    ORO_TRY(hipDevicePrimaryCtxRetain(context, ordinal));
    threadStack.push(*context);
    return hipSuccess;
}

hipError_t hipCtxDestroy(hipCtx_t context) {
    int ordinal = 0;
    ORO_TRY(deviceOf(context, ordinal));
    if (threadStack.top() == context) threadStack.pop();
    return hipSuccess;
}

hipError_t hipCtxGetCurrent(hipCtx_t* context) { return hipDevicePrimaryCtxRetain(context, threadDevice); }

hipError_t hipCtxGetDevice(hipDevice_t* ordinal) { return hipGetDevice(ordinal); }

hipError_t hipCtxPushCurrent(hipCtx_t context) {
    int ordinal = 0;
    ORO_TRY(deviceOf(context, ordinal));
    threadStack.push(context);
    return hipSetDevice(ordinal);
}

hipError_t hipCtxSetCurrent(hipCtx_t context) {
    int ordinal = 0;
    if (context) ORO_TRY(deviceOf(context, ordinal));
    threadStack.pop();
    return context ? hipCtxPushCurrent(context) : hipSuccess;
}

hipError_t hipCtxPopCurrent(hipCtx_t* context) {
    if (!threadStack.top()) return failWith(hipErrorInvalidContext, "the thread has no context to pop");
    if (context) *context = threadStack.top();
    threadStack.pop();
    return hipSuccess;
}

// All devices share the process's memory.
hipError_t hipDeviceCanAccessPeer(int* canAccess, int ordinal, int peer) {
    ORO_TRY(checkDevice(ordinal));
    *canAccess = ordinal != peer ? 1 : 0;
    return checkDevice(peer);
}

hipError_t hipDeviceGetP2PAttribute(int* value, hipDeviceP2PAttr attribute, int ordinal, int peer) {
    ORO_TRY(hipDeviceCanAccessPeer(value, ordinal, peer));
    if (ordinal == peer) return failWith(hipErrorInvalidDevice, "a device is not its own peer");
    if (attribute < hipDevP2PAttrPerformanceRank || attribute > hipDevP2PAttrHipArrayAccessSupported)
        return failWith(hipErrorInvalidValue, concat("there is no peer attribute ", attribute));
    *value = attribute == hipDevP2PAttrPerformanceRank ? 0 : 1;
    return hipSuccess;
}

hipError_t hipDeviceEnablePeerAccess(int peer, unsigned /*flags*/) {
    ORO_TRY(checkDevice(peer));
    const uint64_t bit = uint64_t{1} << static_cast<unsigned>(peer);
    if ((contextOf(threadDevice).peers.fetch_or(bit) & bit) == 0) return hipSuccess;
    return failWith(hipErrorPeerAccessAlreadyEnabled, concat("access to device ", peer, " is enabled already"));
}

hipError_t hipDeviceDisablePeerAccess(int peer) {
    ORO_TRY(checkDevice(peer));
    const uint64_t bit = uint64_t{1} << static_cast<unsigned>(peer);
    if ((contextOf(threadDevice).peers.fetch_and(~bit) & bit) != 0) return hipSuccess;
    return failWith(hipErrorPeerAccessNotEnabled, concat("access to device ", peer, " is not enabled"));
}

hipError_t hipCtxEnablePeerAccess(hipCtx_t /*peer*/, unsigned /*flags*/) { return hipSuccess; }
hipError_t hipCtxDisablePeerAccess(hipCtx_t /*peer*/) { return hipSuccess; }
