// One tile of one pass. It learns where its digits go by looking back at the tiles before it.
#pragma once

#include "sort_place.h"
#include "sort_write.h"

/// One digit's statuses, a word for each tile: a count under two bits of state. States rotate from step to step, so
/// the last step's read as pending and need no clearing.
struct Statuses {
    static constexpr u32 kStateShift = sizeof(Offset) * 8 - 2;
    static constexpr Offset kCountMask = (Offset(1) << kStateShift) - 1;
    static constexpr u32 kPending = 0, kOwnCount = 1, kRunningCount = 2;

    Offset* words;
    u32 step;

    ORO_DEVICE static void clearShare(Offset* words, u32 tiles, u32 share, u32 shares) {
#pragma unroll 1
        for (u32 index = share; index < tiles && threadIdx.x < kDigits; index += shares)
            *Statuses{words, 0}.of(index) = 0;
    }

    ORO_DEVICE Offset* of(u32 index) const { return words + u64(afresh(index)) * kDigits + threadIdx.x; }

    ORO_DEVICE void publish(u32 index, u32 state, Offset count) const {
        oro::storeRelaxed(of(index), Offset(2 * step + state) << kStateShift | (count & kCountMask));
    }

    ORO_DEVICE Offset sumBefore(u32 index) const {
        Offset sum = 0;
        while (index != 0) {
            const Offset* const nearest = of(index - 1);
            Offset seen[LOOK_BACK];
#pragma unroll
            for (u32 i = 0; i < LOOK_BACK; ++i) seen[i] = i < index ? oro::loadRelaxed(nearest - i * kDigits) : 0;
            bool goesOn = true;
#pragma unroll
            for (const Offset status : seen) {
                const u32 state = (static_cast<u32>(status >> kStateShift) - 2 * step) & 3U;
                goesOn = goesOn && index != 0 && state != kPending;
                if (goesOn) {
                    sum += status & kCountMask;
                    index = state == kRunningCount ? 0 : index - 1;
                }
            }
        }
        return sum;
    }
};

/// Returns whether the tile came out stable. If not, a retry writes it again: its counts stay the same, and with them
/// all that other tiles see. The first try leaves the block's next ticket in the storage.
ORO_DEVICE bool sortTile(Storage& storage, Control& control, Statuses statuses, u32 index, Offset count,
                         Ordering ordering, bool isRetry) {
    TileStorage& tile = storage.tile;
    const Span span = Span::at(index, count);
    Rank ranks[kItems];
    loadRanks(ranks, storage.from.keys, span, ordering);
    if (threadIdx.x == 0) tile.ranks[0] = 0;
    const Digit digit = storage.digit;
    clearCells(tile.cells);
    const bool waveHasItems = oro::anyLane(firstOrigin(kItems) < span.size);
    if (waveHasItems) {
#pragma unroll
        for (const Rank rank : ranks) countDigit(tile.cells, digit.of(rank));
    }
    const Run run = assignSlots(tile.cells, kTile, [&](u32 own) {
        statuses.publish(index, Statuses::kOwnCount, own);
        return chunksFor(own);
    });
    if (waveHasItems && isRetry) placeByBallots(storage, span, ordering);
    if (waveHasItems && !isRetry) placeTile(storage, ranks);
    if (kHasValues) prefetchTile(storage.from.values, index, count);

    if (threadIdx.x < kDigits) {
        const Offset before = statuses.sumBefore(index);
        statuses.publish(index, Statuses::kRunningCount, before + run.count);
        listChunks(storage, run, span.size, storage.starts[threadIdx.x] + before);
    }
    __syncthreads();
    Value values[kItems] = {};
    if (kHasValues) loadItems(values, storage.from.values, span, Value());
    const bool takesTicket = threadIdx.x == kThreads - 1 && !isRetry;
    u32 ticket = 0;
    const bool isWrong = writeTile(storage, values, span, ordering, [&] {
        if (takesTicket) ticket = atomicAdd(&control.tickets, 1U);
    });
    if (takesTicket) storage.ticket = ticket;
    return __syncthreads_or(isWrong) == 0;
}
