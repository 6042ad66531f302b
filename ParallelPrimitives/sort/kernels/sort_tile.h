// Orders one tile by one digit, in shared memory. Each wave holds a run of the tile, striped across its lanes.
#pragma once

#include "sort_items.h"

/// Tiles that had to be ranked again.
ORO_ROUTE_COUNTER rerankedTiles;

namespace oro::primitives {

template <class P>
struct Cells {
    static_assert(P::kThreads >= kDigits && P::kTile < 65536, "a thread serves each digit, and a slot has 16 bits");

    u32 ofWave[P::kWaves][kDigits]; ///< first counts, then each (wave, digit)'s next slot
    u64 waveSums[kDigits / kWave];
    u32 commonDigit; ///< one that a quarter of the tile has, or kDigits

    ORO_DEVICE u32& own(u32 digit) { return ofWave[waveIndex()][digit]; }
};

/// An exclusive sum over the first kDigits threads. It has one barrier.
template <class P, class T>
ORO_DEVICE T sumBeforeDigit(Cells<P>& cells, T count) {
    T sum = 0;
    if (threadIdx.x < kDigits) {
        sum = waveInclusiveScan(count);
        if (lane() == kWave - 1) cells.waveSums[waveIndex()] = sum;
    }
    __syncthreads();
    if (threadIdx.x < kDigits) {
#pragma unroll
        for (u32 wave = 0; wave + 1 < kDigits / kWave; ++wave)
            if (wave < waveIndex()) sum += static_cast<T>(cells.waveSums[wave]);
    }
    return sum - count;
}

template <class P>
ORO_DEVICE void clearCells(Cells<P>& cells) {
#pragma unroll
    for (u32 d = 0; d < kDigits; d += kWave) cells.own(d + lane()) = 0;
    syncWave();
}

template <class P>
ORO_DEVICE void countDigit(Cells<P>& cells, u32 digit) {
    atomicAdd(&cells.own(digit), 1U);
}

/// A digit's slots in the tile.
struct Run {
    u32 first, count;
    u32 tallyBefore;
};

/// Turns the counts of `size` items into slots, and gives thread d the run of digit d. That thread calls `tally` with
/// the count as soon as it is known, and the results are summed too. It starts and ends with a barrier.
template <class P, class Tally>
ORO_DEVICE Run assignSlots(Cells<P>& cells, u32 size, Tally tally) {
    __syncthreads();
    if (threadIdx.x == 0) cells.commonDigit = kDigits;
    u32 before[P::kWaves] = {};
    u32 count = 0, tallied = 0;
    if (threadIdx.x < kDigits) {
#pragma unroll
        for (u32 wave = 0; wave < P::kWaves; ++wave) {
            before[wave] = count;
            count += cells.ofWave[wave][threadIdx.x];
        }
        tallied = tally(count);
    }
    const u32 sums = sumBeforeDigit(cells, tallied << 16U | count), first = sums & 0xffffU;
    if (threadIdx.x < kDigits) {
        if (count >= size / 4) atomicMin(&cells.commonDigit, threadIdx.x);
#pragma unroll
        for (u32 wave = 0; wave < P::kWaves; ++wave) cells.ofWave[wave][threadIdx.x] = first + before[wave];
    }
    __syncthreads();
    return {first, count, sums >> 16U};
}

template <class P>
ORO_DEVICE void assignSlots(Cells<P>& cells, u32 size) {
    assignSlots(cells, size, [](u32 /*count*/) { return 0U; });
}

/// Always stable: lanes with one digit find each other bit by bit.
template <class P>
ORO_DEVICE u32 takeSlotByBallots(Cells<P>& cells, u32 digit) {
    WaveMask peers = ~WaveMask(0);
#pragma unroll
    for (u32 bit = 0; bit < 8; ++bit) {
        const bool isSet = (digit >> bit & 1U) != 0;
        const WaveMask set = ballot(isSet);
        peers &= isSet ? set : ~set;
    }
    u32& cell = cells.own(digit);
    const u32 slot = cell + popCount(WaveMask(peers & lanesBelow()));
    syncWave();
    if (peers >> lane() == 1) cell = slot + 1;
    syncWave();
    return slot;
}

/// Stable only if colliding lanes are served in lane order, which no vendor promises: the caller must check.
template <class P>
ORO_DEVICE u32 takeSlotByAtomic(Cells<P>& cells, u32 digit) {
    const u32 slot = atomicAdd(&cells.own(digit), 1U);
#ifdef ORO_TARGET_HOST
    syncWave(); // a GPU's lanes are in step anyway
#endif
    return slot;
}

/// The same, but a ballot ranks the lanes with the common digit, which atomics would serve one at a time.
/// The tile must have one.
struct CommonDigit {
    u32 digit, next;

    template <class P>
    ORO_DEVICE explicit CommonDigit(Cells<P>& cells) : digit(cells.commonDigit), next(cells.own(digit)) {}

    template <class P>
    ORO_DEVICE u32 takeSlot(Cells<P>& cells, u32 own) {
        const WaveMask members = ballot(own == digit);
        u32 slot = next + popCount(WaveMask(members & lanesBelow()));
        next += popCount(members);
        if (own != digit) slot = atomicAdd(&cells.own(own), 1U);
        return slot;
    }
};

/// The same for neighbouring lanes with one digit: the last takes the slots for all.
struct Streak {
    u32 firstLane, lastLane, taken;

    ORO_DEVICE static WaveMask starts(u32 digit) { return ballot(digit != shuffleUp(digit, 1)) | 1U; }

    template <class P>
    ORO_DEVICE static Streak take(Cells<P>& cells, u32 digit) {
        const WaveMask firsts = starts(digit), lasts = firsts >> 1U | WaveMask(1) << (kWave - 1);
        const u32 first = highestBit(WaveMask(firsts & (lanesBelow() << 1U | 1U)));
        const u32 last = lowestBit(WaveMask(lasts & ~lanesBelow()));
        return {first, last, lane() == last ? atomicAdd(&cells.own(digit), last - first + 1) : 0};
    }

    /// Apart from taking, so that several atomics can be under way at once.
    ORO_DEVICE u32 slot() const { return shuffle(taken, lastLane) + lane() - firstLane; }
};

/// Whether a row has long streaks of other digits than the common one.
template <class P>
ORO_DEVICE bool hasStreaks(const Cells<P>& cells, u32 digit) {
    return popCount(WaveMask(Streak::starts(digit) | ballot(digit == cells.commonDigit))) <= kWave / 5;
}

} // namespace oro::primitives
