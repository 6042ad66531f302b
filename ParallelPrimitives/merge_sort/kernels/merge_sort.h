// A stable sort by a comparator. One launch sorts each tile, and each further one merges the runs in fours.
#pragma once

#include "merge_runs.h"

namespace oro::primitives {

struct MergeSortParams {
    SortBuffers input, output, spare; ///< with no values in the input, each item's value is its index
    Count count;
    u64 width; ///< of the runs that the pass merges
};

// Few items have short tiles, and each item searches the other runs for its place. That is more work, but none waits.
constexpr u64 kMostForShortRuns = 1U << 18U;

ORO_LAYOUT u32 shortTileItems(u32 items) { return minOf(items, 5U); }

ORO_LAYOUT u32 firstWidth(Shape shape, bool isShort) {
    return isShort ? shape.threads * shortTileItems(shape.items) : mergedAtOnce(shape);
}

} // namespace oro::primitives

#ifdef ORO_PRIMITIVES_ON_DEVICE
namespace oro::primitives {

template <class P, bool AreShort, class Order>
ORO_DEVICE void sortTiles(const MergeSortParams& params, Order isBefore) {
    constexpr u32 kItems = AreShort ? shortTileItems(P::kItems) : P::kItems,
                  kTile = firstWidth({P::kThreads, P::kItems}, AreShort);
    const u64 count = load(params.count);
    const u32 passes = passesToMerge(count, kTile);
    const MergeTile<P, Order> tile = {isBefore};
#pragma unroll 1
    for (u64 start = u64(blockIdx.x) * kTile; start < count; start += u64(gridDim.x) * kTile) {
        const auto size = static_cast<u32>(minOf<u64>(kTile, count - start));
        tile.template read<kItems, true>(tile.items(), params.input, start, size, threadIdx.x, P::kThreads);
        blockSort<P::kThreads, kItems>(tile.items(), size, tile);
        tile.template write<kItems>(either(passes % 2 == 0, params.output, params.spare), start, size);
        // With a comparator that is no order, mergeShortRuns leaves gaps. It must find only the user's items there.
        if (AreShort && passes != 0)
            tile.template write<kItems>(either(passes % 2 == 0, params.spare, params.output), start, size);
    }
}

/// A block writes one share of the output, so that it searches the whole runs only once.
template <class P, class Order>
ORO_DEVICE void mergeRuns(const MergeSortParams& params, Order isBefore) {
    const u64 count = load(params.count), width = params.width;
    if (width >= count) return;
    const bool endsInOutput = passesToMerge(count, width) % 2 == 1;
    // A part of a tile takes nearly as long as a whole one, which only many tiles make up for.
    constexpr u32 kTile = firstWidth({P::kThreads, P::kItems}, false);
    const u64 even = tilesFor(count, gridDim.x);
    const u32 unit = even <= kTile / 2 ? kTile / 2 : even <= 4 * kTile ? kTile : 32;
    const u64 share = tilesFor(even, unit) * unit, end = minOf(count, (blockIdx.x + 1) * share);
#pragma unroll 1
    for (u64 start = blockIdx.x * share; start < end;) {
        const u64 begin = start - start % (kMergedRuns * width);
        const u64 size = minOf(end, begin + kMergedRuns * width) - start;
        RunMerger<P, Order>(isBefore, either(endsInOutput, params.spare, params.output), begin, count, width)
            .merge(either(endsInOutput, params.output, params.spare), start, size);
        start += size;
    }
}

/// A thread for each item.
template <class P, class Order>
ORO_DEVICE void mergeShortRuns(const MergeSortParams& params, Order isBefore) {
    using Key = typename P::Key;
    const auto count = static_cast<u32>(load(params.count)), width = static_cast<u32>(params.width);
    const u32 at = blockIdx.x * P::kThreads + threadIdx.x, run = blockIdx.x * P::kThreads / width;
    if (width >= count || at >= count) return;
    const bool endsInOutput = passesToMerge(count, width) % 2 == 1;
    const SortBuffers from = either(endsInOutput, params.spare, params.output);
    const SortBuffers to = either(endsInOutput, params.output, params.spare);
    const auto* const keys = inGlobalMemory(static_cast<const Key*>(from.keys));
    const Key key = keys[at];
    const ValueOf<P> value = P::kHasValues ? inGlobalMemory(static_cast<const ValueOf<P>*>(from.values))[at] : 0;
    const u32 own = run % kMergedRuns, begin = (run - own) * width;
    u32 next[kMergedRuns - 1], ends[kMergedRuns - 1], place = begin + at - run * width;
#pragma unroll
    for (u32 i = 0; i + 1 < kMergedRuns; ++i) {
        next[i] = minOf(begin + (i < own ? i : i + 1) * width, count);
        ends[i] = minOf(next[i] + width, count);
        place -= next[i];
    }
#pragma unroll 1
    for (u32 step = 1U << highestBit(width); step != 0; step /= 2) {
#pragma unroll
        for (u32 i = 0; i + 1 < kMergedRuns; ++i) {
            const u32 further = minOf(next[i] + step, ends[i]);
            if (MergeTile<P, Order>{isBefore}.precedes(Key(keys[further - 1]), i < own, key)) next[i] = further;
        }
    }
#pragma unroll
    for (const u32 end : next) place += end;
    inGlobalMemory(static_cast<Key*>(to.keys))[place] = key;
    if (P::kHasValues) inGlobalMemory(static_cast<ValueOf<P>*>(to.values))[place] = value;
}

template <class P>
struct CompareKeys {
    ORO_DEVICE bool operator()(const typename P::Key& a, const typename P::Key& b) const { return P::isBefore(a, b); }
};

template <class P>
ORO_DEVICE void sortTiles(const MergeSortParams& params) {
    sortTiles<P, false>(params, CompareKeys<P>());
}

template <class P>
ORO_DEVICE void sortShortTiles(const MergeSortParams& params) {
    sortTiles<P, true>(params, CompareKeys<P>());
}

template <class P>
ORO_DEVICE void mergeShortRuns(const MergeSortParams& params) {
    mergeShortRuns<P>(params, CompareKeys<P>());
}

template <class P>
ORO_DEVICE void mergeRuns(const MergeSortParams& params) {
    mergeRuns<P>(params, CompareKeys<P>());
}

} // namespace oro::primitives
#endif
