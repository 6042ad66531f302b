// What the blocks of a sort's plan and passes tell each other.
#pragma once

#include "../../common/kernels/stages.h"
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

static_assert(kPlanOffsetInControl + sizeof(SortPlan) <= alignof(Progress), "the plan reaches `finished`");

/// All zero before and after a sort.
template <class P>
struct Control {
    Progress planning, passes;
    Findings<P> findings[2]; ///< the second is for a wrong survey, and exists only with a survey
};

} // namespace oro::primitives
