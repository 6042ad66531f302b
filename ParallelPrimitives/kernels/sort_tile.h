// Orders one tile by one digit, in shared memory. Each wave holds a run of the tile, striped across its lanes.
#pragma once

#include "common.h"

using Key = KEY;
using Value = VALUE;
constexpr bool kHasValues = HAS_VALUES;

/// Whether stability is checked by each item's place in the tile. Otherwise the keys themselves show it.
constexpr bool kTracksOrigin = TRACKS_ORIGIN;

constexpr u32 kDigits = 256;
constexpr u32 kKeyBits = sizeof(Key) * 8;
constexpr u32 kMostPasses = sizeof(Key);

static_assert(kThreads >= kDigits && kTile < 65536, "a thread serves each digit, and a slot has 16 bits");

/// Tiles that had to be ranked again, for tests.
__device__ u32 rerankedTiles;

/// A key's bits, changed to compare as an unsigned number in the wanted order.
using Rank = Key;

/// It sorts after all others, and fills the last tile.
constexpr Rank kLastRank = ~Rank(0);

struct Ordering {
    Key flip;
    u32 beginBit, endBit;

    ORO_DEVICE Rank rankOf(Key key) const { return key ^ flip ^ floatFlip(key); }
    ORO_DEVICE Key keyOf(Rank rank) const { return rank ^ flip ^ floatFlip(rank ^ flip); }
    ORO_DEVICE u32 passCount() const { return (endBit - beginBit + 7) / 8; }

    /// The bits that the passes from `first` to `last` sort on.
    ORO_DEVICE Rank bitsOfPasses(u32 first, u32 last) const {
        return kLastRank << (beginBit + 8 * first) & kLastRank >> (kKeyBits - lesser(endBit, beginBit + 8 * last + 8));
    }

    static ORO_DEVICE Key floatFlip(Key key) { return IS_FLOAT ? (0 - (key >> (kKeyBits - 1))) >> 1U : 0; }
};

struct Digit {
    u32 shift, mask;

    ORO_DEVICE static Digit ofPass(Ordering ordering, u32 pass) {
        const u32 shift = ordering.beginBit + 8 * pass;
        return {shift, (1U << lesser(8U, ordering.endBit - shift)) - 1};
    }

    ORO_DEVICE u32 of(Rank rank) const { return static_cast<u32>(rank >> shift) & mask; }
};

struct Cells {
    u32 ofWave[kWaves][kDigits]; ///< first counts, then each (wave, digit)'s next slot
    u64 waveSums[kDigits / kWave];
    u32 commonDigit; ///< one that a quarter of the tile has, or kDigits

    ORO_DEVICE u32& own(u32 digit) { return ofWave[waveIndex()][digit]; }
};

/// The place in the tile of this thread's first item. The others follow a wave apart.
ORO_DEVICE u32 firstOrigin(u32 items) { return waveIndex() * items * kWave + lane(); }

