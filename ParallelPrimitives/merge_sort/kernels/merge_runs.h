// Merges four sorted runs at once, which takes half as many trips through memory as merging them in pairs.
#pragma once

#include "merge_tile.h"

namespace oro::primitives {

constexpr u32 kMergedRuns = 4;

/// A thread works on one run only, so some have fewer items than they could. The rest keeps the writes aligned.
ORO_LAYOUT u32 mergedAtOnce(Shape shape) { return (shape.tile() - (kMergedRuns - 1) * shape.items) / 32 * 32; }

ORO_LAYOUT u32 passesToMerge(u64 count, u64 width) {
    u32 passes = 0;
    for (; width < count; width *= kMergedRuns) ++passes;
    return passes;
}

} // namespace oro::primitives

#ifdef ORO_PRIMITIVES_ON_DEVICE
namespace oro::primitives {

/// A block merges four neighbouring runs of `width` items, the last of which may be short or empty. With a comparator
/// that is no order, it writes some of their items in a meaningless order.
template <class P, class Order>
class RunMerger {
public:
    ORO_DEVICE RunMerger(Order isBefore, SortBuffers from, u64 begin, u64 end, u64 width)
        : m_tile{isBefore}, m_from(from), m_begin(begin), m_end(end), m_width(width) {}

    /// Writes `count` items of the merge, from the one that belongs at `start` on.
    template <class Convert = Unchanged>
    ORO_DEVICE void merge(SortBuffers to, u64 start, u64 count, Convert convert = {}) const {
        __shared__ u64 splits[P::kWaves][kMergedRuns]; // where some tiles start in each run
        u32 tile = P::kWaves - 1;
#pragma unroll 1
        for (const u64 first = start, end = start + count; start < end; start += kStep, ++tile) {
            if (tile == P::kWaves - 1) { // each wave finds the start of one of the next tiles
                const u64 known = start == first ? startOf(run()) : splits[tile][run()];
                const u64 ahead = minOf(u64(waveIndex()) * kStep, end - start);
                __syncthreads();
                if (u64(waveIndex()) * kStep < end - start + kStep) {
                    const u64 split = skip(known, (start == first ? start - m_begin : 0) + ahead);
                    if (lane() % kRunLanes == 0) splits[waveIndex()][run()] = split;
                }
                __syncthreads();
                tile = 0;
            }
            const auto size = static_cast<u32>(minOf<u64>(end - start, kStep));
            u32 ends[kMergedRuns];
#pragma unroll
            for (u32 i = 0, before = 0; i < kMergedRuns; before = ends[i++]) {
                const u64 from = splits[tile][i], upTo = maxOf(splits[tile + 1][i], from);
                ends[i] = before + static_cast<u32>(minOf<u64>(upTo - from, size - before));
            }
            readPieces(splits[tile], ends);
            __syncthreads();
            mergePieces(ends[0], ends[1], ends[2], size);
            m_tile.template write<P::kItems>(to, start, size, convert);
        }
    }

private:
    using Key = typename P::Key;

    static constexpr u32 kStep = mergedAtOnce({P::kThreads, P::kItems});
    static constexpr u32 kRunLanes = kWave / kMergedRuns;

    ORO_DEVICE static u32 run() { return lane() / kRunLanes; }
    ORO_DEVICE u64 startOf(u32 index) const { return minOf(m_begin + index * m_width, m_end); }

    /// Of the lanes that work on a run.
    ORO_DEVICE static u32 countOf(WaveMask lanes, u32 index) {
        return popCount(static_cast<u32>(lanes >> index * kRunLanes) & ((1U << kRunLanes) - 1));
    }

