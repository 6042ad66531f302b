// A sort of at most one tile, by one block, with no scratch.
#include "sort_tile.h"

static_assert(sizeof(TileStorage) <= SHARED_BYTES, "the host's estimate is too small");

/// Moves each thread's items to their slots, and takes those that land in its own places.
template <class Item>
ORO_DEVICE void exchange(Item* staged, Item (&own)[kItems], const u32 (&slots)[kItems], u32 items) {
#pragma unroll
    for (u32 i = 0; i < kItems; ++i)
        if (i < items) staged[slots[i]] = own[i];
    __syncthreads();
#pragma unroll
    for (u32 i = 0; i < kItems; ++i)
        if (i < items) own[i] = staged[firstOrigin(items) + i * kWave];
}

KERNEL sortSmall(const Key* keysIn, Key* keysOut, const Value* valuesIn, Value* valuesOut, u32 count,
                 Ordering ordering) {
    extern __shared__ u64 sharedWords[];
    TileStorage& tile = *reinterpret_cast<TileStorage*>(sharedWords);
    const u32 items = (count + kThreads - 1) / kThreads;
    const u32 first = firstOrigin(items);
    Key keys[kItems];
    Value values[kItems] = {};
#pragma unroll
    for (u32 i = 0; i < kItems; ++i) {
        const bool isReal = i < items && first + i * kWave < count;
        keys[i] = isReal ? keysIn[first + i * kWave] : ordering.last();
        if (kHasValues && isReal) values[i] = valuesIn[first + i * kWave];
    }
    for (u32 pass = 0; pass < ordering.passCount(); ++pass) {
        const Digit digit(ordering, pass);
        assignSlots(tile, countDigits(tile, keys, digit, items));
        u32 slots[kItems] = {};
#pragma unroll
        for (u32 i = 0; i < kItems; ++i)
            if (i < items) slots[i] = takeSlotByBallots(tile, digit.of(keys[i]));
        exchange(tile.keys, keys, slots, items);
        if (kHasValues) {
            __syncthreads();
            exchange(tile.values, values, slots, items);
        }
    }
#pragma unroll
    for (u32 i = 0; i < kItems; ++i) {
        if (i >= items || first + i * kWave >= count) break;
        keysOut[first + i * kWave] = keys[i];
        if (kHasValues) valuesOut[first + i * kWave] = values[i];
    }
}
