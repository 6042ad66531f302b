// A stable sort of each segment, in two launches. In the first, waves sort the short segments, and blocks the others in
// chunks. The second merges the chunks of a segment that has several.
#pragma once

#include "../../common/kernels/stages.h"
#include "../../merge_sort/kernels/merge_runs.h"

namespace oro::primitives {

/// All zero before the first launch and after the second.
struct ChunkControl {
    Progress progress;
    u32 chunks, passes;
};

struct ListedChunk {
    u64 begin, end; ///< of its segment
    u64 start;
};

struct SegmentedSortParams {
    SortBuffers input, output, spare;
    Segments segments;
    Count count;
    RankMasks masks;
    ChunkControl* control;
    ListedChunk* chunks;
    u32 mostChunks, chunkItems;
    u32 valueBytes;
    u32 chunksInJob;   ///< of a merge
    u32 segmentWeight; ///< a segment counts as so many items when the work is shared out; above 1, waves sort none
};

/// A block of the first launch takes at most so many tiles' worth of items and segments.
constexpr u32 kMostTilesInShare = 8;

ORO_LAYOUT u32 segmentEntryBytes(u32 keyBytes, bool tracksSourceIndex) {
    return maxOf(tracksSourceIndex ? 2 * keyBytes : keyBytes, 4U);
}

/// A value of 8 bytes takes its key's place. The rest is for the gaps, and for the list of a block's chunks.
ORO_LAYOUT u32 segmentSortSharedBytes(Shape shape, u32 keyBytes, bool tracksSourceIndex) {
    const u32 itemBytes = maxOf(segmentEntryBytes(keyBytes, tracksSourceIndex), tracksSourceIndex ? 8U : 4U);
    return maxOf(shape.tile() * itemBytes / 32 * 33,
                 smallSortSharedBytes(shape.threads, shape.items, keyBytes, tracksSourceIndex) + shape.tile() / 4) +
           shape.threads * (kMostTilesInShare + 2) + 16;
}

} // namespace oro::primitives

#ifdef ORO_PRIMITIVES_ON_DEVICE
#include "../../common/kernels/segments.h"
#include "short_segments.h"

namespace oro::primitives {

template <class P>
struct SegmentStorage {
    static constexpr u32 kMostChunks = P::kWaves * (kMostTilesInShare + 2);

    union Room {
        Entry<P> entries[spread(kMostShortItems<P>)];
        u64 values[P::kTracksSourceIndex ? spread(kMostShortItems<P>) : 1];
    };

    union {
        Room ofWave[P::kWaves];
        SmallStorage<P> ofBlock;
        u64 values[P::kTracksSourceIndex ? P::kTile : 1];
    };
    ListedChunk chunks[kMostChunks];
    u32 chunkCount;
};

/// Sorts the short segments that begin in a wave's share, and lists the chunks that do. Item i of segment s counts as
/// lying at i + s * segmentWeight, so that empty segments are shared out too.
template <class P>
ORO_DEVICE void walkShare(const SegmentedSortParams& params, SegmentStorage<P>& storage, const Offsets& offsets,
                          u64 from, u64 to) {
    u64 next = waveSearch(0, offsets.segments,
                          [&](u64 segment) { return offsets[segment + 1] + segment * params.segmentWeight >= from; });
#pragma unroll 1
    for (const u64 last = minOf(offsets.segments, next + (to - from) + 1); next < last;) {
        const u64 segment = minOf(next + lane(), last - 1), begin = offsets[segment], end = offsets[segment + 1];
        const u64 position = begin + segment * params.segmentWeight;
        const bool isShort = end - begin <= (params.segmentWeight == 1 ? kMostShortItems<P> : 0);
        const bool isOwn = isShort && next + lane() < last && position >= from && position < to;
        const auto size = static_cast<u32>(end - begin);
        const u32 lanes = isOwn ? (size + P::kItems - 1) / P::kItems : kWave + 1, endLane = waveInclusiveScan(lanes);
        const u32 taken = popCount(ballot(endLane <= kWave));
        if (taken == 0) {
            if (shuffle(position, 0) >= to) return;
            u64 skipped = position < from ? tilesFor(from - position, P::kTile) * P::kTile : 0;
            for (; lane() == 0 && !isShort && begin + skipped < end && position + skipped < to; skipped += P::kTile)
                if (const u32 slot = atomicAdd(&storage.chunkCount, 1U); slot < SegmentStorage<P>::kMostChunks)
                    storage.chunks[slot] = {begin, end, begin + skipped};
            ++next;
            continue;
        }
        u32 owner = 0; // lanes that are left over count as further ones of the last segment
#pragma unroll
        for (u32 step = kWave / 2; step != 0; step /= 2)
            if ((shuffle(endLane, owner + step - 1) <= lane()) & (owner + step < taken)) owner += step;
        const u64 start = shuffle(begin, 0);
        const auto offset = static_cast<u32>(begin - start);
        ShortSegments<P>(params, storage.ofWave + waveIndex(), start, shuffle(offset + size, taken - 1))
            .sort(shuffle(offset, owner), shuffle(size, owner), lane() - shuffle(endLane - lanes, owner));
        next += taken;
    }
}

/// Without `from`, a value is its index.
template <class Value, class P>
ORO_DEVICE void moveValues(SegmentStorage<P>& storage, const OwnItems<P>& own, void* to, const void* from, u64 start,
                           u32 size) {
    auto* const staged = reinterpret_cast<Value*>(storage.values);
    Value values[P::kItems];
    loadItems(values, static_cast<const Value*>(from) + (from ? start : 0), Span<P>{0, from ? size : 0}, Value());
    __syncthreads();
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i) (staged + firstSourceIndex(P::kItems))[i * kWave] = values[i];
    __syncthreads();
    Value* const target = inGlobalMemory(static_cast<Value*>(to)) + start + own.first;
    const auto left = static_cast<int>(recomputed(size) - own.first);
    own.forEach([&](u32 i) {
        if (static_cast<int>(i * kWave) < left)
            target[i * kWave] = from ? staged[own.sourceIndices[i]] : Value(start + own.sourceIndices[i]);
    });
}

