// The sorts, as CUB and Thrust both need them.
#pragma once

#include "streaming.h"

#include <Orochi/device/libraries/cub/block_radix_sort.h>

namespace __oro {
inline namespace __ORO_DIALECT {

/// Where a sort reads and writes. Without values, their type is NullType.
template <class Key, class Value = cub::NullType>
struct Sorted {
    static constexpr bool kHasValues = !std::is_same_v<Value, cub::NullType>;

    const Key* keysIn;
    Key* keysOut;
    const Value* valuesIn = nullptr;
    Value* valuesOut = nullptr;

    __ORO_DEVICE void move(Index to, Index from) const {
        keysOut[to] = keysIn[from];
        if constexpr (kHasValues) valuesOut[to] = valuesIn[from];
    }

    /// A query may lack the addresses, and values that are not aligned to their size need more memory.
    Sorted forWork(const Work& work) const {
        Value* const least = reinterpret_cast<Value*>(alignof(Value));
        return work.isQuery() ? Sorted{keysIn, keysOut, least, least} : *this;
    }
};

// The primitives put -0 before +0. To CUB and to `<` they are equal, so where a result has both, a further step
// puts them back into the order of the input.

template <class Key>
__ORO_DEVICE bool isZero(const Key& key) {
    return Bits<Key>(bitsOf(key) << 1U) == 0;
}

/// Where the zeros start among sorted keys if they have both signs, or else -1.
template <class Key>
__ORO_DEVICE Index findMixedZeros(const Key* keys, Index count) {
    if (count < 2) return -1;
    const auto hasFirstSign = [first = bitsOf(keys[0])](const Key& key) {
        return (bitsOf(key) ^ first) >> (8 * sizeof(Key) - 1) == 0;
    };
    const Index middle = oro::partitionPoint(keys, count, hasFirstSign);
    if (middle == count || !isZero(keys[middle - 1]) || !isZero(keys[middle])) return -1;
    return oro::partitionPoint(keys, middle, [](const Key& key) { return !isZero(key); });
}

/// Each thread looks at a segment, and then the block mends those that need it.
template <class Key, class Value, class Offsets>
__global__ void __launch_bounds__(kBlockThreads)
    restoreZerosKernel(Sorted<Key, Value> s, Index count, Offsets offsets, Index segments) {
    __shared__ Index starts[kBlockThreads];
    const auto offsetOf = [&](Index segment) { return min(max(Index(offsets[segment]), Index{0}), count); };
    for (Index first = Index{blockIdx.x} * kBlockThreads; first < segments; first += Index{gridDim.x} * kBlockThreads) {
        const Index own = min(first + threadIdx.x, segments), begin = offsetOf(own);
        starts[threadIdx.x] = findMixedZeros(s.keysOut + begin, offsetOf(min(own + 1, segments)) - begin);
        if (!__syncthreads_or(starts[threadIdx.x] >= 0)) continue;
        for (unsigned i = 0; i < kBlockThreads; ++i) {
            if (starts[i] < 0) continue;
            const Index end = offsetOf(first + i + 1);
            for (Index from = offsetOf(first + i), to = from + starts[i]; from < end; from += kBlockThreads) {
                const bool moves = from + threadIdx.x < end && isZero(s.keysIn[from + threadIdx.x]);
                unsigned moved = 0;
                const unsigned before = oro::blockExclusiveScan<kBlockThreads>(unsigned{moves}, 0U, oro::Sum(), &moved);
                if (moves && to + before < end) s.move(to + before, from + threadIdx.x);
                to += moved;
            }
        }
        __syncthreads();
    }
}

template <class Key, class Value, class Offsets>
void restoreZeros(Work& work, Sorted<Key, Value> s, Index count, Offsets offsets, Index segments) {
    work.launch(restoreZerosKernel<Key, Value, Offsets>, (segments + kBlockThreads - 1) / kBlockThreads, s, count,
                offsets, segments);
}

template <class Key, class Value>
void restoreZeros(Work& work, Sorted<Key, Value> s, Index count) {
    constexpr Index kMostForOneBlock = 8192;
    if (count <= kMostForOneBlock)
        return restoreZeros(work, s, count, computed<Index>([count] __device__(Index i) { return i * count; }), 1);
    uint64_t* const start = work.take<uint64_t>(2);
    work.forEach(1, [=] __device__(Index) {
        const Index found = findMixedZeros(s.keysOut, count);
        start[0] = found;
        start[1] = found < 0 ? 0 : count;
    });
    selectIndices(
        work, Oro::Count{start + 1, count}, [s] __device__(Index i) { return isZero(s.keysIn[i]); },
        [s, start] __device__(Index position, Index i) { s.move(*start + position, i); });
}

template <class Key>
struct RadixOrder {
    static constexpr int kBits = 8 * sizeof(Key);

    bool isDescending;
    int beginBit = 0, endBit = kBits;

    bool hasEqualZeros() const { return kIsFloatKey<Key> && beginBit == 0 && endBit >= kBits; }

    Oro::SortOptions options(bool mayOverwrite) const {
        Oro::SortOptions made;
        made.descending = isDescending;
        made.overwriteInput = mayOverwrite && !hasEqualZeros();
        made.beginBit = beginBit;
        made.endBit = min(endBit, kBits);
        return made;
    }
};

template <class Key, class Value>
Sorted<Key, Value> withOwnInput(Work& work, Sorted<Key, Value> s, Index count) {
    s.keysIn = work.copyOf(s.keysIn, count);
    if constexpr (s.kHasValues) s.valuesIn = work.copyOf(s.valuesIn, count);
    return s;
}

template <class Key, class Value>
void radixSort(Work& work, Sorted<Key, Value> s, Index count, RadixOrder<Key> order, bool mayOverwrite = false) {
    if constexpr (kIsFloatKey<Key>)
        if (order.hasEqualZeros() && s.keysIn && s.keysIn == s.keysOut) s = withOwnInput(work, s, count);
    work.primitive([&, s = s.forWork(work)](auto& p, auto on) {
        if constexpr (s.kHasValues)
            p.sortPairs(s.keysIn, s.keysOut, s.valuesIn, s.valuesOut, count, order.options(mayOverwrite), on);
        else
            p.sort(s.keysIn, s.keysOut, count, order.options(mayOverwrite), on);
    });
    if constexpr (kIsFloatKey<Key>)
        if (order.hasEqualZeros()) restoreZeros(work, s, count);
}

template <class Key, class Value, class Offset>
void sortAdjacentSegments(Work& work, Sorted<Key, Value> s, Index count, const Offset* offsets, Index segments,
                          RadixOrder<Key> order) {
    if constexpr (kIsFloatKey<Key>)
        if (order.hasEqualZeros() && s.keysIn && s.keysIn == s.keysOut) s = withOwnInput(work, s, count);
    work.primitive([&, s = s.forWork(work)](auto& p, auto on) {
        if constexpr (s.kHasValues)
            p.segmentedSortPairs(s.keysIn, s.keysOut, s.valuesIn, s.valuesOut, count, offsets, segments,
                                 order.options(false), on);
        else
            p.segmentedSort(s.keysIn, s.keysOut, count, offsets, segments, order.options(false), on);
    });
    if constexpr (kIsFloatKey<Key>)
        if (order.hasEqualZeros()) restoreZeros(work, s, count, offsets, segments);
}

/// Segments that may have gaps between them are packed, sorted, and put back.
template <class Key, class Value, class Begins, class Ends>
void sortSegments(Work& work, Sorted<Key, Value> s, Index count, Begins begins, Ends ends, Index segments,
                  RadixOrder<Key> order) {
    if (count == 0 || segments == 0) return;
    if constexpr (std::is_pointer_v<Begins> && std::is_pointer_v<Ends> &&
                  std::is_same_v<ItemOf<Begins>, ItemOf<Ends>> && sizeof(ItemOf<Begins>) >= 4)
        if (uintptr_t(ends) == uintptr_t(begins) + sizeof *begins)
            return sortAdjacentSegments(work, s, count, begins, segments, order);

    Index* const offsets = work.take<Index>(segments + 1);
    const auto lengths = computed<Index>([=] __device__(Index i) mutable {
        return i < segments ? max(Index(ends[i]) - Index(begins[i]), Index{0}) : 0;
    });
    exclusiveScan<Index>(work, lengths, offsets, segments + 1, oro::Sum(), 0);
    const size_t values = s.kHasValues ? count : 0;
    const Sorted<Key, Value> in = {s.keysIn, work.take<Key>(count), s.valuesIn, work.take<Value>(values)};
    const Sorted<Key, Value> packed = {in.keysOut, work.take<Key>(count), in.valuesOut, work.take<Value>(values)};
    const Sorted<Key, Value> out = {packed.keysOut, s.keysOut, packed.valuesOut, s.valuesOut};
    for (const bool isPacking : {true, false}) {
        work.forEach(count, [=] __device__(Index i) mutable {
            const Index segment = oro::partitionPoint(offsets + 1, segments, [i](Index end) { return end <= i; });
            if (segment == segments) return;
            const Index place = Index(begins[segment]) + i - offsets[segment];
            isPacking ? in.move(i, place) : out.move(place, i);
        });
        if (isPacking) sortAdjacentSegments(work, packed, count, offsets, segments, order);
    }
}

/// Calls `sort(in, out)` with pointers, which lead to a copy unless the iterators are such.
template <class In, class Out, class Sort>
void throughPointers(Work& work, In in, Out out, Index count, Sort sort) {
    using T = ItemOf<In>;
    if constexpr (std::is_pointer_v<In> && std::is_same_v<Out, T*>) {
        sort(static_cast<const T*>(in), out);
    } else {
        T* const items = work.copyOf(in, count);
        sort(static_cast<const T*>(items), items);
        work.copy(items, out, count);
    }
}

template <class Key, class Value, class Order>
void mergeSort(Work& work, Sorted<Key, Value> s, Index count, Order order) {
    static_assert(sizeof(Key) <= 256, "a sort's key may have up to 256 bytes");
    const OnCopies<Order> isBefore = {order};
    work.primitive([&, s = s.forWork(work)](auto& p, auto on) {
        if constexpr (s.kHasValues)
            p.mergeSortPairs(s.keysIn, s.keysOut, s.valuesIn, s.valuesOut, count, isBefore, on);
        else
            p.mergeSort(s.keysIn, s.keysOut, count, isBefore, on);
    });
}

/// Calls `sort(sorted)` for any iterators. Both keys and values are sorted in place, or neither.
template <class Keys, class KeysOut, class Sort>
void sortKeys(Work& work, Keys keys, KeysOut keysOut, Index count, Sort sort) {
    throughPointers(work, keys, keysOut, count, [&](auto* in, auto* out) { sort(Sorted<ItemOf<Keys>>{in, out}); });
}

template <class Keys, class KeysOut, class Values, class ValuesOut, class Sort>
void sortPairs(Work& work, Keys keys, KeysOut keysOut, Values values, ValuesOut valuesOut, Index count, Sort sort) {
    sortKeys(work, keys, keysOut, count, [&](auto k) {
        throughPointers(work, values, valuesOut, count, [&](auto* in, auto* out) {
            if (k.keysIn == k.keysOut && in != out) work.copy(in, out, count), in = out;
            if (k.keysIn != k.keysOut && in == out) work.copy(k.keysIn, k.keysOut, count), k.keysIn = k.keysOut;
            sort(Sorted<ItemOf<Keys>, ItemOf<Values>>{k.keysIn, k.keysOut, in, out});
        });
    });
}
} // namespace __ORO_DIALECT
} // namespace __oro
