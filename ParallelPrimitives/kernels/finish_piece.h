// Sorts a piece in shared memory, in one step however many bits are left. An atomic counts each item into its bin and
// gives it a slot there, in any order. Its place follows from the few others in the bin, by key and then by origin, so
// the result is stable.
#pragma once

#include "finish_bins.h"
#include "finish_by_digits.h"

namespace oro::primitives {

/// Turns the bins' counts into their starts. Returns whether they are so crowded that comparing the items of each would
/// take longer than sorting by digits. It starts and ends with a barrier.
template <class P>
ORO_DEVICE bool startBins(FinishStorage<P>& storage) {
    constexpr u32 kSizeBits = 14, kDroppedBits = 10, kMostComparisons = P::kTile * 12 * kMostPasses<P>;
    u32* const own = storage.binPairs + threadIdx.x * kBinPairs<P>;
    __syncthreads();
    u32 items = 0, comparisons = 0;
#pragma unroll
    for (u32 i = 0; i < kBinPairs<P>; ++i) {
        const u32 both = own[i] * 0x10001U >> 16U;
        items += both;
        comparisons += both * both;
    }
    if (threadIdx.x >= kPieceBins<P> / (2 * kBinPairs<P>)) comparisons = 0;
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

/// Stops the compiler from adding the start anew for each item.
template <class T>
ORO_DEVICE T* advanced(T* items, u64 start) {
    items += start;
#ifdef ORO_TARGET_NVIDIA
    asm volatile("" : "+l"(items));
#endif
    return inGlobalMemory(items);
}

/// Takes the items in the order of their slots, so that the lanes read and write near each other.
template <class P, class BinOf>
ORO_DEVICE void writeKeys(const Finishing<P>& f, u64 start, u32 size, BinOf binOf) {
    FinishStorage<P>& storage = f.storage;
    KeyOf<P>* const to = advanced(f.to.keys, start);
#pragma unroll 1
    for (u32 slot = threadIdx.x; slot < size; slot += P::kThreads) {
        const RankOf<P> rank = storage.ranks[slot], own = f.masked(rank);
        const u32 bin = binOf(slot, own), first = storage.startOf(bin), mates = storage.startOf(bin + 1) - first;
        const auto tieOf = [&](u32 mate) -> u32 {
            return P::kTracksOrigin ? (storage.tags + first)[mate].origin : mate;
        };
        const u32 tie = P::kTracksOrigin ? storage.tags[slot].origin : slot - first;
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
ORO_DEVICE void writeValues(const Finishing<P>& f, u64 start, u32 size, const ValueOf<P> (&values)[P::kItems]) {
    FinishStorage<P>& storage = f.storage;
    ValueOf<P>* const to = advanced(f.to.values, start);
    __syncthreads();
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i) (storage.values + firstOrigin(P::kItems))[i * kWave] = values[i];
    __syncthreads();
#pragma unroll 4
    for (u32 slot = threadIdx.x; slot < size; slot += P::kThreads) {
        const Tag tag = storage.tags[slot];
        to[tag.bin] = storage.values[tag.origin];
    }
}

/// Counts an item into its bin, and notes that bin below the number of items that were there first.
template <class P>
ORO_DEVICE u32 takeSeat(FinishStorage<P>& storage, bool isOfPiece, u32 ownBin) {
    const u32 bin = isOfPiece ? ownBin : kPieceBins<P> + 2 * lane();
    const u32 counts = atomicAdd(storage.binPairs + bin / 2, bin % 2 * 0xffffU + 1);
    return (counts * (0x10000U - bin % 2 * 0xffffU) & 0xffff0000U) | bin;
}

template <class P, class BinOf>
ORO_DEVICE void takeSeats(const Finishing<P>& f, const Window<P>& window, u32 (&seats)[P::kItems], BinOf binOf) {
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i) {
        const RankOf<P> rank = f.masked(recomputed(window.ranks[i]));
        seats[i] = takeSeat(f.storage, window.has(i, rank), binOf(i, rank));
    }
}

// A loop compiles sooner, but cannot index registers. So it reads the keys again, and leaves the seats among the tags.
template <class P>
ORO_DEVICE void seatDuplicates(const Finishing<P>& f, const Window<P>& window, u32 (&seats)[P::kItems],
                               const BucketBins<P>& bins) {
    const u32 first = recomputed(firstOrigin(P::kItems));
#pragma unroll 1
    for (u32 i = 0; i < P::kItems; ++i) {
        const RankOf<P> rank = f.maskedRankNear(window.start + first + i * kWave);
        const u32 seat = takeSeat(f.storage, window.has(i, rank), bins.amongDuplicates(f, window.start, i, rank));
        f.storage.tags[first + i * kWave] = bitCast<Tag>(seat);
    }
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i) seats[i] = bitCast<u32>((f.storage.tags + first)[i * kWave]);
}

template <class P>
ORO_DEVICE void moveToSlots(FinishStorage<P>& storage, const Window<P>& window, u32 (&seats)[P::kItems],
                            bool needsTags) {
#pragma unroll
    for (u32& seat : seats) seat += storage.startOf(seat & 0xffffU) << 16U;
    const u32 firstOwn = recomputed(firstOrigin(P::kItems)) << 16U;
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i) {
        storage.ranks[seats[i] >> 16U] = window.ranks[i];
        if (needsTags)
            storage.tags[seats[i] >> 16U] = bitCast<Tag>((seats[i] & 0xffffU) + firstOwn + (i * kWave << 16U));
    }
    if (threadIdx.x < kLookedAt) {
        storage.ranks[P::kTile + threadIdx.x] = kLastRank<P>;
        storage.tags[P::kTile + threadIdx.x].origin = P::kTile;
    }
    __syncthreads();
}

/// Returns the piece's size, or 0 if it was in order and nothing has been written.
template <class P>
ORO_DEVICE u32 sortPiece(const Finishing<P>& f, const Window<P>& window, bool areBucketsEven) {
    FinishStorage<P>& storage = f.storage;
    const EvenBins<P> evenBins(window);
    u32 seats[P::kItems];
    __syncthreads();
#pragma unroll
    for (u32 i = 0; i < kBinPairs<P>; ++i) storage.binPairs[i * P::kThreads + threadIdx.x] = 0;
    if (areBucketsEven) {
        __syncthreads();
        takeSeats(f, window, seats, [&](u32 /*row*/, RankOf<P> rank) { return evenBins.of(rank); });
    } else if constexpr (kAllowsUnevenBuckets<P>) {
        BucketBins<P> bucketBins;
        if (!bucketBins.findHeads(f, window)) return 0;
        if (f.hasDuplicates)
            seatDuplicates(f, window, seats, bucketBins);
        else
            takeSeats(f, window, seats, [&](u32 row, RankOf<P> rank) { return bucketBins.of(f, row, rank); });
    }
    if (P::kHasValues) f.prefetch(f.from.values, window.start);
    const bool needsTags = P::kTracksOrigin || !areBucketsEven, isCrowded = startBins(storage);
    const u32 size = agreed(storage.startOf(kPieceBins<P>));
    if (isCrowded)
        sortCrowdedPiece(f, window.start, size);
    else
        moveToSlots(storage, window, seats, needsTags);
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
