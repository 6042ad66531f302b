// One tile of one pass. It learns where its digits go by looking back at the tiles before it.
#pragma once

#include "sort_state.h"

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

ORO_DEVICE u32 firstStaged() { return waveIndex() * stagedOffset(kItems) + lane(); }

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
        for (u32 i = first; i < lesser(first + kBatch, kItems); ++i)
            slots[i - first] = takeSlotByAtomic(storage.tile.cells, digit.of(ranks[i]));
#pragma unroll
        for (u32 i = first; i < lesser(first + kBatch, kItems); ++i)
            place(storage.tile, slots[i - first], ranks[i], staged + stagedOffset(i));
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

/// The lanes whose digit is not that of the lane before.
ORO_DEVICE oro::WaveMask streakStarts(u32 digit) { return oro::ballot(digit != oro::shuffleUp(digit, 1)) | 1U; }

/// The last lane of each streak of one digit takes the slots for all of it.
ORO_DEVICE void takeSlotsInStreaks(Cells& cells, BatchSlots& slots) {
    u32 firstLanes[kSkewBatch], lastLanes[kSkewBatch];
#pragma unroll
    for (u32 i = 0; i < kSkewBatch; ++i) {
        const oro::WaveMask starts = streakStarts(slots[i]), ends = starts >> 1U | oro::WaveMask(1) << (kWave - 1);
        firstLanes[i] = highestBit(oro::WaveMask(starts & (oro::lanesBelow() << 1U | 1U)));
        lastLanes[i] = oro::lowestBit(oro::WaveMask(ends & ~oro::lanesBelow()));
        if (lane() == lastLanes[i]) slots[i] = atomicAdd(&cells.own(slots[i]), lane() - firstLanes[i] + 1);
    }
#pragma unroll
    for (u32 i = 0; i < kSkewBatch; ++i) slots[i] = oro::shuffle(slots[i], lastLanes[i]) + lane() - firstLanes[i];
}

