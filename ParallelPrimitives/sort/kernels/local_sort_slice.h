// Sorts a slice in shared memory, in one step however many bits are left. An atomic counts each item into its bin and
// gives it a slot there, in any order. Its place follows from the few others in the bin, by key and then by source
// index, so the result is stable.
#pragma once

#include "local_sort_bins.h"
#include "local_sort_digits.h"

namespace oro::primitives {

/// Turns the bins' counts into their starts. Returns whether they are so crowded that comparing the items of each would
/// take longer than sorting by digits. It starts and ends with a barrier.
template <class P>
ORO_DEVICE bool startBins(LocalSortStorage<P>& storage) {
    constexpr u32 kSizeBits = 14, kDroppedBits = 10, kMostComparisons = P::kTile * 12 * kMostPasses<P>;
    constexpr u32 kLastThread = kSliceBins<P> / 2 / kBinPairs<P>;
    u32* const own = storage.binPairs + threadIdx.x * kBinPairs<P>;
    __syncthreads();
    u32 items = 0, comparisons = 0, inLastBins = 0;
#pragma unroll
    for (u32 i = 0; i < kBinPairs<P>; ++i) {
        const u32 both = own[i] * 0x10001U >> 16U;
        items += both;
        comparisons += both * both;
        if (i + 1 == kSliceBins<P> / 2 % kBinPairs<P>) inLastBins = comparisons;
    }
    // The spare bins do not count. They begin among one thread's.
    if (threadIdx.x >= kLastThread) comparisons = threadIdx.x == kLastThread ? inLastBins : 0;
    const u32 sums = waveInclusiveScan(comparisons >> kDroppedBits << kSizeBits | items);
    if (lane() == kWave - 1) storage.waveSums[waveIndex()] = sums;
    __syncthreads();
    const u32 waveSum = storage.waveSums[lane() % P::kWaves], waveSums = waveInclusiveScan<P::kWaves>(waveSum);
    const u32 total = shuffle(waveSums, P::kWaves - 1);
    u32 start = (shuffle(waveSums - waveSum, waveIndex()) + sums - items) % (1U << kSizeBits);
#pragma unroll
    for (u32 i = 0; i < kBinPairs<P>; ++i) {
        const u32 ends = (start + own[i]) * 0x10001U;
        own[i] = ends << 16U | start;
        start = ends >> 16U;
    }
    __syncthreads();
    return total >> kSizeBits > kMostComparisons >> kDroppedBits;
}

/// Takes the items in the order of their slots, so that the lanes read and write near each other.
template <class P, class BinOf>
ORO_DEVICE void writeKeys(const LocalSortState<P>& f, u64 start, u32 size, BinOf binOf) {
    LocalSortStorage<P>& storage = f.storage;
    KeyOf<P>* const to = advanced(f.to.keys, start);
#pragma unroll 1
    for (u32 slot = threadIdx.x; slot < size; slot += P::kThreads) {
        const RankOf<P> rank = storage.ranks[slot], own = f.masked(rank);
        const u32 bin = binOf(slot, own), first = storage.startOf(bin), mates = storage.startOf(bin + 1) - first;
        const auto tieOf = [&](u32 mate) -> u32 {
            return P::kTracksSourceIndex ? (storage.tags + first)[mate].sourceIndex : mate;
        };
        const u32 tie = P::kTracksSourceIndex ? storage.tags[slot].sourceIndex : slot - first;
        u32 negatedBefore = 0;
        const auto compareWith = [&](u32 mate) {
            countDownIfBefore(negatedBefore, f.masked((storage.ranks + first)[mate]), tieOf(mate), own, tie);
        };
#pragma unroll
        for (u32 mate = 0; mate < kLookedAt; ++mate) compareWith(mate);
#pragma unroll 1
        for (u32 mate = kLookedAt; mate < mates; mate += 2) compareWith(mate), compareWith(mate + 1);
        const u32 place = first - negatedBefore;
        to[place] = f.ordering.keyOf(rank);
        if (P::kHasValues) storage.tags[slot].bin = static_cast<u16>(place);
    }
}

template <class P>
ORO_DEVICE void writeValues(const LocalSortState<P>& f, u64 start, u32 size, const ValueOf<P> (&values)[P::kItems]) {
    LocalSortStorage<P>& storage = f.storage;
    ValueOf<P>* const to = advanced(f.to.values, start);
    __syncthreads();
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i) (storage.values + firstSourceIndex(P::kItems))[i * kWave] = values[i];
    __syncthreads();
#pragma unroll 4
    for (u32 slot = threadIdx.x; slot < size; slot += P::kThreads) {
        const Tag tag = storage.tags[slot];
        to[tag.bin] = storage.values[tag.sourceIndex];
    }
}

