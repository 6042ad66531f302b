// A sort of at most one tile, by one block, with no scratch. Values move once, at the end, by their keys' origins.
#include "sort_tile.h"

/// Ordered keys have slots a power of two apart. A gap after each wave's worth keeps them out of each other's banks.
__host__ __device__ constexpr u32 spread(u32 slot) { return slot + slot / kWave; }

struct Storage {
    Cells cells;
    Rank ranks[spread(kTile)];
    u16 origins[kTracksOrigin ? spread(kTile) : 1];
};

static_assert(sizeof(Storage) <= SHARED_BYTES, "the host's estimate is too small");

/// A thread's items.
struct Items {
    u32 first, count;
    Rank ranks[kItems] = {};
    u32 origins[kItems] = {};

    /// The waves share the rows evenly, and only the last row has fillers.
    ORO_DEVICE explicit Items(u32 total) {
        const u32 rows = (total + kWave - 1) / kWave, share = (rows + kWaves - 1) / kWaves;
        first = firstOrigin(share);
        // The shuffle shows the compiler that the lanes agree.
        count = oro::shuffle(lesser(share, rows - lesser(rows, first / kWave)), 0);
    }

    ORO_DEVICE u32 placeOf(u32 i) const { return first + i * kWave; }

    template <class Visit>
    ORO_DEVICE void forEach(Visit visit) const {
#pragma unroll
        for (u32 i = 0; i < kItems; ++i) {
            if (i >= count) break;
            visit(i);
        }
    }
};

ORO_DEVICE void sortByDigit(Storage& storage, Items& own, u32 total, Digit digit, bool usesBallots) {
    Cells& cells = storage.cells;
    clearCells(cells);
    own.forEach([&](u32 i) { countDigit(cells, digit.of(own.ranks[i])); });
    assignSlots(cells, total);
    u32 slots[kItems] = {};
    if (usesBallots) {
        own.forEach([&](u32 i) { slots[i] = takeSlotByBallots(cells, digit.of(own.ranks[i])); });
    } else if (hasStreaks(cells, digit.of(own.ranks[0]))) {
        Streak streaks[kItems] = {};
        own.forEach([&](u32 i) { streaks[i] = Streak::take(cells, digit.of(own.ranks[i])); });
        own.forEach([&](u32 i) { slots[i] = streaks[i].slot(); });
    } else if (cells.commonDigit != kDigits) {
        Crowd crowd(cells);
        own.forEach([&](u32 i) { slots[i] = crowd.takeSlot(cells, digit.of(own.ranks[i])); });
    } else {
        own.forEach([&](u32 i) { slots[i] = takeSlotByAtomic(cells, digit.of(own.ranks[i])); });
    }
    own.forEach([&](u32 i) {
        storage.ranks[spread(slots[i])] = own.ranks[i];
        if (kTracksOrigin) storage.origins[spread(slots[i])] = static_cast<u16>(own.origins[i]);
    });
    __syncthreads();
    own.forEach([&](u32 i) {
        own.ranks[i] = storage.ranks[spread(own.first) + spread(i * kWave)];
        if (kTracksOrigin) own.origins[i] = storage.origins[spread(own.first) + spread(i * kWave)];
    });
}

/// Whether one of this thread's items belongs before its neighbour.
ORO_DEVICE bool isOutOfOrder(const Storage& storage, const Items& own, Rank bits) {
    bool isWrong = false;
    own.forEach([&](u32 i) {
        const u32 neighbour = spread(own.placeOf(i) != 0 ? own.placeOf(i) - 1 : 0);
        const Rank rank = own.ranks[i] & bits, before = storage.ranks[neighbour] & bits;
        isWrong |= rank < before;
        if (kTracksOrigin) isWrong |= (rank == before) & (own.origins[i] < storage.origins[neighbour]);
    });
    return isWrong;
}

KERNEL sortSmall(const Key* keysIn, Key* keysOut, const Value* valuesIn, Value* valuesOut, u32 count,
                 Ordering ordering) {
    extern __shared__ u64 sharedWords[];
    Storage& storage = *reinterpret_cast<Storage*>(sharedWords);
    Items own(count);
#pragma unroll 1
    for (bool isRetry = false;; isRetry = true) {
#pragma unroll
        for (u32 i = 0; i < kItems; ++i) {
            own.origins[i] = own.placeOf(i);
            own.ranks[i] = i < own.count && own.placeOf(i) < count ? keysIn[own.placeOf(i)] : ordering.keyOf(kLastRank);
        }
#pragma unroll
        for (Rank& rank : own.ranks) rank = ordering.rankOf(rank);
#pragma unroll 1
        for (u32 pass = 0; pass < ordering.passCount(); ++pass)
            sortByDigit(storage, own, count, Digit::ofPass(ordering, pass), isRetry);
        if (isRetry || ordering.passCount() == 0) break;
        if (!__syncthreads_or(isOutOfOrder(storage, own, ordering.bitsOfPasses(0, kMostPasses)))) break;
        if (threadIdx.x == 0) atomicAdd(&rerankedTiles, 1U);
    }
    Value values[kItems] = {};
    if (kHasValues) {
        own.forEach([&](u32 i) { values[i] = valuesIn[lesser(own.origins[i], count - 1)]; });
        __syncthreads(); // the sort may be in place
    }
    own.forEach([&](u32 i) {
        if (own.placeOf(i) >= count) return;
        keysOut[own.placeOf(i)] = ordering.keyOf(own.ranks[i]);
        if (kHasValues) valuesOut[own.placeOf(i)] = values[i];
    });
}
