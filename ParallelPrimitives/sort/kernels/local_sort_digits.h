// The local sort's way out, where bins are crowded or a bucket is too large: one block sorts digit by digit.
// It is rare, so it is written to be small.
#pragma once

#include "local_sort_state.h"

/// How often each way out was taken.
ORO_ROUTE_COUNTER crowdedSlices, overflowingBuckets;

namespace oro::primitives {

template <class P, class Payload>
struct RankedItem {
    RankOf<P> rank;
    Payload payload;
};

/// Moves the items that `read(index)` gives to `write(slot, item)`, stably by one digit. Each wave walks one run of
/// them.
template <u32 Batch, class P, class Read, class Write>
ORO_DEVICE void moveByDigit(Cells<P>& cells, u32 size, Digit digit, Read read, Write write) {
    const u64 share = tilesFor(size, P::kThreads) * kWave;
    const u64 begin = waveUniform(waveIndex()) * share, end = minOf<u64>(size, begin + share);
    clearCells(cells);
#pragma unroll 1
    for (u64 first = begin + lane(); first < end; first += Batch * kWave) {
        u32 digits[Batch];
#pragma unroll
        for (u32 i = 0; i < Batch; ++i)
            digits[i] = digit.of(read(static_cast<u32>(minOf(first + i * kWave, end - 1))).rank);
#pragma unroll
        for (u32 i = 0; i < Batch; ++i)
            if (first + i * kWave < end) countDigit(cells, digits[i]);
    }
    __syncthreads();
    u32 total = 0;
#pragma unroll 1
    for (u32 wave = 0; wave < P::kWaves && threadIdx.x < kDigits; ++wave) total += cells.ofWave[wave][threadIdx.x];
    u32 next = sumBeforeDigit(cells, total);
#pragma unroll 1
    for (u32 wave = 0; wave < P::kWaves && threadIdx.x < kDigits; ++wave) {
        const u32 own = cells.ofWave[wave][threadIdx.x];
        cells.ofWave[wave][threadIdx.x] = next;
        next += own;
    }
    __syncthreads();
#pragma unroll 1
    for (u64 first = begin; first < end; first += Batch * kWave) {
        decltype(read(0)) items[Batch];
#pragma unroll
        for (u32 i = 0; i < Batch; ++i) items[i] = read(static_cast<u32>(minOf(first + i * kWave + lane(), end - 1)));
#pragma unroll 1
        for (u64 row = first; row < minOf(end, first + Batch * kWave); row += kWave) {
            const u32 slot = takeSlotByBallots(cells, digit.of(items[0].rank)); // the lanes beyond the end come last
            if (row + lane() < end) write(slot, items[0]);
#pragma unroll
            for (u32 i = 1; i < Batch; ++i) items[i - 1] = items[i];
        }
    }
    __syncthreads();
}

/// The bits in which some of the ranks differ, or none if they are in order. It ends with a barrier.
template <class P, class RankAt>
ORO_DEVICE RankOf<P> unsortedBits(u32 size, RankAt maskedRankAt) {
    RankOf<P> varying = 0;
    bool isOutOfOrder = false;
#pragma unroll 1
    for (u64 at = threadIdx.x + 1; at < size; at += P::kThreads) {
        const RankOf<P> rank = maskedRankAt(at), before = maskedRankAt(at - 1);
        varying |= rank ^ before;
        isOutOfOrder |= rank < before;
    }
    if (!anyThread(isOutOfOrder)) return 0;
    return waveUniform(blockReduce<P::kThreads>(varying, BitwiseOr()));
}

/// Writes the keys out. Afterwards each tag has its own index as its place.
template <class P>
ORO_DEVICE void sortCrowdedSlice(const LocalSortState<P>& f, u64 start, u32 size) {
    LocalSortStorage<P>& storage = f.storage;
#pragma unroll 1
    for (u32 at = threadIdx.x; at < size; at += P::kThreads) {
        storage.ranks[at] = f.ordering.rankOf(f.from.keys[start + at]);
        storage.tags[at].sourceIndex = static_cast<u16>(at);
    }
    __syncthreads();
    // The source indices go back and forth between the halves of the tags.
    const auto sourceIndexAt = [&](u32 at, bool isInBin) -> u16& {
        return isInBin ? storage.tags[at].bin : storage.tags[at].sourceIndex;
    };
    bool isInBins = false;
#pragma unroll 1
    for (RankOf<P> bits = unsortedBits<P>(size, [&](u64 at) { return f.masked(storage.ranks[at]); }); bits != 0;
         isInBins = !isInBins)
        moveByDigit<1>(
            storage.cells, size, Digit::takeLowest(bits),
            [&](u32 at) {
                const u16 sourceIndex = sourceIndexAt(at, isInBins);
                return RankedItem<P, u16>{storage.ranks[sourceIndex], sourceIndex};
            },
            [&](u32 slot, RankedItem<P, u16> item) { sourceIndexAt(slot, !isInBins) = item.payload; });
#pragma unroll 1
    for (u32 at = threadIdx.x; at < size; at += P::kThreads) {
        const u16 sourceIndex = sourceIndexAt(at, isInBins);
        f.to.keys[start + at] = f.ordering.keyOf(storage.ranks[sourceIndex]);
        storage.tags[at] = {static_cast<u16>(at), sourceIndex};
    }
    if (threadIdx.x == 0) atomicAdd(&crowdedSlices, 1U);
}

/// Returns where the bucket is afterwards. Other blocks may be reading the keys to find their buckets, and see no
/// change, as all of these have the same.
template <class P>
ORO_DEVICE Buffers<P> sortLargeBucket(const LocalSortState<P>& f, u64 start, u32 size) {
    using Item = RankedItem<P, ValueOf<P>>;
    RankOf<P> bits = unsortedBits<P>(size, [&](u64 at) { return f.maskedRankNear(start + at); });
    if (bits != 0 && threadIdx.x == 0) atomicAdd(&overflowingBuckets, 1U);
    bool hasMoved = false;
#pragma unroll 1
    for (; bits != 0; hasMoved = !hasMoved) {
        const Buffers<P> from = either(hasMoved, f.other, f.from), to = either(hasMoved, f.from, f.other);
        moveByDigit<2>(
            f.storage.cells, size, Digit::takeLowest(bits),
            [&](u32 at) {
                return Item{f.ordering.rankOf(from.keys[start + at]),
                            P::kHasValues ? from.values[start + at] : ValueOf<P>()};
            },
            [&](u32 slot, Item item) {
                to.keys[start + slot] = f.ordering.keyOf(item.rank);
                if (P::kHasValues) to.values[start + slot] = item.payload;
            });
    }
    return either(hasMoved, f.other, f.from);
}

} // namespace oro::primitives
