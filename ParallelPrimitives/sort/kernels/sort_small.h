// A sort of at most one tile, by one block, with no scratch. Values move once, at the end, by their keys' source
// indices.
#pragma once

#include "sort_by_counting.h"
#include "sort_tile.h"

namespace oro::primitives {

/// Ordered keys have slots a power of two apart. A gap after each wave's worth keeps them out of each other's banks.
ORO_LAYOUT u32 spread(u32 slot) { return slot + slot / kWave; }

template <class P>
struct SmallStorage {
    Cells<P> cells;
    RankOf<P> varyingInWave[P::kWaves];
    alignas(16) RankOf<P> ranks[spread(P::kTile)];
    u16 sourceIndices[P::kTracksSourceIndex ? spread(P::kTile) : 1];
};

/// A thread's items.
template <class P>
struct OwnItems {
    u32 first, count;
    RankOf<P> ranks[P::kItems] = {};
    u32 sourceIndices[P::kItems] = {};

    /// The waves share the rows evenly, and only the last row has fillers.
    ORO_DEVICE explicit OwnItems(u32 total) {
        const u32 rows = (total + kWave - 1) / kWave, share = (rows + P::kWaves - 1) / P::kWaves;
        first = firstSourceIndex(share);
        // The shuffle shows the compiler that the lanes agree.
        count = shuffle(minOf(share, rows - minOf(rows, first / kWave)), 0);
    }

    ORO_DEVICE u32 placeOf(u32 i) const { return first + i * kWave; }

    template <class Visit>
    ORO_DEVICE void forEach(Visit visit) const {
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i) {
            if (i >= count) break;
            visit(i);
        }
    }
};

template <class P>
ORO_DEVICE void sortByDigit(SmallStorage<P>& storage, OwnItems<P>& own, u32 total, Digit digit, bool usesBallots) {
    Cells<P>& cells = storage.cells;
    clearCells(cells);
    own.forEach([&](u32 i) { countDigit(cells, digit.of(own.ranks[i])); });
    assignSlots(cells, total);
    u32 slots[P::kItems] = {};
    if (usesBallots) {
        own.forEach([&](u32 i) { slots[i] = takeSlotByBallots(cells, digit.of(own.ranks[i])); });
    } else if (hasStreaks(cells, digit.of(own.ranks[0]))) {
        Streak streaks[P::kItems] = {};
        own.forEach([&](u32 i) { streaks[i] = Streak::take(cells, digit.of(own.ranks[i])); });
        own.forEach([&](u32 i) { slots[i] = streaks[i].slot(); });
    } else if (cells.commonDigit != kDigits) {
        CommonDigit common(cells);
        own.forEach([&](u32 i) { slots[i] = common.takeSlot(cells, digit.of(own.ranks[i])); });
    } else {
        own.forEach([&](u32 i) { slots[i] = takeSlotByAtomic(cells, digit.of(own.ranks[i])); });
    }
    own.forEach([&](u32 i) {
        storage.ranks[spread(slots[i])] = own.ranks[i];
        if (P::kTracksSourceIndex) storage.sourceIndices[spread(slots[i])] = static_cast<u16>(own.sourceIndices[i]);
    });
    __syncthreads();
    own.forEach([&](u32 i) {
        own.ranks[i] = storage.ranks[spread(own.first) + spread(i * kWave)];
        if (P::kTracksSourceIndex) own.sourceIndices[i] = storage.sourceIndices[spread(own.first) + spread(i * kWave)];
    });
}

/// The bits in which the keys differ. It has a barrier.
template <class P>
ORO_DEVICE RankOf<P> varyingBits(SmallStorage<P>& storage, const OwnItems<P>& own, u32 total, RankOf<P> anyRank) {
    RankOf<P> varying = 0;
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i) varying |= i < own.count && own.placeOf(i) < total ? own.ranks[i] ^ anyRank : 0;
    varying = waveReduce(varying, BitwiseOr());
    if (lane() == 0) storage.varyingInWave[waveIndex()] = varying;
    __syncthreads();
#pragma unroll
    for (const RankOf<P> bits : storage.varyingInWave) varying |= bits;
    return waveUniform(varying);
}

/// Whether one of this thread's items belongs before its neighbour.
template <class P>
ORO_DEVICE bool isOutOfOrder(const SmallStorage<P>& storage, const OwnItems<P>& own, RankOf<P> bits) {
    bool isWrong = false;
    own.forEach([&](u32 i) {
        const u32 neighbour = spread(own.placeOf(i) != 0 ? own.placeOf(i) - 1 : 0);
        const RankOf<P> rank = own.ranks[i] & bits, before = storage.ranks[neighbour] & bits;
        isWrong |= rank < before;
        if (P::kTracksSourceIndex)
            isWrong |= (rank == before) & (own.sourceIndices[i] < storage.sourceIndices[neighbour]);
    });
    return isWrong;
}

template <class P>
ORO_DEVICE void sortSmall(const SortParams& params) {
    static_assert(sizeof(SmallStorage<P>) <= P::kSharedBytes, "smallSortSharedBytes is too small");
    extern __shared__ u64 sharedWords[];
    SmallStorage<P>& storage = *reinterpret_cast<SmallStorage<P>*>(sharedWords);
    const auto* const keysIn = static_cast<const KeyOf<P>*>(params.input.keys);
    const auto* const valuesIn = static_cast<const ValueOf<P>*>(params.input.values);
    auto* const keysOut = static_cast<KeyOf<P>*>(params.output.keys);
    auto* const valuesOut = static_cast<ValueOf<P>*>(params.output.values);
    const Ordering<P> ordering(params.order);
    const u32 count = static_cast<u32>(load(params.count));
    if (count == 0) return;
    if constexpr (sizeof(KeyOf<P>) >= 4)
        if (gridDim.x > 1)
            return sortByCounting(storage.ranks, storage.cells.ofWave[0], typed<P>(params.input),
                                  typed<P>(params.output), count, ordering);
    OwnItems<P> own(count);
    const RankOf<P> firstRank = ordering.rankOf(keysIn[0]);
#pragma unroll 1
    for (bool isRetry = false;; isRetry = true) {
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i) {
            own.sourceIndices[i] = own.placeOf(i);
            own.ranks[i] =
                i < own.count && own.placeOf(i) < count ? keysIn[own.placeOf(i)] : ordering.keyOf(kLastRank<P>);
        }
#pragma unroll
        for (RankOf<P>& rank : own.ranks) rank = ordering.rankOf(rank);
        const RankOf<P> varying = varyingBits(storage, own, count, firstRank) & ordering.bits();
#pragma unroll 1
        for (RankOf<P> left = varying; left != 0;) sortByDigit(storage, own, count, Digit::takeLowest(left), isRetry);
        if (isRetry || varying == 0) break;
        if (!__syncthreads_or(isOutOfOrder(storage, own, ordering.bits()))) break;
        if (threadIdx.x == 0) atomicAdd(&rerankedTiles, 1U);
    }
    ValueOf<P> values[P::kItems] = {};
    if (P::kHasValues) {
        own.forEach([&](u32 i) {
            values[i] = valuesIn ? valuesIn[minOf(own.sourceIndices[i], count - 1)] : own.sourceIndices[i];
        });
        __syncthreads(); // the sort may be in place
    }
    own.forEach([&](u32 i) {
        if (own.placeOf(i) >= count) return;
        keysOut[own.placeOf(i)] = ordering.keyOf(own.ranks[i]);
        if (P::kHasValues) valuesOut[own.placeOf(i)] = values[i];
    });
}

} // namespace oro::primitives
