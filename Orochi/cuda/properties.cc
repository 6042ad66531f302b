#include "properties.h"

#include "../platform/system.h"

namespace orochi::cuda {

static oroError_t readProperties(oroDeviceProp_t& p, int device) {
    ORO_TRY(ORO_CU(DeviceGetName)(p.name, sizeof p.name, device));
    ORO_TRY(ORO_CU(DeviceTotalMem_v2)(&p.totalGlobalMem, device));
    ORO_TRY(ORO_CU(DeviceGetAttribute)(&p.warpSize, CU_DEVICE_ATTRIBUTE_WARP_SIZE, device));

    // What an older driver or another system does not know stays zero.
    forEachProperty(p, [device](auto& member, int attribute) {
        if (int value = 0; driver.fnDeviceGetAttribute(&value, attribute, device) == 0)
            member = static_cast<std::remove_reference_t<decltype(member)>>(value);
    });
    if (driver.fnDeviceGetUuid_v2) driver.fnDeviceGetUuid_v2(&p.uuid, device);
    if (platform::hasWindowsDrivers() && driver.fnDeviceGetLuid) // elsewhere it fails, which compute-sanitizer reports
        driver.fnDeviceGetLuid(p.luid, &p.luidDeviceNodeMask, device);

    p.maxSharedMemoryPerMultiProcessor = p.sharedMemPerMultiprocessor;
    p.clockInstructionRate = p.clockRate;
    p.arch = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}; // true of every GPU since compute capability 3.5
    return oroSuccess;
}

// Reading them takes a millisecond, and cudart too reads them once.
oroError_t GetDeviceProperties(oroDeviceProp_t* prop, oroDevice device) {
    static std::atomic<const oroDeviceProp_t*> known[kRememberedDevices];
    if (device >= kRememberedDevices) return readProperties(*prop = {}, device);
    const oroDeviceProp_t* properties = known[device].load(std::memory_order_acquire);
    if (!properties) {
        auto read = std::make_unique<oroDeviceProp_t>();
        ORO_TRY(readProperties(*read, device));
        if (known[device].compare_exchange_strong(properties, read.get())) properties = read.release();
    }
    *prop = *properties;
    return oroSuccess;
}

} // namespace orochi::cuda
