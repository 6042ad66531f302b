// The k items that a stable sort would put first, in the order of the input.
//
// A radix select finds the last one's key, digit by digit, and a selection keeps what comes before it. For few items
// out of many, both steps run twice. The first time a sample gives the key, with a margin, and the items that are kept
// become the candidates. The second time reads only those, or all of the input if the sample has misled.
#pragma once

#include "../../sort/kernels/sort_layout.h"

namespace oro::primitives {

constexpr u32 kTopDigitBits = 11, kTopDigits = 1U << kTopDigitBits, kTopSample = 16384;

/// All zero before and after a launch.
struct TopCounters {
    u32 tickets, arrivals;
    alignas(128) u64 ofDigit[kTopDigits];
};

static_assert(kPlanOffsetInControl + sizeof(SortPlan) <= alignof(TopCounters), "a sort may leave its plan there");

/// What one launch leaves for the next.
struct TopSearch {
    u64 rank;       ///< the digits of the last item's rank, as far as they are known
    u64 ties;       ///< how many items to take of those that have these digits
    u64 items;      ///< of the source
    u64 candidates; ///< even those that found no room
};

enum class TopSource : u32 { Input, Sample, Candidates };

struct TopKParams {
    SortBuffers input, output; ///< with no values in the input, each item's value is its index
    Count count;
    u64 k;
    RankMasks masks;
    u32 valueBytes;
    void* candidateKeys;
    Indices candidateIndices;
    u64 mostCandidates;
    TopCounters* counters;
    TopSearch* search;
    LookBack lookBack;
    TopSource source;
    u32 shift;     ///< of the digit to count
    u64 knownBits; ///< those above it
};

constexpr Shape kTopKShape = Shape{512, 24}.withBlocksPerUnit(2);

/// Of the items that come before the last one, and of its ties.
struct TopTally {
    u64 before, ties;
};

/// The sampled key of this number, counted from the first in order, almost surely comes after `k` of `count` items.
/// The margin is four standard deviations, and more for a small k.
ORO_LAYOUT u32 sampledWithMargin(u64 k, u64 count) {
    const auto expected = static_cast<u32>(k * kTopSample / count);
    u32 margin = 10;
    while ((margin - 10) * (margin - 10) < 16 * expected) margin += 4;
    return minOf(expected + margin, kTopSample);
}

} // namespace oro::primitives

#ifdef ORO_PRIMITIVES_ON_DEVICE
#include "../../common/kernels/look_back.h"
#include "../../common/kernels/rows.h"

namespace oro::primitives {

template <class P>
struct TopItems {
    using Key = typename P::Key;
    using Rank = Either<sizeof(Key) == 8, u64, u32>;

    u64 count, k;
    bool areCandidates;
    const Key* keys;

    ORO_DEVICE explicit TopItems(const TopKParams& params) : count(load(params.count)), k(minOf(params.k, count)) {
        const u64 candidates = params.source == TopSource::Candidates ? params.search->candidates : ~u64{0};
        areCandidates = candidates >= k && candidates <= params.mostCandidates;
        keys = static_cast<const Key*>(areCandidates ? +params.candidateKeys : +params.input.keys);
        if (areCandidates) count = candidates;
    }
};

/// For the last block to arrive: finds the digit of the `wanted`-th item, and clears the counters.
template <class P>
ORO_DEVICE void chooseDigit(const TopKParams& params, u64 knownRank, u64 wanted) {
    constexpr u32 kEach = kTopDigits / P::kThreads;
    u64* const own = params.counters->ofDigit + threadIdx.x * kEach;
    u64 counts[kEach], sum = 0;
#pragma unroll
    for (u32 i = 0; i < kEach; ++i) sum += counts[i] = loadRelaxed(own + i);
    u64 before = blockExclusiveScan<P::kThreads>(sum, u64{0});
#pragma unroll
    for (u32 i = 0; i < kEach; before += counts[i++]) {
        storeRelaxed(own + i, u64{0});
        if (wanted - before - 1 >= counts[i]) continue;
        params.search->rank = knownRank | u64(threadIdx.x * kEach + i) << params.shift;
        params.search->ties = wanted - before;
    }
}

template <class P>
ORO_DEVICE void countTopDigit(const TopKParams& params) {
    using Rank = typename TopItems<P>::Rank;
    __shared__ u32 counts[kTopDigits];
    const TopItems<P> items(params);
    const bool isSampled = params.source == TopSource::Sample, isFirst = params.knownBits == 0;
    const u64 tiles = items.count == 0 ? 0 : isSampled ? kTopSample / P::kThreads : tilesFor(items.count, P::kTile);
    const auto blocks = static_cast<u32>(minOf<u64>(tiles, gridDim.x));
    if (blockIdx.x == 0 && threadIdx.x == 0) params.search->items = items.count;
    if (blockIdx.x >= blocks) return;
    const Rank knownRank = isFirst ? 0 : Rank(params.search->rank);
    u64 wanted = isFirst ? items.k : loadRelaxed(&params.search->ties); // a plain load puts `items` in memory on AMD
    if (isFirst && isSampled) wanted = sampledWithMargin(items.k, items.count);
    for (u32 digit = threadIdx.x; digit < kTopDigits; digit += P::kThreads) counts[digit] = 0;
    __syncthreads();
    const auto count = [&](typename P::Key key, bool exists) {
        const Rank rank = params.masks.rankOf<Rank>(key) ^ knownRank;
        if (exists && (rank & Rank(params.knownBits)) == 0) atomicAdd(counts + (rank >> params.shift), 1U);
    };
#pragma unroll 1
    for (u64 index = blockIdx.x; index < tiles; index += blocks) {
        if (isSampled) {
            count(items.keys[sampledPlace(static_cast<u32>(index) * P::kThreads + threadIdx.x, items.count)], true);
            continue;
        }
        const u32 size = sizeOfTile(index, items.count, P::kTile), within = itemsWithin<P>(size);
        typename P::Key keys[P::kItems];
        loadRows<P>(keys, items.keys + index * P::kTile, size);
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i) count(keys[i], hasBit(within, i));
    }
    __syncthreads();
    for (u32 digit = threadIdx.x; digit < kTopDigits; digit += P::kThreads)
        if (counts[digit] != 0) atomicAdd(params.counters->ofDigit + digit, u64(counts[digit]));
    __threadfence();
    __syncthreads();
    if (!anyThread(threadIdx.x == 0 && atomicInc(&params.counters->arrivals, blocks - 1) == blocks - 1)) return;
    __threadfence();
    chooseDigit<P>(params, knownRank, wanted);
}

