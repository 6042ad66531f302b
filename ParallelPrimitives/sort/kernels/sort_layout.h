// What the host and the sort's kernels agree on.
#pragma once

#include "../../common/kernels/params.h"

namespace oro::primitives {

struct SortBuffers {
    void* keys;
    void* values;
};

// By value: choosing between whole structures would put them in memory on AMD.
template <class Pair>
ORO_LAYOUT Pair either(bool isFirst, Pair first, Pair second) {
    return {isFirst ? +first.keys : +second.keys, isFirst ? +first.values : +second.values};
}

/// From here on a sort's offsets need 64 bits.
constexpr u64 kWideCount = u64{1} << 30U;

/// The same as a KeyOrder, for kernels that serve all keys of a size.
struct RankMasks {
    u64 flip, negativeFlip, sortedBits;

    template <class Rank, class Key>
    ORO_LAYOUT Rank rankOf(Key key) const {
        const Key floatFlip = sizeof key == 1 ? 0 : Key(0 - (key >> (sizeof key * 8 - 1))) & Key(negativeFlip);
        return Rank(key ^ Key(flip) ^ floatFlip) & Rank(sortedBits);
    }
};

/// A pass over one digit, or a copy.
struct alignas(4) SortStep {
    u8 shift, mask;  ///< the mask is 0 for a copy
    u8 round, level; ///< which histogram is its own
};

/// What the passes and the local sort are to do. In the scratch, the ranks of the heavy keys follow it.
struct alignas(8) SortPlan {
    SortStep steps[9];
    u32 stepCount;
    u32 bucketShift; ///< the steps leave the keys in buckets that agree from this bit up
    u32 nextBit;     ///< the highest that tells a bucket's keys apart
    u32 heavyKeys;   ///< each of these has a bucket to itself
    bool needsLocalSort;
    bool areBucketsEven; ///< whether the keys are spread evenly over their range
    bool hasDuplicates;  ///< whether many buckets are mostly one key
    bool endsInSpare;
};

struct SortParams {
    SortBuffers input, output, spare;
    void* control;  ///< zero before and after a sort
    void* statuses; ///< a row for each tile, with any content
    Count count;
    u64 leastCount, mostCount; ///< other counts are left to other launches, whose tiles suit them
    KeyOrder order;
    u32 tile;          ///< of the passes, whose kernel may round it up as far as its shape allows
    u32 localSortTile; ///< how many items a block of the local sort holds, or 0 if that kernel does not follow
    SortPlan* plan;
    bool isPlanned; ///< by a kernel before the passes
    bool makesIndices;
};

/// Whether the passes can make a plan from the histograms alone, which saves a launch. Long keys need the sample, and
/// large tiles would compile too slowly.
ORO_LAYOUT bool canPlanItself(u32 items, u32 keyBytes, bool tracksSourceIndex) {
    return keyBytes <= 4 && items <= (tracksSourceIndex ? 19 : 33);
}

constexpr u32 kDigits = 256;

ORO_LAYOUT u64 sortRowBytes(bool isWide) { return u64{kDigits} * (isWide ? 8 : 4); }

/// From this count on, it pays to look at some keys before choosing the digits.
constexpr u64 kLeastSurveyed = 1U << 23U;

/// Counters, and what is found out about each digit. After a survey that may have to be done twice.
ORO_LAYOUT u64 sortControlBytes(u64 keyBytes, bool isWide, bool isSurveyed) {
    return 512 + (isSurveyed ? 2 : 1) * (256 + keyBytes * sortRowBytes(isWide));
}

/// A plan that no local sort reads is kept here, in a gap of the control that no kernel needs to be zero.
constexpr u32 kPlanOffsetInControl = 64;

constexpr u32 kMostSampleFactor = 4;

/// The sample has this many times sqrt(count) keys, and so 2 or 8 tied pairs for each key that a typical key is tied
/// with. The smaller one is for the counts at which the larger would outlast the histogram.
ORO_LAYOUT u32 sampleFactorFor(u64 count) { return count > 1U << 18U && count < 1U << 27U ? 2 : kMostSampleFactor; }

/// Where the sample's key of this number stands. It is the same in every call.
ORO_LAYOUT u64 sampledPlace(u32 number, u64 count) {
    u32 bits = (number + 1) * 0x9e3779b9U;
    bits = (bits ^ bits >> 16U) * 0x85ebca6bU;
    bits = (bits ^ bits >> 13U) * 0xc2b2ae35U;
    const u64 fraction = bits;
    return fraction * (count >> 32U) + (fraction * (count & 0xffffffffU) >> 32U);
}

/// A sample shows a heavy key more often than this, if each sampled key stands for `spacing` keys.
ORO_LAYOUT u32 mostLightHits(u32 localSortTile, u32 spacing) { return 12 + localSortTile * 3 / 4 / (spacing + 1); }

ORO_LAYOUT u32 smallSortSharedBytes(u32 threads, u32 items, u32 itemBytes, bool tracksSourceIndex) {
    return threads * (32 + items * (maxOf(itemBytes, 4U) + (tracksSourceIndex ? 2 : 0))) + 2048;
}

ORO_LAYOUT u32 sortSharedBytes(u32 threads, u32 items, u32 itemBytes, bool tracksSourceIndex) {
    return smallSortSharedBytes(threads, items, itemBytes, tracksSourceIndex) + 9536;
}

/// A planning block counts at least so many keys.
constexpr u32 kLeastCountedShare = 2048;

/// The rest of a planning block's shared memory is room for counters and tables.
constexpr u32 kPlanStateBytes = 192;

/// A block of the local sort holds fewer than this.
constexpr u32 kMostLocalSortItems = 1U << 14U;

/// How many pairs of bins a thread of the local sort scans. An odd number keeps the lanes out of each other's
/// banks.
ORO_LAYOUT u32 binPairsFor(u32 items) { return (items / 2 + 1) | 1U; }

ORO_LAYOUT u32 localSortSharedBytes(u32 threads, u32 items, u32 itemBytes) {
    return threads * (items * (itemBytes + 4) + maxOf(binPairsFor(items) * 4, 32U)) + 640;
}

} // namespace oro::primitives
