#include "devices.h"

#include "../../Orochi/ownership/context.h"
#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/system.h"
#include "../../Orochi/platform/text.h"
#include "adapters.h"
#include "complaints.h"
#include "instances.h"
#include "nvidia.h"
#include "owners.h"

#include <algorithm>
#include <atomic>

namespace orochi::runtime {
namespace {

struct RankedDevice {
    oroDevice handle;
    std::pair<bool, long long> strength;
};

bool hasUserChosenOrder(const Vendor& vendor) {
    const auto isSet = [](const char* name) { return !platform::variable(name).empty(); };
    if (vendor.tag == ORO_API_HIP) return isSet("HIP_VISIBLE_DEVICES") || isSet("ROCR_VISIBLE_DEVICES");
    return isSet("CUDA_VISIBLE_DEVICES") || isSet("CUDA_DEVICE_ORDER");
}

bool mayHaveAmdGpu() {
    return platform::kWindows || platform::exists("/dev/kfd") || platform::exists("/dev/dxg") ||
           lowercase(platform::variable("ORO_BACKEND")) == "hip";
}

std::atomic<bool> hasPreloadedHip{false};

// Loading a HIP that can have no GPU would take 30 ms. It is still loaded if it must tell why there is none.
void loadDrivers() {
    if (hasPreloadedHip) return static_cast<void>(oroInitialize(ORO_API_AUTOMATIC, 0));
    if (vendors().front().runtime() || vendors().back().runtime()) return; // the program has chosen
    const bool skipsHip = !mayHaveAmdGpu() && platform::variable("ORO_BACKEND").empty() &&
                          platform::variable("ORO_HIP_LIBRARY").empty() &&
                          platform::variable("ORO_SYSTEM_ROOT").empty();
    int count = 0;
    if (skipsHip && oroInitialize(ORO_API_CUDA, 0) == ORO_SUCCESS) oroGetDeviceCount(&count, ORO_API_CUDA);
    if (count == 0) oroInitialize(ORO_API_AUTOMATIC, 0);
}

std::vector<oroDevice> rankDevices() {
    const KeepLastFailure keep;
    joinOtherCopies(); // which costs least before a driver has mapped its memory
    loadDrivers();
    const int count = vendors().front().deviceCount() + vendors().back().deviceCount();
    std::vector<RankedDevice> devices;
    for (Vendor& vendor : vendors()) {
        for (int index = 0; index < vendor.deviceCount(); ++index) {
            RankedDevice device = {oroSetRawDevice(vendor.tag, index), {}};
            if (oroDeviceProp_t p{}; count > 1 && oroGetDeviceProperties(&p, device.handle) == oroSuccess)
                device.strength = ownership::strengthOf(p);
            if (index > 0 && hasUserChosenOrder(vendor))
                device.strength = (std::min)(device.strength, devices.back().strength);
            devices.push_back(device);
        }
    }
    std::stable_sort(devices.begin(), devices.end(),
                     [](const auto& a, const auto& b) { return a.strength > b.strength; });
    bothVendorsHaveDevices = vendors().front().deviceCount() != 0 && vendors().back().deviceCount() != 0;
    std::vector<oroDevice> handles;
    handles.reserve(devices.size());
    for (const RankedDevice& device : devices) handles.push_back(device.handle);
    return handles;
}

/// Handles, by ordinal.
const std::vector<oroDevice>& allDevices() {
    static const auto* const devices = new std::vector<oroDevice>(rankDevices());
    return *devices;
}

ORO_THREAD_LOCAL int threadPublishedVendor;

// Unlike oroSelectDevice, this does not change the device that other threads start with.
oroError_t chooseDevice(oroDevice device) {
    const DeviceRoute route = routeDevice(device);
    if (!route.vendor) return lastFailure().error;
    ORO_TRY(callVendor(*route.vendor, Api::SetDevice, {Word(route.ordinal)}));
    selectVendor(*route.vendor);
    return oroSuccess;
}

oroError_t chooseFirstDevice() {
    for (Vendor& vendor : vendors()) {
        if (vendor.deviceCount() == 0) continue;
        // Other code, such as the real cudart or HIP, may have chosen already.
        int index = 0;
        if (vendor.tag == ORO_API_HIP) ORO_TRY(callVendor(vendor, Api::GetDevice, {Word(&index)}));
        if (index != 0 || vendor.backend().ownsThread()) return selectVendor(vendor), oroSuccess;
    }
    const DeviceRoute first = routeDevice(allDevices().front());
    if (!first.vendor) return lastFailure().error;
    if (first.ordinal != 0) return chooseDevice(allDevices().front());
    selectVendor(*first.vendor); // which leaves making a context to the first call that needs one
    return oroSuccess;
}

oroError_t requireDevice(oroDevice device) {
    return device < 0 ? fail(oroErrorInvalidDevice, concat("there is no device ", device)) : oroSuccess;
}

bool areStrangers(oroDevice a, oroDevice b) { return a >= 0 && b >= 0 && oroGetDeviceAPI(a) != oroGetDeviceAPI(b); }

oroError_t giveNumber(int* result, int value) {
    if (!result) return fail(oroErrorInvalidValue, "the pointer for the result is null");
    *result = value;
    return oroSuccess;
}

oroError_t afterReset(oroError_t result, oroDevice device) {
    if (result != oroSuccess) return result;
    forgetOwnedBy(device);
    announceReset(device);
    return oroSuccess;
}

} // namespace

std::atomic<bool> bothVendorsHaveDevices{false};
ORO_THREAD_LOCAL bool threadIsSettled;

bool hasAnyDevice() { return !allDevices().empty(); }

bool isAnyDriverLoaded() { return vendors().front().runtime() || vendors().back().runtime(); }

oroError_t start() { return hasAnyDevice() ? oroSuccess : complain(failWithoutDevice()); }

oroError_t settleThread() {
    ORO_TRY(start());
    if (const int published = threadVendorOfProcess(); published != threadPublishedVendor)
        selectVendor(*vendorOf(static_cast<oroApi>(published)));
    else if (!threadChoice().hasDevice)
        ORO_TRY(chooseFirstDevice());
    publishThreadVendor();
    threadIsSettled = !hasBothVendors(); // otherwise another copy can change the vendor at any time
    return oroSuccess;
}

void publishThreadVendor() {
    threadPublishedVendor = threadChoice().vendor->tag;
    setThreadVendorOfProcess(threadPublishedVendor);
}

oroError_t toHandle(int& device) {
    const int count = static_cast<int>(allDevices().size());
    if (device >= count)
        return fail(oroErrorInvalidDevice, concat("there is no device ", device, "; the count is ", count));
    if (device >= 0) device = allDevices()[static_cast<size_t>(device)];
    return oroSuccess;
}

int ordinalOf(oroDevice device) {
    if (device < 0) return device;
    const oroDevice handle = isDeviceHandle(device) ? device : oroSetRawDevice(oroGetCurAPI(), device);
    return static_cast<int>(std::find(allDevices().begin(), allDevices().end(), handle) - allDevices().begin());
}

oroError_t renumbered(oroError_t result, int* device) {
    if (result == oroSuccess) *device = ordinalOf(*device);
    return result;
}

oroError_t getCurrentDevice(oroDevice& device) {
    ORO_TRY(oroGetDevice(&device));
    device = oroSetRawDevice(oroGetCurAPI(), device);
    return oroSuccess;
}

oroError_t Init(unsigned int flags) { return oroInit(flags); }

oroError_t GetDeviceCount(int* count) {
    ORO_TRY(giveNumber(count, static_cast<int>(allDevices().size())));
    return start();
}

oroError_t DeviceGet(int* index, oroDevice device) {
    ORO_TRY(requireDevice(device));
    return giveNumber(index, ordinalOf(device));
}

oroError_t SetDevice(oroDevice device) {
    ORO_TRY(chooseDevice(device));
    publishThreadVendor();
    return oroSuccess;
}

oroError_t InitDevice(oroDevice device, unsigned int deviceFlags, unsigned int flags) {
    if (flags > cudaInitDeviceFlagsAreValid)
        return fail(oroErrorInvalidValue, concat("the flags ", flags, " mean nothing"));
    if (flags != 0) ORO_TRY(oroDevicePrimaryCtxSetFlags(device, deviceFlags));
    oroCtx_t context = nullptr;
    return oroDevicePrimaryCtxRetain(&context, device);
}

oroError_t DeviceReset() {
    oroDevice device = 0;
    ORO_TRY(getCurrentDevice(device));
    return afterReset(oroDeviceReset(), device);
}

oroError_t DevicePrimaryCtxReset(oroDevice device) { return afterReset(oroDevicePrimaryCtxReset(device), device); }

oroError_t DeviceCanAccessPeer(int* canAccessPeer, oroDevice device, oroDevice peer) {
    return areStrangers(device, peer) ? giveNumber(canAccessPeer, 0)
                                      : oroDeviceCanAccessPeer(canAccessPeer, device, peer);
}

oroError_t DeviceGetP2PAttribute(int* value, oroDeviceP2PAttr attribute, oroDevice device, oroDevice peer) {
    return areStrangers(device, peer) ? giveNumber(value, 0) : oroDeviceGetP2PAttribute(value, attribute, device, peer);
}

oroError_t DeviceGetByPCIBusId(int* index, const char* pciBusId) {
    if (!index || !pciBusId) return fail(oroErrorInvalidValue, "the index or the bus id is null");
    oroError_t error = oroErrorInvalidDevice;
    for (Vendor& vendor : vendors()) {
        if (vendor.deviceCount() == 0) continue;
        error = callVendor(vendor, Api::DeviceGetByPCIBusId, {Word(index), Word(pciBusId)});
        if (error == oroSuccess) return giveNumber(index, ordinalOf(oroSetRawDevice(vendor.tag, *index)));
    }
    return error;
}

oroError_t GLGetDevices(unsigned int* count, int* indexes, unsigned int capacity, oroGLDeviceList deviceList) {
    ORO_TRY(oroGLGetDevices(count, indexes, capacity, deviceList));
    for (unsigned i = 0; i < *count && i < capacity; ++i) indexes[i] = ordinalOf(indexes[i]);
    return oroSuccess;
}

oroError_t GiveVersion(int* version, int value) { return giveNumber(version, value); }

oroError_t HipDriverGetVersion(int* version) {
    if (!hasAnyDevice()) return giveNumber(version, 0);
    ORO_TRY(enter());
    return isOnNvidia() ? giveNumber(version, kHipVersion) : oroDriverGetVersion(version);
}

// As with no profiler attached, other devices have nothing to switch.
oroError_t Profile(bool isOn) { return !isOnNvidia() ? oroSuccess : isOn ? oroProfilerStart() : oroProfilerStop(); }

void preloadHip() {
    static const bool isWanted = !platform::kWindows && mayHaveAmdGpu() && platform::isMainThread() &&
                                 !isAmong(lowercase(platform::variable("ORO_BACKEND")), " cuda host ");
    const KeepLastFailure keep;
    if (isWanted && !vendors().front().runtime() && !hasPreloadedHip.exchange(true))
        oroInitialize(ORO_API_HIPDRIVER, 0);
}

} // namespace orochi::runtime
