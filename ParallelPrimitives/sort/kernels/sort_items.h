// The keys and values of a sort, their order and digits, and how a block loads them.
#pragma once

#include "../../common/kernels/common.h"
#include "sort_layout.h"

namespace oro::primitives {

// The policy's kTracksSourceIndex says whether stability is checked by each item's place in the tile. Otherwise the
// keys themselves show it.

template <class P>
using KeyOf = UnsignedOf<sizeof(typename P::Key)>;

template <class P>
constexpr u32 kKeyBits = sizeof(KeyOf<P>) * 8;
template <class P>
constexpr u32 kMostPasses = sizeof(KeyOf<P>);

/// Whether the local sort can give each bucket bins of its own. Short keys leave too few passes to repay that.
template <class P>
constexpr bool kAllowsUnevenBuckets = kMostPasses<P> == 8;

/// A key's bits, changed to compare as an unsigned number in the wanted order.
template <class P>
using RankOf = KeyOf<P>;

/// It sorts after all others, and fills the last tile.
template <class P>
constexpr RankOf<P> kLastRank = RankOf<P>(~0ULL);

/// There must be at least one.
template <class T>
ORO_DEVICE T bitsBetween(u32 begin, u32 end) {
    return static_cast<T>(T(~0ULL) << begin & T(~0ULL) >> (sizeof(T) * 8 - end));
}

template <class P>
struct Ordering {
    KeyOf<P> flip;
    u32 beginBit, endBit;

    ORO_DEVICE explicit Ordering(KeyOrder order)
        : flip(KeyOf<P>(order.flip)), beginBit(order.beginBit), endBit(order.endBit) {}

    ORO_DEVICE RankOf<P> rankOf(KeyOf<P> key) const { return key ^ flip ^ floatFlip(key); }
    ORO_DEVICE KeyOf<P> keyOf(RankOf<P> rank) const { return rank ^ flip ^ floatFlip(rank ^ flip); }
    ORO_DEVICE u32 passCount() const { return (endBit - beginBit + 7) / 8; }

    /// The sorted bits from `lowest` up, of which there must be one.
    ORO_DEVICE RankOf<P> bitsFrom(u32 lowest) const { return bitsBetween<RankOf<P>>(lowest, endBit); }
    ORO_DEVICE RankOf<P> bits() const { return beginBit == endBit ? 0 : bitsFrom(beginBit); }

    static ORO_DEVICE KeyOf<P> floatFlip(KeyOf<P> key) {
        return P::kKeyIsFloat ? KeyOf<P>(0 - (key >> (kKeyBits<P> - 1))) >> 1U : 0;
    }
};

/// The same for a kernel that serves all keys of a size.
template <class P>
struct MaskedOrdering {
    KeyOf<P> flip, negativeFlip, sortedBits;

    ORO_DEVICE explicit MaskedOrdering(const RankMasks& masks)
        : flip(KeyOf<P>(masks.flip)), negativeFlip(KeyOf<P>(masks.negativeFlip)),
          sortedBits(KeyOf<P>(masks.sortedBits)) {}

    ORO_DEVICE RankOf<P> rankOf(KeyOf<P> key) const { return key ^ flip ^ floatFlip(key); }
    ORO_DEVICE KeyOf<P> keyOf(RankOf<P> rank) const { return rank ^ flip ^ floatFlip(rank ^ flip); }
    ORO_DEVICE RankOf<P> bits() const { return P::kTracksSourceIndex ? sortedBits : kLastRank<P>; }

    ORO_DEVICE KeyOf<P> floatFlip(KeyOf<P> key) const {
        return sizeof key == 1 ? 0 : KeyOf<P>(0 - (key >> (kKeyBits<P> - 1))) & negativeFlip;
    }
};

/// Subtracts 1 from `total` if the first rank and tie come before the second.
template <class Rank>
ORO_DEVICE void countDownIfBefore(u32& total, Rank rank, u32 tie, Rank otherRank, u32 otherTie) {
#ifdef ORO_TARGET_NVIDIA
    // The borrow of a long subtraction takes half as many instructions as comparing.
    if constexpr (sizeof(Rank) == 4)
        asm("{.reg .u32 t; sub.cc.u32 t, %1, %2; subc.cc.u32 t, %3, %4; subc.u32 %0, %0, 0;}"
            : "+r"(total)
            : "r"(tie), "r"(otherTie), "r"(rank), "r"(otherRank));
    else
        asm("{.reg .u32 t; sub.cc.u32 t, %1, %2; subc.cc.u32 t, %3, %4; subc.cc.u32 t, %5, %6; subc.u32 %0, %0, 0;}"
            : "+r"(total)
            : "r"(tie), "r"(otherTie), "r"(u32(rank)), "r"(u32(otherRank)), "r"(u32(rank >> 32U)),
              "r"(u32(otherRank >> 32U)));
#else
    total -= rank < otherRank || (rank == otherRank && tie < otherTie) ? 1 : 0;
#endif
}

struct Digit {
    u32 shift, mask;

