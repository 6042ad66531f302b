// What the steps of a sort of many tiles share, in global and in shared memory.
#pragma once

#include "sort_tile.h"

namespace oro::primitives {

/// An index, and a tile's status.
template <class P>
using OffsetOf = Either<P::kIsWide, u64, u32>;

/// All zero before and after a launch.
template <class P>
struct Control {
    alignas(128) u32 tickets;
    u32 departed;
    alignas(128) u32 finished;
    u32 tiedPairs[kMostPasses<P>]; ///< pairs of sampled keys that agree in all digits from this pass's on
    alignas(128) OffsetOf<P> histogram[kMostPasses<P>][kDigits];
};

template <class P>
struct Buffers {
    KeyOf<P>* keys;
    ValueOf<P>* values; ///< null in the input if each item's value is its index
};

/// A piece of one digit's run, which a group of lanes writes out.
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
    static_assert(kStagedItems<P> < 65536, "an origin has 16 bits");

    Cells<P> cells;
    union {
        RankOf<P> ranks[P::kTile + 1];                          ///< by slot, after one that is 0
        ValueOf<P> values[P::kHasValues ? kStagedItems<P> : 1]; ///< as they came, once the keys have left
    };
    u16 origins[P::kTracksOrigin ? P::kTile + 1
                                 : 1]; ///< by slot, after one that is 0: where the item's value is staged
    Chunk<P> chunks[kMostChunks<P>];
    u32 chunkCount;
};

template <class P>
constexpr u32 kRoomWords = sizeof(TileStorage<P>) / sizeof(u32);

template <class P>
struct Storage {
    union {
        TileStorage<P> tile;
        u32 room[kRoomWords<P>]; ///< for the steps before the first pass
    };
    OffsetOf<P> starts[kDigits]; ///< where each digit starts in the output
    Buffers<P> from, to;
    RankOf<P> sortedBits; ///< those that are in order after this step
    Digit digit;
    u32 ticket, constantPasses, firstPass;
};

/// What a thread loads at once where it need not hold a tile. More would only take longer to compile.
template <class P>
constexpr u32 kStreamedItems = P::kItems < 24 ? P::kItems : 16;

template <class P>
ORO_DEVICE u32 tileCount(OffsetOf<P> count) {
    return static_cast<u32>((count - 1) / P::kTile + 1);
}

/// The items of a tile, or of a smaller piece.
template <class P>
struct Span {
    OffsetOf<P> start;
    u32 size;

    template <u32 Size = P::kTile>
    ORO_DEVICE static Span<P> at(u32 index, OffsetOf<P> count) {
        return {OffsetOf<P>(index) * Size,
                static_cast<u32>(lesser<OffsetOf<P>>(Size, count - OffsetOf<P>(index) * Size))};
    }
};

template <class P, class Item, u32 Items>
ORO_DEVICE void loadItems(Item (&items)[Items], const Item* from, Span<P> span, Item filler) {
    const Item* const own = from + span.start + firstOrigin(Items);
    const int left = static_cast<int>(span.size - firstOrigin(Items));
#pragma unroll
    for (u32 i = 0; i < Items; ++i) items[i] = loadOr(own, static_cast<int>(i * kWave), left, filler);
}

template <class P, u32 Items>
ORO_DEVICE void loadValues(ValueOf<P> (&values)[Items], const ValueOf<P>* from, Span<P> span) {
    const OffsetOf<P> first = span.start + firstOrigin(Items);
    const int left = from ? static_cast<int>(span.size - firstOrigin(Items)) : 0;
#pragma unroll
    for (u32 i = 0; i < Items; ++i)
        values[i] = loadOr(from + first, static_cast<int>(i * kWave), left, ValueOf<P>(first + i * kWave));
}

template <class P, u32 Items>
ORO_DEVICE void loadRanks(RankOf<P> (&ranks)[Items], const KeyOf<P>* from, Span<P> span, Ordering<P> ordering) {
    loadItems(ranks, from, span, ordering.keyOf(kLastRank<P>));
#pragma unroll
    for (RankOf<P>& rank : ranks) rank = ordering.rankOf(rank);
}

} // namespace oro::primitives
