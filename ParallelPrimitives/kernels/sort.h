// A least-significant-digit sort in one launch. Blocks take tickets for its pieces in order: shares of the histogram,
// then each pass's tiles. A tile learns where its digits go by looking back at the tiles before it.
#include "sort_tile.h"

/// An index, and a tile's status: a count under two bits of state.
using Offset = OFFSET;
constexpr u32 kStateShift = sizeof(Offset) * 8 - 2;
constexpr Offset kCountMask = (Offset(1) << kStateShift) - 1;
constexpr u32 kLookBack = LOOK_BACK;
constexpr u32 kCopyPass = 15;

/// The start of the scratch, all zero at launch. The tiles' statuses follow it.
struct Control {
    alignas(128) u32 tickets;
    alignas(128) u32 finished;
    alignas(128) Offset histogram[kMostPasses][kDigits];
};

struct Buffers {
    Key* keys;
    Value* values;
};

// By value: choosing between whole structures would put them in memory on AMD.
ORO_DEVICE Buffers either(bool isFirst, Buffers first, Buffers second) {
    return {isFirst ? +first.keys : +second.keys, isFirst ? +first.values : +second.values};
}

struct Storage {
    TileStorage tile;
    Offset bases[kDigits];  ///< an item's place in the output, less its slot
    Offset starts[kDigits]; ///< where each digit starts in the output
    u32 counts[kDigits];
    Buffers from, to;
    u32 ticket, constantPasses;
};

static_assert(sizeof(Storage) <= SHARED_BYTES, "the host's estimate is too small");

/// Tiles that had to be ranked again, for tests.
__device__ u32 rerankedTiles;

template <class Item>
ORO_DEVICE void loadItems(Item (&items)[kItems], const Item* from, u32 size, Item filler) {
    const Item* const own = inGlobalMemory(from) + firstOrigin(kItems);
    if (size == kTile) {
#pragma unroll
        for (u32 i = 0; i < kItems; ++i) items[i] = own[i * kWave];
    } else {
        const int left = static_cast<int>(size - firstOrigin(kItems));
#pragma unroll
        for (u32 i = 0; i < kItems; ++i) items[i] = static_cast<int>(i * kWave) < left ? own[i * kWave] : filler;
    }
}

ORO_DEVICE u32 sizeOfTile(u32 index, Offset count) {
    return static_cast<u32>(lesser<Offset>(kTile, count - Offset(index) * kTile));
}

// Each counter has several columns, so that few lanes meet in one bank.
ORO_DEVICE void countShare(Storage& storage, Control& control, const Key* from, Offset count, Ordering ordering,
                           u32 share, u32 shares, u32 tiles) {
    constexpr u32 kRoom = sizeof(TileStorage) / sizeof(u32) / (kMostPasses * kDigits);
    constexpr u32 kColumns = kRoom >= 16 ? 16 : kRoom >= 8 ? 8 : kRoom >= 2 ? 2 : 1;
    u32* const counters = reinterpret_cast<u32*>(&storage.tile);
    for (u32 i = threadIdx.x; i < kMostPasses * kDigits * kColumns; i += kThreads) counters[i] = 0;
    __syncthreads();
    u32 filled = 0;
    for (u32 index = share; index < tiles; index += shares) {
        Key keys[kItems];
        filled += kTile - sizeOfTile(index, count);
        loadItems(keys, from + Offset(index) * kTile, sizeOfTile(index, count), ordering.last());
#pragma unroll 1
        for (u32 pass = 0; pass < ordering.passCount(); ++pass) {
            const Digit digit(ordering, pass);
            u32* const column = counters + pass * kDigits * kColumns + lane() % kColumns;
#pragma unroll
            for (u32 i = 0; i < kItems; ++i) atomicAdd(column + digit.of(keys[i]) * kColumns, 1U);
        }
    }
    __syncthreads();
    for (u32 i = threadIdx.x; i < ordering.passCount() * kDigits; i += kThreads) {
        u32 sum = i % kDigits == Digit(ordering, i / kDigits).mask ? 0 - filled : 0;
#pragma unroll
        for (u32 column = 0; column < kColumns; ++column) sum += counters[i * kColumns + (column + i / 2) % kColumns];
        if (sum != 0) atomicAdd(&control.histogram[i / kDigits][i % kDigits], Offset(sum));
    }
}

