// What the host and the sort's kernels agree on.
#pragma once

#include "params.h"

namespace oro::primitives {

struct SortBuffers {
    void* keys;
    void* values;
};

struct SortParams {
    SortBuffers input, output, spare;
    void* control;  ///< zero before and after a launch
    void* statuses; ///< a row for each tile, with any content
    Count count;
    u64 leastCount, mostCount; ///< other counts are left to another launch, whose tiles suit them
    KeyOrder order;
    u32 seed;
};

constexpr u32 kDigits = 256;

ORO_LAYOUT u64 sortRowBytes(bool isWide) { return u64{kDigits} * (isWide ? 8 : 4); }

/// Counters, and a histogram for each pass.
ORO_LAYOUT u64 sortControlBytes(u64 keyBytes, bool isWide) { return 256 + keyBytes * sortRowBytes(isWide); }

ORO_LAYOUT u32 smallSortSharedBytes(u32 threads, u32 items, u32 itemBytes, bool tracksOrigin) {
    return threads * (32 + items * (greater(itemBytes, 4U) + (tracksOrigin ? 2 : 0))) + 2048;
}

ORO_LAYOUT u32 sortSharedBytes(u32 threads, u32 items, u32 itemBytes, bool tracksOrigin) {
    return smallSortSharedBytes(threads, items, itemBytes, tracksOrigin) + 9472;
}

} // namespace oro::primitives
