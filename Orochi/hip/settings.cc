// Flags, limits and cache settings. HIP leaves the context forms unimplemented and forgets the hints.
#include "../platform/text.h"
#include "context.h"

#include <algorithm>

namespace orochi::hip {

oroError_t SetDeviceFlags(unsigned int flags) {
    ORO_TRY(ORO_HIP(SetDeviceFlags)(flags));
    stateOf(currentOrdinal()).flags = flags;
    return oroSuccess;
}

// HIP's own always fails.
oroError_t DevicePrimaryCtxSetFlags(oroDevice device, unsigned int flags) {
    const DeviceScope scope(device);
    return SetDeviceFlags(flags);
}

oroError_t CtxGetFlags(unsigned int* flags) {
    ORO_TRY(ORO_HIP(GetDeviceFlags)(flags));
    *flags |= stateOf(currentOrdinal()).flags & ~unsigned{oroDeviceScheduleMask}; // HIP keeps only the schedule
    return oroSuccess;
}

oroError_t GetDeviceFlags(unsigned int* flags) {
    ORO_TRY(CtxGetFlags(flags));
    *flags |= unsigned{oroDeviceMapHost};
    return oroSuccess;
}

// HIP refuses to tell the default stream's.
oroError_t StreamGetFlags(oroStream_t stream, unsigned int* flags) {
    *flags = oroStreamDefault;
    return RuntimePolicy::toNative(stream) ? ORO_HIP(StreamGetFlags)(stream, flags) : oroSuccess;
}

oroError_t DeviceSetCacheConfig(oroFuncCache_t cacheConfig) {
    ORO_TRY(ORO_HIP(DeviceSetCacheConfig)(cacheConfig));
    stateOf(currentOrdinal()).cacheConfig = cacheConfig;
    return oroSuccess;
}

oroError_t DeviceGetCacheConfig(oroFuncCache_t* cacheConfig) {
    *cacheConfig = stateOf(currentOrdinal()).cacheConfig;
    return oroSuccess;
}

oroError_t CtxGetCacheConfig(oroFuncCache_t* cacheConfig) { return DeviceGetCacheConfig(cacheConfig); }
oroError_t CtxSetCacheConfig(oroFuncCache_t cacheConfig) { return DeviceSetCacheConfig(cacheConfig); }
oroError_t CtxGetSharedMemConfig(oroSharedMemConfig* config) { return ORO_HIP(DeviceGetSharedMemConfig)(config); }
oroError_t CtxSetSharedMemConfig(oroSharedMemConfig config) { return ORO_HIP(DeviceSetSharedMemConfig)(config); }

oroError_t DeviceGetLimit(size_t* value, oroLimit_t limit) {
    constexpr size_t kUsualPrintfBytes = size_t{1} << 20U;
    if (limit != oroLimitPrintfFifoSize) return ORO_HIP(DeviceGetLimit)(value, limit);
    *value = (std::max)(stateOf(currentOrdinal()).printfBytes.load(), kUsualPrintfBytes);
    return oroSuccess;
}

oroError_t DeviceSetLimit(oroLimit_t limit, size_t value) {
    if (limit != oroLimitPrintfFifoSize) return ORO_HIP(DeviceSetLimit)(limit, value);
    stateOf(currentOrdinal()).printfBytes = value;
    return oroSuccess;
}

} // namespace orochi::hip
