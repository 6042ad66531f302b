// Moves a counted tile's keys from registers to their slots in shared memory.
#pragma once

#include "sort_state.h"

ORO_DEVICE void place(TileStorage& tile, u32 slot, Rank rank, u32 staged) {
    (tile.ranks + 1)[slot] = rank;
    if (kTracksOrigin) (tile.origins + 1)[slot] = static_cast<u16>(staged);
}

// In batches, so that several atomics are under way at once.
ORO_DEVICE void placeAll(Storage& storage, const Rank (&ranks)[kItems]) {
    constexpr u32 kBatch = 4;
    const Digit digit = storage.digit; // read again, or the compiler keeps each key's digit since counting, and spills
    const u32 staged = afresh(firstStaged());
#pragma unroll
    for (u32 first = 0; first < kItems; first += kBatch) {
        u32 slots[kBatch] = {};
#pragma unroll
        for (u32 i = 0; i < kBatch; ++i)
            if (first + i < kItems) slots[i] = takeSlotByAtomic(storage.tile.cells, digit.of(ranks[first + i]));
#pragma unroll
        for (u32 i = 0; i < kBatch; ++i)
            if (first + i < kItems) place(storage.tile, slots[i], ranks[first + i], staged + stagedOffset(first + i));
    }
}

constexpr u32 kSkewBatch = kItems < 32 ? 4 : 8;
using BatchSlots = u32[kSkewBatch];
static_assert(kItems >= kSkewBatch, "a batch is a part of a thread's items");

/// For skewed tiles: `take` turns a batch's digits into slots. The ranks move up through their registers, which keeps
/// this a short loop that compiles quickly. The last batch may take slots that it does not use.
template <class Take>
ORO_DEVICE void placeSkewed(Storage& storage, Rank (&ranks)[kItems], Take take) {
    const Digit digit = storage.digit;
#pragma unroll 1
    for (u32 first = 0; first < kItems; first += kSkewBatch) {
        BatchSlots slots;
#pragma unroll
        for (u32 i = 0; i < kSkewBatch; ++i) slots[i] = digit.of(ranks[i]);
        take(slots);
#pragma unroll
        for (u32 i = 0; i < kSkewBatch; ++i)
            if (i < kItems % kSkewBatch || first + kSkewBatch <= kItems)
                place(storage.tile, slots[i], ranks[i], firstStaged() + stagedOffset(first) + stagedOffset(i));
#pragma unroll
        for (u32 i = kSkewBatch; i < kItems; ++i) ranks[i - kSkewBatch] = ranks[i];
    }
}

/// Atomics serve the lanes that have one digit one at a time, so skewed tiles go other ways.
ORO_DEVICE void placeTile(Storage& storage, Rank (&ranks)[kItems]) {
    Cells& cells = storage.tile.cells;
    if (hasStreaks(cells, storage.digit.of(ranks[0]))) {
        placeSkewed(storage, ranks, [&](BatchSlots& slots) {
            Streak streaks[kSkewBatch];
#pragma unroll
            for (u32 i = 0; i < kSkewBatch; ++i) streaks[i] = Streak::take(cells, slots[i]);
#pragma unroll
            for (u32 i = 0; i < kSkewBatch; ++i) slots[i] = streaks[i].slot();
        });
    } else if (cells.commonDigit != kDigits) {
        Crowd crowd(cells);
        placeSkewed(storage, ranks, [&](BatchSlots& slots) {
#pragma unroll
            for (u32& slot : slots) slot = crowd.takeSlot(cells, slot);
        });
    } else {
        placeAll(storage, ranks);
    }
}

// Rare, so it is written to be small.
ORO_DEVICE void placeByBallots(Storage& storage, Span span, Ordering ordering) {
    TileStorage& tile = storage.tile;
#pragma unroll 1
    for (u32 row = 0; row < kItems; ++row) {
        const u32 origin = firstOrigin(kItems) + row * kWave;
        const Rank rank = origin < span.size ? ordering.rankOf(storage.from.keys[span.start + origin]) : kLastRank;
        place(tile, takeSlotByBallots(tile.cells, storage.digit.of(rank)), rank, firstStaged() + stagedOffset(row));
    }
}
