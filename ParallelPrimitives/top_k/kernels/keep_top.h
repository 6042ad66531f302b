// Writes the items up to a known last one, in their order.
#pragma once

#include "../../common/kernels/look_back.h"
#include "../../common/kernels/rows.h"

namespace oro::primitives {

template <class P>
using TopRank = Either<sizeof(typename P::Key) == 8, u64, u32>;

template <class P>
struct TopItems {
    const typename P::Key* keys;
    u64 count;
    bool areCandidates;
};

/// The last item's rank, and how many of the items with that rank to take.
template <class P>
struct TopLimit {
    TopRank<P> rank;
    u64 ties;
};

/// Few items are kept as a rule, so looking back after each tile would take longer than reading it.
constexpr u32 kMostTilesToKeep = 6;

template <class P>
struct TopStorage {
    union {
        u32 counts[kTopDigits];
        u16 kept[P::kWaves][P::kItems * kWave];
    };
    u32 before[kMostTilesToKeep][P::kThreads], ties[kMostTilesToKeep][P::kThreads]; ///< a bit for each item
};

template <class P>
struct TopKeeper {
    using Key = typename P::Key;
    static constexpr u32 kWaveItems = P::kItems * kWave;

    const TopKParams& params;
    TopStorage<P>& storage;
    TopItems<P> items;
    TopLimit<P> last;
    u32 tiles; ///< of a job
    bool isGuess;

    ORO_DEVICE u64 placeOf(TopTally tally) const { return tally.before + minOf(tally.ties, last.ties); }

    ORO_DEVICE void keep(const LookBack& lookBack, u32 job) const {
        // A wave's parts of the tiles follow each other.
        const u64 start = (u64(job) * P::kWaves + waveIndex()) * tiles * kWaveItems;
        u32 own = 0;
#pragma unroll 1
        for (u32 tile = 0; tile < tiles; ++tile) own += judge(tile, start + tile * kWaveItems);
        const u32 inWave = waveReduce(own);
        const auto add = [](TopTally a, TopTally b) { return TopTally{a.before + b.before, a.ties + b.ties}; };
        TopTally done =
            findPrefix<P>(lookBack, job, TopTally{inWave >> 16U, inWave & 0xffffU}, true, TopTally{}, add).ofWave;
        if (inWave >> 16U == 0 && (inWave == 0 || done.ties >= last.ties)) return;
#pragma unroll 1
        for (u32 tile = 0; tile < tiles; ++tile) {
            const u32 before = storage.before[tile][threadIdx.x], ties = storage.ties[tile][threadIdx.x];
            const u32 inTile = waveReduce(popCount(before) << 16U | popCount(ties));
            const u64 place = placeOf(done), freeTies = last.ties - minOf(last.ties, done.ties);
            done = add(done, {inTile >> 16U, inTile & 0xffffU});
            if (placeOf(done) == place) continue;
            listKept(before | (freeTies == 0 ? 0 : done.ties <= last.ties ? ties : firstOf(ties, u32(freeTies))));
            write(start + tile * kWaveItems, place, static_cast<u32>(placeOf(done) - place));
        }
    }

private:
    /// Returns how many of this thread's items come before the last one, above how many tie with it.
    ORO_DEVICE u32 judge(u32 tile, u64 start) const {
        u32 before = 0, ties = 0;
        if (start < items.count) {
            const u64 first = start - waveIndex() * kWaveItems;
            const auto size = static_cast<u32>(minOf<u64>(P::kTile, items.count - first));
            Key keys[P::kItems];
            loadRows<P>(keys, items.keys + first, size);
#pragma unroll
            for (u32 i = 0; i < P::kItems; ++i) {
                const auto rank = params.masks.rankOf<TopRank<P>>(keys[i]);
                before |= rank < last.rank ? 1U << i : 0;
                ties |= rank == last.rank ? 1U << i : 0;
            }
            before &= itemsWithin<P>(size), ties &= itemsWithin<P>(size);
        }
        storage.before[tile][threadIdx.x] = before, storage.ties[tile][threadIdx.x] = ties;
        return popCount(before) << 16U | popCount(ties);
    }

    /// Calls `visit(item, rank)` for this thread's marked items, with their ranks among the wave's.
    template <class Visit>
    ORO_DEVICE static void forEachMarked(u32 marks, Visit visit) {
        u32 ranks[kRows<P>];
        rankRows<P>(ranks, marks);
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i)
            if (hasBit(marks, i)) visit(i, ranks[i / kPack<P>]++);
    }

    ORO_DEVICE static u32 firstOf(u32 marks, u32 wanted) {
        u32 first = 0;
        forEachMarked(detached(marks), [&](u32 i, u32 rank) { first |= rank < wanted ? 1U << i : 0; });
        return first;
    }

    ORO_DEVICE void listKept(u32 marks) const {
        syncWave();
        forEachMarked(detached(marks), [&](u32 i, u32 rank) {
            storage.kept[waveIndex()][rank] = static_cast<u16>(lane() * kPack<P> + offsetOfItem<P>(i));
        });
        syncWave();
    }

    /// Calls `put(i, get(at))` for the listed items, with several loads under way.
    template <class Get, class Put>
    ORO_DEVICE void copy(u64 start, u32 count, Get get, Put put) const {
        constexpr u32 kBatch = kWave == 64 ? 2 : 4; // more would spill on gfx900
#pragma unroll 1
        for (u32 first = lane(); first < count; first += kBatch * kWave) {
            decltype(get(0)) batch[kBatch];
#pragma unroll
            for (u32 i = 0; i < kBatch; ++i)
                batch[i] = get(start + storage.kept[waveIndex()][minOf(first + i * kWave, count - 1)]);
#pragma unroll
            for (u32 i = 0; i < kBatch; ++i)
                if (first + i * kWave < count) put(first + i * kWave, batch[i]);
        }
    }

    ORO_DEVICE void write(u64 start, u64 place, u32 count) const {
        if (isGuess && place + count > params.mostCandidates) return;
        if (auto* const keys = static_cast<Key*>(isGuess ? +params.candidateKeys : +params.output.keys))
            copy(
                start, count, [&](u64 at) { return items.keys[at]; },
                [&](u32 i, Key key) { inGlobalMemory(keys)[place + i] = key; });
        if (params.valueBytes == 0) return;
        const Indices indices = {inGlobalMemory(params.candidateIndices.start), params.candidateIndices.size};
        const auto indexOf = [&](u64 at) { return items.areCandidates ? load(indices, at) : at; };
        if (isGuess || !params.input.values) {
            const Indices to = {inGlobalMemory(isGuess ? +indices.start : +params.output.values),
                                isGuess ? +indices.size : +params.valueBytes};
            return copy(start, count, indexOf, [&](u32 i, u64 index) { store(to, place + i, index); });
        }
        const void* const from = inGlobalMemory(params.input.values);
        void* const to = inGlobalMemory(params.output.values);
        withWidestWord(reinterpret_cast<u64>(from) | reinterpret_cast<u64>(to) | params.valueBytes, [&](auto word) {
            using Word = decltype(word);
            const u32 words = params.valueBytes / sizeof word;
#pragma unroll 1
            for (u32 part = 0; part < words; ++part)
                copy(
                    start, count, [&](u64 at) { return static_cast<const Word*>(from)[indexOf(at) * words + part]; },
                    [&](u32 i, Word value) { static_cast<Word*>(to)[(place + i) * words + part] = value; });
        });
    }
};

} // namespace oro::primitives
