// The high digits of 64-bit keys often tell nearly all of them apart. Then the low digits need no passes: a last step
// puts each key in its place among the few that it is tied with. A sample shows how many digits that takes.
#pragma once

#include "sort_state.h"

/// Steps that settled ties, for tests.
__device__ unsigned settlingSteps;

namespace oro::primitives {

template <class P>
constexpr bool kSettlesTies = sizeof(KeyOf<P>) == 8;

/// With fewer passes left out the last step would gain nothing, and two passes tell at most 2^16 keys apart.
constexpr u32 kLeastFirstPass = 2, kMostFirstPass = 6;
constexpr u32 kCandidates = kMostFirstPass - kLeastFirstPass + 1;

/// The sample has 4 sqrt(count) keys, and so 8 tied pairs for each key that a random key is tied with, itself
/// included. From 5 of those on, another pass costs less than comparing them.
constexpr u32 kMostTiedPairs = 40;

/// More in one tie point to a run so long that it alone would hold up the last step.
constexpr u32 kMostRepeats = 3;

template <class P>
struct Sample {
    u32 size;
    u32 seed; ///< no input can be made to hide its ties from a sample that it does not know

    /// The sample is split by hash, so that a part half fills a block's table.
    ORO_DEVICE u32 parts() const { return kSettlesTies<P> ? 2 * size / kRoomWords<P> + 1 : 0; }
};

ORO_DEVICE u64 mixed(u64 bits) {
    bits = (bits ^ bits >> 32U) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 29U) * 0xbf58476d1ce4e5b9;
    return bits ^ bits >> 32U;
}

/// Scales 32 random bits to a number below the limit.
ORO_DEVICE u32 below(u32 limit, u32 bits) { return static_cast<u32>(u64(bits) * limit >> 32U); }

/// Enters a hash in an open table, and returns how often it was there. An entry has a count under 20 bits of the hash.
template <class P>
ORO_DEVICE u32 countHash(u32* table, u64 hash) {
    constexpr u32 kCountMask = 0xfff;
    const u32 tag = static_cast<u32>(hash) << 12U | 1U << 31U;
    u32 at = below(kRoomWords<P>, static_cast<u32>(hash >> 32U));
#pragma unroll 1
    for (u32 probe = 0; probe < kRoomWords<P>; ++probe, at = at + 1 < kRoomWords<P> ? at + 1 : 0) {
        const u32 entry = atomicCAS(table + at, 0U, tag | 1U);
        if (entry == 0) return 0;
        if ((entry & ~kCountMask) == tag) return atomicAdd(table + at, 1U) & kCountMask;
    }
    return kMostRepeats;
}

/// Counts the tied pairs in one part of the sample, for one choice of the first pass.
template <class P>
ORO_DEVICE void sampleTies(Storage<P>& storage, Control<P>& control, const KeyOf<P>* from, OffsetOf<P> count,
                           Ordering<P> ordering, Sample<P> sample, u32 job) {
    constexpr u32 kBatch = 4;
    const u32 firstPass = kLeastFirstPass + job % kCandidates;
    for (u32 i = threadIdx.x; i < kRoomWords<P>; i += P::kThreads) storage.room[i] = 0;
    __syncthreads();
    if (firstPass >= ordering.passCount()) return;
    const RankOf<P> bits = ordering.bitsOfPasses(firstPass, kMostPasses<P>);
    u32 pairs = 0;
#pragma unroll 1
    for (u32 first = threadIdx.x * kBatch; first < sample.size && pairs <= kMostTiedPairs;
         first += P::kThreads * kBatch) {
        KeyOf<P> keys[kBatch];
#pragma unroll
        for (u32 i = 0; i < kBatch; ++i)
            keys[i] = from[__umul64hi(mixed(u64(sample.seed) << 32U | (first + i)), count)];
#pragma unroll
        for (const KeyOf<P> key : keys) {
            const u64 hash = mixed(ordering.rankOf(key) & bits);
            if (pairs > kMostTiedPairs || below(sample.parts(), static_cast<u32>(hash)) != job / kCandidates) continue;
            const u32 earlier = countHash<P>(storage.room, hash);
            pairs += earlier < kMostRepeats ? earlier : kMostTiedPairs + 1;
        }
    }
    if (pairs != 0) atomicAdd(&control.tiedPairs[firstPass], pairs);
}

/// Moves each item past those that it is tied with and belongs beyond. The result is right for any number of ties, but
/// the time grows with their square; so a block takes rows that lie far apart, and many blocks share a long run.
template <class P>
ORO_DEVICE void settleTies(const Storage<P>& storage, u32 index, OffsetOf<P> count, Ordering<P> ordering) {
    constexpr u32 kBatch = 8;
    const KeyOf<P>* const from = inGlobalMemory(storage.from.keys);
    const RankOf<P> allBits = ordering.bitsOfPasses(0, kMostPasses<P>), sortedBits = storage.sortedBits;
    const OffsetOf<P> stride = OffsetOf<P>(tileCount<P>(count)) * P::kThreads;
#pragma unroll 1
    for (OffsetOf<P> first = OffsetOf<P>(index) * P::kThreads + threadIdx.x; first < count; first += kBatch * stride) {
        KeyOf<P> keys[kBatch], neighbours[kBatch][2];
        ValueOf<P> values[kBatch] = {};
#pragma unroll
        for (u32 i = 0; i < kBatch; ++i) {
            const OffsetOf<P> at = lesser(first + i * stride, count - 1);
            keys[i] = from[at];
            neighbours[i][0] = from[lesser(at - 1, count - 1)];
            neighbours[i][1] = from[lesser(at + 1, count - 1)];
            if (P::kHasValues)
                values[i] = storage.from.values ? inGlobalMemory(storage.from.values)[at] : ValueOf<P>(at);
        }
#pragma unroll
        for (u32 i = 0; i < kBatch; ++i) {
            const OffsetOf<P> at = first + i * stride;
            if (at >= count) break;
            const RankOf<P> rank = ordering.rankOf(keys[i]);
            OffsetOf<P> target = at;
            RankOf<P> before = ordering.rankOf(neighbours[i][0]), after = ordering.rankOf(neighbours[i][1]);
#pragma unroll 1
            for (OffsetOf<P> distance = 1;; ++distance) {
                const bool tiesBefore = distance <= at && ((before ^ rank) & sortedBits) == 0;
                const bool tiesAfter = at + distance < count && ((after ^ rank) & sortedBits) == 0;
                if (!tiesBefore && !tiesAfter) break;
                target -= tiesBefore && (before & allBits) > (rank & allBits) ? 1 : 0;
                target += tiesAfter && (after & allBits) < (rank & allBits) ? 1 : 0;
                before = ordering.rankOf(from[lesser(at - distance - 1, count - 1)]);
                after = ordering.rankOf(from[lesser(at + distance + 1, count - 1)]);
            }
            inGlobalMemory(storage.to.keys)[target] = keys[i];
            if (P::kHasValues) inGlobalMemory(storage.to.values)[target] = values[i];
        }
    }
    if (index == 0 && threadIdx.x == 0) atomicAdd(&settlingSteps, 1U);
    __syncthreads();
}

} // namespace oro::primitives
