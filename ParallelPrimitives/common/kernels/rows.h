// Tiles that are read once. A wave holds consecutive rows; in a row, each lane has a pack of consecutive items.
#pragma once

#include "common.h"

namespace oro::primitives {

template <class P>
constexpr u32 kPack = packFor(maxOf(sizeof(typename P::Key), maxOf(sizeof(typename P::Input), sizeof(ValueOf<P>))));

/// The same policy with packs of another size.
template <class P, u32 Items>
struct WithPack : P {};

template <class P, u32 Items>
constexpr u32 kPack<WithPack<P, Items>> = Items;

template <class P>
constexpr u32 kRows = P::kItems / kPack<P>;

ORO_LAYOUT u32 alignmentFor(u32 bytes) { return minOf(bytes & (0 - bytes), 16U); }

template <class P, class T>
struct alignas(maxOf<u32>(alignmentFor(sizeof(T) * kPack<P>), alignof(T))) Pack {
    T item[kPack<P>];
};

/// Where this thread's first item is in the tile.
template <class P>
ORO_DEVICE u32 firstPlace() {
    const u32 thread = recomputed(threadIdx.x);
    return (thread / kWave * kRows<P> * kWave + thread % kWave) * kPack<P>;
}

/// From a thread's first item to another of its own.
template <class P>
ORO_DEVICE int offsetOfItem(u32 item) {
    return static_cast<int>(item / kPack<P> * kWave * kPack<P> + item % kPack<P>);
}

ORO_DEVICE u32 sizeOfTile(u64 index, u64 count, u32 tile) {
    return static_cast<u32>(minOf<u64>(tile, count - index * tile));
}

template <class P, class T>
ORO_DEVICE bool isPacked(const T* tile, u32 size) {
    return size == P::kTile && reinterpret_cast<u64>(tile) % alignof(Pack<P, T>) == 0;
}

/// A bit for each of this thread's items that is among the tile's first `size`.
template <class P>
ORO_DEVICE u32 itemsWithin(u32 size) {
    static_assert(P::kItems <= 32, "a thread has one word for its items' bits");
    const u32 left = size - minOf(size, firstPlace<P>());
    const u32 items = left / (kWave * kPack<P>)*kPack<P> + minOf(left % (kWave * kPack<P>), kPack<P>);
    return static_cast<u32>((u64{1} << minOf(items, P::kItems)) - 1);
}

ORO_DEVICE bool hasBit(u32 bits, u32 index) { return (bits >> index & 1U) != 0; }

/// The same bits, by a way that ptxas cannot see through. It otherwise keeps their tests in predicates from one phase
/// to the next, and in CUDA 13.0 then runs out of those or gets them wrong.
ORO_DEVICE u32 detached(u32 bits) {
#ifdef ORO_TARGET_NVIDIA
    bits = shuffle(bits, lane());
#endif
    return bits;
}

template <class P>
ORO_DEVICE u32 bitsOfRow(u32 bits, u32 row) {
    return bits >> row * kPack<P> & ((1U << kPack<P>)-1);
}

/// Replaces each item with the one before it. The wave's first gets `before`.
template <class P, class T>
ORO_DEVICE void shiftRows(T (&items)[P::kItems], T before) {
#pragma unroll
    for (u32 first = 0; first < P::kItems; first += kPack<P>) {
        const T rotated = shuffle(items[first + kPack<P> - 1], (lane() + kWave - 1) % kWave);
#pragma unroll
        for (u32 i = kPack<P> - 1; i != 0; --i) items[first + i] = items[first + i - 1];
        items[first] = rotated;
        if (lane() == 0) items[first] = before;
        before = rotated;
    }
}

/// For a full tile that starts `lead` items before an aligned pack: reads aligned packs, and moves their items on.
template <class P, class T>
ORO_DEVICE void loadShiftedRows(T (&items)[P::kItems], const T* own, u32 lead) {
    const bool endsWave = lane() == kWave - 1;
#pragma unroll
    for (u32 first = 0; first < P::kItems; first += kPack<P>) {
        const T* const from = own + lead + offsetOfItem<P>(first);
        Pack<P, T> pack;
        if (first + kPack<P> < P::kItems || !endsWave) {
            pack = *reinterpret_cast<const Pack<P, T>*>(from);
        } else {
#pragma unroll
            for (u32 i = 0; i < kPack<P>; ++i) pack.item[i] = from[minOf(i, kPack<P> - 1 - lead)];
        }
#pragma unroll
        for (u32 i = 0; i < kPack<P>; ++i) items[first + i] = pack.item[i];
    }
    const T early = (own - lane() * kPack<P>)[minOf(lane(), lead)];
#pragma unroll 1
    while (lead-- != 0) shiftRows<P>(items, shuffle(early, lead));
}

/// An iterator may have effects, so each of its items is read once. The whole block must call this.
template <class P, class T, class Iterator>
ORO_DEVICE void loadRowsOnce(T (&items)[P::kItems], Iterator own, u32 size) {
    if (size == P::kTile) {
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i) items[i] = own[offsetOfItem<P>(i)];
        return;
    }
    __shared__ T first;
    const int left = static_cast<int>(size - firstPlace<P>());
    if (threadIdx.x == 0) first = own[0];
    __syncthreads();
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i) {
        items[i] = first;
        if (offsetOfItem<P>(i) < left && (i != 0 || threadIdx.x != 0)) items[i] = own[offsetOfItem<P>(i)];
    }
    __syncthreads();
}

