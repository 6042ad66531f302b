// What a block keeps in shared memory during a sort's passes.
#pragma once

#include "sort_control.h"
#include "sort_tile.h"

namespace oro::primitives {

/// A slice of one digit's run, which a group of lanes writes out.
template <class P>
struct alignas(16) Chunk {
    OffsetOf<P> base; ///< an item's place in the output, less its slot
    int slot;         ///< it may lie before the run, so that the writes start on a sector
    u16 runStart, runSize;
};

constexpr u32 kChunkLanes = 32;
template <class P>
constexpr u32 kChunkRows = (P::kTile / kDigits * 9 / 8 + 11) / kChunkLanes + 1; ///< most runs of random keys fit
template <class P>
constexpr u32 kChunkItems = kChunkLanes* kChunkRows<P>;
constexpr u32 kSectorItems = 8;
template <class P>
constexpr u32 kMostChunks = kDigits + (P::kTile + kDigits * kSectorItems) / kChunkItems<P>;

/// Where a wave keeps its item from `row` rows on. In ordered input a digit's items stand 256 apart, so there is a gap
/// after every 256 to keep them out of one bank.
ORO_LAYOUT u32 stagedOffset(u32 row) { return row * kWave + row * kWave / 256; }
template <class P>
constexpr u32 kStagedItems = P::kWaves* stagedOffset(P::kItems);

template <class P>
ORO_DEVICE u32 firstStaged() {
    return waveIndex() * stagedOffset(P::kItems) + lane();
}

template <class P>
struct TileStorage {
    static_assert(kStagedItems<P> < 65536, "a source index has 16 bits");

    Cells<P> cells;
    union {
        RankOf<P> ranks[P::kTile + 1];                          ///< by slot, after one that is 0
        ValueOf<P> values[P::kHasValues ? kStagedItems<P> : 1]; ///< as they came, once the keys have left
    };
    u16 sourceIndices[P::kTracksSourceIndex ? P::kTile + 1
                                            : 1]; ///< by slot, after one that is 0: where the item's value is staged
    Chunk<P> chunks[kMostChunks<P>];
    u32 chunkCount;
};

template <class P>
struct Storage {
    SortPlan plan; ///< where the planning leaves it
    TileStorage<P> tile;
    OffsetOf<P> starts[kDigits]; ///< where each digit starts in the output
    Buffers<P> from, to;
    RankOf<P> sortedBits; ///< those that are in order after this step
    Digit digit;
    u32 ticket;
    u32 tileSize;
};

/// A short tile leaves out whole waves, as only the last tile may have fillers.
template <class P>
ORO_DEVICE u32 tileSizeFor(u32 leastSize) {
    constexpr u32 kWaveItems = P::kItems * kWave;
    return (leastSize + kWaveItems - 1) / kWaveItems * kWaveItems;
}

} // namespace oro::primitives
