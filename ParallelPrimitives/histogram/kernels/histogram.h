// A histogram with even bins. Up to a few blocks' worth of bins are counted in shared memory, and more in the output.
#pragma once

#include "../../common/kernels/params.h"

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

    // So many neighbouring blocks read the same items, and each counts its own window of the bins.
    u32 windows, windowBins;
};

constexpr u32 kCachedBinBits = 10;

ORO_LAYOUT Shape histogramShape(u32 itemBytes) {
    return itemBytes == 1 ? Shape{512, 32}.withBlocksPerUnit(3)
                          : Shape{512, 16}.withBlocksPerUnit(2).forItemsOf(itemBytes);
}

/// Bytes are counted by their values, and only those counts are put into bins.
ORO_LAYOUT bool countsValues(u32 itemBytes) { return itemBytes == 1; }

} // namespace oro::primitives

#ifdef ORO_PRIMITIVES_ON_DEVICE
#include "../../common/kernels/rows.h"

namespace oro::primitives {

constexpr u32 kNoBin = ~0U;

ORO_DEVICE u32 binOfReal(const HistogramParams& params, double item) {
    if (!(item >= params.lowReal && item < params.highReal)) return kNoBin;
    const double scaled = (item - params.lowReal) * params.binCount, width = params.highReal - params.lowReal;
    // The product may round across an edge, so it only names the nearest one.
    // Adding 2^52 rounds to a whole number in the low bits, and is faster than converting.
    constexpr double kShift = 0x1p52;
    const auto nearest = static_cast<u32>(bitCast<u64>(scaled * params.inverseWidth + kShift));
    const double edge = bitCast<double>(bitCast<u64>(kShift) | nearest) - kShift;
    return minOf(nearest - (edge * width > scaled ? 1 : 0), params.binCount - 1);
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

/// The items' order does not matter. So the tiles start where the input is aligned, and what lies before is the last.
template <class P, class In>
struct AlignedTiles {
    using Wide = WithPack<P, maxOf<u32>(16 / sizeof(ValueOf<P>), kPack<P>)>;

    In input;
    u64 count, aligned;
    u32 lead = 0;

    ORO_DEVICE AlignedTiles(In items, Count all) : input(items), count(load(all)) {
        if constexpr (kIsPointer<In>)
            lead = static_cast<u32>(minOf<u64>((0 - reinterpret_cast<u64>(input)) % 16 / sizeof *input, count));
        aligned = tilesFor(count - lead, P::kTile);
    }

    ORO_DEVICE bool has(u64 index) const { return index < aligned + (lead != 0 ? 1 : 0); }

    /// Returns a bit for each item that exists.
    ORO_DEVICE u32 read(ValueOf<P> (&items)[P::kItems], u64 index) const {
        const u32 size = index == aligned ? lead : sizeOfTile(index, count - lead, P::kTile);
        loadTransformed<Wide>(items, input, index == aligned ? 0 : lead + index * P::kTile, size);
        return size == P::kTile ? ~0U : itemsWithin<Wide>(size);
    }
};

template <class P, class In>
ORO_DEVICE void findBins(u32 (&bins)[P::kItems], const HistogramParams& params, const AlignedTiles<P, In>& tiles,
                         u64 index) {
    ValueOf<P> items[P::kItems];
    const u32 within = tiles.read(items, index);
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
    if (within == ~0U) return;
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i) bins[i] = hasBit(within, i) ? bins[i] : kNoBin;
}

template <class P, class In>
ORO_DEVICE void countInShared(const HistogramParams& params, In input) {
    extern __shared__ u32 counters[];
    const AlignedTiles<P, In> tiles(input, params.count);
    const u32 share = blockIdx.x / params.windows, firstBin = blockIdx.x % params.windows * params.windowBins;
    if (!tiles.has(share)) return;
    const u32 columns = 1U << params.columnBits, shares = gridDim.x / params.windows;
    for (u32 i = threadIdx.x; i < params.windowBins * columns; i += P::kThreads) counters[i] = 0;
    __syncthreads();
    u32* const column = counters + (lane() & (columns - 1));
#pragma unroll 1
    for (u64 index = share; tiles.has(index); index += shares) {
        if constexpr (countsValues(sizeof(ValueOf<P>))) {
            ValueOf<P> items[P::kItems];
            const u32 within = tiles.read(items, index), rowBytes = recomputed(columns * 4);
            const auto add = [&](u8 item) {
                atomicAdd(reinterpret_cast<u32*>(reinterpret_cast<u8*>(column) + item * rowBytes), 1U);
            };
            if (within == ~0U) {
#pragma unroll
                for (const u8 item : items) add(item);
                continue;
            }
#pragma unroll
            for (u32 i = 0; i < P::kItems; ++i)
                if (hasBit(within, i)) add(items[i]);
        } else {
            u32 bins[P::kItems];
            findBins(bins, params, tiles, index);
#pragma unroll
            for (const u32 bin : bins)
                if (bin - firstBin < params.windowBins) atomicAdd(column + ((bin - firstBin) << params.columnBits), 1U);
        }
    }
    __syncthreads();
    for (u32 row = threadIdx.x; row < params.windowBins; row += P::kThreads) {
        u32 sum = 0, bin = firstBin + row;
#pragma unroll 8
        for (u32 i = 0; i < columns; ++i) sum += counters[row * columns + ((i + row) & (columns - 1))];
        if constexpr (countsValues(sizeof(ValueOf<P>))) bin = binOfInteger<false>(params, ValueOf<P>(row));
        if (sum != 0 && bin != kNoBin) addToBin(params.bins, bin, sum);
    }
}

/// Atomics on one address take turns. So a thread adds a streak of one bin at once, and the bins that come first in a
/// tile, among which any busy one will be, are counted in shared memory.
template <class P, class In>
ORO_DEVICE void countInOutput(const HistogramParams& params, In input) {
    constexpr u32 kSlots = 1U << kCachedBinBits;
    extern __shared__ u32 counters[];
    u32* const owners = counters + kSlots;
    const AlignedTiles<P, In> tiles(input, params.count);
    if (countsValues(sizeof(ValueOf<P>))) return;
    for (u32 slot = threadIdx.x; slot < kSlots; slot += P::kThreads) owners[slot] = kNoBin, counters[slot] = 0;
#pragma unroll 1
    for (u64 index = blockIdx.x; tiles.has(index); index += gridDim.x) {
        u32 bins[P::kItems], streak = 0;
        findBins(bins, params, tiles, index);
        // Two busy bins do not meet in one slot for long.
        const u32 factor = (2 * static_cast<u32>(index) + 1) * 0x9e3779b1U;
        __syncthreads();
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i) {
            ++streak;
            if (i + 1 < P::kItems && bins[i + 1] == bins[i]) continue;
            const u32 bin = bins[i], amount = streak, slot = bin * factor >> (32 - kCachedBinBits);
            streak = 0;
            if (bin == kNoBin) continue;
            u32 owner = peek(owners[slot]);
            if (owner == kNoBin) owner = atomicCAS(owners + slot, kNoBin, bin);
            if (owner == bin || owner == kNoBin)
                atomicAdd(counters + slot, amount);
            else
                addToBin(params.bins, bin, amount);
        }
        __syncthreads();
        for (u32 slot = threadIdx.x; slot < kSlots; slot += P::kThreads) {
            if (counters[slot] != 0) addToBin(params.bins, owners[slot], counters[slot]);
            owners[slot] = kNoBin, counters[slot] = 0;
        }
    }
}

template <class P>
ORO_DEVICE void countInShared(const HistogramParams& params) {
    countInShared<P>(params, inputAt<P>(params.input));
}

template <class P>
ORO_DEVICE void countInOutput(const HistogramParams& params) {
    countInOutput<P>(params, inputAt<P>(params.input));
}

} // namespace oro::primitives
#endif