    template <class P>
    ORO_DEVICE static Digit ofPass(Ordering<P> ordering, u32 pass) {
        const u32 shift = ordering.beginBit + 8 * pass;
        return {shift, (1U << minOf(8U, ordering.endBit - shift)) - 1};
    }

    /// Takes up to eight neighbouring bits out of some that are to be sorted on.
    template <class T>
    ORO_DEVICE static Digit takeLowest(T& bits) {
        const u32 shift = lowestBit(Either<sizeof(T) == 8, uint64_t, uint32_t>(bits));
        const Digit digit = {shift, static_cast<u32>(bits >> shift) & 0xffU};
        bits ^= digit.bits<T>();
        return digit;
    }

    /// The bit above its highest.
    ORO_DEVICE u32 end() const { return shift + popCount(mask); }

    template <class T>
    ORO_DEVICE T bits() const {
        return static_cast<T>(static_cast<T>(mask) << shift);
    }

    template <class T>
    ORO_DEVICE u32 of(T rank) const {
        return static_cast<u32>(rank >> shift) & mask;
    }
};

/// The place in the tile of this thread's first item. The others follow a wave apart.
ORO_DEVICE u32 firstSourceIndex(u32 items) { return waveIndex() * items * kWave + lane(); }

/// An index, and a tile's status.
template <class P>
using OffsetOf = Either<P::kIsWide, u64, u32>;

template <class P>
struct Buffers {
    KeyOf<P>* keys;
    ValueOf<P>* values; ///< null in the input if each item's value is its index
};

template <class P>
ORO_DEVICE Buffers<P> typed(SortBuffers buffers) {
    return {static_cast<KeyOf<P>*>(buffers.keys), static_cast<ValueOf<P>*>(buffers.values)};
}

ORO_DEVICE u64* heavyRanksOf(SortPlan* plan) { return reinterpret_cast<u64*>(plan + 1); }

/// What a thread loads at once where it need not hold a tile. More would only take longer to compile.
template <class P>
constexpr u32 kStreamedItems = P::kItems < 24 ? P::kItems : 16;

/// The items of a tile, or of a smaller slice.
template <class P>
struct Span {
    OffsetOf<P> start;
    u32 size;

    ORO_DEVICE static Span<P> at(u32 index, u32 fullSize, OffsetOf<P> count) {
        const OffsetOf<P> first = OffsetOf<P>(index) * fullSize;
        return {first, static_cast<u32>(minOf<OffsetOf<P>>(fullSize, count - first))};
    }
};

template <class P, class Item, u32 Items>
ORO_DEVICE void loadItems(Item (&items)[Items], const Item* from, Span<P> span, Item filler,
                          u32 first = firstSourceIndex(Items)) {
    const Item* const own = from + span.start + first;
    const int left = static_cast<int>(span.size - first);
#pragma unroll
    for (u32 i = 0; i < Items; ++i) items[i] = loadOr(own, static_cast<int>(i * kWave), left, filler);
}

template <class P, u32 Items>
ORO_DEVICE void loadValues(ValueOf<P> (&values)[Items], const ValueOf<P>* from, Span<P> span) {
    const OffsetOf<P> first = span.start + firstSourceIndex(Items);
    const int left = from ? static_cast<int>(span.size - firstSourceIndex(Items)) : 0;
#pragma unroll
    for (u32 i = 0; i < Items; ++i)
        values[i] = loadOr(from + first, static_cast<int>(i * kWave), left, ValueOf<P>(first + i * kWave));
}

template <class P, u32 Items, class Order>
ORO_DEVICE void loadRanks(RankOf<P> (&ranks)[Items], const KeyOf<P>* from, Span<P> span, Order ordering,
                          RankOf<P> filler = kLastRank<P>, u32 first = firstSourceIndex(Items)) {
    loadItems(ranks, from, span, ordering.keyOf(filler), first);
#pragma unroll
    for (RankOf<P>& rank : ranks) rank = ordering.rankOf(rank);
}

} // namespace oro::primitives
