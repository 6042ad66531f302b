// A wave sorts several short segments at once. Each gets as many lanes as its items need. A lane sorts its own in
// registers, and the lanes of a segment then merge theirs. No step depends on how the keys are spread.
#pragma once

#include "../../sort/kernels/sort_in_block.h"

namespace oro::primitives {

/// Two places that a sorting network compares.
struct Exchange {
    u32 first, second;
};

/// One of Batcher's merge exchanges. After the last, both places are 0.
ORO_LAYOUT Exchange exchangeOf(u32 items, u32 number) {
    u32 half = 1;
    while (2 * half < items) half *= 2;
    for (u32 bit = half; bit != 0; bit /= 2)
        for (u32 reach = 2 * half; reach > bit; reach /= 2) {
            const bool isFirst = reach == 2 * half;
            const u32 distance = isFirst ? bit : reach - bit;
            for (u32 i = 0; i + distance < items; ++i)
                if (((i & bit) == 0) == isFirst && number-- == 0) return {i, i + distance};
        }
    return {0, 0};
}

/// It is not stable.
template <u32 Number = 0, class T, u32 Items>
ORO_DEVICE void sortByNetwork(T (&items)[Items]) {
    constexpr Exchange kPlaces = exchangeOf(Items, Number);
    if constexpr (kPlaces.second != 0) {
        const T first = items[kPlaces.first], second = items[kPlaces.second];
        const bool swaps = second < first;
        items[kPlaces.first] = swaps ? second : first;
        items[kPlaces.second] = swaps ? first : second;
        sortByNetwork<Number + 1>(items);
    }
}

/// A rank, with the place that it came from below it where that is tracked.
template <class P, bool IsWord = !P::kTracksSourceIndex || sizeof(KeyOf<P>) < 8>
struct Entry {
    using Word = UnsignedOf<segmentEntryBytes(sizeof(KeyOf<P>), P::kTracksSourceIndex)>;
    static constexpr u32 kShift = P::kTracksSourceIndex ? sizeof(Word) * 4 : 0;

    Word word;

    ORO_DEVICE static Entry of(RankOf<P> rank, u32 origin) {
        return {Word(rank) << kShift | (kShift != 0 ? origin : 0)};
    }
    ORO_DEVICE auto rank() const { return Either<sizeof(KeyOf<P>) == 8, u64, u32>(word >> kShift); }
    ORO_DEVICE u32 origin() const { return static_cast<u32>(word & ((Word(1) << kShift) - 1)); }
    ORO_DEVICE bool operator<(Entry other) const { return word < other.word; }
    ORO_DEVICE bool hasLessRank(Entry other) const { return sizeof(Word) == 4 ? *this < other : rank() < other.rank(); }
};

template <class P>
struct alignas(16) Entry<P, false> {
    u64 high;
    u32 low;

    ORO_DEVICE static Entry of(u64 rank, u32 origin) { return {rank, origin}; }
    ORO_DEVICE u64 rank() const { return high; }
    ORO_DEVICE u32 origin() const { return low; }
    ORO_DEVICE bool operator<(Entry other) const {
        return (high < other.high) | ((high == other.high) & (low < other.low));
    }
    ORO_DEVICE bool hasLessRank(Entry other) const { return high < other.high; }
};

template <class P>
constexpr u32 kMostShortItems = kWave* P::kItems;

template <class P>
class ShortSegments {
public:
    /// The segments lie in the `size` items from `start` on.
    ORO_DEVICE ShortSegments(const SegmentedSortParams& params, void* roomOfWave, u64 start, u32 size)
        : m_params(params), m_room(roomOfWave), m_start(start), m_size(size) {}

