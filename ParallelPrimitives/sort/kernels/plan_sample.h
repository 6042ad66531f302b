// A sample shows how large the buckets would be after each number of passes over the highest digits.
#pragma once

#include "plan_digits.h"

namespace oro::primitives {

/// Buckets that are too large for the local sort need none if they hold one key. Only long keys repay the check of
/// that.
template <class P>
constexpr bool kAllowsHeavyKeys = kMostPasses<P> == 8;

/// So many keys leave room for the sample's histograms.
constexpr u32 kLeastSampled = kDigits * sizeof(u16);

/// Scales 32 random bits to a number below the limit.
ORO_DEVICE u32 below(u32 limit, u32 bits) { return static_cast<u32>(u64(bits) * limit >> 32U); }

/// Its high half is the better one.
ORO_DEVICE u64 hashOf(u64 bits) { return (bits ^ bits >> 32U) * 0x9e3779b97f4a7c15; }

template <class P>
struct Sample {
    static constexpr u32 kMostSlots = (kRoomWords<P> - kDigits) / 4 * 2;

    struct Slot {
        u32 tag, repeats;
    };

    u16* histograms; ///< of each digit, in a buffer that is free until the first pass
    u32 size;
    float spacing; ///< how many keys each sampled one stands for
    u32 mostHits;  ///< more than this point to a bucket that the local sort cannot hold

    ORO_DEVICE Sample(const SortParams& params, u64 count)
        : histograms(
              static_cast<u16*>(params.spare.keys != params.input.keys ? params.spare.keys : params.output.keys)),
          size(static_cast<u32>(static_cast<float>(sampleFactorFor(count)) * sqrtf(static_cast<float>(count)))),
          spacing(__fdividef(static_cast<float>(count), static_cast<float>(size))),
          mostHits(mostLightHits(params.localSortTile, static_cast<u32>(spacing))) {}

    /// The sample is split by hash, so that a part fills at most two thirds of a block's table.
    ORO_DEVICE u32 parts() const { return size / (kMostSlots * 2 / 3) + 1; }
    ORO_DEVICE u32 slots() const { return minOf(kMostSlots, 4 * size); }

    /// Returns how often the tag was entered before, up to `mostHits` + 1.
    ORO_DEVICE u32 enter(Slot* table, u32 at, u32 tag) const {
        u32 found = 0;
#pragma unroll 1
        for (u32 probes = slots(); probes != 0; --probes, at = (at != 0 ? at : slots()) - 1) {
            // Atomics would serve the lanes that have a heavy key one at a time.
            found = peek(table[at].tag);
            if (found == 0) found = atomicCAS(&table[at].tag, 0U, tag);
            if (found == 0 || found == tag) break;
        }
        if (found == 0) return 0;
        if (found != tag || peek(table[at].repeats) >= mostHits) return mostHits + 1;
        return minOf(atomicAdd(&table[at].repeats, 1U), mostHits) + 1;
    }
};

/// Counts the ties in one part of the sample, down to one digit.
template <class P>
ORO_DEVICE void sampleTies(PlanStorage<P>& storage, Findings<P>& findings, SortPlan* plan, const KeyOf<P>* from,
                           OffsetOf<P> count, Ordering<P> ordering, Sample<P> sample, u32 job) {
    constexpr u32 kBatch = 4;
    auto* const table = reinterpret_cast<typename Sample<P>::Slot*>(storage.room + kDigits); // after the histogram
    const u32 level = job % storage.digitCount, part = job / storage.digitCount;
    const Digit digit = storage.digits[level];
    const RankOf<P> bits = ordering.bitsFrom(digit.shift);
    const bool listsHeavyKeys = kAllowsHeavyKeys<P> && level + 1 == storage.digitCount;
    storage.clearRoom(kDigits + 2 * sample.slots());
    Ties ties = {};
#pragma unroll 1
    for (u32 first = threadIdx.x; first < sample.size; first += P::kThreads * kBatch) {
        const bool isInVain = loadRelaxed(&findings.isSurveyWrong) != 0;
        KeyOf<P> keys[kBatch];
#pragma unroll
        for (u32 i = 0; i < kBatch; ++i)
            keys[i] = first + i * P::kThreads < sample.size ? from[sampledPlace(first + i * P::kThreads, count)] : 0;
        if (isInVain) break;
#pragma unroll 1
        for (u32 number = first; number < minOf(first + kBatch * P::kThreads, sample.size); number += P::kThreads) {
            const RankOf<P> rank = ordering.rankOf(keys[0]) & bits;
#pragma unroll
            for (u32 i = 1; i < kBatch; ++i) keys[i - 1] = keys[i];
            if (part == 0) atomicAdd(storage.room + digit.of(rank), 1U);
            const u64 hash = hashOf(rank >> digit.shift), scaled = (hash >> 32U) * sample.parts();
            if (scaled >> 32U != part) continue;
            const u32 earlier =
                sample.enter(table, below(sample.slots(), static_cast<u32>(scaled)), static_cast<u32>(hash) | 1U);
            if (earlier == 0) continue;
            ties.pairs += earlier;
            ties.quadruples += u64(earlier * (earlier - 1) / 2) * (earlier - 2);
            ties.excess += earlier >= sample.mostHits ? 1 : 0;
            if (listsHeavyKeys && earlier == sample.mostHits)
                heavyRanksOf(plan)[atomicAdd(&findings.heavyKeys, 1U)] = rank;
        }
    }
    ties = waveReduce(ties, [](Ties a, Ties b) {
        return Ties{a.pairs + b.pairs, a.quadruples + b.quadruples, a.excess + b.excess};
    });
    if (lane() == 0) {
        atomicAdd(&findings.ties[level].pairs, ties.pairs);
        atomicAdd(&findings.ties[level].quadruples, ties.quadruples);
        atomicAdd(&findings.ties[level].excess, ties.excess);
    }
    __syncthreads();
    if (part == 0 && threadIdx.x < kDigits)
        sample.histograms[level * kDigits + threadIdx.x] = static_cast<u16>(minOf(storage.room[threadIdx.x], 0xffffU));
}

} // namespace oro::primitives
