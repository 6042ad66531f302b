#include "device_limits.h"

#include "checks.h"
#include "variables.h"

#include <algorithm>

namespace orochi::primitives {
namespace {

struct Family {
    std::string_view prefix;
    unsigned blockKib, unitKib, registers, threads, units, cacheMib;
};

/// The first that matches holds. The units and the cache are those of a common model.
constexpr Family kFamilies[] = {{"sm_53", 48, 64, 32768, 2048, 2, 0},      {"sm_62", 48, 64, 32768, 2048, 2, 0},
                                {"sm_5", 48, 64, 65536, 2048, 16, 2},      {"sm_6", 48, 64, 65536, 2048, 20, 2},
                                {"sm_75", 64, 64, 65536, 1024, 40, 4},     {"sm_7", 96, 96, 65536, 2048, 80, 6},
                                {"sm_80", 163, 164, 65536, 2048, 108, 40}, {"sm_87", 163, 164, 65536, 1536, 16, 4},
                                {"sm_89", 99, 100, 65536, 1536, 60, 48},   {"sm_8", 99, 100, 65536, 1536, 68, 5},
                                {"sm_9", 227, 228, 65536, 2048, 132, 50},  {"sm_10", 227, 228, 65536, 2048, 148, 126},
                                {"sm_11", 227, 228, 65536, 1536, 20, 32},  {"sm_12", 99, 100, 65536, 1536, 84, 64},
                                {"gfx950", 160, 160, 65536, 2048, 256, 4}, {"gfx9", 64, 64, 65536, 2048, 104, 8},
                                {"gfx1", 64, 64, 65536, 2048, 40, 4},      {"", 48, 48, 65536, 1024, 16, 0}};

const Family& familyOf(std::string_view target) {
    return *std::find_if(std::begin(kFamilies), std::end(kFamilies),
                         [&](const Family& family) { return startsWith(target, family.prefix); });
}

} // namespace

DeviceLimits typicalLimitsOf(std::string_view target) {
    constexpr std::string_view kPtx = "compute_";
    const std::string name = startsWith(target, kPtx) ? concat("sm_", target.substr(kPtx.size())) : concat(target);
    const Family& f = familyOf(name);
    return {name, f.blockKib << 10U, f.unitKib << 10U, f.registers, f.threads, f.units, f.cacheMib << 20U};
}

oroError_t readLimits(DeviceLimits& limits, oroDevice device) {
    char target[64];
    ORO_TRY(oroDeviceGetTarget(target, sizeof target, device));
    limits = typicalLimitsOf(target);
    const auto read = [&](unsigned& field, oroDeviceAttribute_t attribute) {
        int value = 0;
        const oroError_t error = oroDeviceGetAttribute(&value, attribute, device);
        if (value > 0) field = static_cast<unsigned>(value); // a device may report zero for what it does not know
        return error;
    };
    ORO_TRY(read(limits.sharedPerBlock, oroDeviceAttributeMaxSharedMemoryPerBlock));
    if (oroGetCurAPI() != ORO_API_HIP) ORO_TRY(read(limits.sharedPerBlock, oroDeviceAttributeSharedMemPerBlockOptin));
    ORO_TRY(read(limits.sharedPerUnit, oroDeviceAttributeMaxSharedMemoryPerMultiprocessor));
    ORO_TRY(read(limits.registersPerBlock, oroDeviceAttributeMaxRegistersPerBlock));
    ORO_TRY(read(limits.threadsPerUnit, oroDeviceAttributeMaxThreadsPerMultiProcessor));
    ORO_TRY(read(limits.computeUnits, oroDeviceAttributeMultiprocessorCount));
    return read(limits.cacheBytes, oroDeviceAttributeL2CacheSize);
}

oroError_t applyForcedLimits(DeviceLimits& limits) {
    const std::string target = settingOf("ORO_PRIMITIVES_LIMITS");
    if (target.empty()) return oroSuccess;
    const DeviceLimits forced = typicalLimitsOf(target);
    if (familyOf(forced.target).prefix.empty())
        return reject("ORO_PRIMITIVES_LIMITS is \"", target, "\", which is not a target such as sm_86 or gfx1100");
    if (forced.sharedPerBlock > limits.sharedPerBlock)
        return reject("ORO_PRIMITIVES_LIMITS is ", target, ", whose blocks have ", forced.sharedPerBlock,
                      " bytes of shared memory, but this device's have only ", limits.sharedPerBlock);
    limits.target = forced.target;
    limits.sharedPerBlock = forced.sharedPerBlock;
    limits.sharedPerUnit = forced.sharedPerUnit;
    limits.registersPerBlock = std::min(limits.registersPerBlock, forced.registersPerBlock);
    limits.threadsPerUnit = std::min(limits.threadsPerUnit, forced.threadsPerUnit);
    return oroSuccess;
}

} // namespace orochi::primitives