/// The passes to run, four bits each. One whose digit is the same in all keys is left out, and a copy is added where
/// the result would otherwise end in the wrong buffer.
struct Plan {
    u64 passes = 0;
    u32 steps = 0;

    ORO_DEVICE Plan(u32 constantPasses, Ordering ordering, bool startsInOutput, bool startsInSpare) {
        for (u32 pass = 0; pass < ordering.passCount(); ++pass)
            if ((constantPasses >> pass & 1U) == 0) passes |= u64(pass) << 4 * steps++;
        if (steps % 2 == 1 ? startsInOutput : startsInSpare || (steps == 0 && !startsInOutput))
            passes |= u64(kCopyPass) << 4 * steps++;
    }
};

// States rotate from step to step, so the last step's statuses read as "not yet" and need no clearing.
ORO_DEVICE Offset statusOf(u32 step, u32 state, Offset count) {
    return Offset(2 * step + state) << kStateShift | count;
}
constexpr u32 kPending = 0, kOwnCount = 1, kRunningCount = 2;

ORO_DEVICE Offset lookBack(const Offset* statuses, u32 index, u32 step) {
    Offset sum = 0;
    while (index != 0) {
        Offset seen[kLookBack];
#pragma unroll
        for (u32 i = 0; i < kLookBack; ++i)
            seen[i] = i < index ? oro::loadRelaxed(statuses + u64(index - 1 - i) * kDigits) : 0;
#pragma unroll
        for (u32 i = 0; i < kLookBack; ++i) {
            const u32 state = (static_cast<u32>(seen[i] >> kStateShift) - 2 * step) & 3U;
            if (state == kPending) break;
            sum += seen[i] & kCountMask;
            index = state == kRunningCount ? 0 : index - 1;
            if (index == 0) break;
        }
    }
    return sum;
}

// In batches, so that several atomics are under way at once.
template <class Take>
ORO_DEVICE void placeAll(TileStorage& tile, const Key (&keys)[kItems], Digit digit, Take take) {
    constexpr u32 kBatch = kItems % 4 == 0 ? 4 : kItems % 2 == 0 ? 2 : 1;
    digit.shift = oro::shuffle(digit.shift, 0); // or the compiler keeps each key's digit since counting, and spills
    const u32 origin = afresh(firstOrigin(kItems));
#pragma unroll
    for (u32 first = 0; first < kItems; first += kBatch) {
        u32 slots[kBatch];
#pragma unroll
        for (u32 i = 0; i < kBatch; ++i) slots[i] = take(digit.of(keys[first + i]));
#pragma unroll
        for (u32 i = 0; i < kBatch; ++i) place(tile, slots[i], keys[first + i], origin + (first + i) * kWave);
    }
}

/// The slow way, for a tile of any size. Returns whether this thread saw an item out of order.
ORO_DEVICE bool writeAnyTile(const Storage& storage, Offset start, u32 size, Digit digit) {
    const TileStorage& tile = storage.tile;
    const Value* const values = storage.from.values + start;
    const Buffers to = storage.to;
    bool isWrong = false;
#pragma unroll 8
    for (u32 slot = threadIdx.x; slot < size; slot += kThreads) {
        const Key key = tile.keys[slot];
        const Offset target = storage.bases[digit.of(key)] + slot;
        inGlobalMemory(to.keys)[target] = key;
        if (kHasValues)
            inGlobalMemory(to.values)[target] = inGlobalMemory(values)[lesser<u32>(tile.origins[slot], size - 1)];
        isWrong |= slot != 0 && isOutOfOrder(tile, slot, key, digit);
    }
    return isWrong;
}

/// Whether a filler has jumped the queue and pushed a real item past the end.
ORO_DEVICE bool hasLostItem(const TileStorage& tile, u32 size, Digit digit) {
    bool isLost = false;
#pragma unroll 4
    for (u32 slot = size + threadIdx.x; slot < kTile; slot += kThreads)
        isLost |= kTracksOrigin ? tile.origins[slot] < size : tile.keys[slot] != digit.ordering.last();
    return isLost;
}

