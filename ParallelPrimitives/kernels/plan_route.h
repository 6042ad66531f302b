// Chooses how many of the highest digits get passes. Every block comes to the same choice.
#pragma once

#include "plan_heavy.h"

namespace oro::primitives {

/// Marks the digits that are the same in all keys, and those with a value that is far commoner than in the sample. Such
/// a value may hide a bucket that would hold up one block for long.
template <class P>
ORO_DEVICE void reviewDigits(PlanStorage<P>& storage, const Findings<P>& findings, OffsetOf<P> count, Sample<P> sample,
                             bool isSampled) {
#pragma unroll
    for (u32 i = threadIdx.x, round = 0; round * P::kThreads < kMostPasses<P> * kDigits; ++round, i += P::kThreads) {
        if (i >= storage.digitCount * kDigits) break;
        const OffsetOf<P> total = findings.histogram[i / kDigits][i % kDigits];
        const u32 hits = isSampled ? sample.histograms[i] : 0;
        const float missing = __fdividef(static_cast<float>(total), sample.spacing) - static_cast<float>(hits);
        const bool isHidden = missing > 0 && missing * (missing - 36) > 30 * static_cast<float>(hits) && hits != 0xffff;
        if (total == count)
            atomicOr(&storage.constantDigits, 1U << i / kDigits);
        else if (isHidden || u64(total) >> 32U != 0) // the finishing kernel counts in 32 bits
            atomicOr(&storage.doubtfulDigits, 1U << i / kDigits);
    }
}

/// What the sample says of the bucket around a typical key, with passes down to some digit.
struct Estimate {
    float equalKeys, otherKeys; ///< the key itself is among the equal ones
    float cubedSize;            ///< the mean, which large buckets weigh on
    float binMates;             ///< the other keys that the next bits do not tell from it

    ORO_DEVICE float size() const { return otherKeys + lesser(equalKeys, otherKeys + 1); }

    /// In the time of a pass, as on an H100.
    ORO_DEVICE float finishingCost(float capacity, u32 digitsLeft) const {
        constexpr float kReading = 0.45F, kSorting = 0.8F, kEachMate = 0.08F, kMostMates = 64,
                        kEachOverflowDigit = 0.75F;
        const float unsorted = lesser(1.0F, __fdividef(capacity * otherKeys, equalKeys * equalKeys));
        const float load = __fdividef(cubedSize, capacity * capacity * capacity);
        const float variance = (__fdividef(cubedSize, size()) - size() * size()) / 3, room = capacity - size();
        const bool areAlike = room > capacity / 8 && 4 * variance < room * room && 10 * variance < size() * size();
        return kReading + unsorted * (kSorting + kEachMate * lesser(equalKeys - 1, kMostMates)) + kEachMate * binMates +
               (areAlike ? 0 : load * kEachOverflowDigit * static_cast<float>(digitsLeft + 2));
    }
};

/// For the first wave, in which a lane weighs stopping after the digit of its number.
template <class P>
ORO_DEVICE void chooseRoute(PlanStorage<P>& storage, Ties ties, u32 heavyKeys, OffsetOf<P> count, Sample<P> sample,
                            u32 finishedTile) {
    constexpr float kComparingCost = 0.45F, kLeastGain = 0.25F;
    const u32 last = storage.digitCount - 1, level = lesser(lane(), last);
    const u32 varying = ~storage.constantDigits & ((2U << last) - 1), passed = varying & ((2U << level) - 1);
    const Ties equal = shuffle(ties, last);
    const float perHit = __fdividef(sample.spacing, static_cast<float>(sample.size));
    Estimate estimate = {
        greater(1.0F, 2 * perHit * static_cast<float>(equal.pairs)),
        2 * perHit * static_cast<float>(ties.pairs - equal.pairs),
        8 * perHit * sample.spacing * sample.spacing * static_cast<float>(ties.quadruples - equal.quadruples), 0};

    // A bucket has a bin for each item, so the bins reach about as many bits further down as its size has.
    const Digit own = storage.digits[level], next = storage.digits[lesser(level + 1, last)];
    const bool goesOn = storage.digits[lesser(level + 2, last)].end() == next.shift;
    const float reach = lesser(__log2f(estimate.size()) / 8, goesOn ? 1.99F : 1.0F);
    const u32 reached = level + static_cast<u32>(reach);
    const float logOthers = __log2f(estimate.otherKeys + 0.125F);
    const float above = shuffle(logOthers, lesser(reached, last)),
                beneath = shuffle(logOthers, lesser(reached + 1, last));
    estimate.binMates = exp2f(above + (beneath - above) * (reach - floorf(reach)));

    const bool mayStop = lane() < last && passed != 0 && (varying >> level & 2U) != 0 && ties.excess == equal.excess &&
                         (equal.excess == 0 || (kAllowsHeavyKeys<P> && heavyKeys <= kMostHeavyKeys<P>)) &&
                         (storage.doubtfulDigits & passed) != passed;
    const u32 digitsLeft = popCount(varying & ~passed);
    const float gain = static_cast<float>(digitsLeft) - (equal.excess != 0 ? kComparingCost : 0) -
                       estimate.finishingCost(static_cast<float>(finishedTile), digitsLeft);
    const u32 best = waveReduce(mayStop && gain > kLeastGain ? static_cast<u32>(gain * 64) << 8U | level : 0, Max());
    if (best == 0 || lane() != best % 256) return;
    const u32 spannedBits = storage.digits[lowestBit(varying)].end() - own.shift;
    const float evenSize = static_cast<float>(count) * exp2f(-static_cast<float>(spannedBits));
    storage.passedDigits = level + 1;
    storage.areBucketsEven =
        next.end() == own.shift && evenSize > 0.5F && estimate.otherKeys + estimate.equalKeys < 2 * evenSize + 2;
}

} // namespace oro::primitives
