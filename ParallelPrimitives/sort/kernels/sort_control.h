// What the blocks of a sort's plan and passes tell each other.
#pragma once

#include "sort_items.h"

namespace oro::primitives {

/// The sampled keys that agree in the highest digits, down to some digit.
struct Ties {
    u64 pairs;
    u64 quadruples; ///< three times their number
    u64 excess;     ///< how many come after as many as the local sort could hold
};

/// The digits are numbered from the highest down.
template <class P>
struct Findings {
    alignas(256) Ties ties[kMostPasses<P>];
    u32 heavyKeys;
    u32 heavyDepth; ///< the most bits that another key has in common with a heavy one, from the top
    u32 isSurveyWrong;
    alignas(256) OffsetOf<P> histogram[kMostPasses<P>][kDigits];
};

/// How a launch's blocks share its jobs.
struct Progress {
    alignas(128) u32 tickets;
    u32 departed;
    alignas(128) u32 finished;
};

static_assert(kPlanOffsetInControl + sizeof(SortPlan) <= alignof(Progress), "the plan reaches `finished`");

/// All zero before and after a sort.
template <class P>
struct Control {
    Progress planning, passes;
    Findings<P> findings[2]; ///< the second is for a wrong survey, and exists only with a survey
};

ORO_DEVICE void awaitTickets(const Progress& progress, u32 tickets) {
#ifdef ORO_TARGET_AMD
    // There each acquire invalidates caches that the working blocks use, so only the last look is one.
    while (threadIdx.x == 0 && loadRelaxed(&progress.finished) < tickets) {
    }
#endif
    while (threadIdx.x == 0 && loadAcquire(&progress.finished) < tickets) {
    }
}

// The barrier that came with the block's last ticket has ordered its writes before this thread's fence.
ORO_DEVICE void reportTickets(Progress& progress, u32 tickets) {
    if (threadIdx.x != 0 || tickets == 0) return;
    __threadfence();
    atomicAdd(&progress.finished, tickets);
}

} // namespace oro::primitives