/// In sorted input a digit's items stand 256 apart, and so in one bank. This spreads them.
ORO_DEVICE u32 scattered(u32 origin) { return origin ^ (origin >> 8U & 31U); }

/// The keys leave first. The values then take their place, as they came, and leave by their origins.
ORO_DEVICE bool writeFullTile(Storage& storage, const Value (&values)[kItems], Digit digit) {
    TileStorage& tile = storage.tile;
    Key* const keysOut = inGlobalMemory(storage.to.keys);
    const u32 first = afresh(threadIdx.x);
    u32 digits[(kItems + 3) / 4] = {};
    bool isWrong = false;
#pragma unroll
    for (u32 i = 0; i < kItems; ++i) {
        const u32 slot = first + i * kThreads;
        const Key key = tile.keys[slot];
        keysOut[storage.bases[digit.of(key)] + slot] = key;
        if (kHasValues) digits[i / 4] |= digit.of(key) << i % 4 * 8;
        isWrong |= slot != 0 && isOutOfOrder(tile, slot, key, digit);
    }
    if (!kHasValues) return isWrong;
    __syncthreads();
#pragma unroll
    for (u32 i = 0; i < kItems; ++i) tile.values[scattered(firstOrigin(kItems) + i * kWave)] = values[i];
    __syncthreads();
    Value* const valuesOut = inGlobalMemory(storage.to.values);
#pragma unroll
    for (u32 i = 0; i < kItems; ++i) {
        const u32 slot = first + i * kThreads;
        const Offset target = storage.bases[afresh(digits[i / 4]) >> i % 4 * 8 & 0xffU] + slot;
        valuesOut[target] = tile.values[scattered(tile.origins[slot])];
    }
    return isWrong;
}

// The counts stand, and with them the bases. Rare, so it is written to be small.
ORO_DEVICE void rankAgain(Storage& storage, Offset start, u32 size, Digit digit) {
    const Buffers from = storage.from;
    const auto keyAt = [&](u32 origin) { return origin < size ? from.keys[start + origin] : digit.ordering.last(); };
    clearCells(storage.tile);
#pragma unroll 1
    for (u32 i = 0; i < kItems; ++i) countDigit(storage.tile, digit.of(keyAt(firstOrigin(kItems) + i * kWave)));
    assignSlots(storage.tile, sumCells(storage.tile));
#pragma unroll 1
    for (u32 origin = firstOrigin(kItems), i = 0; i < kItems; ++i, origin += kWave) {
        const Key key = keyAt(origin);
        place(storage.tile, takeSlotByBallots(storage.tile, digit.of(key)), key, origin);
    }
    __syncthreads();
    writeAnyTile(storage, start, size, digit);
    if (threadIdx.x == 0) atomicAdd(&rerankedTiles, 1U);
}

ORO_DEVICE void sortTile(Storage& storage, Offset* statuses, u32 index, Offset total, u32 step, Digit digit) {
    const u32 size = sizeOfTile(index, total);
    TileStorage& tile = storage.tile;
    const Offset start = Offset(index) * kTile;
    Key keys[kItems];
    loadItems(keys, storage.from.keys + start, size, digit.ordering.last());
    const u32 count = countDigits(tile, keys, digit);
    if (threadIdx.x < kDigits)
        oro::storeRelaxed(statuses + u64(index) * kDigits + threadIdx.x, statusOf(step, kOwnCount, count));
    const u32 firstSlot = assignSlots(tile, count);
    if (threadIdx.x < kDigits) {
        storage.bases[threadIdx.x] = storage.starts[threadIdx.x] - firstSlot;
        storage.counts[threadIdx.x] = count;
    }
    const u32 sample = digit.of(keys[kItems / 2]);
    if (oro::allLanes(sample == oro::shuffle(sample, 0)))
        placeAll(tile, keys, digit, [&](u32 d) { return takeSlotInRun(tile, d); });
    else
        placeAll(tile, keys, digit, [&](u32 d) { return takeSlotByAtomic(tile, d); });
    Value values[kItems] = {};
    if (kHasValues) loadItems(values, storage.from.values + start, size, Value());

    if (threadIdx.x < kDigits) {
        const Offset before = lookBack(statuses + threadIdx.x, index, step);
        oro::storeRelaxed(statuses + u64(afresh(index)) * kDigits + threadIdx.x,
                          statusOf(step, kRunningCount, (before + storage.counts[threadIdx.x]) & kCountMask));
        storage.bases[threadIdx.x] += before;
    }
    __syncthreads();
    const bool isWrong =
        size == kTile ? writeFullTile(storage, values, digit) : writeAnyTile(storage, start, size, digit);
    if (__syncthreads_or(isWrong || hasLostItem(tile, size, digit))) rankAgain(storage, start, size, digit);
}

