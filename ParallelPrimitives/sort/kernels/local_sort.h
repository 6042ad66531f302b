// The local sort, after passes that have ordered the keys by their high digits only. A block takes the buckets that
// start in its share of the keys, as many at once as it can hold.
#pragma once

#include "local_sort_slice.h"

/// Sorts that left their low digits to this kernel.
ORO_ROUTE_COUNTER localSorts;

namespace oro::primitives {

/// It has a barrier.
template <class P>
ORO_DEVICE bool isHeavy(const LocalSortState<P>& f, SortPlan* plan, RankOf<P> bucket) {
    bool isListed = false;
#pragma unroll 1
    for (u32 i = threadIdx.x; i < plan->heavyKeys; i += P::kThreads)
        isListed |= (heavyRanksOf(plan)[i] & f.bucketBits) == bucket;
    return anyThread(isListed);
}

template <class P>
ORO_DEVICE void finishSort(const SortParams& params) {
    static_assert(sizeof(LocalSortStorage<P>) <= P::kSharedBytes, "localSortSharedBytes is too small");
    extern __shared__ u64 sharedWords[];
    const u64 count = load(params.count);
    if (count == 0) return;
    const SortPlan& plan = *params.plan;
    const u64 share = tilesFor(count, gridDim.x);
    u64 start = blockIdx.x * share;
    if (!plan.needsLocalSort || start >= count) return;
    if (blockIdx.x == 0 && threadIdx.x == 0) atomicAdd(&localSorts, 1U);
    const Buffers<P> output = typed<P>(params.output), spare = typed<P>(params.spare);
    const Ordering<P> ordering(params.order);
    const LocalSortState<P> f = {*reinterpret_cast<LocalSortStorage<P>*>(sharedWords),
                                 either(plan.endsInSpare, spare, output),
                                 either(plan.endsInSpare, output, spare),
                                 output,
                                 count,
                                 ordering,
                                 ordering.bits(),
                                 ordering.bitsFrom(plan.bucketShift),
                                 plan.nextBit,
                                 plan.hasDuplicates};
    const bool areBucketsEven = !kAllowsUnevenBuckets<P> || plan.areBucketsEven;
    const u64 end = minOf(count, start + share);
    const RankOf<P> lowBits = f.sortedBits & ~f.bucketBits, lastOwn = f.bucketAt(end - 1) | lowBits;
    if (start != 0) start = f.endOfBucket(f.bucketAt(start - 1), start, end);
#pragma unroll 1
    while (start < end) {
        Window<P> window;
        const u32 loaded = static_cast<u32>(minOf<u64>(count - start, P::kTile));
        const bool goesOn = start + P::kTile < count;
        const RankOf<P> beyond = f.bucketAt(goesOn ? start + P::kTile : start);
        window.start = start;
        window.isLast = start + P::kTile >= end;
        window.least = f.bucketAt(start);
        window.greatest = goesOn ? minOf<RankOf<P>>(lastOwn, beyond - 1) : lastOwn;
        window.left = static_cast<int>(loaded - firstSourceIndex(P::kItems));
        loadRanks(window.ranks, f.from.keys + start, Span<P>{0, loaded}, ordering);
        const bool isLarge = goesOn && beyond == window.least;
        u64 size = isLarge ? 0 : sortSlice(f, window, areBucketsEven);
        if (size == 0) {
            size = f.endOfBucket(isLarge ? beyond : window.greatest, start, isLarge ? count : start + loaded) - start;
            Buffers<P> sorted = f.from;
            if (isLarge && !isHeavy(f, params.plan, beyond)) sorted = sortLargeBucket(f, start, static_cast<u32>(size));
            copyRange(sorted, f.to, start, static_cast<u32>(size));
        }
        start += size;
    }
}

} // namespace oro::primitives