/// Past the end it repeats the tile's first item, so that an operator sees only values of the user's.
template <class P, class T, class Iterator>
ORO_DEVICE void loadRows(T (&items)[P::kItems], Iterator tile, u32 size) {
    const Iterator own = tile + firstPlace<P>();
    if constexpr (kIsPointer<Iterator>) {
        if (isPacked<P>(tile, size)) {
#pragma unroll
            for (u32 first = 0; first < P::kItems; first += kPack<P>) {
                const auto pack = *reinterpret_cast<const Pack<P, T>*>(own + offsetOfItem<P>(first));
#pragma unroll
                for (u32 i = 0; i < kPack<P>; ++i) items[first + i] = pack.item[i];
            }
            return;
        }
        // Item by item, packs of more than a vector would take many times the requests.
        // NOLINTNEXTLINE(misc-redundant-expression): they are equal only for some types
        if constexpr (sizeof(Pack<P, T>) > alignof(Pack<P, T>) && alignof(T) == sizeof(T) && kPack<P> != 1) {
            const auto lead = static_cast<u32>((0 - reinterpret_cast<u64>(tile)) % alignof(Pack<P, T>) / sizeof(T));
            if (size == P::kTile) return loadShiftedRows<P>(items, own, lead);
        }
    } else {
        return loadRowsOnce<P>(items, own, size);
    }
    const T filler = tile[0];
    const int left = static_cast<int>(size - firstPlace<P>());
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i) {
        items[i] = filler;
        if (offsetOfItem<P>(i) < left) items[i] = own[offsetOfItem<P>(i)];
    }
}

/// Loads a tile of the input, and makes values of it.
template <class P, class In>
ORO_DEVICE void loadTransformed(ValueOf<P> (&values)[P::kItems], In input, u64 start, u32 size) {
    typename P::Input items[P::kItems];
    loadRows<P>(items, input + start, size);
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i) values[i] = P::transform(items[i]);
}

/// Writes the tile's items from `begin` up to `end`, and may change them.
template <class P, class Iterator, class T>
ORO_DEVICE void storeRows(Iterator tile, T (&items)[P::kItems], u32 begin, u32 end) {
    const u32 place = firstPlace<P>();
    const Iterator own = tile + place;
    if constexpr (kIsPointer<Iterator>) {
        const auto lead = static_cast<u32>(reinterpret_cast<u64>(tile) % alignof(Pack<P, T>) / sizeof(T));
        if (begin == 0 && isPacked<P>(tile - lead, end)) {
            // Writing parts of sectors is slow, so items that are not aligned move on to the lanes of aligned packs.
#pragma unroll 1
            for (u32 moved = 0; moved < lead; ++moved) {
                if (lane() == kWave - 1) (own - moved)[offsetOfItem<P>(P::kItems - 1)] = items[P::kItems - 1];
                shiftRows<P>(items, items[0]);
            }
            const bool startsEarly = lane() == 0 && lead != 0;
#pragma unroll
            for (u32 i = 1; i < kPack<P>; ++i)
                if (startsEarly && i >= lead) (own - lead)[i] = items[i];
#pragma unroll
            for (u32 first = 0; first < P::kItems; first += kPack<P>) {
                Pack<P, T> pack;
#pragma unroll
                for (u32 i = 0; i < kPack<P>; ++i) pack.item[i] = items[first + i];
                if (first != 0 || !startsEarly)
                    *reinterpret_cast<Pack<P, T>*>(own - lead + offsetOfItem<P>(first)) = pack;
            }
            return;
        }
    }
    const int skipped = static_cast<int>(begin - place), left = static_cast<int>(end - place);
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i)
        if (offsetOfItem<P>(i) >= skipped && offsetOfItem<P>(i) < left) own[offsetOfItem<P>(i)] = items[i];
}

/// The same for values, which become results.
template <class P, class Out>
ORO_DEVICE void storeResults(Out output, u64 start, const ValueOf<P> (&values)[P::kItems], u32 begin, u32 end) {
    typename P::Result results[P::kItems];
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i) results[i] = P::narrow(values[i]);
    storeRows<P>(output + start, results, begin, end);
}

/// Counts the wave's marked items, and gives for each row those that come before this lane's pack.
template <class P>
ORO_DEVICE u32 rankRows(u32 (&ranks)[kRows<P>], u32 marks) {
    u32 inWave = 0;
    static_assert(kWave * kPack<P> < 1024, "one scan serves three rows, with 10 bits each");
#pragma unroll
    for (u32 first = 0; first < kRows<P>; first += 3) {
        u32 counts = 0;
#pragma unroll
        for (u32 row = first; row < minOf(first + 3, kRows<P>); ++row)
            counts |= popCount(bitsOfRow<P>(marks, row)) << (row - first) * 10;
        const u32 upToLane = waveInclusiveScan(counts);
        const u32 totals = shuffle(upToLane, kWave - 1);
#pragma unroll
        for (u32 row = first; row < minOf(first + 3, kRows<P>); ++row) {
            ranks[row] = inWave + ((upToLane - counts) >> (row - first) * 10 & 1023U);
            inWave += totals >> (row - first) * 10 & 1023U;
        }
    }
    return inWave;
}

} // namespace oro::primitives
