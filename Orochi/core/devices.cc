// Device handles, and the calls that span both vendors' devices.
#include "../platform/text.h"
#include "common.gen.h"
#include "routing.h"

#include <cstring>

namespace orochi {
namespace {

constexpr unsigned kTagBits = 4;
constexpr unsigned kTagMask = (1U << kTagBits) - 1;

oroDevice deviceHandle(const Vendor& vendor, int ordinal) {
    return static_cast<oroDevice>(kDeviceHandleBit | static_cast<unsigned>(ordinal) << kTagBits |
                                  static_cast<unsigned>(vendor.tag));
}

int ordinalIn(oroDevice handle) {
    return static_cast<int>((static_cast<unsigned>(handle) & ~kDeviceHandleBit) >> kTagBits);
}

Vendor* taggedVendor(oroDevice device) {
    if (!isDeviceHandle(device)) return nullptr;
    for (Vendor& vendor : vendors())
        if (static_cast<int>(static_cast<unsigned>(device) & kTagMask) == vendor.tag) return &vendor;
    return nullptr;
}

ORO_COLD DeviceRoute startAndRoute(Vendor* vendor, int ordinal) {
    const DeviceRoute refused = {nullptr, 0};
    if (!vendor) {
        failWithoutDevice();
        return refused;
    }
    if (vendor->requireStarted() != oroSuccess) return refused;
    if (const int count = vendor->deviceCount(); ordinal < 0 || ordinal >= count) {
        fail(oroErrorInvalidDevice, concat(vendor->name, " has no device ", ordinal, "; it has ", count));
        return refused;
    }
    return {vendor, ordinal};
}

template <class Matches>
oroError_t findDevice(oroDevice* device, const char* what, Matches matches) {
    for (Vendor& vendor : vendors()) {
        for (int ordinal = 0; ordinal < vendor.start().deviceCount; ++ordinal) {
            oroDeviceProp_t properties{};
            ORO_TRY(oroGetDeviceProperties(&properties, deviceHandle(vendor, ordinal)));
            if (!matches(vendor, properties)) continue;
            *device = deviceHandle(vendor, ordinal);
            return oroSuccess;
        }
    }
    return fail(oroErrorInvalidDevice, concat("no HIP or CUDA device has this ", what));
}

template <size_t Size>
bool isSameIdentifier(const char (&ours)[Size], const void* theirs) {
    constexpr char kUnset[Size] = {};
    return std::memcmp(ours, theirs, Size) == 0 && std::memcmp(ours, kUnset, Size) != 0;
}

// Mesa and AMD's Vulkan driver make the UUID from the PCI address, while HIP reports the chip's serial number.
bool isPciUuid(const oroDeviceProp_t& properties, const void* uuid) {
    const int address[4] = {properties.pciDomainID, properties.pciBusID, properties.pciDeviceID, 0};
    return properties.pciBusID != 0 && std::memcmp(address, uuid, sizeof address) == 0;
}

// One point for each wish that the device meets. A zero is no wish.
int countWishesMet(const oroDeviceProp_t& wanted, const oroDeviceProp_t& actual) {
    int met = 0;
    const auto atLeast = [&](auto member) { met += wanted.*member != 0 && actual.*member >= wanted.*member; };
    using P = oroDeviceProp_t;
    for (const auto member : {&P::multiProcessorCount, &P::maxThreadsPerMultiProcessor, &P::maxThreadsPerBlock,
                              &P::regsPerBlock, &P::clockRate, &P::memoryClockRate, &P::memoryBusWidth, &P::l2CacheSize,
                              &P::warpSize, &P::managedMemory, &P::cooperativeLaunch})
        atLeast(member);
    for (const auto member : {&P::totalGlobalMem, &P::sharedMemPerBlock, &P::totalConstMem}) atLeast(member);
    met += wanted.major > 0 && std::pair(actual.major, actual.minor) >= std::pair(wanted.major, wanted.minor);
    met += wanted.name[0] != '\0' && std::strncmp(wanted.name, actual.name, sizeof wanted.name) == 0;
    return met;
}

} // namespace

ORO_HOT DeviceRoute routeDevice(oroDevice device) {
    Vendor* vendor = taggedVendor(device);
    const int ordinal = vendor ? ordinalIn(device) : device;
    if (!vendor) vendor = currentVendor();
    if (ORO_LIKELY(vendor && ordinal >= 0 && ordinal < vendor->startedDeviceCount())) return {vendor, ordinal};
    return startAndRoute(vendor, ordinal);
}

oroError_t handleToOrdinal(int& device, const Vendor* vendor) {
    const Vendor* const own = taggedVendor(device);
    if (!own) return oroSuccess;
    if (!vendor) vendor = currentVendor();
    device = ordinalIn(device);
    if (own == vendor || !vendor) return oroSuccess;
    return fail(oroErrorInvalidDevice,
                concat("device ", device, " of ", own->name, " cannot take part in a call for ", vendor->name));
}

namespace common {

ORO_COLD static oroError_t rejectApi(oroApi api) {
    return fail(oroErrorInvalidValue, concat("oroGetDeviceCount: ", api, " is not a mask of ORO_API_ values"));
}

ORO_HOT oroError_t GetDeviceCount(int* count, oroApi api) {
    *count = 0;
    if (api == 0 || (api & ~(ORO_API_AUTOMATIC | ORO_API_HIP | ORO_API_CUDA)) != 0) return rejectApi(api);
    for (Vendor& vendor : vendors())
        if ((api & (ORO_API_AUTOMATIC | vendor.runtimeApi)) != 0) *count += vendor.deviceCount();
    return oroSuccess;
}

oroError_t DeviceGet(oroDevice* device, int index) {
    int listed = 0;
    for (Vendor& vendor : vendors()) {
        const int count = vendor.deviceCount();
        if (index >= listed && index - listed < count) {
            *device = deviceHandle(vendor, index - listed);
            return oroSuccess;
        }
        listed += count;
    }
    if (listed == 0) return failWithoutDevice();
    return fail(oroErrorInvalidDevice, concat("there is no device ", index, "; the count is ", listed));
}

oroError_t DeviceGetIndex(int* index, oroDevice device) {
    const DeviceRoute route = routeDevice(device);
    if (!route.vendor) return lastFailure().error;
    *index = route.ordinal + (route.vendor == &vendors().front() ? 0 : vendors().front().deviceCount());
    return oroSuccess;
}

oroDevice GetRawDevice(oroDevice device) { return isDeviceHandle(device) ? ordinalIn(device) : device; }

oroDevice SetRawDevice(oroApi api, oroDevice ordinal) {
    const Vendor* vendor = vendorOf(api);
    if (!vendor) vendor = currentVendor();
    return vendor && ordinal >= 0 ? deviceHandle(*vendor, GetRawDevice(ordinal)) : ordinal;
}

oroApi GetDeviceAPI(oroDevice device) {
    const Vendor* vendor = taggedVendor(device);
    return vendor ? vendor->tag : GetCurAPI(0);
}

oroError_t SelectDevice(oroDevice device) {
    const DeviceRoute route = routeDevice(device);
    if (!route.vendor) return lastFailure().error;
    ORO_TRY(callVendor(*route.vendor, Api::SetDevice, {Word(route.ordinal)}));
    selectVendor(*route.vendor);
    preferVendor(route.vendor);
    lastChosenDevice() = deviceHandle(*route.vendor, route.ordinal);
    return oroSuccess;
}

oroError_t DeviceGetByUuid(oroDevice* device, const void* uuid) {
    return findDevice(device, "UUID", [uuid](const Vendor& vendor, const oroDeviceProp_t& properties) {
        return isSameIdentifier(properties.uuid.bytes, uuid) ||
               (vendor.tag == ORO_API_HIP && isPciUuid(properties, uuid));
    });
}

oroError_t DeviceGetByLuid(oroDevice* device, const void* luid) {
    return findDevice(device, "LUID", [luid](const Vendor& /*vendor*/, const oroDeviceProp_t& properties) {
        return isSameIdentifier(properties.luid, luid);
    });
}

oroError_t GetDevicePropertiesR0600(oroDeviceProp_tR0600* prop, oroDevice device) {
    return oroGetDeviceProperties(prop, device);
}

oroError_t ChooseDeviceR0600(int* ordinal, const oroDeviceProp_tR0600* prop) {
    int mostMet = -1;
    for (int candidate = 0; candidate < currentVendor()->start().deviceCount; ++candidate) {
        oroDeviceProp_t actual{};
        ORO_TRY(GetDevicePropertiesR0600(&actual, candidate));
        if (const int met = countWishesMet(*prop, actual); met > mostMet) {
            mostMet = met;
            *ordinal = candidate;
        }
    }
    return oroSuccess;
}

} // namespace common
} // namespace orochi
