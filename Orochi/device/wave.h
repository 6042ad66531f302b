// Both families of wave calls: CUDA's with a mask, and HIP's without.
#pragma once

#include "lanes.h"

#if defined(__ORO_NVIDIA)
#include "wave/unmasked.h"
#elif defined(__ORO_AMD)
#include "wave/masked.h"
#else
__ORO_FALLBACK int __uni_sync(oro_host::Lanes lanes, int predicate) {
    const oro_host::Meeting& meeting = oro_host::meet(lanes, predicate != 0);
    return nonzeroOf(meeting) == 0 || nonzeroOf(meeting) == lanesOf(meeting);
}
#endif

__ORO_FALLBACK __oro::LaneMask __lanemask_lt() { return __oro::lanesBelow(); }
__ORO_FALLBACK __oro::LaneMask __lanemask_eq() { return __oro::lanesBelow() + 1; }
__ORO_FALLBACK __oro::LaneMask __lanemask_gt() { return ~__oro::lanesBelow() << 1U; }
