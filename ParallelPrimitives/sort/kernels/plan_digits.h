// Chooses the digits. A bit needs none if it is the same in all keys, or if the next higher bit always tells it, as in
// the exponents of floats near 1 and the signs of small integers: no two keys differ first in such a bit.
#pragma once

#include "plan_state.h"

namespace oro::primitives {

/// How some keys' ranks differ from the first key's.
struct Survey {
    u64 firstRank;
    u64 varying;     ///< the bits that differ in any of them
    u64 independent; ///< those that differ where the next higher bit does not, or the other way round
};

/// Looks at a few keys, and at the last, where padding tends to be. Every block looks at the same ones, which is sooner
/// than waiting for one. It has barriers.
template <class P>
ORO_DEVICE Survey takeSurvey(const KeyOf<P>* from, OffsetOf<P> count, Ordering<P> ordering) {
    constexpr u32 kBatch = 1024 / P::kThreads;
    const RankOf<P> first = ordering.rankOf(from[0]);
    RankOf<P> varying = 0, independent = 0;
#pragma unroll
    for (u32 i = 0; i < kBatch; ++i) {
        const u32 number = threadIdx.x * kBatch + i;
        const RankOf<P> rank = ordering.rankOf(from[number == 0 ? count - 1 : sampledPlace(number, count)]);
        const RankOf<P> difference = (rank ^ first) & ordering.bits();
        varying |= difference;
        independent |= difference ^ difference >> 1U;
    }
    return {first, blockReduce<P::kThreads>(varying, BitwiseOr()), blockReduce<P::kThreads>(independent, BitwiseOr())};
}

/// Whole bytes from the first sorted bit, which serve any keys.
template <class P>
ORO_DEVICE void listAllDigits(PlanStorage<P>& storage, Ordering<P> ordering) {
    const u32 count = ordering.passCount();
    if (threadIdx.x < count) storage.digits[threadIdx.x] = Digit::ofPass(ordering, count - 1 - threadIdx.x);
    if (threadIdx.x == 0) storage.digitCount = count;
}

/// The fewest digits that cover the bits which the survey found to matter.
template <class P>
ORO_DEVICE void listSurveyedDigits(PlanStorage<P>& storage, const Survey& survey, Ordering<P> ordering) {
    if (threadIdx.x != 0) return;
    u32 count = 0;
#pragma unroll 1
    for (u64 left = survey.varying & survey.independent; left != 0; ++count) {
        const u32 end = highestBit(left) + 1, shift = maxOf(end, ordering.beginBit + 8) - 8;
        storage.digits[count] = {shift, (1U << (end - shift)) - 1};
        left &= (u64(1) << shift) - 1;
    }
    storage.digitCount = count;
}

/// What must hold of every key, for the bits that no digit covers.
template <class P>
struct Assumptions {
    RankOf<P> firstRank = 0, sortedBits = 0, constant = 0, dependent = 0;

    Assumptions() = default;

    ORO_DEVICE Assumptions(const PlanStorage<P>& storage, const Survey& survey, Ordering<P> ordering)
        : firstRank(RankOf<P>(survey.firstRank)), sortedBits(ordering.bits()) {
        RankOf<P> uncovered = sortedBits;
#pragma unroll 1
        for (u32 i = 0; i < storage.digitCount; ++i) uncovered &= ~storage.digits[i].template bits<RankOf<P>>();
        constant = uncovered & ~RankOf<P>(survey.varying);
        dependent = uncovered & RankOf<P>(survey.varying);
    }

    ORO_DEVICE bool areAny() const { return (constant | dependent) != 0; }

    template <u32 Items>
    ORO_DEVICE bool holdFor(const RankOf<P> (&ranks)[Items]) const {
        RankOf<P> varying = 0, independent = 0;
#pragma unroll
        for (const RankOf<P> rank : ranks) {
            const RankOf<P> difference = (rank ^ firstRank) & sortedBits;
            varying |= difference;
            independent |= difference ^ difference >> 1U;
        }
        return ((varying & constant) | (independent & dependent)) == 0;
    }
};

} // namespace oro::primitives
