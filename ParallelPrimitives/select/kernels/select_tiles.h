// The two kinds of tile that select and partition work on. Both judge their items, stage them in shared memory, and
// write a part of them in order.
#pragma once

#include "../../common/kernels/rows.h"

namespace oro::primitives {

/// The selected items of the waves before this one, and of all. It has one barrier.
template <class P>
ORO_DEVICE u32 sumWaves(u32 inWave, u32& inTile) {
    __shared__ u32 waveCounts[P::kWaves];
    if (lane() == 0) waveCounts[waveIndex()] = inWave;
    __syncthreads();
    u32 before = inTile = 0;
#pragma unroll
    for (u32 wave = 0; wave < P::kWaves; ++wave) {
        if (wave == waveIndex()) before = inTile;
        inTile += waveCounts[wave];
    }
    return before;
}

/// A program's own functor may have effects, so it is not asked about the items that fill a tile.
template <class Predicate>
constexpr bool kMayHaveEffects = false;

/// Small items, and those of an iterator, pass through registers. They are compacted as they are staged.
template <class P, class In, class Out, class Predicate>
struct PackedTile {
    using T = typename P::Input;

    const SelectParams& params;
    In input;
    Out output;
    Predicate holds;
    T* staged;
    T items[P::kItems];
    u32 verdicts;

    ORO_DEVICE PackedTile(const SelectParams& all, In from, Out to, Predicate test, void* shared)
        : params(all), input(from), output(to), holds(test), staged(static_cast<T*>(shared)) {}

    ORO_DEVICE u32 capacity() const { return P::kTile; }

    ORO_DEVICE void judge(u32 index, u64 count) {
        const u64 start = u64(index) * P::kTile;
        const u32 size = sizeOfTile(index, count, P::kTile);
        verdicts = 0;
        if constexpr (P::kUsesFlags) { // first, as items and flags together would spill
            prefetch(index, count);
            u8 flags[P::kItems];
            loadRows<P>(flags, inGlobalMemory(params.flags) + start, size);
#pragma unroll
            for (u32 i = 0; i < P::kItems; ++i) verdicts |= flags[i] != 0 ? 1U << i : 0;
        }
        loadRows<P>(items, input + start, size);
        if constexpr (!P::kUsesFlags) {
            const u32 asked = kMayHaveEffects<Predicate> ? itemsWithin<P>(size) : ~0U;
#pragma unroll
            for (u32 i = 0; i < P::kItems; ++i) verdicts |= hasBit(asked, i) && holds(items[i]) ? 1U << i : 0;
        }
        if (size != P::kTile) verdicts &= itemsWithin<P>(size);
        verdicts = recomputed(verdicts);
    }

    ORO_DEVICE void prefetch(u32 index, u64 count) const { prefetchTile<P>(input, index, count); }

    /// Where most items are kept, lanes stage theirs a pack apart. This keeps them out of each other's banks.
    ORO_DEVICE static u32 spread(u32 place) {
        if constexpr (kPack<P> == 1 || sizeof(T) == 1 || 128 % sizeof(T) != 0)
            return place;
        else
            return place ^ place / (128 / sizeof(T)) % kPack<P>;
    }

    /// Returns how many are selected. The others follow them if `keepsRest`.
    ORO_DEVICE u32 stage(bool keepsRest) {
        const u32 place = firstPlace<P>();
        u32 ranks[kRows<P>], inTile;
        const u32 beforeWave = sumWaves<P>(rankRows<P>(ranks, verdicts), inTile);
#pragma unroll
        for (u32 row = 0; row < kRows<P>; ++row) {
            u32 rank = beforeWave + ranks[row];
            u32 restRank = inTile + place + offsetOfItem<P>(row * kPack<P>) - rank;
#pragma unroll
            for (u32 i = row * kPack<P>; i < (row + 1) * kPack<P>; ++i) {
                const bool isSelected = hasBit(verdicts, i);
                if (!keepsRest) {
                    if (isSelected) staged[spread(rank++)] = items[i];
                    continue;
                }
                staged[spread(isSelected ? rank : restRank)] = items[i];
                rank += isSelected ? 1 : 0;
                restRank += isSelected ? 0 : 1;
            }
        }
        // In place, later tiles may overwrite this one as soon as it publishes. What no predicate has used may not
        // be read yet: a flag's item, or a record's other fields.
        const bool mayBeInPlace = !kIsPointer<In> || !kIsPointer<Out> || params.input == params.output;
        if ((P::kUsesFlags || __is_class(T)) && mayBeInPlace) __syncthreads();
        return inTile;
    }

