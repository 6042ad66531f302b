// For each run of equal keys: its key, and its length or the total of its values.
#pragma once

#include "../../common/kernels/params.h"

namespace oro::primitives {

struct RunsParams {
    const void* keys;
    void* uniqueKeys; ///< may be null
    const void* input;
    void* totals;
    u64* runCount; ///< it may be where the count is
    Count count;
    LookBack lookBack;
};

ORO_LAYOUT u64 runsStatusBytes(u64 valueBytes) { return statusBytes(valueBytes) + statusBytes(8); }
ORO_LAYOUT u32 runsSharedBytes(u32 tile, u32 keyBytes, u32 valueBytes) { return tile * maxOf(keyBytes, valueBytes); }

} // namespace oro::primitives

#ifdef ORO_PRIMITIVES_ON_DEVICE
#include "../../common/kernels/heads.h"

namespace oro::primitives {

template <class P, class T>
ORO_DEVICE T* roomOfWave() {
    extern __shared__ Bits<16, 16> sharedPacks[];
    return reinterpret_cast<T*>(sharedPacks + waveIndex() * (P::kSharedBytes / P::kWaves / 16));
}

/// Puts the wave's marked items one after the other into shared memory, from where they leave in whole rows.
template <class P, class T>
ORO_DEVICE void stageMarked(const T (&items)[P::kItems], u32 marks, const u32 (&ranks)[kRows<P>]) {
    syncWave();
    T* next = nullptr;
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i) {
        if (i % kPack<P> == 0) next = roomOfWave<P, T>() + static_cast<int>(ranks[i / kPack<P>]);
        if (hasBit(marks, i)) *next++ = items[i];
    }
    syncWave();
}

template <class P, class T, class Out>
ORO_DEVICE void writeStaged(Out to, u32 count) {
#pragma unroll 2
    for (u32 i = lane(); i < count; i += kWave) to[i] = roomOfWave<P, T>()[i];
}

/// A bit for each item that ends a run: the next one is a head, or there is none.
template <class P, class Key, class Equality>
ORO_DEVICE u32 findTails(const Key (&keys)[P::kItems], Equality areEqual, u32 heads, Key afterWave, u64 start,
                         u64 count) {
    constexpr u32 kLast = kPack<P> - 1, kFirsts = ~0U / ((1U << kPack<P>)-1);
    const u32 ofNextLane = shuffle(heads, (lane() + 1) % kWave) & kFirsts;
    u32 tails = (heads & ~kFirsts) >> 1U | (lane() == kWave - 1 ? ofNextLane >> 1U : ofNextLane << kLast);
    if (lane() == kWave - 1 && !areEqual(keys[P::kItems - 1], afterWave)) tails |= 1U << (P::kItems - 1);
    if (count - start > P::kTile) return tails;
    const u32 size = static_cast<u32>(count - start), within = itemsWithin<P>(size);
    return (tails | ~itemsWithin<P>(size - 1)) & within;
}

/// A scan across the lanes for each row takes most of the time, and larger packs make fewer rows.
template <class P>
using ForRuns = Either<P::kHasTotals && (kPack<P> > 1) && kRows<P> % 2 == 0, WithPack<P, 2 * kPack<P>>, P>;

template <class Given, class Keys, class UniqueKeys, class In, class Out, class Equality, class Operator>
ORO_DEVICE void encodeRuns(const RunsParams& params, Keys allKeys, UniqueKeys uniqueKeys, [[maybe_unused]] In input,
                           [[maybe_unused]] Out output, Equality areEqual, [[maybe_unused]] Operator combine) {
    using P = ForRuns<Given>;
    using Key = typename P::Key;
    constexpr u32 kHeadWords = P::kIsWide ? 2 : 1;
    using Total = Either<P::kHasTotals, Carry<ValueOf<P>, kHeadWords>, u64>;
    const auto runsIn = [](const Total& total) -> u64 {
        if constexpr (P::kHasTotals)
            return total.headCount();
        else
            return total;
    };
    const auto run = [&](u32 index, u64 count) {
        const u64 start = u64(index) * P::kTile;
        ValueOf<P> values[P::kItems];
        if constexpr (P::kCountsItems) {
#pragma unroll
            for (ValueOf<P>& value : values) value = 1;
        } else if constexpr (P::kHasTotals) {
            loadTransformed<P>(values, input, start, sizeOfTile(index, count, P::kTile));
            if (P::kPrefetch != 0) prefetchTile<P>(input, index + P::kPrefetch, count);
        }
        const u64 endOfWave = start + (waveIndex() + 1) * kWave * P::kItems;
        const Key afterWave = allKeys[minOf(endOfWave, count - 1)];
        Key keys[P::kItems];
        const u32 heads = loadKeys<P>(keys, allKeys, areEqual, index, count);
        const u32 tails = P::kHasTotals ? findTails<P>(keys, areEqual, heads, afterWave, start, count) : 0;
        u32 ranks[kRows<P>];
        const u32 headsInWave = rankRows<P>(ranks, heads);
        stageMarked<P>(keys, detached(heads), ranks);
        Prefix<Total> prefix;
        if constexpr (P::kHasTotals)
            prefix = scanFromHeads<P, kHeadWords>(values, combine, heads, headsInWave, params.lookBack, index);
        else
            prefix = findPrefix<P>(params.lookBack, index, u64(headsInWave), false, u64(0), Sum());
        const u64 before = index == 0 && waveIndex() == 0 ? 0 : runsIn(prefix.ofWave);
        if (params.uniqueKeys) writeStaged<P, Key>(uniqueKeys + before, headsInWave);
        if constexpr (P::kHasTotals) {
            // A run that began before the wave, or before a pack, has its tail one rank earlier.
            const u32 continues = ~shuffle(heads, 0) & 1U, others = detached(~heads);
#pragma unroll
            for (u32 row = 0; row < kRows<P>; ++row) ranks[row] += continues - (others >> row * kPack<P> & 1U);
            stageMarked<P>(values, tails, ranks);
            const u32 totals = waveReduce(popCount(tails));
            const Out to = output + (before - continues);
#pragma unroll 2
            for (u32 i = lane(); i < totals; i += kWave) to[i] = P::narrow(roomOfWave<P, ValueOf<P>>()[i]);
        }
        if (threadIdx.x == 0 && index + 1 == gridDim.x && params.runCount && !params.count.onDevice.start)
            *params.runCount = runsIn(prefix.withTile);
    };
    forEachTile(params.count, P::kTile, params.lookBack, run, [&](u32 tiles, u64 /*count*/) {
        if (params.runCount)
            *params.runCount = tiles != 0 ? runsIn(Status<Total>(params.lookBack, tiles - 1).awaitRunningTotal()) : 0;
    });
}

template <class P>
ORO_DEVICE void encodeRuns(const RunsParams& params) {
    using Key = typename P::Key;
    encodeRuns<P>(params, static_cast<const Key*>(params.keys), static_cast<Key*>(params.uniqueKeys),
                  inputAt<P>(params.input), resultsAt<P>(params.totals), EqualKeys<P>(), Combine<P>());
}

} // namespace oro::primitives
#endif
