#include "context.h"

#include "../core/lifetimes.h"
#include "../core/routing.h"

namespace orochi::hip {
namespace {

// HIP's stack does not follow hipSetDevice.
void putCurrentDeviceOnTop() {
    hipCtx_t current = nullptr;
    if (hipewRuntime.fnCtxGetCurrent && hipewRuntime.fnCtxSetCurrent &&
        hipewRuntime.fnCtxGetCurrent(&current) == hipSuccess && current)
        hipewRuntime.fnCtxSetCurrent(current);
}

// Nor does the device follow the stack when that is popped. Only a push shows the top and makes it current.
void makeTopCurrent() {
    hipCtx_t top = nullptr;
    if (!hipewRuntime.fnCtxPopCurrent || !hipewRuntime.fnCtxPushCurrent) return;
    if (hipewRuntime.fnCtxPopCurrent(&top) == hipSuccess)
        hipewRuntime.fnCtxPushCurrent(top);
    else if (hipewRuntime.fnGetLastError)
        hipewRuntime.fnGetLastError(); // an empty stack is no failure for other users of HIP to find
}

void decrementToZero(std::atomic<int>& count) {
    for (int now = count; now > 0 && !count.compare_exchange_weak(now, now - 1);) continue;
}

} // namespace

// Devices that share a slot only change their numbers more often.
DeviceState& stateOf(int ordinal) {
    static DeviceState states[256];
    return states[static_cast<unsigned>(ordinal) % std::size(states)];
}

int currentOrdinal() {
    int ordinal = 0;
    return hipewRuntime.fnGetDevice && hipewRuntime.fnGetDevice(&ordinal) == hipSuccess ? ordinal : 0;
}

DeviceScope::DeviceScope(int ordinal) {
    if (const int before = currentOrdinal(); before != ordinal && ORO_HIP(SetDevice)(ordinal) == oroSuccess)
        m_before = before;
}

DeviceScope::~DeviceScope() {
    if (m_before >= 0) hipewRuntime.fnSetDevice(m_before);
}

oroError_t adoptCurrentDevice() {
    putCurrentDeviceOnTop();
    stateOf(currentOrdinal()).isInUse = true;
    return oroSuccess;
}

oroError_t SetDevice(int ordinal) {
    ORO_TRY(ORO_HIP(SetDevice)(ordinal));
    return adoptCurrentDevice();
}

oroError_t createContext(oroCtx_t* context, unsigned flags, int ordinal) {
    putCurrentDeviceOnTop();
    ORO_TRY(ORO_HIP(CtxCreate)(context, flags, ordinal));
    stateOf(ordinal).createdContext = *context;
    ++stateOf(ordinal).createdContexts;
    // hipCtxCreate neither switches the device nor applies the flags.
    oroError_t error = ORO_HIP(CtxSetCurrent)(*context);
    if (error == oroSuccess && hipewRuntime.fnSetDeviceFlags) error = SetDeviceFlags(flags);
    if (error != oroSuccess) {
        const KeepLastFailure keep;
        destroyContext(*context, true);
    }
    return error;
}

oroError_t destroyContext(oroCtx_t context, bool isCurrent) {
    // HIP pops whichever entry is on top for the context's device, so another context's entry needs covering.
    putCurrentDeviceOnTop();
    if (!isCurrent && hipewRuntime.fnCtxPushCurrent) hipewRuntime.fnCtxPushCurrent(context);
    ORO_TRY(ORO_HIP(CtxDestroy)(context));
    makeTopCurrent();
    for (int ordinal = 0; ordinal < vendor().start().deviceCount; ++ordinal)
        if (stateOf(ordinal).createdContext == context) decrementToZero(stateOf(ordinal).createdContexts);
    return oroSuccess;
}

oroError_t setCurrentContext(oroCtx_t context) {
    ORO_TRY(ORO_HIP(CtxSetCurrent)(context));
    if (!context) makeTopCurrent(); // null pops
    return oroSuccess;
}

oroError_t pushContext(oroCtx_t context) {
    putCurrentDeviceOnTop();
    return ORO_HIP(CtxPushCurrent)(context);
}

oroError_t popContext(oroCtx_t* context) {
    ORO_TRY(ORO_HIP(CtxPopCurrent)(context));
    makeTopCurrent();
    return oroSuccess;
}

oroError_t retainPrimaryContext(oroCtx_t* context, int ordinal) {
    ORO_TRY(ORO_HIP(DevicePrimaryCtxRetain)(context, ordinal));
    ++stateOf(ordinal).retains;
    return oroSuccess;
}

oroError_t DevicePrimaryCtxRelease(oroDevice device) {
    ORO_TRY(ORO_HIP(DevicePrimaryCtxRelease)(device));
    decrementToZero(stateOf(device).retains);
    return oroSuccess;
}

// HIP calls a device active from its first allocation on, and for ever.
oroError_t DevicePrimaryCtxGetState(oroDevice device, unsigned int* flags, int* active) {
    ORO_TRY(ORO_HIP(DevicePrimaryCtxGetState)(device, flags, active));
    const DeviceState& state = stateOf(device);
    *flags = state.flags & ~unsigned{oroDeviceMapHost};
    *active = state.retains > 0 || state.isInUse || (*active != 0 && state.resets == 0) ? 1 : 0;
    return oroSuccess;
}

oroError_t DeviceReset() {
    unloadPendingModules();
    DeviceState& state = stateOf(currentOrdinal());
    if (hipCtx_t context = nullptr;
        hipewRuntime.fnCtxGetCurrent && hipewRuntime.fnCtxGetCurrent(&context) == hipSuccess)
        endLifetime(context);
    ++state.resets;
    state.flags = 0;
    state.retains = 0;
    state.isInUse = false;
    threadTable = &unroutedTable; // so that the next call puts it in use again
    return ORO_HIP(DeviceReset)();
}

// HIP's own does nothing.
oroError_t DevicePrimaryCtxReset(oroDevice device) {
    if (stateOf(device).createdContexts > 0) return refuseAsNoted("hipDevicePrimaryCtxReset");
    const DeviceScope scope(device);
    return DeviceReset();
}

oroError_t CtxSynchronize() { return ORO_HIP(DeviceSynchronize)(); }

oroError_t CtxGetId(unsigned long long* id) {
    int ordinal = 0;
    ORO_TRY(ORO_HIP(GetDevice)(&ordinal));
    const unsigned long long resets = stateOf(ordinal).resets;
    *id = resets << 32U | static_cast<unsigned>(ordinal) << 4U | static_cast<unsigned>(vendor().tag);
    return oroSuccess;
}

} // namespace orochi::hip
