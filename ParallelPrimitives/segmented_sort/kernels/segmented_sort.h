// A stable sort of each segment, in two launches. The first sorts short segments, many to a block, and lists the others
// in chunks. The second sorts each chunk, and merges the chunks of a segment.
#pragma once

#include "../../sort/kernels/sort_layout.h"

namespace oro::primitives {

/// All zero before the first launch and after the second.
struct ChunkControl {
    u32 chunks, passes, tickets, finished, departed;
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
};

/// A block takes the segments that begin in a window. The rest of its tile is room for the last one to end in.
ORO_LAYOUT u32 windowFor(u32 tile) { return tile - tile / 8; }

ORO_LAYOUT u64 mostChunksFor(u64 count, u32 shortTile, u32 chunkItems) {
    return tilesFor(count, windowFor(shortTile)) + count / chunkItems;
}

ORO_LAYOUT u32 sliceSharedBytes(u32 tile, u32 keyBytes) { return tile * (keyBytes == 8 ? 20 : 12) + tile / 4 + 64; }

} // namespace oro::primitives

#ifdef ORO_PRIMITIVES_ON_DEVICE
#include "slice_sort.h"

namespace oro::primitives {

ORO_DEVICE u32 mergePassesFor(u64 size, u32 chunkItems) {
    return size <= chunkItems ? 0 : highestBit((size - 1) / chunkItems) + 1;
}

/// Segments that overlap could fill the list many times over, so what does not fit is dropped.
template <class P>
ORO_DEVICE void listLongSegment(const SegmentedSortParams& params, u64 begin, u64 end) {
    __shared__ u32 firstChunk;
    const u32 chunks = static_cast<u32>(tilesFor(end - begin, params.chunkItems));
    if (threadIdx.x == 0) {
        const bool hasRoom = loadRelaxed(&params.control->chunks) < params.mostChunks;
        firstChunk = hasRoom ? atomicAdd(&params.control->chunks, chunks) : params.mostChunks;
        if (chunks > 1) atomicMax(&params.control->passes, mergePassesFor(end - begin, params.chunkItems));
    }
    __syncthreads();
    for (u32 i = threadIdx.x; i < chunks && u64(firstChunk) + i < params.mostChunks; i += P::kThreads)
        params.chunks[firstChunk + i] = {begin, end, begin + u64(i) * params.chunkItems};
    __syncthreads();
}

template <class P>
ORO_DEVICE void sortShortSegments(const SegmentedSortParams& params) {
    constexpr u32 kWindow = windowFor(P::kTile);
    extern __shared__ Bits<16, 16> sharedPacks[];
    __shared__ u64 bounds[2];
    const Offsets offsets(params.segments, load(params.count));
#pragma unroll 1
    for (u64 window = u64(blockIdx.x) * kWindow; window < offsets.items; window += u64(gridDim.x) * kWindow) {
        __syncthreads();
        if (waveIndex() < 2) {
            const u64 segment = offsets.firstFrom(window + waveIndex() * kWindow);
            if (lane() == 0) bounds[waveIndex()] = segment;
        }
        __syncthreads();
        const u64 first = bounds[0], after = bounds[1];
        if (first >= after) continue;
        const u64 start = offsets[first], lastBegins = offsets[after - 1];
        u64 end = offsets[after];
        if (lastBegins - start > kWindow || lastBegins < start || end < lastBegins) continue; // they are out of order
        if (end - start > P::kTile) {
            listLongSegment<P>(params, lastBegins, end);
            end = lastBegins;
        }
        if (end == start) continue;
        Slice<P> slice(params, sharedPacks, static_cast<u32>(end - start));
        slice.template rank<true>(start, [&] { slice.findSegments(offsets, first, start); });
        slice.moveItems(params.output, start, params.input, [&](u32 at) { return start + at; });
    }
}

/// Places the items that a chunk gets when two sorted runs of `width` items are merged. They are `fromLeft` items
/// from `left` on, and the rest from `right` on.
template <class P>
struct Merge {
    u64 left, right;
    u32 fromLeft;

    ORO_DEVICE u64 sourceIndexOf(u32 at) const { return at < fromLeft ? left + at : right + (at - fromLeft); }

