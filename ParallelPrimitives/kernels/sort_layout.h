// What the host and the sort's kernels agree on.
#pragma once

#include "params.h"

namespace oro::primitives {

struct SortBuffers {
    void* keys;
    void* values;
};

/// A pass over one digit, or a copy.
struct alignas(4) SortStep {
    u8 shift, mask;  ///< the mask is 0 for a copy
    u8 round, level; ///< which histogram is its own
};

/// What the first of a sort's three kernels tells the others. The ranks of the heavy keys follow it.
struct alignas(8) SortPlan {
    SortStep steps[9];
    u32 stepCount;
    u32 bucketShift; ///< the steps leave the keys in buckets that agree from this bit up
    u32 nextBit;     ///< the highest that tells a bucket's keys apart
    u32 heavyKeys;   ///< each of these has a bucket to itself
    bool needsFinish;
    bool areBucketsEven; ///< whether the keys are spread evenly over their range
    bool endsInSpare;
};

/// The kernels of revision 3 make their own plan, and read only the fields up to `tile`, which seeds their sample.
struct SortParams {
    SortBuffers input, output, spare;
    void* control;  ///< zero before and after a sort
    void* statuses; ///< a row for each tile, with any content
    Count count;
    u64 leastCount, mostCount; ///< other counts are left to other launches, whose tiles suit them
    KeyOrder order;
    u32 tile;         ///< of the passes
    u32 finishedTile; ///< how many items a finishing block holds, or 0 if that kernel does not follow
    SortPlan* plan;
    bool makesIndices;
};

ORO_LAYOUT u64 sortPlanBytes(u64 heavyKeys) { return sizeof(SortPlan) + heavyKeys * sizeof(u64); }

constexpr u32 kDigits = 256;

ORO_LAYOUT u64 sortRowBytes(bool isWide) { return u64{kDigits} * (isWide ? 8 : 4); }

/// From this count on, it pays to look at some keys before choosing the digits.
constexpr u64 kLeastSurveyed = 1U << 23U;

/// Counters, and what is found out about each digit. After a survey that may have to be done twice.
ORO_LAYOUT u64 sortControlBytes(u64 keyBytes, bool isWide, bool isSurveyed) {
    return 512 + (isSurveyed ? 2 : 1) * (256 + keyBytes * sortRowBytes(isWide));
}

/// The sample has this many times sqrt(count) keys, and so 8 tied pairs for each key that a typical key is tied with.
constexpr u32 kSampleFactor = 4;

ORO_LAYOUT u64 mixed(u64 bits) {
    bits = (bits ^ bits >> 32U) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 29U) * 0xbf58476d1ce4e5b9;
    return bits ^ bits >> 32U;
}

/// Where the sample's key of this number stands. It is the same in every call.
ORO_LAYOUT u64 sampledPlace(u32 number, u64 count) {
    const u64 fraction = mixed(u64{number} + 1) >> 32U;
    return fraction * (count >> 32U) + (fraction * (count & 0xffffffffU) >> 32U);
}

/// A sample shows a heavy key more often than this.
constexpr u32 kLightHits = 12;

ORO_LAYOUT u32 smallSortSharedBytes(u32 threads, u32 items, u32 itemBytes, bool tracksOrigin) {
    return threads * (32 + items * (greater(itemBytes, 4U) + (tracksOrigin ? 2 : 0))) + 2048;
}

ORO_LAYOUT u32 sortSharedBytes(u32 threads, u32 items, u32 itemBytes, bool tracksOrigin) {
    return smallSortSharedBytes(threads, items, itemBytes, tracksOrigin) + 9472;
}

/// The rest of a planning block's shared memory is room for counters and tables.
constexpr u32 kPlanStateBytes = 128;

/// A finishing block holds fewer than this.
constexpr u32 kMostFinishedItems = 1U << 14U;

/// How many pairs of bins a thread of the finishing kernel scans. An odd number keeps the lanes out of each other's
/// banks.
ORO_LAYOUT u32 binPairsFor(u32 items) { return (items / 2 + 1) | 1U; }

ORO_LAYOUT u32 finishSharedBytes(u32 threads, u32 items, u32 itemBytes) {
    return threads * (items * (itemBytes + 4) + greater(binPairsFor(items) * 4, 32U)) + 640;
}

} // namespace oro::primitives
