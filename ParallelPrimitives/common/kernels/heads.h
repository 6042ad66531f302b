// Scanning a tile in which some items are heads, where the scan starts again. A thread has a bit for each item.
#pragma once

#include "look_back.h"
#include "rows.h"

namespace oro::primitives {

/// A total since the last head, and the number of heads so far. Fewer words make the look-back faster.
template <class V, u32 HeadWords>
struct Carry {
    Bits<(sizeof(V) + 3) / 4 * 4, 4> value;
    u32 heads[HeadWords];

    ORO_DEVICE static Carry of(V value, u64 heads) {
        Carry carry = {reinterpreted<decltype(Carry::value)>(value), {static_cast<u32>(heads)}};
        if (HeadWords == 2) carry.heads[HeadWords - 1] = static_cast<u32>(heads >> 32U);
        return carry;
    }

    ORO_DEVICE V total() const { return reinterpreted<V>(value); }
    ORO_DEVICE u64 headCount() const { return HeadWords == 2 ? u64(heads[HeadWords - 1]) << 32U | heads[0] : heads[0]; }
};

template <class V, class Operator>
struct CombineCarries {
    Operator combine;

    template <u32 HeadWords>
    ORO_DEVICE auto operator()(Carry<V, HeadWords> a, Carry<V, HeadWords> b) const {
        V total = b.total();
        if (b.headCount() == 0) total = combine(a.total(), total);
        return decltype(a)::of(total, a.headCount() + b.headCount());
    }
};

template <class T>
ORO_DEVICE bool isEqual(T a, T b) {
    return a == b;
}

template <u32 Size, u32 Alignment>
ORO_DEVICE bool isEqual(Bits<Size, Alignment> a, Bits<Size, Alignment> b) {
    bool isSame = true;
#pragma unroll
    for (u32 i = 0; i < Size / sizeof a.words[0]; ++i) isSame &= a.words[i] == b.words[i];
    return isSame;
}

template <class P>
struct EqualKeys {
    ORO_DEVICE bool operator()(typename P::Key a, typename P::Key b) const {
        return isEqual(P::comparable(a), P::comparable(b));
    }
};

/// Loads a tile of keys. The heads are those that differ from the key before them.
template <class P, class Keys, class Equality, class Key = typename P::Key>
ORO_DEVICE u32 loadKeys(Key (&keys)[P::kItems], Keys all, Equality areEqual, u32 index, u64 count) {
    const u64 start = u64(index) * P::kTile;
    const u32 size = sizeOfTile(index, count, P::kTile);
    loadRows<P>(keys, all + start, size);
    const u64 firstOfWave = start + waveIndex() * kWave * P::kItems;
    const Key beforeWave = all[minOf(firstOfWave - 1, count - 1)];
    if (P::kPrefetch != 0) prefetchTile<P>(all, index + P::kPrefetch, count);
    Key earlier[P::kItems];
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i) earlier[i] = keys[i];
    shiftRows<P>(earlier, beforeWave);
    u32 heads = index == 0 && threadIdx.x == 0 ? 1 : 0;
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i) heads |= areEqual(earlier[i], keys[i]) ? 0 : 1U << i;
    return recomputed(size == P::kTile ? heads : heads & itemsWithin<P>(size));
}

/// Each value becomes the total since its head. The very first item must be a head. Where the heads need not
/// be counted, `headsInWave` is 1.
template <class P, u32 HeadWords, class Operator>
ORO_DEVICE auto scanFromHeads(ValueOf<P> (&values)[P::kItems], Operator combine, u32 heads, u32 headsInWave,
                              const LookBack& lookBack, u32 index) {
    using V = ValueOf<P>;
    constexpr u32 kLast = kPack<P> - 1;
    V total = values[0];
    u32 open = 0; // the items that have no head before them in the wave
    bool isWaveOpen = true;
#pragma unroll
    for (u32 row = 0; row < kRows<P>; ++row) {
        V* const items = values + row * kPack<P>;
        const u32 own = bitsOfRow<P>(heads, row), beforeOwn = (own - 1) & ~own;
        if (row != 0 && lane() == 0 && !hasBit(own, 0)) items[0] = combine(total, items[0]);
#pragma unroll
        for (u32 i = 1; i <= kLast; ++i)
            if (!hasBit(own, i)) items[i] = combine(items[i - 1], items[i]);
        const WaveMask withHeads = ballot(own != 0);
        const u32 reach = lane() - highestBit(WaveMask((withHeads & (lanesBelow() << 1U)) | 1U));
#pragma unroll
        for (u32 distance = 1; distance < kWave; distance *= 2) {
            const V earlier = shuffleUp(items[kLast], distance);
            if (distance <= reach) items[kLast] = combine(earlier, items[kLast]);
        }
        const V before = shuffleUp(items[kLast], 1);
#pragma unroll
        for (u32 i = 0; i != kLast; ++i)
            if (lane() != 0 && hasBit(beforeOwn, i)) items[i] = combine(before, items[i]);
        total = shuffle(items[kLast], kWave - 1);
        if (isWaveOpen && (withHeads & lanesBelow()) == 0) open |= bitsOfRow<P>(beforeOwn, 0) << row * kPack<P>;
        isWaveOpen &= withHeads == 0;
    }
    const auto ofWave = Carry<V, HeadWords>::of(total, isWaveOpen ? 0 : headsInWave);
    const auto prefix = findPrefix<P>(lookBack, index, ofWave, false, ofWave, CombineCarries<V, Operator>{combine});
    if (open != 0) {
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i)
            if (hasBit(open, i)) values[i] = combine(prefix.ofWave.total(), values[i]);
    }
    return prefix;
}

} // namespace oro::primitives
