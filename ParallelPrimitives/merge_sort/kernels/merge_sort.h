// A stable sort by a comparator. One launch sorts each tile, and each further one merges the runs in pairs.
#pragma once

#include "../../sort/kernels/sort_layout.h"

namespace oro::primitives {

struct MergeSortParams {
    SortBuffers input, output, spare; ///< with no values in the input, each item's value is its index
    Count count;
    u32 pass; ///< it merges runs of 2^pass tiles
};

ORO_LAYOUT u32 passesToMerge(u64 tiles) {
    u32 passes = 0;
    while (u64{1} << passes < tiles) ++passes;
    return passes;
}

/// Of a key in shared memory. Where there are values, its place in the tile goes with it.
ORO_LAYOUT u32 mergedItemBytes(u32 keyBytes, u32 keyAlignment, bool hasValues) {
    const u32 word = maxOf(keyAlignment, 4U);
    return hasValues ? static_cast<u32>(tilesFor(keyBytes + 4, word)) * word : keyBytes;
}

/// It fits every GPU. An odd number of items keeps the threads' stretches out of each other's banks.
ORO_LAYOUT Shape mergeSortShape(u32 itemBytes) {
    const u32 threads = itemBytes <= 16 ? 512 : itemBytes <= 128 ? 256 : 128;
    return Shape{threads, (minOf(47 * 1024 / (threads * itemBytes), 17U) - 1) | 1U}.withBlocksPerUnit(2);
}

} // namespace oro::primitives

#ifdef ORO_PRIMITIVES_ON_DEVICE
#include "../../common/kernels/segments.h"

namespace oro::primitives {

template <class Key, bool HasValues>
struct MergedItem {
    Key key;
};

template <class Key>
struct MergedItem<Key, true> {
    Key key;
    u32 place;
};

/// A tile in shared memory. `sourceIndexOf(place)` is where the item that is loaded into a place stands in its buffer.
template <class P, class Order>
struct MergeTile {
    using Key = typename P::Key;
    using Item = MergedItem<Key, P::kHasValues>;
    static_assert(sizeof(Item) * P::kTile <= P::kSharedBytes, "mergedItemBytes is too small");

    Item* items;
    u32 size;
    Order isKeyBefore;

    ORO_DEVICE bool operator()(const Item& a, const Item& b) const { return isKeyBefore(a.key, b.key); }

    template <class SourceIndexOf>
    ORO_DEVICE void read(SortBuffers from, SourceIndexOf sourceIndexOf) const {
        Item own[P::kItems];
#pragma unroll
        for (u32 i = 0, at = threadIdx.x; i < P::kItems; ++i, at += P::kThreads) {
            own[i].key = static_cast<const Key*>(from.keys)[sourceIndexOf(minOf(at, size - 1))];
            if constexpr (P::kHasValues) own[i].place = at;
        }
#pragma unroll
        for (u32 i = 0, at = threadIdx.x; i < P::kItems; ++i, at += P::kThreads) items[at] = own[i];
    }