/// Counts an item into its bin, and notes that bin below the number of items that were there first.
template <class P>
ORO_DEVICE u32 claimBinSlot(LocalSortStorage<P>& storage, bool isOfSlice, u32 ownBin) {
    const u32 bin = isOfSlice ? ownBin : kSliceBins<P> + 2 * lane();
    const u32 counts = atomicAdd(storage.binPairs + bin / 2, bin % 2 * 0xffffU + 1);
    return (counts * (0x10000U - bin % 2 * 0xffffU) & 0xffff0000U) | bin;
}

template <class P, class BinOf>
ORO_DEVICE void claimBinSlots(const LocalSortState<P>& f, const Window<P>& window, u32 (&binSlots)[P::kItems],
                              BinOf binOf) {
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i) {
        const RankOf<P> rank = f.masked(recomputed(window.ranks[i]));
        binSlots[i] = claimBinSlot(f.storage, window.has(i, rank), binOf(i, rank));
    }
}

// A loop compiles sooner, but cannot index registers. So it reads the keys again, and leaves the slots among the tags.
template <class P>
ORO_DEVICE void claimSlotsForDuplicates(const LocalSortState<P>& f, const Window<P>& window, u32 (&binSlots)[P::kItems],
                                        const BucketBins<P>& bins) {
    const u32 first = recomputed(firstSourceIndex(P::kItems));
#pragma unroll 1
    for (u32 i = 0; i < P::kItems; ++i) {
        const RankOf<P> rank = f.maskedRankNear(window.start + first + i * kWave);
        const u32 binSlot =
            claimBinSlot(f.storage, window.has(i, rank), bins.amongDuplicates(f, window.start, i, rank));
        f.storage.tags[first + i * kWave] = bitCast<Tag>(binSlot);
    }
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i) binSlots[i] = bitCast<u32>((f.storage.tags + first)[i * kWave]);
}

template <class P>
ORO_DEVICE void moveToSlots(LocalSortStorage<P>& storage, const Window<P>& window, u32 (&binSlots)[P::kItems],
                            bool needsTags) {
#pragma unroll
    for (u32& binSlot : binSlots) binSlot += storage.startOf(binSlot & 0xffffU) << 16U;
    const u32 firstOwn = recomputed(firstSourceIndex(P::kItems)) << 16U;
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i) {
        storage.ranks[binSlots[i] >> 16U] = window.ranks[i];
        if (needsTags)
            storage.tags[binSlots[i] >> 16U] = bitCast<Tag>((binSlots[i] & 0xffffU) + firstOwn + (i * kWave << 16U));
    }
    if (threadIdx.x < kLookedAt) {
        storage.ranks[P::kTile + threadIdx.x] = kLastRank<P>;
        storage.tags[P::kTile + threadIdx.x].sourceIndex = P::kTile;
    }
    __syncthreads();
}

/// Returns the slice's size, or 0 if it was in order and nothing has been written.
template <class P>
ORO_DEVICE u32 sortSlice(const LocalSortState<P>& f, const Window<P>& window, bool areBucketsEven) {
    LocalSortStorage<P>& storage = f.storage;
    const EvenBins<P> evenBins(window);
    u32 binSlots[P::kItems];
    __syncthreads();
#pragma unroll
    for (u32 i = 0; i < kBinPairs<P>; ++i) storage.binPairs[i * P::kThreads + threadIdx.x] = 0;
    if (areBucketsEven) {
        __syncthreads();
        claimBinSlots(f, window, binSlots, [&](u32 /*row*/, RankOf<P> rank) { return evenBins.of(rank); });
    } else if constexpr (kAllowsUnevenBuckets<P>) {
        BucketBins<P> bucketBins;
        if (!bucketBins.findHeads(f, window)) return 0;
        if (f.hasDuplicates)
            claimSlotsForDuplicates(f, window, binSlots, bucketBins);
        else
            claimBinSlots(f, window, binSlots, [&](u32 row, RankOf<P> rank) { return bucketBins.of(f, row, rank); });
    }
    if (P::kHasValues) f.prefetch(f.from.values, window.start);
    const bool needsTags = P::kTracksSourceIndex || !areBucketsEven, isCrowded = startBins(storage);
    const u32 size = waveUniform(storage.startOf(kSliceBins<P>));
    if (isCrowded)
        sortCrowdedSlice(f, window.start, size);
    else
        moveToSlots(storage, window, binSlots, needsTags);
    ValueOf<P> values[P::kItems] = {};
    if (P::kHasValues) loadItems(values, f.from.values + window.start, Span<P>{0, size}, ValueOf<P>());
    if (!window.isLast) f.prefetch(f.from.keys, window.start + P::kTile);
    if (!isCrowded && !needsTags)
        writeKeys(f, window.start, size, [&](u32 /*slot*/, RankOf<P> rank) { return evenBins.of(rank); });
    else if (!isCrowded)
        writeKeys(f, window.start, size, [&](u32 slot, RankOf<P> /*rank*/) { return storage.tags[slot].bin; });
    if (P::kHasValues) writeValues(f, window.start, size, values);
    return size;
}

} // namespace oro::primitives
