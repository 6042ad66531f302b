// Moves a counted tile's keys from registers to their slots in shared memory.
#pragma once

#include "sort_state.h"

namespace oro::primitives {

template <class P>
ORO_DEVICE void place(TileStorage<P>& tile, u32 slot, RankOf<P> rank, u32 staged) {
    (tile.ranks + 1)[slot] = rank;
    if (P::kTracksSourceIndex) (tile.sourceIndices + 1)[slot] = static_cast<u16>(staged);
}

// In batches, so that several atomics are under way at once.
template <class P>
ORO_DEVICE void placeAll(Storage<P>& storage, const RankOf<P> (&ranks)[P::kItems]) {
    constexpr u32 kBatch = 4;
    const Digit digit = storage.digit; // read again, or the compiler keeps each key's digit since counting, and spills
    const u32 staged = recomputed(firstStaged<P>());
#pragma unroll
    for (u32 first = 0; first < P::kItems; first += kBatch) {
        u32 slots[kBatch] = {};
#pragma unroll
        for (u32 i = 0; i < kBatch; ++i)
            if (first + i < P::kItems) slots[i] = takeSlotByAtomic(storage.tile.cells, digit.of(ranks[first + i]));
#pragma unroll
        for (u32 i = 0; i < kBatch; ++i)
            if (first + i < P::kItems)
                place(storage.tile, slots[i], ranks[first + i], staged + stagedOffset(first + i));
    }
}

template <class P>
constexpr u32 kSkewBatch = P::kItems < 32 ? 4 : 8;
template <class P>
using BatchSlots = u32[kSkewBatch<P>];

/// For skewed tiles: `take` turns a batch's digits into slots. The ranks move up through their registers, which keeps
/// this a short loop that compiles quickly. The last batch may take slots that it does not use.
template <class P, class Take>
ORO_DEVICE void placeSkewed(Storage<P>& storage, RankOf<P> (&ranks)[P::kItems], Take take) {
    static_assert(P::kItems >= kSkewBatch<P>, "a batch is a part of a thread's items");
    const Digit digit = storage.digit;
#pragma unroll 1
    for (u32 first = 0; first < P::kItems; first += kSkewBatch<P>) {
        BatchSlots<P> slots;
#pragma unroll
        for (u32 i = 0; i < kSkewBatch<P>; ++i) slots[i] = digit.of(ranks[i]);
        take(slots);
#pragma unroll
        for (u32 i = 0; i < kSkewBatch<P>; ++i)
            if (i + 1 <= P::kItems % kSkewBatch<P> || first + kSkewBatch<P> <= P::kItems)
                place(storage.tile, slots[i], ranks[i], firstStaged<P>() + stagedOffset(first) + stagedOffset(i));
#pragma unroll
        for (u32 i = kSkewBatch<P>; i < P::kItems; ++i) ranks[i - kSkewBatch<P>] = ranks[i];
    }
}

/// Atomics serve the lanes that have one digit one at a time, so skewed tiles go other ways.
template <class P>
ORO_DEVICE void placeTile(Storage<P>& storage, RankOf<P> (&ranks)[P::kItems]) {
    Cells<P>& cells = storage.tile.cells;
    if (hasStreaks(cells, storage.digit.of(ranks[0]))) {
        placeSkewed(storage, ranks, [&](BatchSlots<P>& slots) {
            Streak streaks[kSkewBatch<P>];
#pragma unroll
            for (u32 i = 0; i < kSkewBatch<P>; ++i) streaks[i] = Streak::take(cells, slots[i]);
#pragma unroll
            for (u32 i = 0; i < kSkewBatch<P>; ++i) slots[i] = streaks[i].slot();
        });
    } else if (cells.commonDigit != kDigits) {
        CommonDigit common(cells);
        placeSkewed(storage, ranks, [&](BatchSlots<P>& slots) {
#pragma unroll
            for (u32& slot : slots) slot = common.takeSlot(cells, slot);
        });
    } else {
        placeAll(storage, ranks);
    }
}

// Rare, so it is written to be small.
template <class P>
ORO_DEVICE void placeByBallots(Storage<P>& storage, Span<P> span, Ordering<P> ordering) {
    TileStorage<P>& tile = storage.tile;
#pragma unroll 1
    for (u32 row = 0; row < P::kItems; ++row) {
        const u32 sourceIndex = firstSourceIndex(P::kItems) + row * kWave;
        const RankOf<P> rank = sourceIndex < span.size
                                   ? ordering.rankOf(inGlobalMemory(storage.from.keys)[span.start + sourceIndex])
                                   : kLastRank<P>;
        place(tile, takeSlotByBallots(tile.cells, storage.digit.of(rank)), rank, firstStaged<P>() + stagedOffset(row));
    }
}

} // namespace oro::primitives
