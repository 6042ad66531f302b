// One block sorts at most a tile in shared memory, by the digits in which the keys differ.
#pragma once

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
    /// Many items are taken in groups. A branch for each, and a slot for each, would spill.
    static constexpr u32 kGroup = P::kItems <= 10 ? 1 : 4, kBatch = kGroup == 1 ? P::kItems : kGroup;

    u32 first, count;
    RankOf<P> ranks[P::kItems] = {};
    u32 sourceIndices[P::kItems] = {};

    /// The waves share the groups of rows evenly, and only the last group has fillers.
    ORO_DEVICE explicit OwnItems(u32 total) {
        const u32 rows = (total + kWave - 1) / kWave;
        const u32 share = minOf((rows + P::kWaves * kGroup - 1) / (P::kWaves * kGroup) * kGroup, P::kItems);
        first = firstSourceIndex(share);
        count = waveUniform(minOf(share, rows - minOf(rows, first / kWave)));
    }

    ORO_DEVICE u32 placeOf(u32 i) const { return first + i * kWave; }

    template <class Visit>
    ORO_DEVICE void forEach(Visit visit, u32 begin = 0, u32 end = P::kItems) const {
#pragma unroll
        for (u32 i = begin; i < minOf(end, P::kItems); ++i) {
#ifndef ORO_TARGET_NVIDIA
            // With a break after each of so many items, LLVM would keep the loop, and the items in memory.
            if (kGroup == 1 && P::kItems > 8 && i >= count) continue;
#endif
            if (i % kGroup == 0 && i >= count) break;
            visit(i);
        }
    }
};

template <class P>
ORO_DEVICE void sortByDigit(SmallStorage<P>& storage, OwnItems<P>& own, u32 total, Digit digit, bool usesBallots) {
    constexpr u32 kBatch = OwnItems<P>::kBatch, kGroup = OwnItems<P>::kGroup;
    Cells<P>& cells = storage.cells;
    clearCells(cells);
    own.forEach([&](u32 i) { countDigit(cells, digit.of(own.ranks[i])); });
    assignSlots(cells, total);
    digit.shift = recomputed(digit.shift);
    const auto place = [&](u32 i, u32 slot) {
        storage.ranks[spread(slot)] = own.ranks[i];
        if (P::kTracksSourceIndex) storage.sourceIndices[spread(slot)] = static_cast<u16>(own.sourceIndices[i]);
    };
    // Several atomics are under way at once.
    const auto placeAll = [&](auto take, auto slotOf) {
#pragma unroll
        for (u32 first = 0; first < P::kItems; first += kBatch) {
            if (first >= own.count) break;
            decltype(take(0U)) taken[kBatch] = {};
            own.forEach([&](u32 i) { taken[i - first] = take(digit.of(own.ranks[i])); }, first, first + kBatch);
            own.forEach([&](u32 i) { place(i, slotOf(taken[i - first])); }, first, first + kBatch);
        }
    };
    const auto itself = [](u32 slot) { return slot; };
    if (usesBallots) { // rare, so the items move up through their registers, which keeps this small
#pragma unroll 1
        for (u32 row = 0; row < minOf((own.count + kGroup - 1) / kGroup * kGroup, P::kItems); ++row) {
            place(0, takeSlotByBallots(cells, digit.of(own.ranks[0])));
#pragma unroll
            for (u32 i = 1; i < P::kItems; ++i)
                own.ranks[i - 1] = own.ranks[i], own.sourceIndices[i - 1] = own.sourceIndices[i];
        }
    } else if (hasStreaks(cells, digit.of(own.ranks[0]))) {
        placeAll([&](u32 value) { return Streak::take(cells, value); }, [](Streak streak) { return streak.slot(); });
    } else if (cells.commonDigit != kDigits) {
        CommonDigit common(cells);
        placeAll([&](u32 value) { return common.takeSlot(cells, value); }, itself);
    } else {
        placeAll([&](u32 value) { return takeSlotByAtomic(cells, value); }, itself);
    }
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
    const auto left = static_cast<int>(recomputed(total) - own.first);
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i) varying |= static_cast<int>(i * kWave) < left ? own.ranks[i] ^ anyRank : 0;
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
    const u32 second = spread(recomputed(own.first) + kWave - 1);
    own.forEach([&](u32 i) {
        const u32 neighbour = i == 0 ? spread(own.first - minOf(own.first, 1U)) : second + spread((i - 1) * kWave);
        const RankOf<P> rank = own.ranks[i] & bits, before = storage.ranks[neighbour] & bits;
        isWrong |= rank < before;
        if (P::kTracksSourceIndex)
            isWrong |= (rank == before) & (own.sourceIndices[i] < storage.sourceIndices[neighbour]);
    });
    return isWrong;
}

/// Leaves the sorted items in `own`. It has barriers.
template <class P, class Order>
ORO_DEVICE void sortInBlock(SmallStorage<P>& storage, OwnItems<P>& own, const KeyOf<P>* keysIn, u32 count,
                            Order ordering) {
    const RankOf<P> firstRank = ordering.rankOf(keysIn[0]);
#pragma unroll 1
    for (bool isRetry = false;; isRetry = true) {
        const u32 first = recomputed(own.first);
        loadRanks(own.ranks, keysIn, Span<P>{0, count}, ordering, kLastRank<P>, first);
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i) own.sourceIndices[i] = first + i * kWave;
        const RankOf<P> varying = varyingBits(storage, own, count, firstRank) & ordering.bits();
#pragma unroll 1
        for (RankOf<P> left = varying; left != 0;) sortByDigit(storage, own, count, Digit::takeLowest(left), isRetry);
        if (isRetry || varying == 0) break;
        if (!__syncthreads_or(isOutOfOrder(storage, own, ordering.bits()))) break;
        if (threadIdx.x == 0) atomicAdd(&rerankedTiles, 1U);
    }
}

} // namespace oro::primitives
