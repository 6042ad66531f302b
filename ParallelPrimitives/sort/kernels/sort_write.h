// Writes a placed tile out, and checks its order on the way.
#pragma once

#include "sort_state.h"

namespace oro::primitives {

/// Enough for a run wherever it starts.
template <class P>
ORO_DEVICE u32 chunksFor(u32 count) {
    return count == 0 ? 0 : (count + kSectorItems - 2) / kChunkItems<P> + 1;
}

/// Cuts this thread's digit's run into chunks that start on sectors of the output. Writing a part of a sector is what
/// costs most in a pass, and this way only a run's two ends do it.
template <class P>
ORO_DEVICE void listChunks(Storage<P>& storage, Run run, u32 tileSize, OffsetOf<P> target) {
    const u32 lead =
        static_cast<u32>(reinterpret_cast<u64>(storage.to.keys) / sizeof(KeyOf<P>) + target) % kSectorItems;
    Chunk<P> chunk = {target - run.first, static_cast<int>(run.first - lead), static_cast<u16>(run.first),
                      static_cast<u16>(minOf(run.count, tileSize - run.first))};
    const u32 end = run.tallyBefore + chunksFor<P>(run.count);
#pragma unroll 4
    for (u32 i = run.tallyBefore; i < end; ++i, chunk.slot += kChunkItems<P>) storage.tile.chunks[i] = chunk;
    if (threadIdx.x == kDigits - 1) storage.tile.chunkCount = end;
}

// A chunk may start before the output.
ORO_DEVICE int signedOf(u32 offset) { return static_cast<int>(offset); }
ORO_DEVICE int64_t signedOf(u64 offset) { return static_cast<int64_t>(offset); }

/// Writes what `read(slot, isInRun, isFirstInRun)` gives for each of the tile's items. It is also called for the slots
/// that a chunk overhangs, as a branch around it would make the rows wait for each other.
template <class P, class Item, class Read>
ORO_DEVICE void writeChunks(const TileStorage<P>& tile, Item* to, Read read) {
    constexpr u32 kGroups = P::kThreads / kChunkLanes;
    constexpr u32 kBatch = kChunkRows<P> < 3 ? 4 / kChunkRows<P> : 1;
    const u32 chunkCount = tile.chunkCount;
#pragma unroll 1
    for (u32 first = threadIdx.x / kChunkLanes; first < chunkCount; first += kGroups * kBatch) {
        Item items[kBatch][kChunkRows<P>];
        bool isInRun[kBatch][kChunkRows<P>];
        Item* targets[kBatch];
#pragma unroll
        for (u32 i = 0; i < kBatch; ++i) {
            const Chunk<P> chunk =
                i == 0 || first + i * kGroups < chunkCount ? tile.chunks[first + i * kGroups] : Chunk<P>();
            const int firstSlot = chunk.slot + static_cast<int>(threadIdx.x % kChunkLanes);
            targets[i] = inGlobalMemory(to) + signedOf(chunk.base + static_cast<OffsetOf<P>>(firstSlot));
#pragma unroll
            for (u32 row = 0; row < kChunkRows<P>; ++row) {
                const int slot = firstSlot + static_cast<int>(row * kChunkLanes);
                isInRun[i][row] = static_cast<u32>(slot - chunk.runStart) < chunk.runSize;
                items[i][row] = read(slot, isInRun[i][row], slot == chunk.runStart);
            }
        }
        finishLoadsFirst();
#pragma unroll
        for (u32 i = 0; i < kBatch; ++i)
#pragma unroll
            for (u32 row = 0; row < kChunkRows<P>; ++row)
                if (isInRun[i][row]) targets[i][row * kChunkLanes] = items[i][row];
    }
}

/// Whether a filler has jumped the queue and pushed a real item past the end.
template <class P>
ORO_DEVICE bool hasLostItem(const TileStorage<P>& tile, u32 size) {
    const u32 row = size / kWave;
    const u32 firstFiller = row / P::kItems * stagedOffset(P::kItems) + stagedOffset(row % P::kItems) + size % kWave;
    const u32 placed =
        (size + P::kItems * kWave - 1) / (P::kItems * kWave) * (P::kItems * kWave); // by the waves with items
    bool isLost = false;
#pragma unroll 1
    for (u32 slot = size + threadIdx.x; slot < placed; slot += P::kThreads)
        isLost |=
            P::kTracksSourceIndex ? tile.sourceIndices[slot + 1] < firstFiller : tile.ranks[slot + 1] != kLastRank<P>;
    return isLost;
}

/// The keys leave first. The values then take their place, as they came, and leave by their source indices. Returns
/// whether this thread saw an item out of order.
template <class P, class BeforeLast>
ORO_DEVICE bool writeTile(Storage<P>& storage, const ValueOf<P> (&values)[P::kItems], Span<P> span,
                          Ordering<P> ordering, BeforeLast beforeLast) {
    TileStorage<P>& tile = storage.tile;
    const RankOf<P> sortedBits = storage.sortedBits;
    u32 isWrong = hasLostItem(tile, span.size) ? 1 : 0;
    const auto checkedSourceIndex = [&](int slot, bool isInRun, bool isFirstInRun) {
        const u32 sourceIndex = isInRun ? tile.sourceIndices[slot + 1] : 0,
                  before = isInRun ? tile.sourceIndices[slot] : 0;
        isWrong = sourceIndex < before && !isFirstInRun ? 1 : isWrong;
        return sourceIndex;
    };
    if (!P::kHasValues) beforeLast();
    writeChunks(tile, storage.to.keys, [&](int slot, bool isInRun, bool isFirstInRun) {
        const RankOf<P> rank = isInRun ? tile.ranks[slot + 1] : 0, before = isInRun ? tile.ranks[slot] : 0;
        if (!P::kTracksSourceIndex) isWrong = (rank & sortedBits) < (before & sortedBits) ? 1 : isWrong;
        if (P::kTracksSourceIndex && !P::kHasValues) checkedSourceIndex(slot, isInRun, isFirstInRun);
        return ordering.keyOf(rank);
    });
    if (!P::kHasValues) return isWrong != 0;
    beforeLast();
    __syncthreads();
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i) (tile.values + firstStaged<P>())[stagedOffset(i)] = values[i];
    __syncthreads();
    writeChunks(tile, storage.to.values, [&](int slot, bool isInRun, bool isFirstInRun) {
        const u32 sourceIndex = checkedSourceIndex(slot, isInRun, isFirstInRun);
        return isInRun ? tile.values[sourceIndex] : 0;
    });
    return isWrong != 0;
}

} // namespace oro::primitives
