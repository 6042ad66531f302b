// What the steps of a sort of many tiles share, in global and in shared memory.
#pragma once

#include "sort_tile.h"

/// An index, and a tile's status.
using Offset = OFFSET;

/// All zero before and after a launch.
struct Control {
    alignas(128) u32 tickets;
    u32 departed;
    alignas(128) u32 finished;
    u32 tiedPairs[kMostPasses]; ///< pairs of sampled keys that agree in all digits from this pass's on
    alignas(128) Offset histogram[kMostPasses][kDigits];
};

struct Buffers {
    Key* keys;
    Value* values;
};

/// A piece of one digit's run, which a group of lanes writes out.
struct alignas(16) Chunk {
    Offset base; ///< an item's place in the output, less its slot
    int slot;    ///< it may lie before the run, so that the writes start on a sector
    u16 runStart, runSize;
};

constexpr u32 kChunkLanes = 32;
constexpr u32 kChunkRows = (kTile / kDigits * 9 / 8 + 11) / kChunkLanes + 1; ///< most runs of random keys fit
constexpr u32 kChunkItems = kChunkLanes * kChunkRows;
constexpr u32 kSectorItems = 8;
constexpr u32 kMostChunks = kDigits + (kTile + kDigits * kSectorItems) / kChunkItems;

/// Where a wave keeps its item from `row` rows on. In ordered input a digit's items stand 256 apart, so there is a gap
/// after every 256 to keep them out of one bank.
__host__ __device__ constexpr u32 stagedOffset(u32 row) { return row * kWave + row * kWave / 256; }
constexpr u32 kStagedItems = kWaves * stagedOffset(kItems);

ORO_DEVICE u32 firstStaged() { return waveIndex() * stagedOffset(kItems) + lane(); }

static_assert(kStagedItems < 65536, "an origin has 16 bits");

struct TileStorage {
    Cells cells;
    union {
        Rank ranks[kTile + 1];                       ///< by slot, after one that is 0
        Value values[kHasValues ? kStagedItems : 1]; ///< as they came, once the keys have left
    };
    u16 origins[kTracksOrigin ? kTile + 1 : 1]; ///< by slot, after an unused one: where the item's value is staged
    Chunk chunks[kMostChunks];
    u32 chunkCount;
};

constexpr u32 kRoomWords = sizeof(TileStorage) / sizeof(u32);

struct Storage {
    union {
        TileStorage tile;
        u32 room[kRoomWords]; ///< for the steps before the first pass
    };
    Offset starts[kDigits]; ///< where each digit starts in the output
    Buffers from, to;
    Rank sortedBits; ///< those that are in order after this step
    Digit digit;
    u32 ticket, constantPasses, firstPass;
};

static_assert(sizeof(Storage) <= SHARED_BYTES, "the host's estimate is too small");

/// What a thread loads at once where it need not hold a tile. More would only take longer to compile.
constexpr u32 kStreamedItems = kItems < 24 ? kItems : 16;

ORO_DEVICE u32 tilesFor(Offset count) { return static_cast<u32>((count - 1) / kTile + 1); }

/// The items of a tile, or of a smaller piece.
struct Span {
    Offset start;
    u32 size;

    template <u32 Size = kTile>
    ORO_DEVICE static Span at(u32 index, Offset count) {
        return {Offset(index) * Size, static_cast<u32>(lesser<Offset>(Size, count - Offset(index) * Size))};
    }
};

template <class Item, u32 Items>
ORO_DEVICE void loadItems(Item (&items)[Items], const Item* from, Span span, Item filler) {
    const Item* const own = from + span.start + firstOrigin(Items);
    const int left = static_cast<int>(span.size - firstOrigin(Items));
#pragma unroll
    for (u32 i = 0; i < Items; ++i) items[i] = loadOr(own, static_cast<int>(i * kWave), left, filler);
}

template <u32 Items>
ORO_DEVICE void loadRanks(Rank (&ranks)[Items], const Key* from, Span span, Ordering ordering) {
    loadItems(ranks, from, span, ordering.keyOf(kLastRank));
#pragma unroll
    for (Rank& rank : ranks) rank = ordering.rankOf(rank);
}
