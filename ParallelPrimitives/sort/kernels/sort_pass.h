// One tile of one pass. It learns where its digits go by looking back at the tiles before it.
#pragma once

#include "sort_place.h"
#include "sort_write.h"

namespace oro::primitives {

/// One digit's statuses, a word for each tile: a count under two bits of state. States rotate from step to step, so
/// the last step's read as pending and need no clearing.
template <class P>
struct Statuses {
    static constexpr u32 kStateShift = sizeof(OffsetOf<P>) * 8 - 2;
    static constexpr OffsetOf<P> kCountMask = (OffsetOf<P>(1) << kStateShift) - 1;
    static constexpr u32 kPending = 0, kOwnCount = 1, kRunningCount = 2;

    OffsetOf<P>* words;
    u32 step;

    ORO_DEVICE OffsetOf<P>* of(u32 index) const { return words + u64(recomputed(index)) * kDigits + threadIdx.x; }

    ORO_DEVICE void publish(u32 index, u32 state, OffsetOf<P> count) const {
        storeRelaxed(of(index), OffsetOf<P>(2 * step + state) << kStateShift | (count & kCountMask));
    }

    ORO_DEVICE OffsetOf<P> sumBefore(u32 index) const {
        OffsetOf<P> sum = 0;
        while (index != 0) {
            const OffsetOf<P>* const nearest = of(index - 1);
            OffsetOf<P> seen[P::kLookBack];
#pragma unroll
            for (u32 i = 0; i < P::kLookBack; ++i) seen[i] = i < index ? loadRelaxed(nearest - i * kDigits) : 0;
            bool goesOn = true;
#pragma unroll
            for (const OffsetOf<P> status : seen) {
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

template <class P>
ORO_DEVICE void prefetchValues(const Storage<P>& storage, Span<P> span) {
    if (P::kHasValues && storage.from.values) prefetchItems<P>(storage.from.values + span.start, span.size);
}

/// Fetches the keys of the tile that some block will take in the next round.
template <class P>
ORO_DEVICE void prefetchKeysAfter(const Storage<P>& storage, u32 index, OffsetOf<P> count) {
    const u32 ahead = index + gridDim.x;
    if (P::kPrefetch == 0 || u64(ahead) * storage.tileSize >= count) return;
    const Span<P> span = Span<P>::at(ahead, storage.tileSize, count);
    prefetchItems<P>(storage.from.keys + span.start, span.size);
}

/// Returns whether the tile came out stable. If not, a retry writes it again: its counts stay the same, and with them
/// all that other tiles see. The first try leaves the block's next ticket in the storage.
template <class P>
ORO_DEVICE bool sortTile(Storage<P>& storage, Progress& progress, Statuses<P> statuses, u32 index, OffsetOf<P> count,
                         Ordering<P> ordering, bool isRetry) {
    TileStorage<P>& tile = storage.tile;
    const Span<P> span = Span<P>::at(index, storage.tileSize, count);
    RankOf<P> ranks[P::kItems];
    loadRanks(ranks, storage.from.keys, span, ordering);
    if (threadIdx.x == 0) tile.ranks[0] = 0;
    if (P::kTracksSourceIndex && threadIdx.x == 0) tile.sourceIndices[0] = 0;
    const Digit digit = storage.digit;
    clearCells(tile.cells);
    const bool waveHasItems = anyLane(firstSourceIndex(P::kItems) < span.size);
    if (waveHasItems) {
#pragma unroll
        for (const RankOf<P> rank : ranks) countDigit(tile.cells, digit.of(rank));
    }
    // In the first round all blocks rank at the same time, which leaves memory idle. Later the cache is too full to
    // fetch so early.
    const bool isFirstRound = index < gridDim.x;
    if (isFirstRound) prefetchValues(storage, span), prefetchKeysAfter(storage, index, count);
    const bool hasRow = count - span.start > span.size; // no tile looks back at the last one
    const Run run = assignSlots(tile.cells, P::kTile, [&](u32 own) {
        if (hasRow) statuses.publish(index, Statuses<P>::kOwnCount, own);
        return chunksFor<P>(own);
    });
    if (waveHasItems && isRetry) placeByBallots(storage, span, ordering);
    if (waveHasItems && !isRetry) placeTile(storage, ranks);
    if (!isFirstRound) prefetchValues(storage, span);
    if (!isFirstRound && !P::kHasValues) prefetchKeysAfter(storage, index, count);

    if (threadIdx.x < kDigits) {
        const OffsetOf<P> before = statuses.sumBefore(index);
        if (hasRow) statuses.publish(index, Statuses<P>::kRunningCount, before + run.count);
        listChunks(storage, run, span.size, storage.starts[threadIdx.x] + before);
    }
    __syncthreads();
    ValueOf<P> values[P::kItems] = {};
    if (P::kHasValues) loadValues(values, storage.from.values, span);
    const bool takesTicket = threadIdx.x == P::kThreads - 1 && !isRetry;
    u32 ticket = 0;
    const bool isWrong = writeTile(storage, values, span, ordering, [&] {
        if (!isFirstRound && P::kHasValues) prefetchKeysAfter(storage, index, count);
        if (takesTicket) ticket = atomicAdd(&progress.tickets, 1U);
    });
    if (takesTicket) storage.ticket = ticket;
    return __syncthreads_or(isWrong) == 0;
}

} // namespace oro::primitives
