// A heavy key is one that occurs more often than the local sort can hold, so its bucket must hold no other key.
// A sample cannot show that. This reading of all keys finds how many digits it takes.
#pragma once

#include "plan_histogram.h"
#include "plan_sample.h"

namespace oro::primitives {

template <class P>
constexpr u32 kHeavySlots = kRoomWords<P> / 2;
template <class P>
constexpr u32 kMostHeavyKeys = kHeavySlots<P> * 2 / 3;

template <class P>
ORO_DEVICE void compareWithHeavyKeys(PlanStorage<P>& storage, Findings<P>& findings, SortPlan* plan,
                                     const KeyOf<P>* from, OffsetOf<P> count, Ordering<P> ordering, u32 share,
                                     u32 shares) {
    constexpr u32 kBatch = 8;
    u64* const table = reinterpret_cast<u64*>(storage.room);
    const u64* const heavyRanks = heavyRanksOf(plan);
    const u64 bits = ordering.bitsFrom(storage.digits[storage.digitCount - 1].shift);
    const u64 prefix = ordering.bitsFrom(storage.digits[storage.passedDigits - 1].shift);
    const auto firstSlot = [&](u64 rank) {
        return below(kHeavySlots<P>, static_cast<u32>((rank & prefix) * 0x9e3779b97f4a7c15 >> 32U));
    };
    const auto nextSlot = [](u32 at) { return at + 1 < kHeavySlots<P> ? at + 1 : 0; };
    // Any rank could be a key's, so a heavy one marks the free slots, and every search for it ends at one of them.
    const u64 free = heavyRanks[0];
#pragma unroll 2
    for (u32 i = threadIdx.x; i < kHeavySlots<P>; i += P::kThreads) table[i] = free;
    __syncthreads();
    u64 nearest = ~0ULL; // the least difference from a heavy key, less one
#pragma unroll 1
    for (u32 i = threadIdx.x + 1; i < findings.heavyKeys; i += P::kThreads) {
        const u64 rank = heavyRanks[i];
        u64 found = ~free;
        for (u32 at = firstSlot(rank); found != free; at = nextSlot(at)) {
            found = atomicCAS(table + at, free, rank);
            if (((found ^ rank) & prefix) == 0) nearest = 0; // searches would find only one of the two
        }
    }
    __syncthreads();
    forEachSlice<P, kBatch>(from, count, ordering, RankOf<P>(free), share, shares, [&](const auto& ranks) {
#pragma unroll
        for (const u64 rank : ranks) {
            u32 at = firstSlot(rank);
            u64 heavy = table[at];
#pragma unroll 1
            while (heavy != free && ((heavy ^ rank) & prefix) != 0) heavy = table[at = nextSlot(at)];
            nearest = minOf(nearest, ((heavy ^ rank) & bits) - 1);
        }
        return true;
    });
    const u32 depth = waveReduce(nearest == ~0ULL ? 0 : 63 - highestBit(nearest + 1), Max());
    if (lane() == 0) atomicMax(&findings.heavyDepth, depth);
    __syncthreads();
}

/// Adds passes until no other key shares a bucket with a heavy one.
template <class P>
ORO_DEVICE void separateHeavyKeys(PlanStorage<P>& storage, const Findings<P>& findings) {
    const u32 nearestBit = 63 - findings.heavyDepth;
    u32 passed = storage.passedDigits;
    while (passed < storage.digitCount && storage.digits[passed - 1].shift > nearestBit) ++passed;
    storage.passedDigits = passed;
    storage.plan.areBucketsEven = false;
}

} // namespace oro::primitives