template <class Item>
ORO_DEVICE void copyItems(Item* to, const Item* from, u32 size) {
    Item items[kItems];
    loadItems(items, from, size, Item());
    Item* const own = inGlobalMemory(to) + firstOrigin(kItems);
    const int left = static_cast<int>(size - firstOrigin(kItems));
#pragma unroll
    for (u32 i = 0; i < kItems; ++i)
        if (static_cast<int>(i * kWave) < left) own[i * kWave] = items[i];
}

ORO_DEVICE void copyTile(const Storage& storage, u32 index, u32 size) {
    const Buffers from = storage.from, to = storage.to;
    const Offset start = Offset(index) * kTile;
    copyItems(to.keys + start, from.keys + start, size);
    if (kHasValues) copyItems(to.values + start, from.values + start, size);
    __syncthreads();
}

KERNEL sort(Buffers input, Buffers output, Buffers spare, Control* control, Offset count, Ordering ordering) {
    extern __shared__ u64 sharedWords[];
    Storage& storage = *reinterpret_cast<Storage*>(sharedWords);
    const u32 tiles = static_cast<u32>((count - 1) / kTile + 1);
    const u32 shares = gridDim.x;
    if (threadIdx.x == 0) storage.constantPasses = 0;

    u32 unreported = 0;
    u32 ticket = takeTicket(&control->tickets, storage.ticket);
    for (; ticket < shares; ++unreported, ticket = takeTicket(&control->tickets, storage.ticket))
        countShare(storage, *control, input.keys, count, ordering, ticket, shares, tiles);

    for (bool isFirst = true;; isFirst = false) {
        // The barrier in takeTicket has ordered the block's writes before this thread's fence.
        const u32 step = (ticket - shares) / tiles;
        const u32 firstTicket = shares + step * tiles;
        if (threadIdx.x == 0 && unreported != 0) {
            __threadfence();
            atomicAdd(&control->finished, unreported);
        }
        if (isFirst) {
            while (threadIdx.x == 0 && oro::loadAcquire(&control->finished) < shares) {
            }
            __syncthreads();
            for (u32 i = threadIdx.x; i < ordering.passCount() * kDigits; i += kThreads)
                if (control->histogram[i / kDigits][i % kDigits] == count)
                    atomicOr(&storage.constantPasses, 1U << i / kDigits);
            __syncthreads();
        }
        const Plan plan(storage.constantPasses, ordering, input.keys == output.keys, input.keys == spare.keys);
        if (step >= plan.steps) return;
        const u32 pass = static_cast<u32>(plan.passes >> 4 * step) & 15U;
        const Offset total = threadIdx.x < kDigits && pass != kCopyPass ? control->histogram[pass][threadIdx.x] : 0;
        if (threadIdx.x == 0) {
            const bool endsInOutput = (plan.steps - step) % 2 == 1;
            storage.from = either(step == 0, input, either(endsInOutput, spare, output));
            storage.to = either(endsInOutput, output, spare);
            while (oro::loadAcquire(&control->finished) < firstTicket) {
            }
        }
        const Offset digitStart = sumBeforeDigit(storage.tile, total);
        if (threadIdx.x < kDigits) storage.starts[threadIdx.x] = digitStart;
        for (unreported = 0; ticket - firstTicket < tiles;
             ++unreported, ticket = takeTicket(&control->tickets, storage.ticket)) {
            const u32 index = ticket - firstTicket;
            if (pass == kCopyPass)
                copyTile(storage, index, sizeOfTile(index, count));
            else
                sortTile(storage, reinterpret_cast<Offset*>(control + 1), index, count, step, Digit(ordering, pass));
        }
    }
}
