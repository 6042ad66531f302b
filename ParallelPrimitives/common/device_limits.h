// What the tile shapes need to know of a device.
#pragma once

#include "../../Orochi/Orochi.h"

#include <string>

namespace orochi::primitives {

constexpr unsigned kNarrowestWave = 32;

struct DeviceLimits {
    std::string target;
    unsigned sharedPerBlock = 0, sharedPerUnit = 0; ///< in bytes
    unsigned registersPerBlock = 0, threadsPerUnit = 0;
    unsigned computeUnits = 0, cacheBytes = 0;
};

/// Those of a typical GPU of the target, for bundles. An unknown target gets what every GPU has.
DeviceLimits typicalLimitsOf(std::string_view target);

/// `device` is a handle of this thread's backend.
oroError_t readLimits(DeviceLimits& limits, oroDevice device);

/// Lowers them to those of the target that ORO_PRIMITIVES_LIMITS names, if it is set.
oroError_t applyForcedLimits(DeviceLimits& limits);

} // namespace orochi::primitives
