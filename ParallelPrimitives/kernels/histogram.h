// A histogram with even bins. Few bins are counted in shared memory, and many in the output itself.
#pragma once

#include "params.h"

namespace oro::primitives {

struct HistogramParams {
    const void* input;
    Indices bins; ///< zero at launch
    Count count;
    u32 binCount;
    u32 columnBits; ///< each bin has 2^columnBits counters in shared memory, so that few lanes meet in one bank

    // For integers, bins per unit in fixed point, rounded up. That is exact for every item in the range.
    u64 low, width;
    u64 whole, fraction[2];

    double lowReal, highReal, inverseWidth;
};

constexpr u32 kSharedCounters = 12288;

} // namespace oro::primitives

#ifdef ORO_PRIMITIVES_ON_DEVICE
#include "rows.h"

namespace oro::primitives {

constexpr u32 kNoBin = ~0U;

ORO_DEVICE u32 binOfReal(const HistogramParams& params, double item) {
    if (!(item >= params.lowReal && item < params.highReal)) return kNoBin;
    const double scaled = (item - params.lowReal) * params.binCount, width = params.highReal - params.lowReal;
    // The product may round across an edge, so it only names the nearest one.
    const double edge = rint(scaled * params.inverseWidth);
    return minOf(static_cast<u32>(edge) - (edge * width > scaled ? 1 : 0), params.binCount - 1);
}

template <bool IsNarrow>
ORO_DEVICE u32 binOfInteger(const HistogramParams& params, u64 item) {
    const u64 distance = item - params.low;
    u64 bin;
    if (IsNarrow) {
        const u64 units = static_cast<u32>(distance), fraction = params.fraction[0] + (params.fraction[1] != 0 ? 1 : 0);
        bin = (units * (fraction >> 32U) + (units * static_cast<u32>(fraction) >> 32U)) >> 32U;
    } else {
        const u64 middle = distance * params.fraction[0];
        bin = __umul64hi(distance, params.fraction[0]) + (middle + __umul64hi(distance, params.fraction[1]) < middle);
    }
    return distance < params.width ? static_cast<u32>(bin + distance * params.whole) : kNoBin;
}

ORO_DEVICE void addToBin(Indices bins, u32 bin, u32 amount) {
    if (bins.size == 4)
        atomicAdd(static_cast<u32*>(bins.start) + bin, amount);
    else
        atomicAdd(static_cast<u64*>(bins.start) + bin, u64(amount));
}

template <class P>
ORO_DEVICE void findBins(u32 (&bins)[P::kItems], const HistogramParams& params, u64 index, u64 count) {
    const u32 size = sizeOfTile(index, count, P::kTile);
    ValueOf<P> items[P::kItems];
    loadTransformed<P>(items, params.input, index * P::kTile, size);
    const auto setBins = [&](auto binOf) {
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i) bins[i] = binOf(items[i]);
    };
    if constexpr (P::kIsReal)
        setBins([&](double item) { return binOfReal(params, item); });
    else if (params.width <= u64{1} << 32U)
        setBins([&](u64 item) { return binOfInteger<true>(params, item); });
    else
        setBins([&](u64 item) { return binOfInteger<false>(params, item); });
    if (size == P::kTile) return;
    const u32 within = itemsWithin<P>(size);
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i) bins[i] = hasBit(within, i) ? bins[i] : kNoBin;
}

template <class P>
ORO_DEVICE void countInShared(const HistogramParams& params) {
    extern __shared__ u32 counters[];
    const u64 count = load(params.count);
    if (u64(blockIdx.x) * P::kTile >= count) return;
    const u32 columns = 1U << params.columnBits;
    for (u32 i = threadIdx.x; i < params.binCount * columns; i += P::kThreads) counters[i] = 0;
    __syncthreads();
    u32* const column = counters + (lane() & (columns - 1));
#pragma unroll 1
    for (u64 index = blockIdx.x; index * P::kTile < count; index += gridDim.x) {
        u32 bins[P::kItems];
        findBins<P>(bins, params, index, count);
#pragma unroll
        for (const u32 bin : bins)
            if (bin != kNoBin) atomicAdd(column + (bin << params.columnBits), 1U);
    }
    __syncthreads();
    for (u32 bin = threadIdx.x; bin < params.binCount; bin += P::kThreads) {
        u32 sum = 0;
#pragma unroll 8
        for (u32 i = 0; i < columns; ++i) sum += counters[bin * columns + ((i + bin) & (columns - 1))];
        if (sum != 0) addToBin(params.bins, bin, sum);
    }
}

/// Atomics on one address take turns, so a thread adds a streak of one bin at once.
template <class P>
ORO_DEVICE void countInOutput(const HistogramParams& params) {
    const u64 count = load(params.count);
    u32 current = kNoBin, streak = 0;
#pragma unroll 1
    for (u64 index = blockIdx.x; index * P::kTile < count; index += gridDim.x) {
        u32 bins[P::kItems];
        findBins<P>(bins, params, index, count);
#pragma unroll
        for (const u32 bin : bins) {
            if (bin != current && current != kNoBin) addToBin(params.bins, current, streak);
            streak = bin == current ? streak + 1 : 1;
            current = bin;
        }
    }
    if (current != kNoBin) addToBin(params.bins, current, streak);
}

} // namespace oro::primitives
#endif
