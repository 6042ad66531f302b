// Orders one tile by one digit, in shared memory. Each wave holds a run of the tile, striped across its lanes.
#pragma once

#include "common.h"

using Key = KEY;
using Value = VALUE;
constexpr bool kHasValues = HAS_VALUES;
constexpr u32 kDigits = 256;
constexpr u32 kKeyBits = sizeof(Key) * 8;
constexpr u32 kMostPasses = sizeof(Key);

/// Whether stability is checked by each item's place in the tile. Otherwise the keys themselves show it.
constexpr bool kTracksOrigin = TRACKS_ORIGIN;

static_assert(kThreads >= kDigits && kTile <= 65536, "a thread serves each digit, and an origin has 16 bits");

struct Ordering {
    Key flip;
    u32 beginBit, endBit;

    /// Bits that compare as unsigned numbers in the wanted order.
    ORO_DEVICE Key rank(Key key) const { return key ^ flip ^ floatFlip(key); }

    /// The key that sorts after all others, which fills the last tile.
    ORO_DEVICE Key last() const { return ~flip ^ floatFlip(~flip); }

    ORO_DEVICE u32 passCount() const { return (endBit - beginBit + 7) / 8; }

    static ORO_DEVICE Key floatFlip(Key key) { return IS_FLOAT ? (0 - (key >> (kKeyBits - 1))) >> 1U : 0; }
};

struct Digit {
    Ordering ordering;
    u32 shift, mask;

    ORO_DEVICE Digit(Ordering order, u32 pass)
        : ordering(order), shift(order.beginBit + 8 * pass), mask((1U << lesser(8U, order.endBit - shift)) - 1) {}

    ORO_DEVICE u32 of(Key key) const {
        return (static_cast<u32>((key ^ Ordering::floatFlip(key)) >> shift) ^
                static_cast<u32>(ordering.flip >> shift)) &
               mask;
    }

    /// The digit and all that is below it, moved to the top.
    ORO_DEVICE Key sortedBits(Key key) const { return ordering.rank(key) << (kKeyBits - 8 - shift); }
};

struct TileStorage {
    union {
        Key keys[kTile];
        Value values[kHasValues ? kTile : 1]; ///< they take the keys' place once those have left
    };
    u16 origins[kTracksOrigin ? kTile : 2];
    u32 cells[kWaves][kDigits]; ///< first counts, then each (wave, digit)'s next slot
    u64 waveSums[kDigits / kWave];
};

ORO_DEVICE u32 firstOrigin(u32 items) { return waveIndex() * items * kWave + lane(); }

/// An exclusive sum over the first kDigits threads. It has one barrier.
template <class T>
ORO_DEVICE T sumBeforeDigit(TileStorage& tile, T count) {
    T sum = 0;
    if (threadIdx.x < kDigits) {
        sum = scanWave(count, Plus());
        if (lane() == kWave - 1) tile.waveSums[waveIndex()] = sum;
    }
    __syncthreads();
    if (threadIdx.x < kDigits) {
#pragma unroll
        for (u32 wave = 0; wave + 1 < kDigits / kWave; ++wave)
            if (wave < waveIndex()) sum += static_cast<T>(tile.waveSums[wave]);
    }
    return sum - count;
}

ORO_DEVICE void clearCells(TileStorage& tile) {
#pragma unroll
    for (u32 d = 0; d < kDigits; d += kWave) tile.cells[waveIndex()][d + lane()] = 0;
    oro::syncWave();
}

ORO_DEVICE void countDigit(TileStorage& tile, u32 digit) { atomicAdd(&tile.cells[waveIndex()][digit], 1U); }

/// Gives thread d the tile's count of digit d. It has one barrier.
ORO_DEVICE u32 sumCells(TileStorage& tile) {
    __syncthreads();
    u32 count = 0;
    if (threadIdx.x < kDigits) {
#pragma unroll
        for (u32 wave = 0; wave < kWaves; ++wave) count += tile.cells[wave][threadIdx.x];
    }
    return count;
}

ORO_DEVICE u32 countDigits(TileStorage& tile, const Key (&keys)[kItems], Digit digit, u32 items = kItems) {
    clearCells(tile);
#pragma unroll
    for (u32 i = 0; i < kItems; ++i)
        if (i < items) countDigit(tile, digit.of(keys[i]));
    return sumCells(tile);
}

/// Turns the counts into slots, and gives thread d the first slot of digit d. It ends in a barrier.
ORO_DEVICE u32 assignSlots(TileStorage& tile, u32 count) {
    const u32 first = sumBeforeDigit(tile, count);
    if (threadIdx.x < kDigits) {
        u32 slot = first;
#pragma unroll
        for (u32 wave = 0; wave < kWaves; ++wave) {
            const u32 inWave = tile.cells[wave][threadIdx.x];
            tile.cells[wave][threadIdx.x] = slot;
            slot += inWave;
        }
    }
    __syncthreads();
    return first;
}

/// Always stable: lanes with one digit find each other bit by bit.
ORO_DEVICE u32 takeSlotByBallots(TileStorage& tile, u32 digit) {
    oro::WaveMask peers = ~oro::WaveMask(0);
#pragma unroll
    for (u32 bit = 0; bit < 8; ++bit) {
        const bool isSet = (digit >> bit & 1U) != 0;
        const oro::WaveMask set = oro::ballot(isSet);
        peers &= isSet ? set : ~set;
    }
    u32& cell = tile.cells[waveIndex()][digit];
    const u32 slot = cell + oro::popCount(oro::WaveMask(peers & oro::lanesBelow()));
    oro::syncWave();
    if (peers >> lane() == 1) cell = slot + 1;
    oro::syncWave();
    return slot;
}

/// Stable only if colliding lanes are served in lane order, which no vendor promises: the caller must check.
ORO_DEVICE u32 takeSlotByAtomic(TileStorage& tile, u32 digit) {
    const u32 slot = atomicAdd(&tile.cells[waveIndex()][digit], 1U);
#ifdef ORO_TARGET_HOST
    oro::syncWave(); // a GPU's lanes are in step anyway
#endif
    return slot;
}

/// For runs of one digit, which atomics would serve one lane at a time.
ORO_DEVICE u32 takeSlotInRun(TileStorage& tile, u32 digit) {
    if (!oro::allLanes(digit == oro::shuffle(digit, 0))) return takeSlotByAtomic(tile, digit);
    return oro::shuffle(lane() == 0 ? atomicAdd(&tile.cells[waveIndex()][digit], kWave) : 0, 0) + lane();
}

ORO_DEVICE void place(TileStorage& tile, u32 slot, Key key, u32 origin) {
    tile.keys[slot] = key;
    if (kTracksOrigin) tile.origins[slot] = static_cast<u16>(origin);
}

/// Whether the item in a slot, which is not the first, belongs before its neighbour.
ORO_DEVICE bool isOutOfOrder(const TileStorage& tile, u32 slot, Key key, Digit digit) {
    const Key before = tile.keys[slot - 1];
    if (kTracksOrigin) return tile.origins[slot] < tile.origins[slot - 1] && digit.of(key) == digit.of(before);
    return digit.sortedBits(key) < digit.sortedBits(before);
}
