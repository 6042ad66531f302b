#include "../abi/hip_versions.h"
#include "../platform/library.h"
#include "backend.h"

#include <cstring>

namespace orochi::hip {

static void upgrade(oroDeviceProp_t& now, const hipew5DeviceProp& old) {
#define ORO_COPY(member)                                                                                               \
    static_assert(std::is_same_v<decltype(now.member), decltype(old.member)>);                                         \
    std::memcpy(&now.member, &old.member, sizeof(decltype(now.member)));
    HIPEW5_DEVICE_PROPERTIES(ORO_COPY)
#undef ORO_COPY
    now.sharedMemPerBlockOptin = old.sharedMemPerBlock;
    now.sharedMemPerMultiprocessor = old.maxSharedMemoryPerMultiProcessor;
    now.unifiedAddressing = 1;
}

oroError_t GetDeviceProperties(oroDeviceProp_t* prop, oroDevice device) {
    if (!isHip5()) return ORO_HIP(GetDevicePropertiesR0600)(prop, device);
    // Not in hipew's table, where this name stands for the newer symbol.
    constexpr const char* kSymbol = "hipGetDeviceProperties";
    using Query = hipError_t (*)(hipew5DeviceProp*, int);
    const auto query = reinterpret_cast<Query>(platform::findSymbol(vendor().runtime()->handle, kSymbol));
    hipew5DeviceProp old{};
    ORO_TRY(ORO_NATIVE_CALL(RuntimePolicy, query, kSymbol)(&old, device));
    *prop = {};
    upgrade(*prop, old);
    if (hipewRuntime.fnDeviceGetUuid) hipewRuntime.fnDeviceGetUuid(&prop->uuid, device);
    return oroSuccess;
}

oroError_t DeviceGetByPCIBusId(int* ordinal, const char* pciBusId) {
    const oroError_t error = ORO_HIP(DeviceGetByPCIBusId)(ordinal, pciBusId);
    return error == oroErrorInvalidValue ? amendFailure(oroErrorInvalidDevice, ": no device has this address") : error;
}

} // namespace orochi::hip
