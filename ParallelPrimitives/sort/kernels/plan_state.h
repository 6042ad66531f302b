// What a block keeps in shared memory while it plans a sort.
#pragma once

#include "sort_control.h"

namespace oro::primitives {

/// Whether passes over the high digits can leave the low ones to the local sort, which takes more than one's
/// time.
template <class P>
constexpr bool kMaySortLocally = kMostPasses<P> > 2;

template <class P>
constexpr u32 kRoomWords = (P::kSharedBytes - kPlanStateBytes) / 16 * 4;

template <class P>
struct PlanStorage {
    SortPlan plan;
    Digit digits[kMostPasses<P>]; ///< from the highest down
    u32 digitCount;
    u32 constantDigits, doubtfulDigits, overfullDigits, unevenDigits; ///< a bit for each
    u32 passedDigits;                                                 ///< how many of the highest get passes
    u32 ticket;
    alignas(16) u32 room[kRoomWords<P>]; ///< for each job's own use

    /// It ends with a barrier.
    ORO_DEVICE void clearRoom(u32 words) {
#pragma unroll 1
        for (u32 i = threadIdx.x; i < words / 4; i += P::kThreads) reinterpret_cast<Bits<16, 16>*>(room)[i] = {};
        __syncthreads();
    }
};

} // namespace oro::primitives
