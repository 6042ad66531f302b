// What the parts of the local sort share.
#pragma once

#include "sort_tile.h"

namespace oro::primitives {

/// What follows a key into its slot. Once the key has left, `bin` is the item's final place.
struct alignas(4) Tag {
    u16 bin, sourceIndex;
};

template <class P>
constexpr u32 kBinPairs = binPairsFor(P::kItems);

/// The bins after these take the loaded items that are not of the slice, which saves a branch for each item.
template <class P>
constexpr u32 kSliceBins = 2 * (P::kThreads * kBinPairs<P> - kWave);

/// How many of a bin's slots every item looks at. Those beyond its end hold greater keys, and so do no harm.
constexpr u32 kLookedAt = 4;

template <class P>
struct LocalSortStorage {
    static_assert(P::kTile < kMostLocalSortItems && P::kItems <= kWave && P::kWaves <= kWave, "the shape is too large");

    union {
        RankOf<P> ranks[P::kTile + kLookedAt];
        ValueOf<P> values[P::kHasValues ? P::kTile : 1]; ///< by source index, once the keys have left
    };
    Tag tags[P::kTile + kLookedAt];
    union {
        u32 binPairs[P::kThreads * kBinPairs<P>]; ///< first counts, then starts
        Cells<P> cells;
    };
    u32 waveSums[P::kWaves];
    u16 firstHeads[P::kWaves], lastHeads[P::kWaves];

    ORO_DEVICE u32 startOf(u32 bin) const {
        typedef u16 ORO_MAY_ALIAS Half; // NOLINT(modernize-use-using): the attribute needs it
        return reinterpret_cast<const Half*>(binPairs)[bin];
    }
};

template <class P>
struct LocalSortState {
    LocalSortStorage<P>& storage;
    Buffers<P> from, other, to; ///< `to` is one of the first two
    u64 count;
    Ordering<P> ordering;
    RankOf<P> sortedBits, bucketBits;
    u32 nextBit;
    bool hasDuplicates;

    /// Without source indices to track, all bits are sorted.
    ORO_DEVICE RankOf<P> masked(RankOf<P> rank) const { return P::kTracksSourceIndex ? rank & sortedBits : rank; }

    ORO_DEVICE RankOf<P> bucketAt(u64 at) const { return ordering.rankOf(from.keys[at]) & bucketBits; }

    /// Beyond the end it is the last key's.
    ORO_DEVICE RankOf<P> maskedRankNear(u64 at) const {
        return masked(ordering.rankOf(from.keys[minOf(at, count - 1)]));
    }

    /// Only shortly before they are needed, as all blocks' items together would not stay in the cache for long.
    template <class Item>
    ORO_DEVICE void prefetch(const Item* items, u64 start) const {
        if (P::kPrefetch != 0) prefetchTile<P>(items + start, 0, count - start);
    }

    /// The first place in a range whose bucket comes after this one, or else the range's end. It has barriers.
    ORO_DEVICE u64 endOfBucket(RankOf<P> bucket, u64 begin, u64 end) const {
#pragma unroll 1
        while (begin < end) {
            const u64 step = tilesFor(end - begin, P::kThreads), probe = begin + threadIdx.x * step;
            const u32 within =
                static_cast<u32>(waveUniform(__syncthreads_count(probe < end && bucketAt(probe) <= bucket)));
            if (within == 0) break;
            end = minOf(end, begin + within * step);
            begin += (within - 1) * step + 1;
        }
        return begin;
    }
};

template <class P>
ORO_DEVICE void copyRange(Buffers<P> from, Buffers<P> to, u64 start, u32 size) {
    if (from.keys == to.keys) return;
    constexpr u32 kBatch = 4;
#pragma unroll 1
    for (u64 first = start + threadIdx.x; first < start + size; first += kBatch * P::kThreads) {
        const int left = static_cast<int>(minOf<u64>(start + size - first, kBatch * P::kThreads));
        KeyOf<P> keys[kBatch];
        ValueOf<P> values[kBatch] = {};
#pragma unroll
        for (u32 i = 0; i < kBatch; ++i) {
            keys[i] = loadOr(from.keys + first, static_cast<int>(i * P::kThreads), left, KeyOf<P>());
            if (P::kHasValues)
                values[i] = loadOr(from.values + first, static_cast<int>(i * P::kThreads), left, values[i]);
        }
#pragma unroll
        for (u32 i = 0; i < kBatch; ++i) {
            if (static_cast<int>(i * P::kThreads) >= left) break;
            to.keys[first + i * P::kThreads] = keys[i];
            if (P::kHasValues) to.values[first + i * P::kThreads] = values[i];
        }
    }
}

} // namespace oro::primitives
