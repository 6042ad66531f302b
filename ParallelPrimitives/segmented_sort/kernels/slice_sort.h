// Sorts a slice of one or more whole segments in shared memory, in one step whatever the keys' width.
//
// A segment has as many bins as items, spread evenly over the slice's keys. An atomic counts each item and gives it a
// slot in its bin, in any order. Its final place follows from the few others there, by key and then by source index, so
// the result is stable. Where a bin is crowded, a merge sort takes over, whose work has a bound for any keys.
#pragma once

#include "../../common/kernels/segments.h"

namespace oro::primitives {

template <class P>
struct Slice {
    using Key = UnsignedOf<sizeof(typename P::Key)>;
    using Rank = Either<sizeof(Key) == 8, u64, u32>;

    static constexpr u32 kMostInBin = 32, kHeadWords = P::kTile / 32 + 1;

    struct alignas(2 * sizeof(Rank)) Entry {
        u32 tag; ///< the bin, above the source index
        Rank rank;
    };

    struct Range {
        Rank least, greatest;
    };

    struct Storage {
        union {
            Entry entries[P::kTile];
            Rank ranks[P::kTile];
            u64 staged[P::kTile];
        };
        u32 bins[P::kTile + 1];
        u32 heads[kHeadWords];
        u16 headBefore[kHeadWords], headAfter[kHeadWords];
    };

    static_assert(sizeof(Storage) <= P::kSharedBytes && P::kTile < 65536, "sliceSharedBytes is too small");

    const SegmentedSortParams& params;
    Storage& storage;
    u32 size;
    u32 places[P::kItems];

    ORO_DEVICE Slice(const SegmentedSortParams& all, void* shared, u32 items)
        : params(all), storage(*static_cast<Storage*>(shared)), size(items) {}

    ORO_DEVICE Rank rankOf(Key key) const { return params.masks.rankOf<Rank>(key); }

    /// Calls `visit(i, at)` for this thread's items.
    template <class Visit>
    ORO_DEVICE void forEach(Visit visit) const {
        const u32 first = recomputed(threadIdx.x);
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i)
            if (first + i * P::kThreads < size) visit(i, first + i * P::kThreads);
    }