template <class P>
ORO_DEVICE void writeTopItem(const TopKParams& params, const TopItems<P>& items, u64 at, u64 place) {
    using Key = typename P::Key;
    if (params.source == TopSource::Sample) {
        if (place >= params.mostCandidates) return;
        static_cast<Key*>(params.candidateKeys)[place] = items.keys[at];
        if (params.valueBytes != 0) store(params.candidateIndices, place, at);
        return;
    }
    if (params.output.keys) static_cast<Key*>(params.output.keys)[place] = items.keys[at];
    if (params.valueBytes == 0) return;
    const u64 index = items.areCandidates ? load(params.candidateIndices, at) : at;
    if (!params.input.values) return store({params.output.values, params.valueBytes}, place, index);
    const u8* const from = static_cast<const u8*>(params.input.values) + index * params.valueBytes;
    u8* const to = static_cast<u8*>(params.output.values) + place * params.valueBytes;
    withWidestWord(reinterpret_cast<u64>(params.input.values) | reinterpret_cast<u64>(params.output.values) |
                       params.valueBytes,
                   [&](auto word) {
#pragma unroll 1
                       for (u32 i = 0; i < params.valueBytes / sizeof word; ++i)
                           reinterpret_cast<decltype(word)*>(to)[i] = reinterpret_cast<const decltype(word)*>(from)[i];
                   });
}

template <class P>
ORO_DEVICE void keepTop(const TopKParams& params) {
    using Rank = typename TopItems<P>::Rank;
    const TopItems<P> items(params);
    const bool isGuess = params.source == TopSource::Sample;
    const auto last = Rank(params.search->rank);
    const u64 mostTies = isGuess ? items.k : params.search->ties;
    const auto placeOf = [&](TopTally tally) { return tally.before + minOf(tally.ties, mostTies); };
    const auto add = [](TopTally a, TopTally b) { return TopTally{a.before + b.before, a.ties + b.ties}; };
    const auto run = [&](u32 index, u64 count) {
        const u64 start = u64(index) * P::kTile;
        const u32 size = sizeOfTile(index, count, P::kTile);
        typename P::Key keys[P::kItems];
        loadRows<P>(keys, items.keys + start, size);
        u32 before = 0, ties = 0;
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i) {
            const Rank rank = params.masks.rankOf<Rank>(keys[i]);
            before |= rank < last ? 1U << i : 0;
            ties |= rank == last ? 1U << i : 0;
        }
        const u32 within = itemsWithin<P>(size);
        before = detached(before & within), ties = detached(ties & within);
        const u32 inWave = waveReduce(popCount(before) << 16U | popCount(ties));
        TopTally done =
            findPrefix<P>(params.lookBack, index, TopTally{inWave >> 16U, inWave & 0xffffU}, true, TopTally{}, add)
                .ofWave;
        if (inWave >> 16U == 0 && (inWave == 0 || done.ties >= mostTies)) return;
            // Few are kept as a rule, so these read their keys again.
#pragma unroll 1
        for (u32 row = 0; row < kRows<P>; ++row) {
            const u32 own = popCount(bitsOfRow<P>(before, row)) << 16U | popCount(bitsOfRow<P>(ties, row));
            if (!anyLane(own != 0)) continue;
            const u32 upToLane = waveInclusiveScan(own), inRow = shuffle(upToLane, kWave - 1);
            TopTally tally = add(done, {(upToLane - own) >> 16U, (upToLane - own) & 0xffffU});
#pragma unroll 1
            for (u32 marks = bitsOfRow<P>(before | ties, row); marks != 0; marks &= marks - 1) {
                const u32 item = row * kPack<P> + lowestBit(marks), isTie = ties >> item & 1U;
                if (isTie == 0 || tally.ties < mostTies)
                    writeTopItem(params, items, start + firstPlace<P>() + offsetOfItem<P>(item), placeOf(tally));
                tally = add(tally, {1 - isTie, isTie});
            }
            done = add(done, {inRow >> 16U, inRow & 0xffffU});
        }
    };
    const Count count = {{&params.search->items, sizeof(u64)}, params.count.capacity};
    forEachTile(count, P::kTile, params.lookBack, run, [&](u32 tiles, u64 /*count*/) {
        if (isGuess)
            params.search->candidates =
                tiles != 0 ? placeOf(Status<TopTally>(params.lookBack, tiles - 1).awaitRunningTotal()) : 0;
    });
}

} // namespace oro::primitives
#endif