    ORO_DEVICE void rank(Slice<P>& slice, const void* allKeys, const ListedChunk& chunk, u64 width) {
        using Rank = typename Slice<P>::Rank;
        __shared__ u64 splits[2];
        const auto rankAt = [&](u64 at) {
            return slice.rankOf(static_cast<const typename Slice<P>::Key*>(allKeys)[at]);
        };
        const u64 done = (chunk.start - chunk.begin) % (2 * width), begin = chunk.start - done;
        const u64 middle = minOf(begin + width, chunk.end), rightSize = minOf(width, chunk.end - middle);
        if (waveIndex() < 2) {
            const u64 outputs = done + waveIndex() * slice.size;
            const u64 split = waveSearch(outputs - minOf(outputs, rightSize), minOf(outputs, middle - begin),
                                         [&](u64 i) { return rankAt(middle + outputs - 1 - i) < rankAt(begin + i); });
            if (lane() == 0) splits[waveIndex()] = split;
        }
        __syncthreads();
        left = begin + splits[0];
        right = middle + done - splits[0];
        // Overlapping segments can leave the runs unsorted, and the splits anywhere within them.
        fromLeft = static_cast<u32>(minOf<u64>(splits[1] - minOf(splits[1], splits[0]), slice.size));
        right = minOf(right, chunk.end - (slice.size - fromLeft));
        Rank* const shared = slice.storage.ranks;
        Rank ranks[P::kItems];
        slice.forEachOrLast([&](u32 i, u32 at) { ranks[i] = rankAt(sourceIndexOf(at)); });
        slice.forEach([&](u32 i, u32 at) { shared[at] = ranks[i]; });
        __syncthreads();

        // Each thread merges a stretch of the output from where its diagonal crosses the runs.
        const u32 first = minOf(threadIdx.x * P::kItems, slice.size);
        u32 a = first - minOf(first, slice.size - fromLeft);
        for (u32 high = minOf(first, fromLeft); a < high;) {
            const u32 probe = (a + high) / 2;
            if (shared[fromLeft + first - 1 - probe] < shared[probe])
                high = probe;
            else
                a = probe + 1;
        }
        u32 b = fromLeft + first - a;
#pragma unroll 1
        for (u32 place = first; place < minOf(first + P::kItems, slice.size); ++place) {
            const bool takesRight = a >= fromLeft || (b < slice.size && shared[b] < shared[a]);
            slice.storage.bins[takesRight ? b++ : a++] = place;
        }
        __syncthreads();
        slice.forEach([&](u32 i, u32 at) { slice.places[i] = minOf(slice.storage.bins[at], slice.size - 1); });
    }
};

template <class P>
ORO_DEVICE void sortLongSegments(const SegmentedSortParams& params) {
    extern __shared__ Bits<16, 16> sharedPacks[];
    __shared__ u32 sharedTicket;
    ChunkControl& control = *params.control;
    const u32 chunks = minOf(control.chunks, params.mostChunks), steps = control.passes + 1;
    if (chunks == 0) return;
#pragma unroll 1
    for (u32 ticket; (ticket = takeTicket(&control.tickets, sharedTicket)) < chunks * steps;) {
        const u32 step = ticket / chunks;
        const ListedChunk chunk = params.chunks[ticket % chunks];
        const u32 passes = mergePassesFor(chunk.end - chunk.begin, P::kTile);
        // Even a chunk with nothing to do waits, so that the count of the finished ones never runs ahead of a step.
        while (step != 0 && threadIdx.x == 0 && loadAcquire(&control.finished) < step * chunks) {
        }
        __syncthreads();
        if (step <= passes) {
            const bool endsInOutput = (passes - step) % 2 == 0;
            const SortBuffers from = either(step == 0, params.input, either(endsInOutput, params.spare, params.output));
            Slice<P> slice(params, sharedPacks, static_cast<u32>(minOf<u64>(P::kTile, chunk.end - chunk.start)));
            Merge<P> merge = {chunk.start, 0, P::kTile};
            if (step == 0)
                slice.template rank<false>(chunk.start, [] {});
            else
                merge.rank(slice, from.keys, chunk, u64(P::kTile) << (step - 1));
            slice.moveItems(either(endsInOutput, params.output, params.spare), chunk.start, from,
                            [&](u32 at) { return merge.sourceIndexOf(at); });
        }
        if (threadIdx.x == 0 && step + 1 != steps) {
            __threadfence();
            atomicAdd(&control.finished, 1U);
        }
    }
    if (threadIdx.x != 0) return;
    __threadfence();
    if (atomicAdd(&control.departed, 1U) == gridDim.x - 1) control = {};
}

} // namespace oro::primitives
#endif