template <class P>
ORO_DEVICE void sortChunk(const SegmentedSortParams& params, SegmentStorage<P>& storage, const ListedChunk& chunk) {
    const u64 start = chunk.start;
    const auto size = waveUniform(static_cast<u32>(minOf<u64>(P::kTile, chunk.end - start)));
    const u32 passes = passesToMerge(chunk.end - chunk.begin, P::kTile);
    // Segments that overlap could fill the list many times over, so what does not fit is dropped.
    const bool startsJob = passes != 0 && ((start - chunk.begin) / P::kTile & (params.chunksInJob - 1)) == 0;
    if (startsJob && threadIdx.x == 0 && loadRelaxed(&params.control->chunks) < params.mostChunks) {
        atomicMax(&params.control->passes, passes);
        if (const u32 slot = atomicAdd(&params.control->chunks, 1U); slot < params.mostChunks)
            params.chunks[slot] = chunk;
    }
    const SortBuffers to = either(passes % 2 == 0, params.output, params.spare);
    const MaskedOrdering<P> ordering(params.masks);
    OwnItems<P> own(size);
    sortInBlock(storage.ofBlock, own, inGlobalMemory(static_cast<const KeyOf<P>*>(params.input.keys)) + start, size,
                ordering);
    KeyOf<P>* const keys = inGlobalMemory(static_cast<KeyOf<P>*>(to.keys)) + start + own.first;
    const MaskedOrdering<P> written = passes == 0 ? ordering : MaskedOrdering<P>({}); // the merges work on ranks
    const auto left = static_cast<int>(recomputed(size) - own.first);
    own.forEach([&](u32 i) {
        if (static_cast<int>(i * kWave) < left) keys[i * kWave] = written.keyOf(own.ranks[i]);
    });
    if constexpr (P::kTracksSourceIndex) {
        if (params.valueBytes == 4) moveValues<u32>(storage, own, to.values, params.input.values, start, size);
        if (params.valueBytes == 8) moveValues<u64>(storage, own, to.values, params.input.values, start, size);
    }
    __syncthreads();
}

template <class P>
ORO_DEVICE void sortSegments(const SegmentedSortParams& params) {
    static_assert(sizeof(SegmentStorage<P>) <= P::kSharedBytes, "segmentSortSharedBytes is too small");
    extern __shared__ Bits<16, 16> sharedPacks[];
    SegmentStorage<P>& storage = *reinterpret_cast<SegmentStorage<P>*>(sharedPacks);
    if (threadIdx.x == 0) storage.chunkCount = 0;
    const Offsets offsets(params.segments, load(params.count));
    const u64 share = tilesFor(offsets.items + offsets.segments * params.segmentWeight, u64(gridDim.x) * P::kWaves);
    const u64 from = (u64(blockIdx.x) * P::kWaves + waveIndex()) * share;
    __syncthreads();
    walkShare(params, storage, offsets, from, from + share);
    __syncthreads();
#pragma unroll 1
    for (u32 i = 0; i < minOf(storage.chunkCount, SegmentStorage<P>::kMostChunks); ++i)
        sortChunk(params, storage, storage.chunks[i]);
}

/// It has a barrier.
template <class P>
ORO_DEVICE void mergeChunks(const SegmentedSortParams& params, ListedChunk chunk, u32 pass) {
    const u32 passes = passesToMerge(chunk.end - chunk.begin, params.chunkItems);
    if (pass >= passes) return __syncthreads();
    const auto isBefore = [bits = KeyOf<P>(params.masks.sortedBits)](KeyOf<P> a, KeyOf<P> b) {
        return (a & bits) < (b & bits);
    };
    const bool endsInOutput = (passes - pass) % 2 == 1;
    const u64 width = u64(params.chunkItems) << 2 * pass, done = (chunk.start - chunk.begin) % (kMergedRuns * width);
    const MaskedOrdering<P> written(pass + 1 == passes ? params.masks : RankMasks());
    const RunMerger<P, decltype(isBefore)> merger(isBefore, either(endsInOutput, params.spare, params.output),
                                                  chunk.start - done, chunk.end, width);
    merger.merge(either(endsInOutput, params.output, params.spare), chunk.start,
                 minOf(u64(params.chunkItems) * params.chunksInJob, chunk.end - chunk.start),
                 [&](KeyOf<P> rank) { return written.keyOf(rank); });
}

template <class P>
ORO_DEVICE void mergeSegments(const SegmentedSortParams& params) {
    __shared__ u32 ticket;
    ChunkControl& control = *params.control;
    const u32 jobs = minOf(control.chunks, params.mostChunks), passes = control.passes;
    if (jobs == 0) return;
    Stages stages(ticket, control.progress);
#pragma unroll 1
    for (u32 pass = 0; pass < passes; ++pass)
        stages.runNext(
            jobs, [&](u32 job) { mergeChunks<P>(params, params.chunks[job], pass); }, pass + 1 == passes);
    if (isLastToLeave(control.progress) && threadIdx.x == 0) control = {};
}

} // namespace oro::primitives
#endif