/// Atomics serve the lanes that have one digit one at a time, so skewed tiles go other ways.
ORO_DEVICE void placeTile(Storage& storage, Rank (&ranks)[kItems]) {
    Cells& cells = storage.tile.cells;
    const u32 sample = storage.digit.of(ranks[0]);
    if (oro::popCount(oro::WaveMask(streakStarts(sample) | oro::ballot(sample == cells.commonDigit))) <= kWave / 5) {
        placeSkewed(storage, ranks, [&](BatchSlots& slots) { takeSlotsInStreaks(cells, slots); });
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

/// Enough for a run wherever it starts.
ORO_DEVICE u32 chunksFor(u32 count) { return count == 0 ? 0 : (count + kSectorItems - 2) / kChunkItems + 1; }

/// Cuts this thread's digit's run into chunks that start on sectors of the output. Writing a part of a sector is what
/// costs most in a pass, and this way only a run's two ends do it.
ORO_DEVICE void listChunks(Storage& storage, Run run, u32 tileSize, Offset target) {
    const u32 lead = static_cast<u32>(reinterpret_cast<u64>(storage.to.keys) / sizeof(Key) + target) % kSectorItems;
    Chunk chunk = {target - run.first, static_cast<int>(run.first - lead), static_cast<u16>(run.first),
                   static_cast<u16>(lesser(run.count, tileSize - run.first))};
    const u32 end = run.tallyBefore + chunksFor(run.count);
#pragma unroll 4
    for (u32 i = run.tallyBefore; i < end; ++i, chunk.slot += kChunkItems) storage.tile.chunks[i] = chunk;
    if (threadIdx.x == kDigits - 1) storage.tile.chunkCount = end;
}

// A chunk may start before the output.
ORO_DEVICE int signedOf(u32 offset) { return static_cast<int>(offset); }
ORO_DEVICE oro::int64_t signedOf(u64 offset) { return static_cast<oro::int64_t>(offset); }

/// Writes what `read(slot, isInRun, isFirstInRun)` gives for each of the tile's items. It is also called for the slots
/// that a chunk overhangs, as a branch around it would make the rows wait for each other.
template <class Item, class Read>
ORO_DEVICE void writeChunks(const TileStorage& tile, Item* to, Read read) {
    constexpr u32 kGroups = kThreads / kChunkLanes;
    constexpr u32 kBatch = kChunkRows < 3 ? 4 / kChunkRows : 1;
    const u32 chunkCount = tile.chunkCount;
#pragma unroll 1
    for (u32 first = threadIdx.x / kChunkLanes; first < chunkCount; first += kGroups * kBatch) {
        Item items[kBatch][kChunkRows];
        bool isInRun[kBatch][kChunkRows];
        Item* targets[kBatch];
#pragma unroll
        for (u32 i = 0; i < kBatch; ++i) {
            const Chunk chunk = i == 0 || first + i * kGroups < chunkCount ? tile.chunks[first + i * kGroups] : Chunk();
            const int firstSlot = chunk.slot + static_cast<int>(threadIdx.x % kChunkLanes);
            targets[i] = inGlobalMemory(to) + signedOf(chunk.base + static_cast<Offset>(firstSlot));
#pragma unroll
            for (u32 row = 0; row < kChunkRows; ++row) {
                const int slot = firstSlot + static_cast<int>(row * kChunkLanes);
                isInRun[i][row] = static_cast<u32>(slot - chunk.runStart) < chunk.runSize;
                items[i][row] = read(slot, isInRun[i][row], slot == chunk.runStart);
            }
        }
        finishLoadsFirst();
#pragma unroll
        for (u32 i = 0; i < kBatch; ++i)
#pragma unroll
            for (u32 row = 0; row < kChunkRows; ++row)
                if (isInRun[i][row]) targets[i][row * kChunkLanes] = items[i][row];
    }
}

/// Whether a filler has jumped the queue and pushed a real item past the end.
ORO_DEVICE bool hasLostItem(const TileStorage& tile, u32 size) {
    const u32 row = size / kWave;
    const u32 firstFiller = row / kItems * stagedOffset(kItems) + stagedOffset(row % kItems) + size % kWave;
    const u32 placed = (size + kItems * kWave - 1) / (kItems * kWave) * (kItems * kWave); // by the waves with items
    bool isLost = false;
#pragma unroll 1
    for (u32 slot = size + threadIdx.x; slot < placed; slot += kThreads)
        isLost |= kTracksOrigin ? tile.origins[slot + 1] < firstFiller : tile.ranks[slot + 1] != kLastRank;
    return isLost;
}

/// The keys leave first. The values then take their place, as they came, and leave by their origins. Returns whether
/// this thread saw an item out of order.
template <class BeforeLast>
ORO_DEVICE bool writeTile(Storage& storage, const Value (&values)[kItems], Span span, Ordering ordering,
                          BeforeLast beforeLast) {
    TileStorage& tile = storage.tile;
    const Rank sortedBits = storage.sortedBits;
    u32 isWrong = hasLostItem(tile, span.size) ? 1 : 0;
    const auto checkedOrigin = [&](int slot, bool isInRun, bool isFirstInRun) {
        const u32 origin = isInRun ? tile.origins[slot + 1] : 0, before = isInRun ? tile.origins[slot] : 0;
        isWrong = origin < before && !isFirstInRun ? 1 : isWrong;
        return origin;
    };
    if (!kHasValues) beforeLast();
    writeChunks(tile, storage.to.keys, [&](int slot, bool isInRun, bool isFirstInRun) {
        const Rank rank = isInRun ? tile.ranks[slot + 1] : 0, before = isInRun ? tile.ranks[slot] : 0;
        if (!kTracksOrigin) isWrong = (rank & sortedBits) < (before & sortedBits) ? 1 : isWrong;
        if (kTracksOrigin && !kHasValues) checkedOrigin(slot, isInRun, isFirstInRun);
        return ordering.keyOf(rank);
    });
    if (!kHasValues) return isWrong != 0;
    beforeLast();
    __syncthreads();
#pragma unroll
    for (u32 i = 0; i < kItems; ++i) (tile.values + firstStaged())[stagedOffset(i)] = values[i];
    __syncthreads();
    writeChunks(tile, storage.to.values, [&](int slot, bool isInRun, bool isFirstInRun) {
        const u32 origin = checkedOrigin(slot, isInRun, isFirstInRun);
        return isInRun ? tile.values[origin] : 0;
    });
    return isWrong != 0;
}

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
