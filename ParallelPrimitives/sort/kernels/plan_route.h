// Chooses how many of the highest digits get passes. Every block comes to the same choice.
#pragma once

#include "plan_heavy.h"

namespace oro::primitives {

/// Marks the digits by their histograms. A digit is doubtful if a value of it is far commoner than in the sample, as
/// that may hide a bucket that would hold up one block for long.
template <bool MaySample, class P>
ORO_DEVICE void reviewDigits(PlanStorage<P>& storage, const Findings<P>& findings, OffsetOf<P> count, Sample<P> sample,
                             bool isSampled, u32 localSortTile) {
    constexpr u32 kRounds = (kMostPasses<P> * kDigits - 1) / P::kThreads + 1, kUnknown = 0xffff;
    OffsetOf<P> totals[kRounds];
    u32 sampled[kRounds];
#pragma unroll
    for (u32 round = 0, i = threadIdx.x; round < kRounds; ++round, i += P::kThreads) {
        const bool exists = i < storage.digitCount * kDigits;
        totals[round] = exists ? findings.histogram[i / kDigits][i % kDigits] : 0;
        sampled[round] = MaySample && exists && isSampled ? sample.histograms[i] : kUnknown;
    }
    const float mean = static_cast<float>(count) / kDigits, mostEven = mean + 9 * sqrtf(mean);
#pragma unroll
    for (u32 round = 0, i = threadIdx.x; round < kRounds; ++round, i += P::kThreads) {
        // One lane marks for its wave, as AMD's compiler would combine their atomics in a loop.
        const auto mark = [&](u32& digits, bool isMarked) {
            if (anyLane(isMarked) && lane() == 0) atomicOr(&digits, 1U << i / kDigits);
        };
        const auto total = static_cast<float>(totals[round]), hits = static_cast<float>(sampled[round]);
        const float missing = __fdividef(total, sample.spacing) - hits;
        const bool isHidden = sampled[round] != kUnknown && missing > 0 && missing * (missing - 36) > 30 * hits;
        const bool isTooLarge = u64(totals[round]) >> 32U != 0; // the local sort counts in 32 bits
        mark(storage.constantDigits, totals[round] == count);
        mark(storage.doubtfulDigits, MaySample && totals[round] != count && (isHidden || isTooLarge));
        mark(storage.overfullDigits, !kAllowsUnevenBuckets<P> && totals[round] > localSortTile);
        mark(storage.unevenDigits, !kAllowsUnevenBuckets<P> && total > mostEven);
    }
}

/// The histograms show more exactly than a sample whether one pass makes buckets that fit, and whether the next digits
/// spread their keys over the bins. Duplicated keys make those digits uneven too.
template <class P>
ORO_DEVICE void considerOnePass(PlanStorage<P>& storage) {
    const u32 first = lowestBit(~storage.constantDigits), uneven = storage.unevenDigits >> first;
    if (first + 2 >= storage.digitCount || (storage.overfullDigits >> first & 1U) != 0 || (uneven & 6U) != 0) return;
    storage.passedDigits = first + 1;
}

/// What the sample says of the bucket around a typical key, with passes down to some digit.
struct Estimate {
    float equalKeys, otherKeys; ///< the key itself is among the equal ones
    float cubedSize;            ///< the mean, which large buckets weigh on
    float binMates;             ///< the other keys that the next bits do not tell from it
    bool hasDuplicates;         ///< so many that the local sort should spread them over the bins

    ORO_DEVICE float size() const { return otherKeys + minOf(equalKeys, otherKeys + 1); }

