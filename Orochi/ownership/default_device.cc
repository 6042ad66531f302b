// The device that the classes take when the program has chosen none.
#include "context.h"

#include <algorithm>

namespace orochi::ownership {
namespace {

// AMD counts RDNA's units in pairs of 64 lanes.
int lanesOfUnit(const oroDeviceProp_t& p) {
    if (p.gcnArchName[0] != '\0') return p.warpSize == 32 ? 128 : 64;
    return p.major == 7 || (p.minor == 0 && (p.major == 6 || p.major == 8)) ? 64 : 128;
}

// HIP gives every thread device 0, so only a sign of use tells that other code has chosen it.
bool hasOtherCodeChosen() {
    for (Vendor& vendor : vendors()) {
        if (vendor.deviceCount() == 0) continue;
        int ordinal = 0, isActive = 0;
        unsigned flags = 0;
        if (vendor.tag == ORO_API_HIP) {
            callVendor(vendor, Api::GetDevice, {Word(&ordinal)});
            if (lastChosenDevice() == 0) oroDevicePrimaryCtxGetState(oroSetRawDevice(vendor.tag, 0), &flags, &isActive);
        }
        if (ordinal != 0 || isActive != 0 || vendor.backend().ownsThread()) return true;
    }
    return false;
}

} // namespace

std::pair<bool, long long> strengthOf(const oroDeviceProp_t& p) {
    return {p.integrated == 0, 1LL * p.multiProcessorCount * lanesOfUnit(p) * (std::max)(p.clockRate, 1)};
}

oroError_t selectDefaultDevice() {
    // Ported code starts on device 0 in every thread, and its classes must be where its pointers are.
    if (threadChoice().hasDevice || startsOnFirstUse()) return oroSuccess;
    Oro::detail::loadDrivers();
    if (const KeepLastFailure keep; hasOtherCodeChosen()) return oroSuccess;
    oroDevice device = lastChosenDevice();
    if (device == 0) ORO_TRY(Oro::detail::findStrongestDevice(device));
    return oroSelectDevice(device);
}

} // namespace orochi::ownership

namespace Oro::detail {

void loadDrivers() {
    for (const orochi::Vendor& vendor : orochi::vendors())
        if (vendor.runtime()) return;
    oroInitialize(ORO_API_AUTOMATIC, 0);
}

oroError_t findStrongestDevice(oroDevice& device) {
    int count = 0;
    ORO_TRY(oroDeviceGet(&device, 0));
    ORO_TRY(oroGetDeviceCount(&count));
    oroDeviceProp_t best{};
    for (int index = 0; count > 1 && index < count; ++index) {
        oroDevice candidate = 0;
        oroDeviceProp_t properties{};
        ORO_TRY(oroDeviceGet(&candidate, index));
        ORO_TRY(oroGetDeviceProperties(&properties, candidate));
        if (index == 0 || orochi::ownership::strengthOf(properties) > orochi::ownership::strengthOf(best))
            best = properties, device = candidate;
    }
    return oroSuccess;
}

} // namespace Oro::detail
