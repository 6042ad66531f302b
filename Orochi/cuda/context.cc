// The runtime API's model, a current device with an implicit context, built on primary contexts.
#include "../core/routing.h"
#include "../platform/text.h"
#include "backend.h"

#include <vector>

namespace orochi::cuda {
namespace {

struct PrimaryContexts {
    std::mutex mutex;
    std::vector<oroCtx_t> held; ///< by ordinal

    oroCtx_t& of(int ordinal) {
        if (held.empty()) held.resize(static_cast<size_t>(vendor().deviceCount()) + 1);
        return held[(std::min)(static_cast<size_t>(ordinal), held.size() - 1)]; // the last is for bad ordinals
    }
};

// The device whose primary context this thread gets when it has no context.
ORO_THREAD_LOCAL int threadDevice;

// A reset leaves the handle valid and the context inactive, until it is retained again.
bool revivePrimaryContext(oroCtx_t context) {
    PrimaryContexts& primaries = immortal<PrimaryContexts>();
    const std::lock_guard<std::mutex> lock(primaries.mutex);
    for (int ordinal = 0; ordinal < vendor().deviceCount(); ++ordinal)
        if (oroCtx_t& held = primaries.of(ordinal); held == context)
            return driver.fnDevicePrimaryCtxRetain(&held, ordinal) == 0 && driver.fnCtxSetCurrent(held) == 0;
    return false;
}

oroCtx_t heldPrimary(int ordinal) {
    PrimaryContexts& primaries = immortal<PrimaryContexts>();
    const std::lock_guard<std::mutex> lock(primaries.mutex);
    return primaries.of(ordinal);
}

oroError_t bindPrimaryContext(int ordinal) {
    oroCtx_t context = nullptr;
    ORO_TRY(primaryContext(&context, ordinal));
    return ORO_CU_CONTEXT(CtxSetCurrent)(context);
}

// False when the thread has no live context. That is asked first, as compute-sanitizer reports each call that fails.
bool getContextDevice(int* ordinal) {
    oroCtx_t current = nullptr;
    if (driver.fnCtxGetCurrent && driver.fnCtxGetCurrent(&current) == 0 && !current) return false;
    return driver.fnCtxGetDevice && driver.fnCtxGetDevice(ordinal) == 0;
}

} // namespace

oroError_t primaryContext(oroCtx_t* context, int ordinal) {
    if (const int count = vendor().start().deviceCount; ordinal < 0 || ordinal >= count)
        return fail(oroErrorInvalidDevice, concat("CUDA has no device ", ordinal, "; it has ", count));
    PrimaryContexts& primaries = immortal<PrimaryContexts>();
    const std::lock_guard<std::mutex> lock(primaries.mutex);
    oroCtx_t& held = primaries.of(ordinal);
    unsigned flags = 0;
    int isActive = 0;
    if (held) ORO_TRY(ORO_CU_CONTEXT(DevicePrimaryCtxGetState)(ordinal, &flags, &isActive));
    if (isActive == 0) ORO_TRY(ORO_CU_CONTEXT(DevicePrimaryCtxRetain)(&held, ordinal));
    *context = held;
    return oroSuccess;
}

oroError_t bindContext() {
    oroCtx_t current = nullptr;
    ORO_TRY(ORO_CU_CONTEXT(CtxGetCurrent)(&current));
    return current ? oroSuccess : bindPrimaryContext(threadDevice);
}

bool DriverPolicy::recover(int status) {
    if (status != CUDA_ERROR_INVALID_CONTEXT && status != CUDA_ERROR_CONTEXT_IS_DESTROYED) return false;
    oroCtx_t current = nullptr;
    if (!driver.fnCtxGetCurrent || driver.fnCtxGetCurrent(&current) != 0) return false;
    if (!current) return bindPrimaryContext(threadDevice) == oroSuccess;
    return status == CUDA_ERROR_CONTEXT_IS_DESTROYED && revivePrimaryContext(current);
}

oroError_t SetDevice(int ordinal) {
    // A context that the caller made for this device stays, so that its modules and streams keep working.
    if (int current = -1; !getContextDevice(&current) || current != ordinal) ORO_TRY(bindPrimaryContext(ordinal));
    threadDevice = ordinal;
    return oroSuccess;
}

ORO_HOT oroError_t GetDevice(int* ordinal) {
    if (!getContextDevice(ordinal)) *ordinal = threadDevice;
    return oroSuccess;
}

oroError_t CtxGetDevice(oroDevice* ordinal) { return GetDevice(ordinal); }

oroError_t CtxGetId(unsigned long long* id) {
    unsigned long long number = 0;
    if (driver.fnCtxGetId) {
        ORO_TRY(ORO_CU(CtxGetId)(nullptr, &number));
    } else {
        // Before CUDA 12 the driver does not number its contexts.
        oroCtx_t current = nullptr;
        ORO_TRY(cuda::bindContext());
        ORO_TRY(ORO_CU(CtxGetCurrent)(&current));
        number = lifetimeOf(current)->serial;
    }
    *id = number << 4U | static_cast<unsigned>(vendor().tag);
    return oroSuccess;
}

oroError_t DevicePrimaryCtxReset(oroDevice device) {
    oroCtx_t primary = heldPrimary(device);
    endLifetime(primary);
    ORO_TRY(ORO_CU_CONTEXT(DevicePrimaryCtxReset_v2)(device));
    // Some calls answer for an inactive context, so this thread does not wait for a failure to revive it.
    if (oroCtx_t current = nullptr;
        ORO_CU_CONTEXT(CtxGetCurrent)(&current) != oroSuccess || !current || current != primary)
        return oroSuccess;
    threadTable = &unroutedTable;
    return ORO_CU_CONTEXT(CtxSetCurrent)(nullptr);
}

oroError_t DeviceReset() {
    int ordinal = 0;
    ORO_TRY(GetDevice(&ordinal));
    return DevicePrimaryCtxReset(ordinal);
}

oroError_t DevicePrimaryCtxSetFlags(oroDevice device, unsigned int flags) {
    // Host memory is always mappable, and the driver refuses to be told so.
    return ORO_CU_CONTEXT(DevicePrimaryCtxSetFlags_v2)(device, flags & ~unsigned{oroDeviceMapHost});
}

oroError_t SetDeviceFlags(unsigned int flags) {
    int ordinal = 0;
    ORO_TRY(GetDevice(&ordinal));
    return DevicePrimaryCtxSetFlags(ordinal, flags);
}

oroError_t GetDeviceFlags(unsigned int* flags) {
    int ordinal = 0;
    int isActive = 0;
    if (getContextDevice(&ordinal))
        ORO_TRY(ORO_CU(CtxGetFlags)(flags));
    else
        ORO_TRY(ORO_CU_CONTEXT(DevicePrimaryCtxGetState)(threadDevice, flags, &isActive));
    *flags |= unsigned{oroDeviceMapHost};
    return oroSuccess;
}

} // namespace orochi::cuda
