// The few operations in which the targets differ. A warp is what the dialect takes it to be, and a wave is the
// hardware's.
#pragma once

#include "base.h"

namespace __oro {

#ifdef __ORO_CUDA
constexpr unsigned kLanes = 32;
#else
constexpr unsigned kLanes = ORO_WAVE_SIZE;
#endif

/// A bit for each lane of the warp.
using LaneMask = Choose<kLanes == 64, unsigned long long, unsigned>;
constexpr LaneMask kAllLanes = ~LaneMask(0);

enum class From { Lane, Below, Above, Xor };
enum class Scope { Device, System };

/// The lane that a shuffle reads, as PTX defines it.
template <From Source>
__ORO_DEVICE unsigned sourceLane(unsigned self, unsigned operand, unsigned width) {
    const unsigned start = self & ~(width - 1), step = operand % kLanes;
    if (Source == From::Lane) return start + (step & (width - 1));
    if (Source == From::Below) return step <= self - start ? self - step : self;
    const unsigned other = Source == From::Above ? self + step : self ^ step;
    return other < start + width ? other : self;
}

} // namespace __oro

#if defined(__ORO_NVIDIA)
#include "nvidia.h"
#elif defined(__ORO_AMD)
#include "amd.h"
#else
#include "host.h"
#endif