    /// It ends with a barrier.
    template <class SourceIndexOf>
    ORO_DEVICE void write(SortBuffers to, u64 start, [[maybe_unused]] SortBuffers from,
                          [[maybe_unused]] SourceIndexOf sourceIndexOf) const {
#pragma unroll 4
        for (u32 at = threadIdx.x; at < size; at += P::kThreads) static_cast<Key*>(to.keys)[start + at] = items[at].key;
        if constexpr (P::kHasValues) {
            ValueOf<P> values[P::kItems];
#pragma unroll
            for (u32 i = 0, at = threadIdx.x; i < P::kItems; ++i, at += P::kThreads) {
                const u64 index = sourceIndexOf(items[minOf(at, size - 1)].place);
                values[i] = from.values ? static_cast<const ValueOf<P>*>(from.values)[index] : ValueOf<P>(index);
            }
            __syncthreads(); // the sort may be in place
#pragma unroll
            for (u32 i = 0, at = threadIdx.x; i < P::kItems; ++i, at += P::kThreads)
                if (at < size) static_cast<ValueOf<P>*>(to.values)[start + at] = values[i];
        } else {
            __syncthreads();
        }
    }
};

template <class P, class Order>
ORO_DEVICE MergeTile<P, Order> mergeTileAt(u64 start, u64 count, Order isBefore) {
    extern __shared__ Bits<16, 16> sharedPacks[];
    return {reinterpret_cast<typename MergeTile<P, Order>::Item*>(sharedPacks),
            static_cast<u32>(minOf<u64>(P::kTile, count - start)), isBefore};
}

template <class P, class Order>
ORO_DEVICE void sortTiles(const MergeSortParams& params, Order isBefore) {
    const u64 count = load(params.count);
    const SortBuffers to = either(passesToMerge(tilesFor(count, P::kTile)) % 2 == 0, params.output, params.spare);
#pragma unroll 1
    for (u64 start = u64(blockIdx.x) * P::kTile; start < count; start += u64(gridDim.x) * P::kTile) {
        const auto tile = mergeTileAt<P>(start, count, isBefore);
        const auto sourceIndexOf = [&](u32 place) { return start + place; };
        tile.read(params.input, sourceIndexOf);
        blockSort<P::kThreads, P::kItems>(tile.items, tile.size, tile);
        tile.write(to, start, params.input, sourceIndexOf);
    }
}

/// A block writes consecutive tiles, so that each starts in both runs where the one before it ended.
template <class P, class Order>
ORO_DEVICE void mergeRuns(const MergeSortParams& params, Order isBefore) {
    __shared__ u64 splits[2];
    const u64 count = load(params.count), tiles = tilesFor(count, P::kTile), width = u64(P::kTile) << params.pass;
    const u32 passes = passesToMerge(tiles);
    if (params.pass >= passes) return;
    const bool endsInOutput = (passes - params.pass) % 2 == 1;
    const SortBuffers from = either(endsInOutput, params.spare, params.output);
    const SortBuffers to = either(endsInOutput, params.output, params.spare);
    const auto* const keys = static_cast<const typename P::Key*>(from.keys);
    const u64 first = tiles * blockIdx.x / gridDim.x, end = tiles * (blockIdx.x + 1) / gridDim.x;
    u64 split = 0; // how many items of the left run come before the tile
#pragma unroll 1
    for (u64 index = first; index < end; ++index) {
        const u64 start = index * P::kTile, done = (index & ((u64{2} << params.pass) - 1)) * P::kTile;
        const u64 begin = start - done, middle = minOf(begin + width, count), rightSize = minOf(width, count - middle);
        const auto tile = mergeTileAt<P>(start, count, isBefore);
        const bool knowsSplit = index != first || done == 0;
        if (done == 0) split = 0;
        if (waveIndex() == 1 || (waveIndex() == 0 && !knowsSplit)) {
            const u64 outputs = done + waveIndex() * tile.size;
            u64 least = outputs - minOf(outputs, rightSize), most = minOf(outputs, middle - begin);
            if (knowsSplit) least = maxOf(least, split), most = minOf(most, split + tile.size);
            const u64 found = waveSearch(
                least, most, [&](u64 i) { return isBefore(keys[middle + outputs - 1 - i], keys[begin + i]); });
            if (lane() == 0) splits[waveIndex()] = found;
        }
        __syncthreads();
        if (!knowsSplit) split = splits[0];
        // A comparator that is no order can put the two splits anywhere in the runs.
        const auto fromLeft = static_cast<u32>(minOf<u64>(splits[1] - minOf(splits[1], split), tile.size));
        const u64 left = begin + split, right = middle + done - split - fromLeft;
        const auto sourceIndexOf = [&](u32 place) { return (place < fromLeft ? left : right) + place; };
        tile.read(from, sourceIndexOf);
        __syncthreads();
        const u32 stretch = threadIdx.x * P::kItems;
        typename MergeTile<P, Order>::Item own[P::kItems];
        detail::mergeStretch(own, tile.items, fromLeft, tile.size, minOf(stretch, tile.size), tile);
        __syncthreads();
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i) tile.items[stretch + i] = own[i];
        __syncthreads();
        tile.write(to, start, from, sourceIndexOf);
        split += fromLeft;
    }
}

template <class P>
struct CompareKeys {
    ORO_DEVICE bool operator()(const typename P::Key& a, const typename P::Key& b) const { return P::isBefore(a, b); }
};

template <class P>
ORO_DEVICE void sortTiles(const MergeSortParams& params) {
    sortTiles<P>(params, CompareKeys<P>());
}

template <class P>
ORO_DEVICE void mergeRuns(const MergeSortParams& params) {
    mergeRuns<P>(params, CompareKeys<P>());
}

} // namespace oro::primitives
#endif
