// Select and partition.
#pragma once

#include "../../common/kernels/params.h"

namespace oro::primitives {

struct SelectParams {
    const void* input;
    void* output;
    const u8* flags;
    u64* selectedCount; ///< it may be where the count is
    Count count;
    LookBack lookBack; ///< for a selection
    u64* shareCounts;  ///< for a partition by several blocks: the selected items of each, then the count
    u32 itemBytes;
};

constexpr u32 kStagedBytes = 32768;

/// The items of a tile that moves bytes. A multiple of 16 keeps every tile as aligned as the first.
ORO_LAYOUT u32 byteTileItems(u32 itemBytes, u32 mostItems) {
    const u32 fitting = minOf(kStagedBytes / itemBytes, mostItems);
    return fitting < 16 ? fitting : fitting / 16 * 16;
}

ORO_LAYOUT u32 selectSharedBytes(u32 tile, u32 itemBytes, bool movesBytes) {
    return movesBytes ? kStagedBytes + 2 * tile : tile * itemBytes;
}

} // namespace oro::primitives

#ifdef ORO_PRIMITIVES_ON_DEVICE
#include "../../common/kernels/look_back.h"
#include "select_tiles.h"

namespace oro::primitives {

/// A count on the device has a kernel of its own, as the loop over tiles costs registers that a selection cannot spare.
template <class P, bool CountIsOnDevice, class In, class Out, class Predicate>
ORO_DEVICE void select(const SelectParams& params, In input, Out output, Predicate holds) {
    extern __shared__ Bits<16, 16> sharedPacks[];
    __shared__ u64 selectedBefore;
    SelectTile<P, In, Out, Predicate> tile(params, input, output, holds, sharedPacks);
    const auto run = [&](u32 index, u64 count) {
        tile.judge(index, count);
        if (P::kPrefetch != 0) tile.prefetch(index + P::kPrefetch, count);
        const u32 inTile = tile.stage(P::kFillsEnds);
        if (waveIndex() == 0) {
            const u64 before = index != 0 ? lookBackFrom(params.lookBack, index, u64(inTile), Sum()) : 0;
            if (lane() == 0) {
                if (index == 0 && params.lookBack.tickets)
                    Status<u64>(params.lookBack, 0).publish(kRunningTotal, inTile);
                if (index + 1 == gridDim.x && params.selectedCount && !CountIsOnDevice)
                    *params.selectedCount = before + inTile;
                selectedBefore = before;
            }
        }
        __syncthreads();
        tile.write(selectedBefore, 0, inTile);
        if constexpr (P::kFillsEnds) {
            const u32 size = sizeOfTile(index, count, tile.capacity());
            const u64 others = u64(index) * tile.capacity() + size - selectedBefore - inTile;
            tile.template write<true>(count - others, inTile, size);
        }
    };
    forEachTile<CountIsOnDevice>(params.count, tile.capacity(), params.lookBack, run, [&](u32 tiles, u64 /*count*/) {
        if (params.selectedCount)
            *params.selectedCount = tiles != 0 ? Status<u64>(params.lookBack, tiles - 1).awaitRunningTotal() : 0;
    });
}

/// The first of a block's consecutive tiles.
ORO_DEVICE u32 firstTileOfShare(u32 share, u64 count, u32 tile) {
    return static_cast<u32>(tilesFor(count, tile) * share / gridDim.x);
}

/// A partition must know where its second part starts. Counting goes backwards, which leaves in the cache what the
/// partition reads first.
template <class P, class In, class Out, class Predicate>
ORO_DEVICE void countSelected(const SelectParams& params, In input, Out output, Predicate holds) {
    extern __shared__ Bits<16, 16> sharedPacks[];
    SelectTile<P, In, Out, Predicate> tile(params, input, output, holds, sharedPacks);
    const u64 count = load(params.count);
    const u32 first = firstTileOfShare(blockIdx.x, count, tile.capacity());
    u64 selected = 0;
#pragma unroll 1
    for (u32 end = firstTileOfShare(blockIdx.x + 1, count, tile.capacity()); end != first; --end) {
        tile.judge(end - 1, count);
        selected += popCount(tile.verdicts);
        if (P::kMovesBytes) __syncthreads();
    }
    selected = blockReduce<P::kThreads>(selected);
    if (threadIdx.x == 0) params.shareCounts[blockIdx.x] = selected;
    if (threadIdx.x == 0 && blockIdx.x == 0) params.shareCounts[gridDim.x] = count;
}

template <class P, class In, class Out, class Predicate>
ORO_DEVICE void partition(const SelectParams& params, In input, Out output, Predicate holds) {
    extern __shared__ Bits<16, 16> sharedPacks[];
    SelectTile<P, In, Out, Predicate> tile(params, input, output, holds, sharedPacks);
    const bool isCounted = params.shareCounts != nullptr;
    const u64 count = isCounted ? params.shareCounts[gridDim.x] : load(params.count);
    u64 before = 0, selected = 0;
    if (isCounted) { // each wave by itself, which needs no barrier
#pragma unroll 4
        for (u32 share = lane(); share < gridDim.x; share += kWave) {
            const u64 inShare = params.shareCounts[share];
            selected += inShare;
            before += share < blockIdx.x ? inShare : 0;
        }
        before = waveReduce(before);
        selected = waveReduce(selected);
    }
    const u32 end = firstTileOfShare(blockIdx.x + 1, count, tile.capacity());
#pragma unroll 1
    for (u32 index = firstTileOfShare(blockIdx.x, count, tile.capacity()); index != end; ++index) {
        tile.judge(index, count);
        if (P::kPrefetch != 0 && index + 1 != end) tile.prefetch(index + 1, count);
        const u32 inTile = tile.stage(true);
        if (!isCounted) selected = inTile;
        __syncthreads();
        tile.write(before, 0, inTile);
        tile.write(selected + u64(index) * tile.capacity() - before, inTile, sizeOfTile(index, count, tile.capacity()));
        before += inTile;
        if (P::kMovesBytes) __syncthreads();
    }
    if (blockIdx.x == 0 && threadIdx.x == 0 && params.selectedCount) *params.selectedCount = selected;
}

template <class P>
struct Test {
    const typename P::Constant& argument;

    ORO_DEVICE bool operator()(const typename P::Input& item) const { return P::test(item, argument); }
};

template <class P>
ORO_DEVICE typename P::Input* selectedAt(void* items) {
    return static_cast<typename P::Input*>(items);
}

template <class P>
ORO_DEVICE void select(const SelectParams& params, const typename P::Constant& argument) {
    select<P, false>(params, inputAt<P>(params.input), selectedAt<P>(params.output), Test<P>{argument});
}

template <class P>
ORO_DEVICE void selectCounted(const SelectParams& params, const typename P::Constant& argument) {
    select<P, true>(params, inputAt<P>(params.input), selectedAt<P>(params.output), Test<P>{argument});
}

template <class P>
ORO_DEVICE void countSelected(const SelectParams& params, const typename P::Constant& argument) {
    if constexpr (!P::kFillsEnds)
        countSelected<P>(params, inputAt<P>(params.input), selectedAt<P>(params.output), Test<P>{argument});
}

template <class P>
ORO_DEVICE void partition(const SelectParams& params, const typename P::Constant& argument) {
    if constexpr (!P::kFillsEnds)
        partition<P>(params, inputAt<P>(params.input), selectedAt<P>(params.output), Test<P>{argument});
}

} // namespace oro::primitives
#endif
