// The k items that a stable sort would put first, in the order of the input.
//
// A radix select finds the last one's key, digit by digit, and a selection keeps what comes before it. For few items
// out of many, both steps run twice. The first time a sample gives the key, with a margin, and the items that are kept
// become the candidates. The second time reads only those, or all of the input if the sample has misled.
#pragma once

#include "../../common/kernels/stages.h"
#include "../../sort/kernels/sort_layout.h"

namespace oro::primitives {

constexpr u32 kTopDigitBits = 11, kTopDigits = 1U << kTopDigitBits, kTopSample = 4096;

/// A guess takes up to so many more sampled keys than it wants, if that saves it the lower digits.
constexpr u32 kMostSampledSurplus = 8;

/// All zero before and after a launch.
struct TopCounters {
    Progress progress;
    u64 ofFirstDigit[kTopDigits];
};

static_assert(kPlanOffsetInControl + sizeof(SortPlan) <= alignof(Progress), "a sort may leave its plan there");

/// What one stage leaves for the next.
struct TopSearch {
    u64 sampledRank;
    u64 ofLaterDigit[64 / kTopDigitBits][kTopDigits];
};

struct TopKParams {
    SortBuffers input, output; ///< with no values in the input, each item's value is its index
    Count count;
    u64 k;
    RankMasks masks;
    u32 beginBit, endBit;
    u32 valueBytes;
    void* candidateKeys;
    Indices candidateIndices;
    u64 mostCandidates;
    TopCounters* counters;
    TopSearch* search;
    LookBack lookBack;
};

constexpr Shape kTopKShape = Shape{512, 16}.withBlocksPerUnit(2);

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
#include "keep_top.h"

namespace oro::primitives {

/// Counts a digit of the items that agree with `last` in the bits that are known.
template <class P>
struct TopDigit {
    const TopKParams& params;
    u32* counts;
    TopRank<P> knownRank, knownBits;
    u32 shift;

    ORO_DEVICE void add(typename P::Key key) const {
        const auto rank = params.masks.rankOf<TopRank<P>>(key) ^ knownRank;
        if ((rank & knownBits) == 0) atomicAdd(counts + (rank >> shift), 1U);
    }

