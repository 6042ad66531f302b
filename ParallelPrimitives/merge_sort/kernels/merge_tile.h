// A tile of keys and values that are ordered by a comparator, in shared memory.
#pragma once

#include "../../sort/kernels/sort_layout.h"

namespace oro::primitives {

/// Of a key and its value together. They are not padded beyond words, which would take registers.
ORO_LAYOUT u32 mergedItemBytes(u32 keyBytes, u32 valueBytes) {
    return valueBytes == 0 ? keyBytes : static_cast<u32>(tilesFor(keyBytes, 4)) * 4 + valueBytes;
}

/// It fits every GPU. An odd number of items keeps the threads' stretches out of each other's banks.
ORO_LAYOUT Policy mergePolicy(u32 itemBytes, u32 leastThreads = 0) {
    const u32 threads = itemBytes > 128 ? 128 : itemBytes > 64 || itemBytes <= 4 ? 256 : maxOf(leastThreads, 256U);
    const u32 items = (minOf(47 * 1024 / (threads * itemBytes), 23U) - 1) | 1U;
    return {Shape{threads, items}.withBlocksPerUnit(itemBytes <= 4 ? 4 : 3), threads * items * itemBytes};
}

} // namespace oro::primitives

#ifdef ORO_PRIMITIVES_ON_DEVICE
#include "../../common/kernels/rows.h"

namespace oro::primitives {

template <class P, bool HasValues = P::kHasValues>
struct MergedItem {
    typename P::Key own;

    ORO_DEVICE const typename P::Key& key() const { return own; }
};

template <class P>
struct alignas(alignmentFor(mergedItemBytes(sizeof(typename P::Key), sizeof(ValueOf<P>)))) MergedItem<P, true> {
    Bits<mergedItemBytes(sizeof(typename P::Key), 4) - 4, 4> own;
    Bits<sizeof(ValueOf<P>), 4> value;

    ORO_DEVICE typename P::Key key() const { return reinterpreted<typename P::Key>(own); }
};

struct Unchanged {
    template <class T>
    ORO_DEVICE T operator()(const T& item) const {
        return item;
    }
};

template <class P, class Order>
struct MergeTile {
    using Key = typename P::Key;
    using Item = MergedItem<P>;
    static_assert(sizeof(Item) * P::kTile <= P::kSharedBytes, "mergedItemBytes is too small");

    Order isKeyBefore;

    ORO_DEVICE static Item* items() {
        extern __shared__ Bits<16, 16> sharedPacks[];
        return reinterpret_cast<Item*>(sharedPacks);
    }

    ORO_DEVICE bool operator()(const Item& a, const Item& b) const { return isKeyBefore(a.key(), b.key()); }

    /// Whether a key of another run comes first in a stable merge.
    ORO_DEVICE bool precedes(const Key& other, bool isOfEarlierRun, const Key& key) const {
        return static_cast<bool>(isKeyBefore(Key(isOfEarlierRun ? key : other), Key(isOfEarlierRun ? other : key))) !=
               isOfEarlierRun;
    }

    /// This thread is one of several that copy the `size` items from `start` on. With no values in the buffers, an
    /// item's value is its index.
    template <u32 Items, bool MayMakeIndices>
    ORO_DEVICE static void read(Item* to, SortBuffers from, u64 start, u32 size, u32 thread, u32 threads) {
        const Key* const keys = advanced(static_cast<const Key*>(from.keys), start);
        [[maybe_unused]] const auto* const values =
            advanced(static_cast<const ValueOf<P>*>(from.values), from.values ? start : 0);
        Item own[Items];
#pragma unroll
        for (u32 i = 0; i < Items; ++i) {
            const u32 at = minOf(thread + i * threads, size - 1);
            const Key key = keys[at];
            if constexpr (P::kHasValues) {
                const ValueOf<P> value = MayMakeIndices && !from.values ? ValueOf<P>(start + at) : values[at];
                own[i] = {reinterpreted<decltype(Item::own)>(key), reinterpreted<decltype(Item::value)>(value)};
            } else {
                own[i] = {key};
            }
        }
        thread = recomputed(thread);
#pragma unroll
        for (u32 i = 0; i < Items; ++i)
            if (thread + i * threads < size) to[thread + i * threads] = own[i];
    }

    /// It ends with a barrier.
    template <u32 Items, class Convert = Unchanged>
    ORO_DEVICE static void write(SortBuffers to, u64 start, u32 size, Convert convert = {}) {
        const auto first = static_cast<int>(recomputed(threadIdx.x));
        Key* const keys = advanced(static_cast<Key*>(to.keys), start) + first;
        [[maybe_unused]] auto* const values =
            P::kHasValues ? advanced(static_cast<ValueOf<P>*>(to.values), start) + first : nullptr;
        const int left = static_cast<int>(size) - first;
#pragma unroll
        for (u32 i = 0; i < Items; ++i) {
            if (static_cast<int>(i * P::kThreads) >= left) continue;
            const Item item = (items() + first)[i * P::kThreads];
            keys[i * P::kThreads] = convert(item.key());
            if constexpr (P::kHasValues) values[i * P::kThreads] = reinterpreted<ValueOf<P>>(item.value);
        }
        __syncthreads();
    }
};

} // namespace oro::primitives
#endif