/// An exclusive sum over the first kDigits threads. It has one barrier.
template <class T>
ORO_DEVICE T sumBeforeDigit(Cells& cells, T count) {
    T sum = 0;
    if (threadIdx.x < kDigits) {
        sum = scanWave(count, Plus());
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

ORO_DEVICE void clearCells(Cells& cells) {
#pragma unroll
    for (u32 d = 0; d < kDigits; d += kWave) cells.own(d + lane()) = 0;
    oro::syncWave();
}

ORO_DEVICE void countDigit(Cells& cells, u32 digit) { atomicAdd(&cells.own(digit), 1U); }

/// A digit's slots in the tile.
struct Run {
    u32 first, count;
    u32 tallyBefore;
};

/// Turns the counts of `size` items into slots, and gives thread d the run of digit d. That thread calls `tally` with
/// the count as soon as it is known, and the results are summed too. It starts and ends with a barrier.
template <class Tally>
ORO_DEVICE Run assignSlots(Cells& cells, u32 size, Tally tally) {
    __syncthreads();
    if (threadIdx.x == 0) cells.commonDigit = kDigits;
    u32 before[kWaves] = {};
    u32 count = 0, tallied = 0;
    if (threadIdx.x < kDigits) {
#pragma unroll
        for (u32 wave = 0; wave < kWaves; ++wave) {
            before[wave] = count;
            count += cells.ofWave[wave][threadIdx.x];
        }
        tallied = tally(count);
    }
    const u32 sums = sumBeforeDigit(cells, tallied << 16U | count), first = sums & 0xffffU;
    if (threadIdx.x < kDigits) {
        if (count >= size / 4) atomicMin(&cells.commonDigit, threadIdx.x);
#pragma unroll
        for (u32 wave = 0; wave < kWaves; ++wave) cells.ofWave[wave][threadIdx.x] = first + before[wave];
    }
    __syncthreads();
    return {first, count, sums >> 16U};
}

ORO_DEVICE void assignSlots(Cells& cells, u32 size) {
    assignSlots(cells, size, [](u32 /*count*/) { return 0U; });
}

/// Always stable: lanes with one digit find each other bit by bit.
ORO_DEVICE u32 takeSlotByBallots(Cells& cells, u32 digit) {
    oro::WaveMask peers = ~oro::WaveMask(0);
#pragma unroll
    for (u32 bit = 0; bit < 8; ++bit) {
        const bool isSet = (digit >> bit & 1U) != 0;
        const oro::WaveMask set = oro::ballot(isSet);
        peers &= isSet ? set : ~set;
    }
    u32& cell = cells.own(digit);
    const u32 slot = cell + oro::popCount(oro::WaveMask(peers & oro::lanesBelow()));
    oro::syncWave();
    if (peers >> lane() == 1) cell = slot + 1;
    oro::syncWave();
    return slot;
}

/// Stable only if colliding lanes are served in lane order, which no vendor promises: the caller must check.
ORO_DEVICE u32 takeSlotByAtomic(Cells& cells, u32 digit) {
    const u32 slot = atomicAdd(&cells.own(digit), 1U);
#ifdef ORO_TARGET_HOST
    oro::syncWave(); // a GPU's lanes are in step anyway
#endif
    return slot;
}

/// The same, but a ballot ranks the lanes with the common digit, which atomics would serve one at a time.
/// The tile must have one.
struct Crowd {
    u32 digit, next;

    ORO_DEVICE explicit Crowd(Cells& cells) : digit(cells.commonDigit), next(cells.own(digit)) {}

    ORO_DEVICE u32 takeSlot(Cells& cells, u32 own) {
        const oro::WaveMask members = oro::ballot(own == digit);
        u32 slot = next + oro::popCount(oro::WaveMask(members & oro::lanesBelow()));
        next += oro::popCount(members);
        if (own != digit) slot = atomicAdd(&cells.own(own), 1U);
        return slot;
    }
};

/// The same for neighbouring lanes with one digit: the last takes the slots for all.
struct Streak {
    u32 firstLane, lastLane, taken;

    ORO_DEVICE static oro::WaveMask starts(u32 digit) { return oro::ballot(digit != oro::shuffleUp(digit, 1)) | 1U; }

    ORO_DEVICE static Streak take(Cells& cells, u32 digit) {
        const oro::WaveMask firsts = starts(digit), lasts = firsts >> 1U | oro::WaveMask(1) << (kWave - 1);
        const u32 first = highestBit(oro::WaveMask(firsts & (oro::lanesBelow() << 1U | 1U)));
        const u32 last = oro::lowestBit(oro::WaveMask(lasts & ~oro::lanesBelow()));
        return {first, last, lane() == last ? atomicAdd(&cells.own(digit), last - first + 1) : 0};
    }

    /// Apart from taking, so that several atomics can be under way at once.
    ORO_DEVICE u32 slot() const { return oro::shuffle(taken, lastLane) + lane() - firstLane; }
};

/// Whether a row has long streaks of other digits than the common one.
ORO_DEVICE bool hasStreaks(const Cells& cells, u32 digit) {
    return oro::popCount(oro::WaveMask(Streak::starts(digit) | oro::ballot(digit == cells.commonDigit))) <= kWave / 5;
}