    /// In the time of a pass, as on an H100.
    ORO_DEVICE float localSortCost(float capacity, u32 digitsLeft) const {
        constexpr float kReading = 0.45F, kSorting = 0.8F, kEachMate = 0.08F, kCrowding = 15,
                        kEachOverflowDigit = 0.75F;
        const float unsorted = minOf(1.0F, __fdividef(capacity * otherKeys, equalKeys * equalKeys));
        const float load = __fdividef(cubedSize, capacity * capacity * capacity);
        const float variance = (__fdividef(cubedSize, size()) - size() * size()) / 3, room = capacity - size();
        const bool areAlike = room > capacity / 8 && 4 * variance < room * room && 10 * variance < size() * size();
        const float equalMates = hasDuplicates ? minOf(equalKeys, otherKeys) : equalKeys - 1;
        return kReading + unsorted * kSorting + minOf(kEachMate * equalMates, unsorted * kCrowding) +
               kEachMate * binMates + (areAlike ? 0 : load * kEachOverflowDigit * static_cast<float>(digitsLeft + 2));
    }
};

/// For the first wave, in which a lane weighs stopping after the digit of its number.
template <class P>
ORO_DEVICE void chooseRoute(PlanStorage<P>& storage, Ties ties, u32 heavyKeys, OffsetOf<P> count, Sample<P> sample,
                            u32 localSortTile) {
    constexpr float kComparingCost = 0.45F, kLeastGain = 0.25F;
    const u32 last = storage.digitCount - 1, level = minOf(lane(), last);
    const u32 varying = ~storage.constantDigits & ((2U << last) - 1), passed = varying & ((2U << level) - 1);
    const Ties equal = shuffle(ties, last);
    const float perHit = __fdividef(sample.spacing, static_cast<float>(sample.size));
    Estimate estimate = {maxOf(1.0F, 2 * perHit * static_cast<float>(equal.pairs)),
                         2 * perHit * static_cast<float>(ties.pairs - equal.pairs),
                         8 * perHit * sample.spacing * sample.spacing *
                             static_cast<float>(ties.quadruples - equal.quadruples),
                         0, false};
    estimate.hasDuplicates =
        kAllowsUnevenBuckets<P> && estimate.equalKeys > 8 && estimate.otherKeys < 4 * estimate.equalKeys;

    // A bucket has a bin for each item, so the bins reach about as many bits further down as its size has.
    const Digit own = storage.digits[level], next = storage.digits[minOf(level + 1, last)];
    const bool goesOn = storage.digits[minOf(level + 2, last)].end() == next.shift;
    const float reach = minOf(__log2f(estimate.size()) / 8, goesOn ? 1.99F : 1.0F);
    const u32 reached = level + static_cast<u32>(reach);
    const float logOthers = __log2f(estimate.otherKeys + 0.125F);
    const float above = shuffle(logOthers, minOf(reached, last)),
                beneath = shuffle(logOthers, minOf(reached + 1, last));
    estimate.binMates = exp2f(above + (beneath - above) * (reach - floorf(reach)));

    // Bins that are spread evenly are the fuller, the more of the keys' range is empty.
    const u32 spannedBits = storage.digits[lowestBit(varying | 1U << last)].end() - own.shift;
    const float evenSize = static_cast<float>(count) * exp2f(-static_cast<float>(spannedBits));
    const float unevenness = __fdividef(estimate.otherKeys + estimate.equalKeys, evenSize + 1);
    const bool canBeEven = next.end() == own.shift && evenSize > 0.5F;
    if (!kAllowsUnevenBuckets<P>) estimate.binMates = maxOf(estimate.binMates, 1.0F) * maxOf(unevenness, 1.0F);

    const bool mayStop = (kAllowsUnevenBuckets<P> || canBeEven) && lane() < last && passed != 0 &&
                         (varying >> level & 2U) != 0 && ties.excess == equal.excess &&
                         (equal.excess == 0 || (kAllowsHeavyKeys<P> && heavyKeys <= kMostHeavyKeys<P>)) &&
                         (storage.doubtfulDigits & passed) != passed;
    const u32 digitsLeft = popCount(varying & ~passed);
    const float gain = static_cast<float>(digitsLeft) - (equal.excess != 0 ? kComparingCost : 0) -
                       estimate.localSortCost(static_cast<float>(localSortTile), digitsLeft);
    const u32 best = waveReduce(mayStop && gain > kLeastGain ? static_cast<u32>(gain * 64) << 8U | level : 0, Max());
    if (best == 0 || lane() != best % 256) return;
    storage.passedDigits = level + 1;
    storage.plan.hasDuplicates = estimate.hasDuplicates;
    storage.plan.areBucketsEven = canBeEven && unevenness < 2 && !estimate.hasDuplicates;
}

} // namespace oro::primitives