    /// A wave moves past so many items of the merge, and each lane gives and gets the place in its run. A round looks
    /// at the keys of each run at a spacing, and moves past the first few of those. Fewer than `spacing` further keys
    /// of each other run can come before the last of them.
    ORO_DEVICE u64 skip(u64 next, u64 wanted) const {
        Key* const probes = reinterpret_cast<Key*>(m_tile.items()) + waveIndex() * kWave;
        const u64 end = startOf(run() + 1);
#pragma unroll 1
        while (wanted != 0) {
            const u64 spacing = maxOf<u64>((wanted + kMergedRuns - 1) / (kRunLanes + kMergedRuns - 2), 1);
            const auto taken = static_cast<u32>(minOf<u64>(wanted, kRunLanes - 1));
            u32 rank = lane() % kRunLanes + 1;
            // Past its end a run repeats its last key, or else has any.
            const u64 reach = next + rank * spacing;
            const Key key = inGlobalMemory(static_cast<const Key*>(m_from.keys))[minOf(reach, end) - 1];
            const WaveMask existing = ballot(reach <= end);
            syncWave();
            probes[lane()] = key;
            syncWave();
#pragma unroll
            for (u32 distance = 1; distance < kMergedRuns; ++distance) {
                const u32 other = (run() + distance) % kMergedRuns;
                rank += minOf(countPreceding(probes + other * kRunLanes, other < run(), key), countOf(existing, other));
            }
            const WaveMask first = ballot(rank <= taken) & existing;
            if (popCount(first) != taken) break; // no order
            next += countOf(first, run()) * spacing, wanted -= taken * spacing;
        }
#pragma unroll 1
        for (u32 i = 0; wanted != 0 && i < kMergedRuns; ++i) {
            const u64 any = minOf(shuffle(end - next, i * kRunLanes), wanted);
            next += run() == i ? any : 0, wanted -= any;
        }
        return next;
    }

    /// Of another run's probes but the last.
    ORO_DEVICE u32 countPreceding(const Key* probes, bool isEarlier, const Key& key) const {
        u32 bytes = 0;
#pragma unroll
        for (u32 step = kRunLanes / 2; step != 0; step /= 2) {
            const Key probe = reinterpret_cast<const Key*>(reinterpret_cast<const u8*>(probes) + bytes)[step - 1];
            if (m_tile.precedes(probe, isEarlier, key)) bytes += step * sizeof(Key);
        }
        return bytes / sizeof(Key);
    }

    ORO_DEVICE void readPieces(const u64* starts, const u32 (&ends)[kMergedRuns]) const {
        u32 thread = threadIdx.x, piece = 0, begin = 0, size = ends[0];
        const auto threads = [&] { return (size + P::kItems - 1) / P::kItems; };
#pragma unroll
        for (u32 i = 1; i < kMergedRuns; ++i)
            if (thread >= threads()) thread -= threads(), piece = i, begin = ends[i - 1], size = ends[i] - begin;
        if (thread < threads())
            m_tile.template read<P::kItems, false>(m_tile.items() + begin, m_from, starts[piece], size, thread,
                                                   threads());
    }

    /// The four pieces are merged in pairs, and then the pairs.
    ORO_DEVICE void mergePieces(u32 second, u32 third, u32 fourth, u32 size) const {
#pragma unroll 1
        for (u32 level = 0; level < 2; ++level) {
            if (level == 0 ? (second == 0 || second == third) && (fourth == third || fourth == size)
                           : third == 0 || third == size)
                continue;
            u32 begin = 0, middle = third, end = size, first = threadIdx.x * P::kItems;
            if (level == 0 && first < third) {
                middle = second, end = third;
            } else if (level == 0) {
                first -= (third + P::kItems - 1) / P::kItems * P::kItems;
                begin = third, middle = fourth - third, end = size - third;
            }
            MergedItem<P> own[P::kItems];
            const bool merges = first < end && middle != 0 && middle != end;
            if (merges) detail::mergeStretch(own, m_tile.items() + begin, middle, end, first, m_tile);
            __syncthreads();
            if (merges) detail::storeStretch(m_tile.items() + begin + first, own, end - first);
            __syncthreads();
        }
    }

    MergeTile<P, Order> m_tile;
    SortBuffers m_from;
    u64 m_begin, m_end, m_width;
};

} // namespace oro::primitives
#endif
