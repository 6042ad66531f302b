// A HIP context is a device, and HIP leaves these context calls unimplemented. The device calls do the same job.
#include "backend.h"

namespace orochi::hip {

// How often each device has been reset. Devices that share a slot only change their number more often.
static std::atomic<unsigned>& resetCount(int ordinal) {
    static std::atomic<unsigned> counts[256];
    return counts[static_cast<unsigned>(ordinal) % std::size(counts)];
}

oroError_t CtxGetCacheConfig(oroFuncCache_t* cacheConfig) { return ORO_HIP(DeviceGetCacheConfig)(cacheConfig); }
oroError_t CtxSetCacheConfig(oroFuncCache_t cacheConfig) { return ORO_HIP(DeviceSetCacheConfig)(cacheConfig); }
oroError_t CtxGetSharedMemConfig(oroSharedMemConfig* config) { return ORO_HIP(DeviceGetSharedMemConfig)(config); }
oroError_t CtxSetSharedMemConfig(oroSharedMemConfig config) { return ORO_HIP(DeviceSetSharedMemConfig)(config); }
oroError_t CtxGetFlags(unsigned int* flags) { return ORO_HIP(GetDeviceFlags)(flags); }
oroError_t CtxSynchronize() { return ORO_HIP(DeviceSynchronize)(); }

oroError_t CtxGetId(unsigned long long* id) {
    int ordinal = 0;
    ORO_TRY(ORO_HIP(GetDevice)(&ordinal));
    const unsigned long long resets = resetCount(ordinal);
    *id = resets << 32U | static_cast<unsigned>(ordinal) << 4U | static_cast<unsigned>(vendor().tag);
    return oroSuccess;
}

oroError_t DeviceReset() {
    int ordinal = 0;
    ORO_TRY(ORO_HIP(GetDevice)(&ordinal));
    ++resetCount(ordinal);
    return ORO_HIP(DeviceReset)();
}

oroError_t DevicePrimaryCtxReset(oroDevice device) {
    ++resetCount(device);
    return ORO_HIP(DevicePrimaryCtxReset)(device);
}

} // namespace orochi::hip
