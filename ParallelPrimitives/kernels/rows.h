// Tiles for scan, select and reduce. A wave holds consecutive rows; in a row, each lane has 16 consecutive bytes.
#pragma once

#include "common.h"

using T = TYPE;
constexpr u32 kPack = 16 / sizeof(T);
constexpr u32 kRows = kItems / kPack;

struct alignas(16) Pack {
    T item[kPack];
};

struct Operation {
    ORO_DEVICE T operator()([[maybe_unused]] T a, [[maybe_unused]] T b) const {
#if IS_PREDICATE
        return a;
#else
        return static_cast<T>(
#include "expression.h"
        );
#endif
    }
};

/// Where this thread's items of a row start in the tile.
ORO_DEVICE u32 placeInTile(u32 row) { return ((waveIndex() * kRows + row) * kWave + lane()) * kPack; }

/// From a thread's first item to another of its own.
ORO_DEVICE int offsetOfItem(u32 item) { return static_cast<int>(item / kPack * kWave * kPack + item % kPack); }

ORO_DEVICE u32 sizeOfTile(u64 index, u64 count) { return static_cast<u32>(lesser<u64>(kTile, count - index * kTile)); }

ORO_DEVICE bool isPacked(const void* tile, u32 size) { return size == kTile && reinterpret_cast<u64>(tile) % 16 == 0; }

/// Past the end it repeats the tile's first item, so that an operator sees only values of the user's.
ORO_DEVICE void loadRows(Pack (&rows)[kRows], const T* tile, u32 size) {
    if (isPacked(tile, size)) {
#pragma unroll
        for (u32 row = 0; row < kRows; ++row) rows[row] = *reinterpret_cast<const Pack*>(tile + placeInTile(row));
        return;
    }
    const T filler = *tile;
    const T* const own = tile + placeInTile(0);
    const int left = static_cast<int>(size - placeInTile(0));
#pragma unroll
    for (u32 i = 0; i < kItems; ++i)
        rows[i / kPack].item[i % kPack] = offsetOfItem(i) < left ? own[offsetOfItem(i)] : filler;
}
