// The kernels of Oro::RadixSort, for builds that compile them with nvcc or hipcc and define ORO_PRECOMPILED.
#ifndef OROCHI_RADIX_SORT_KERNELS_H
#define OROCHI_RADIX_SORT_KERNELS_H

#ifndef ORO_WAVE_SIZE
#if defined(__HIPCC__) && (defined(__GFX8__) || defined(__GFX9__) || __AMDGCN_WAVEFRONT_SIZE == 64)
#define ORO_WAVE_SIZE 64
#else
#define ORO_WAVE_SIZE 32
#endif
#endif

#define ORO_PRIMITIVES_ON_DEVICE

#include "../Orochi/OrochiCollectives.h"
#include "sort/kernels/precompiled_sorts.h"
#include "sort/kernels/sort.h"
#include "sort/kernels/sort_plan.h"
#include "sort/kernels/sort_small.h"

namespace oro::primitives {

template <u32 Items, bool TracksSourceIndex, bool HasValues>
struct PrecompiledPolicy : Tile<kPrecompiledThreads, Items, kPrecompiledLookBack, 0,
                                sortSharedBytes(kPrecompiledThreads, Items, sizeof(u32), TracksSourceIndex)> {
    using Key = u32;
    using Value = u32;
    static constexpr bool kKeyIsFloat = false, kIsWide = false, kTracksSourceIndex = TracksSourceIndex,
                          kHasValues = HasValues;
};

} // namespace oro::primitives

#define ORO_DEFINE_SORT(symbol, algorithm, items, tracksSourceIndex, hasValues)                                        \
    ORO_KERNEL(oro::primitives::kPrecompiledThreads, oro::primitives::kPrecompiledBlocksPerUnit)                       \
    symbol(const oro::primitives::SortParams params) {                                                                 \
        oro::primitives::algorithm<oro::primitives::PrecompiledPolicy<items, tracksSourceIndex, hasValues>>(params);   \
    }

ORO_PRECOMPILED_SORTS(ORO_DEFINE_SORT)

#endif