    /// As forEach, but past the end it visits the last item again. Loads need no branch so, and overlap.
    template <class Visit>
    ORO_DEVICE void forEachOrLast(Visit visit) const {
        const u32 first = recomputed(threadIdx.x);
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i) visit(i, minOf(first + i * P::kThreads, size - 1));
    }

    ORO_DEVICE void findSegments(const Offsets& offsets, u64 firstSegment, u64 start) const {
        for (u32 word = threadIdx.x; word < kHeadWords; word += P::kThreads)
            storage.heads[word] = (word == 0 ? 1U : 0) | (word == size / 32 ? 1U << size % 32 : 0);
        markHeads<P>(storage.heads, offsets, firstSegment, start, size);
        for (u32 word = threadIdx.x; word <= size / 32; word += P::kThreads) {
            u32 before = word == 0 ? 0 : word - 1, after = minOf(word + 1, size / 32);
            while (storage.heads[before] == 0) --before;
            while (storage.heads[after] == 0) ++after;
            storage.headBefore[word] = static_cast<u16>(before * 32 + highestBit(storage.heads[before]));
            storage.headAfter[word] = static_cast<u16>(after * 32 + lowestBit(storage.heads[after]));
        }
    }

    /// The bin of an item that lies `fraction` / 2^32 of the way through the slice's keys.
    template <bool HasSegments>
    ORO_DEVICE u32 binOf(u32 at, u32 fraction) const {
        if (!HasSegments) return __umulhi(fraction, size);
        const u32 word = at / 32, heads = storage.heads[word], later = ~1U << at % 32;
        const u32 begin = (heads & ~later) != 0 ? word * 32 + highestBit(heads & ~later) : storage.headBefore[word];
        const u32 end = (heads & later) != 0 ? word * 32 + lowestBit(heads & later) : storage.headAfter[word];
        return begin + __umulhi(fraction, end - begin);
    }

    /// Turns the bins' counts into their starts. Returns whether one is crowded.
    ORO_DEVICE bool startBins() const {
        u32* const own = storage.bins + threadIdx.x * P::kItems;
        u32 sum = 0, most = 0;
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i) sum += own[i], most = maxOf(most, own[i]);
        u32 start = blockExclusiveScan<P::kThreads>(sum, 0U);
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i) {
            const u32 count = own[i];
            own[i] = start;
            start += count;
        }
        if (threadIdx.x == 0) storage.bins[P::kTile] = size;
        return __syncthreads_or(most > kMostInBin) != 0;
    }

    ORO_DEVICE static bool isBeforeInBin(Entry a, Entry b) {
        if (sizeof(Rank) == 4) return (u64(a.rank) << 32U | a.tag) < (u64(b.rank) << 32U | b.tag);
        return a.rank < b.rank || (a.rank == b.rank && a.tag < b.tag);
    }

    /// Finds each item's place. `findHeads` may mark segments while the keys are on their way.
    template <bool HasSegments, class FindHeads>
    ORO_DEVICE void rank(u64 start, FindHeads findHeads) {
        Rank ranks[P::kItems];
        const Key* const keys = static_cast<const Key*>(params.input.keys) + start;
        forEachOrLast([&](u32 i, u32 at) { ranks[i] = keys[at]; });
        findHeads();
        Range range = {~Rank(0), 0};
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i) {
            ranks[i] = rankOf(Key(ranks[i]));
            range = {minOf(range.least, ranks[i]), maxOf(range.greatest, ranks[i])};
            storage.bins[i * P::kThreads + threadIdx.x] = 0;
        }
        range = blockReduce<P::kThreads>(range, [](Range a, Range b) {
            return Range{minOf(a.least, b.least), maxOf(a.greatest, b.greatest)};
        });
        // Distances are scaled to 31 bits, and then by a factor between 1 and 2 to fill 32.
        const u64 width = (range.greatest - range.least) | 1U;
        const u32 shift = sizeof(Rank) * 8 - 1 - highestBit(width);
        const auto top = [&](Rank distance) { return static_cast<u32>(distance << shift >> (sizeof(Rank) * 8 - 31)); };
        const u32 factor = static_cast<u32>(4.6e18F / (static_cast<float>(top(Rank(width))) + 1));
        forEach([&](u32 i, u32 at) {
            const u32 bin = binOf<HasSegments>(at, __umulhi(top(ranks[i] - range.least), factor) << 2U);
            places[i] = bin << 16U | atomicAdd(storage.bins + bin, 1U);
        });
        __syncthreads();
        const bool isCrowded = startBins();
        forEach([&](u32 i, u32 at) {
            const u32 tag = (places[i] & 0xffff0000U) | at;
            storage.entries[storage.bins[places[i] >> 16U] + (places[i] & 0xffffU)] = {tag, ranks[i]};
            places[i] = tag;
        });
        if (isCrowded) return rankByMerging();
        __syncthreads();
        forEach([&](u32 i, u32 /*at*/) {
            const Entry own = {places[i], ranks[i]};
            const u32 first = storage.bins[own.tag >> 16U], end = storage.bins[(own.tag >> 16U) + 1];
            places[i] = first;
#pragma unroll 1
            for (u32 slot = first; slot < end; ++slot) places[i] += isBeforeInBin(storage.entries[slot], own) ? 1 : 0;
        });
    }

    /// The bins are in order already, so only the merges within one have work to do.
    ORO_DEVICE void rankByMerging() {
        blockSort<P::kThreads, P::kItems>(storage.entries, size, [](Entry a, Entry b) {
            return ((a.tag ^ b.tag) >> 16U == 0) ? isBeforeInBin(a, b) : a.tag < b.tag;
        });
        forEach([&](u32 /*i*/, u32 at) { storage.bins[storage.entries[at].tag & 0xffffU] = at; });
        __syncthreads();
        forEach([&](u32 i, u32 at) { places[i] = storage.bins[at]; });
    }

    /// `sourceIndexOf(at)` is where an item stands in `from`. Without `from`, that is also the item.
    template <class Item, class SourceIndexOf>
    ORO_DEVICE void move(void* to, u64 start, const void* from, SourceIndexOf sourceIndexOf) const {
        constexpr u32 kBatch = sizeof(Item) == 8 ? (P::kItems + 1) / 2 : P::kItems;
        Item* const staged = reinterpret_cast<Item*>(storage.staged);
        __syncthreads();
#pragma unroll
        for (u32 first = 0; first < P::kItems; first += kBatch) {
            Item items[kBatch];
            const auto loadBatch = [&](auto itemAt) {
                forEachOrLast([&](u32 i, u32 at) {
                    if (i - first < kBatch) items[i - first] = itemAt(sourceIndexOf(at));
                });
            };
            if (from)
                loadBatch([&](u64 sourceIndex) { return static_cast<const Item*>(from)[sourceIndex]; });
            else
                loadBatch([](u64 sourceIndex) { return Item(sourceIndex); });
            forEach([&](u32 i, u32 /*at*/) {
                if (i - first < kBatch) staged[places[i]] = items[i - first];
            });
        }
        __syncthreads();
        Item* const target = static_cast<Item*>(to) + start;
#pragma unroll 4
        for (u32 at = threadIdx.x; at < size; at += P::kThreads) target[at] = staged[at];
    }

    template <class SourceIndexOf>
    ORO_DEVICE void moveItems(SortBuffers to, u64 start, SortBuffers from, SourceIndexOf sourceIndexOf) const {
        move<Key>(to.keys, start, from.keys, sourceIndexOf);
        if (params.valueBytes == 4) move<u32>(to.values, start, from.values, sourceIndexOf);
        if (params.valueBytes == 8) move<u64>(to.values, start, from.values, sourceIndexOf);
        __syncthreads();
    }
};

} // namespace oro::primitives