    /// In rows that start on sectors of the output, as writing a part of one is slow.
    template <bool Backwards = false>
    ORO_DEVICE void write(u64 position, u32 first, u32 end) const {
        const Out to = output + position;
        int lead = 0;
        if constexpr (kIsPointer<Out>) lead = static_cast<int>(reinterpret_cast<u64>(to) % 32 / sizeof(T));
#pragma unroll 4
        for (int i = static_cast<int>(threadIdx.x) - lead; i < static_cast<int>(end - first); i += P::kThreads)
            if (i >= 0) to[i] = staged[spread(Backwards ? end - 1 - i : first + i)];
    }
};

/// Items of any size are staged as they come, and leave by a list of their places.
template <class P, class Predicate>
struct ByteTile {
    const SelectParams& params;
    const u8* input;
    u8* output;
    Predicate holds;
    u8* staged;
    u16* places;
    u32 verdicts, size;

    ORO_DEVICE ByteTile(const SelectParams& all, const void* from, void* to, Predicate test, void* shared)
        : params(all), input(static_cast<const u8*>(from)), output(static_cast<u8*>(to)), holds(test),
          staged(static_cast<u8*>(shared)), places(reinterpret_cast<u16*>(staged + kStagedBytes)) {}

    ORO_DEVICE u32 capacity() const { return byteTileItems(params.itemBytes, P::kTile); }
    ORO_DEVICE static u32 placeOf(u32 i) { return (waveIndex() * P::kItems + i) * kWave + lane(); }

    ORO_DEVICE void judge(u32 index, u64 count) {
        const u64 start = u64(index) * capacity();
        size = sizeOfTile(index, count, capacity());
        const u8* const from = input + start * params.itemBytes;
        const u32 bytes = size * params.itemBytes;
        withWidestWord(reinterpret_cast<u64>(from) | bytes, [&](auto word) {
            using Word = decltype(word);
            constexpr u32 kBatch = 8;
            const u32 words = bytes / sizeof word;
#pragma unroll 1
            for (u32 first = threadIdx.x; first < words; first += kBatch * P::kThreads) {
                Word batch[kBatch];
#pragma unroll
                for (u32 i = 0; i < kBatch; ++i)
                    batch[i] = reinterpret_cast<const Word*>(from)[minOf(first + i * P::kThreads, words - 1)];
#pragma unroll
                for (u32 i = 0; i < kBatch; ++i)
                    if (first + i * P::kThreads < words)
                        reinterpret_cast<Word*>(staged)[first + i * P::kThreads] = batch[i];
            }
        });
        __syncthreads();
        verdicts = 0;
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i) {
            if (placeOf(i) >= size) continue;
            if constexpr (P::kUsesFlags)
                verdicts |= params.flags[start + placeOf(i)] != 0 ? 1U << i : 0;
            else
                verdicts |= holds(reinterpret_cast<typename P::Input*>(staged)[placeOf(i)]) ? 1U << i : 0;
        }
    }

    ORO_DEVICE void prefetch(u32 /*index*/, u64 /*count*/) const {}

    ORO_DEVICE u32 stage(bool keepsRest) {
        u32 inTile;
        u32 before = sumWaves<P>(waveReduce(popCount(verdicts)), inTile);
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i) {
            const bool isSelected = hasBit(verdicts, i);
            const WaveMask selected = ballot(isSelected);
            const u32 rank = before + popCount(WaveMask(selected & lanesBelow()));
            if (isSelected || keepsRest)
                places[isSelected ? rank : inTile + placeOf(i) - rank] = static_cast<u16>(placeOf(i));
            before += popCount(selected);
        }
        return inTile;
    }

    template <bool Backwards = false>
    ORO_DEVICE void write(u64 position, u32 first, u32 end) const {
        u8* const to = output + position * params.itemBytes;
        withWidestWord(reinterpret_cast<u64>(to) | params.itemBytes, [&](auto word) {
            using Word = decltype(word);
            const u32 itemWords = params.itemBytes / sizeof word;
            const u32 inverse = 0x7fffffffU / itemWords + 1; // exact for the words of a tile
#pragma unroll 4
            for (u32 i = threadIdx.x; i < (end - first) * itemWords; i += P::kThreads) {
                const u32 item = __umulhi(2 * i, inverse);
                reinterpret_cast<Word*>(to)[i] = reinterpret_cast<const Word*>(
                    staged)[i + (places[Backwards ? end - 1 - item : first + item] - item) * itemWords];
            }
        });
    }
};

template <class P, class In, class Out, class Predicate>
using SelectTile = Either<P::kMovesBytes, ByteTile<P, Predicate>, PackedTile<P, In, Out, Predicate>>;

} // namespace oro::primitives