    /// This lane has the `index`-th stretch of the segment of `size` items from `begin` on.
    ORO_DEVICE void sort(u32 begin, u32 size, u32 index) const {
        const MaskedOrdering<P> ordering(m_params.masks);
        stage<KeyOf<P>, Staged>(m_params.input.keys,
                                [&](KeyOf<P> key) { return Staged(ordering.rankOf(key) & ordering.bits()); });
        const u32 first = begin + index * P::kItems, owned = size - minOf(size, index * P::kItems);
        Entry<P> own[P::kItems];
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i)
            own[i] = Entry<P>::of(i < owned ? room<Staged>()[spread(first + i)] : kLastRank<P>, first + i);
        sortByNetwork(own);
        mergeLanes(own, index, (size + P::kItems - 1) / P::kItems);
        syncWave();
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i)
            if (i < owned) room<Entry<P>>()[spread(first + i)] = own[i];
        syncWave();

        u32 origins[P::kItems] = {};
        const bool ranksTellKeys = !P::kTracksSourceIndex || ordering.bits() == kLastRank<P>;
        KeyOf<P>* const keys = ownOf<KeyOf<P>>(m_params.output.keys);
        forEachRow([&](u32 row, bool exists) {
            if (!exists) return;
            const Entry<P> entry = (room<Entry<P>>() + lane())[spread(row * kWave)];
            origins[row] = entry.origin();
            if (ranksTellKeys) keys[row * kWave] = ordering.keyOf(RankOf<P>(entry.rank()));
        });
        if constexpr (P::kTracksSourceIndex) {
            if (!ranksTellKeys) move<KeyOf<P>>(m_params.output.keys, m_params.input.keys, origins);
            if (m_params.valueBytes == 4) move<u32>(m_params.output.values, m_params.input.values, origins);
            if (m_params.valueBytes == 8) move<u64>(m_params.output.values, m_params.input.values, origins);
        }
    }

private:
    using Staged = Either<sizeof(KeyOf<P>) == 8, u64, u32>;

    template <class T>
    ORO_DEVICE T* room() const {
        return static_cast<T*>(m_room);
    }

    template <class T>
    ORO_DEVICE T* ownOf(void* items) const {
        return inGlobalMemory(static_cast<T*>(items)) + m_start + lane();
    }

    template <class Visit>
    ORO_DEVICE void forEachRow(Visit visit) const {
        const int left = static_cast<int>(recomputed(m_size) - lane());
#pragma unroll
        for (u32 row = 0; row < P::kItems; ++row) visit(row, static_cast<int>(row * kWave) < left);
    }

    /// Copies the items into the room.
    template <class Item, class T, class Convert>
    ORO_DEVICE void stage(void* from, Convert convert) const {
        Item items[P::kItems];
        loadItems(items, static_cast<Item*>(from) + m_start, Span<P>{0, m_size}, Item(), lane());
        syncWave();
#pragma unroll
        for (u32 row = 0; row < P::kItems; ++row) (room<T>() + lane())[spread(row * kWave)] = convert(items[row]);
        syncWave();
    }

    /// Without `from`, an item is its index.
    template <class Item>
    ORO_DEVICE void move(void* to, void* from, const u32 (&origins)[P::kItems]) const {
        if (from) stage<Item, Item>(from, [](Item item) { return item; });
        Item* const own = ownOf<Item>(to);
        forEachRow([&](u32 row, bool exists) {
            const Item item = from ? room<Item>()[spread(origins[row])] : Item(m_start + origins[row]);
            if (exists) own[row * kWave] = item;
        });
    }

    ORO_DEVICE void mergeLanes(Entry<P> (&own)[P::kItems], u32 index, u32 lanes) const {
#pragma unroll 1
        for (u32 width = 1; anyLane(width < lanes); width *= 2) {
            syncWave();
            detail::storeStretch(room<Entry<P>>() + lane() * P::kItems, own, P::kItems);
            syncWave();
            const u32 inPair = index & (2 * width - 1), ofPair = minOf(2 * width, lanes - (index - inPair));
            if (width < ofPair && index < lanes)
                detail::mergeStretch(own, room<Entry<P>>() + (lane() - inPair) * P::kItems, width * P::kItems,
                                     ofPair * P::kItems, inPair * P::kItems,
                                     [](Entry<P> a, Entry<P> b) { return a.hasLessRank(b); });
        }
    }

    const SegmentedSortParams& m_params;
    void* m_room;
    u64 m_start;
    u32 m_size;
};

} // namespace oro::primitives