    /// It ends with a barrier.
    ORO_DEVICE void count(const TopItems<P>& items, bool isSampled, u32 share, u32 shares) const {
        for (u32 digit = threadIdx.x; digit < kTopDigits; digit += P::kThreads) counts[digit] = 0;
        __syncthreads();
        if (isSampled) {
            // The shuffle stops the compiler from keeping the places between digits, which would spill on gfx900.
            const u32 thread = kWave == 64 ? shuffle(u32(threadIdx.x), lane()) : u32(threadIdx.x);
            typename P::Key keys[kTopSample / P::kThreads];
#pragma unroll
            for (u32 i = 0; i < kTopSample / P::kThreads; ++i)
                keys[i] = items.keys[sampledPlace(i * P::kThreads + thread, items.count)];
#pragma unroll
            for (const auto key : keys) add(key);
        }
#pragma unroll 1
        for (u64 index = share; !isSampled && index * P::kTile < items.count; index += shares) {
            const u32 size = sizeOfTile(index, items.count, P::kTile), within = itemsWithin<P>(size);
            typename P::Key keys[P::kItems];
            loadRows<P>(keys, items.keys + index * P::kTile, size);
#pragma unroll
            for (u32 i = 0; i < P::kItems; ++i)
                if (hasBit(within, i)) add(keys[i]);
        }
        __syncthreads();
    }
};

/// Extends the rank by the digit of the item that is wanted. Returns how many later items have that rank too. It ends
/// with a barrier.
template <class P, class CountOf>
ORO_DEVICE u64 chooseDigit(TopLimit<P>& last, u32 shift, CountOf countOf) {
    constexpr u32 kEach = kTopDigits / P::kThreads;
    __shared__ TopLimit<P> chosen;
    __shared__ u64 withDigit;
    u64 counts[kEach], sum = 0;
#pragma unroll
    for (u32 i = 0; i < kEach; ++i) sum += counts[i] = countOf(threadIdx.x * kEach + i);
    u64 before = blockExclusiveScan<P::kThreads>(sum, u64{0});
#pragma unroll
    for (u32 i = 0; i < kEach; before += counts[i++])
        if (last.ties - before - 1 < counts[i])
            chosen = {last.rank | TopRank<P>(threadIdx.x * kEach + i) << shift, last.ties - before},
            withDigit = counts[i];
    __syncthreads();
    last = {chosen.rank, chosen.ties};
    return withDigit - last.ties;
}

/// Every block finds the same. Without stages, it does so alone.
template <class P>
ORO_DEVICE TopLimit<P> findLast(const TopKParams& params, Stages& stages, u32* counts, const TopItems<P>& items,
                                u64 wanted, bool isSampled) {
    const u64 tiles = tilesFor(items.count, P::kTile);
    const bool isAlone = isSampled || tiles == 1;
    const auto shares = static_cast<u32>(maxOf(minOf<u64>(tiles, gridDim.x), items.count >> 31U)); // 32-bit counts
    TopLimit<P> last = {0, wanted};
#pragma unroll 1
    for (u32 end = params.endBit, level = 0; end != params.beginBit; ++level) {
        const u32 shift = end - minOf(end - params.beginBit, kTopDigitBits);
        const TopDigit<P> digit = {params, counts, last.rank, level == 0 ? 0 : ~TopRank<P>(0) << end, shift};
        u64* const totals = isAlone      ? nullptr
                            : level == 0 ? params.counters->ofFirstDigit
                                         : params.search->ofLaterDigit[level - 1];
        const auto countShare = [&](u32 share) {
            digit.count(items, isSampled, share, isAlone ? 1 : shares);
            for (u32 i = threadIdx.x; i < kTopDigits && !isAlone; i += P::kThreads) {
                if (counts[i] != 0) atomicAdd(totals + i, u64(counts[i]));
                if (share == 0 && shift != params.beginBit) params.search->ofLaterDigit[level][i] = 0;
            }
        };
        if (isAlone)
            countShare(0);
        else
            stages.runNext(shares, countShare);
        const u64 surplus =
            chooseDigit(last, shift, [&](u32 i) { return isAlone ? counts[i] : loadRelaxed(totals + i); });
        if (surplus <= (isSampled ? kMostSampledSurplus : 0))
            return {last.rank | ((TopRank<P>(1) << shift) - 1), wanted};
        end = shift;
    }
    return last;
}

template <class P>
ORO_DEVICE void topK(const TopKParams& params) {
    __shared__ TopStorage<P> storage;
    __shared__ u32 ticket;
    const u64 count = load(params.count), k = minOf(params.k, count);
    if (count == 0) return;
    Stages stages(ticket, params.counters->progress);
    TopItems<P> items = {inGlobalMemory(static_cast<const typename P::Key*>(params.input.keys)), count, false};
    LookBack lookBack = params.lookBack;
#pragma unroll 1
    for (bool isGuess = params.mostCandidates != 0;; isGuess = false) {
        TopLimit<P> last = {};
        if (!isGuess || stages.ticket == 0)
            last = findLast(params, stages, storage.counts, items, isGuess ? sampledWithMargin(k, count) : k, isGuess);
        if (isGuess) {
            stages.runNext(1, [&](u32 /*job*/) {
                if (threadIdx.x == 0) params.search->sampledRank = last.rank;
                __syncthreads();
            });
            last = {TopRank<P>(loadRelaxed(&params.search->sampledRank)), k};
        }
        const u64 tiles = tilesFor(items.count, P::kTile);
        const u64 rounds = tilesFor(tiles, u64{kMostTilesToKeep} * gridDim.x);
        const auto tilesEach = static_cast<u32>(tilesFor(tiles, rounds * gridDim.x));
        const auto jobs = static_cast<u32>(tilesFor(tiles, tilesEach));
        const TopKeeper<P> keeper = {params, storage, items, last, tilesEach, isGuess};
        stages.runNext(
            jobs, [&](u32 job) { keeper.keep(lookBack, job); }, !isGuess);
        if (!isGuess) break;
        const u64 candidates = keeper.placeOf(Status<TopTally>(lookBack, jobs - 1).awaitRunningTotal());
        if (candidates >= k && candidates <= params.mostCandidates)
            items = {inGlobalMemory(static_cast<const typename P::Key*>(params.candidateKeys)), candidates, true};
        lookBack.statuses = Status<TopTally>(lookBack, jobs).words;
    }
    if (!isLastToLeave(stages.progress)) return;
    for (u32 i = threadIdx.x; i < sizeof(TopCounters) / sizeof(u64); i += P::kThreads)
        reinterpret_cast<u64*>(params.counters)[i] = 0;
}

} // namespace oro::primitives
#endif
