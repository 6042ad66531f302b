// A reduction of each segment. Items and segment ends are laid along one line, and each wave takes an equal share of
// it, so no mix of lengths is slow. The order of operations depends only on the offsets and the grid.
#pragma once

#include "params.h"

namespace oro::primitives {

struct SegmentedReduceParams {
    const void* input;
    void* output;
    Segments segments;
    Count count;
    LookBack lookBack; ///< a status for each wave
    u32 hasInitial;
    u32 takesBlockEach; ///< for reduceFewSegments
};

constexpr u32 kLeastShare = 256;

} // namespace oro::primitives

#ifdef ORO_PRIMITIVES_ON_DEVICE
#include "look_back.h"
#include "reduce.h"
#include "segments.h"

namespace oro::primitives {

/// Each `Stride`-th item from the `first` on, of which there must be one.
template <class P, u32 Stride, u32 Batch>
ORO_DEVICE ValueOf<P> reduceEvery(const typename P::Input* items, u32 first, u32 size) {
    ValueOf<P> total = P::transform(items[first]);
    u32 next = first + Stride;
#pragma unroll 1
    for (; next + (Batch - 1) * Stride < size; next += Batch * Stride) {
        typename P::Input batch[Batch];
#pragma unroll
        for (u32 i = 0; i < Batch; ++i) batch[i] = (items + next)[i * Stride];
#pragma unroll
        for (u32 i = 0; i < Batch; ++i) total = P::combine(total, P::transform(batch[i]));
    }
    if (next >= size) return total;
    typename P::Input batch[Batch];
#pragma unroll
    for (u32 i = 0; i + 1 < Batch; ++i) batch[i] = items[minOf(next + i * Stride, size - 1)];
#pragma unroll
    for (u32 i = 0; i + 1 < Batch; ++i)
        if (next + i * Stride < size) total = P::combine(total, P::transform(batch[i]));
    return total;
}

/// Each lane's slice of the input: a short one by the lane alone, a long one by the whole wave.
template <class P>
ORO_DEVICE void reduceSlices(ValueOf<P>& total, const typename P::Input* input, u64 begin, u32 size) {
    constexpr u32 kMostForLane = 48;
    if (size != 0 && size <= kMostForLane) total = reduceEvery<P, 1, P::kItems>(input + begin, 0, size);
#pragma unroll 1
    for (WaveMask pending = ballot(size > kMostForLane); pending != 0; pending &= pending - 1) {
        const u32 owner = lowestBit(pending), items = shuffle(size, owner);
        const ValueOf<P> own =
            reduceEvery<P, kWave, P::kItems>(input + shuffle(begin, owner), minOf(lane(), items - 1), items);
        const ValueOf<P> all = waveReduce(own, Combine<P>(), minOf(items, kWave));
        if (lane() == owner) total = all;
    }
}

/// What the shares from `first` up to `end` have left of the segment that runs through them.
template <class P>
ORO_DEVICE ValueOf<P> collectRemainders(const LookBack& lookBack, u32 first, u32 end, ValueOf<P> filler) {
    constexpr u32 kBatch = sizeof(ValueOf<P>) <= 8 ? 4 : 1;
    Partial<ValueOf<P>> own = {filler, false};
#pragma unroll 1
    for (u32 share = first + lane(); share < end;) {
        ValueOf<P> values[kBatch];
        bool isReady = true;
#pragma unroll
        for (u32 i = 0; i < kBatch; ++i)
            isReady &= Status<ValueOf<P>>(lookBack, minOf(share + i * kWave, end - 1)).read(values[i]) != kPending;
        if (!isReady) continue;
#pragma unroll
        for (u32 i = 0; i < kBatch; ++i)
            if (share + i * kWave < end) own.add(values[i], Combine<P>());
        share += kBatch * kWave;
    }
    return waveReduce(own.value, Combine<P>(), minOf(end - first, kWave));
}

template <class P>
ORO_DEVICE void reduceSegments(const SegmentedReduceParams& params, ValueOf<P> initial) {
    __shared__ u32 ticket;
    if (threadIdx.x == 0) ticket = atomicInc(params.lookBack.tickets, gridDim.x - 1);
    const Offsets offsets(params.segments, load(params.count));
    const u64 length = offsets.items + offsets.segments;
    const u64 shareSize = maxOf<u64>(kLeastShare, tilesFor(length, gridDim.x * P::kWaves));
    __syncthreads();
    const u32 share = ticket * P::kWaves + waveIndex();
    const u64 from = share * shareSize, to = from + shareSize;
    if (from >= length) return;

    // Item i of segment s lies at i + s, and the segment's end follows its last item.
    const u64 first = waveSearch(0, offsets.segments, [&](u64 s) { return offsets[s + 1] + s >= from; });
    const u64 last = minOf(offsets.segments, first + shareSize);
    const auto finish = [&](u64 segment, ValueOf<P> total, bool hasItems) {
        if (hasItems && params.hasInitial != 0) total = P::combine(initial, total);
        storeResult<P>(params.output, segment, total);
    };
    Partial<ValueOf<P>> ofFirst = {initial, false};
    u64 firstBegins = from; // before the share only if the first segment has items there, and ends here
#pragma unroll 1
    for (u64 segment = first + lane();; segment += kWave) {
        const bool exists = segment < last;
        const u64 begins = exists ? offsets[segment] + segment : to,
                  ends = exists ? offsets[segment + 1] + segment : to;
        const WaveMask unfinished = ballot(ends >= to);
        const bool isReached = (unfinished & lanesBelow()) == 0;
        const u64 begin = maxOf(begins, from), end = minOf(ends, to);
        const u32 size = isReached && begin < end ? static_cast<u32>(end - begin) : 0;
        ValueOf<P> total = initial;
        reduceSlices<P>(total, static_cast<const typename P::Input*>(params.input), begin - segment, size);
        if (isReached && ends >= to)
            Status<ValueOf<P>>(params.lookBack, share).publish(kOwnTotal, total);
        else if (segment == first && begins < from)
            ofFirst = {total, size != 0}, firstBegins = begins;
        else if (isReached)
            finish(segment, total, size != 0);
        if (unfinished != 0) break;
    }
    // Every share publishes before it waits, so no offsets can make this hang.
    firstBegins = shuffle(firstBegins, 0);
    if (firstBegins == from) return;
    ofFirst.add(collectRemainders<P>(params.lookBack, static_cast<u32>(firstBegins / shareSize), share, initial),
                Combine<P>());
    if (lane() == 0) finish(first, ofFirst.value, true);
}

/// For few items, where finding the shares would take longer than reducing them: a wave or a block for each segment.
template <class P>
ORO_DEVICE void reduceFewSegments(const SegmentedReduceParams& params, ValueOf<P> initial) {
    constexpr u32 kMostForWave = 4096;
    const auto* const input = static_cast<const typename P::Input*>(params.input);
    const Offsets offsets(params.segments, load(params.count));
    const u32 perBlock = params.takesBlockEach != 0 ? 1 : P::kWaves;
    const auto reduceSegment = [&](u64 segment, u32 thread, auto isMine, auto reduceItems) {
        const u64 begin = offsets[segment];
        const u32 size = static_cast<u32>(maxOf(offsets[segment + 1], begin) - begin);
        if (!isMine(size)) return false;
        ValueOf<P> total = initial;
        if (size != 0) total = reduceItems(input + begin, minOf(thread, size - 1), size);
        if (size != 0 && params.hasInitial != 0) total = P::combine(initial, total);
        if (thread == 0) storeResult<P>(params.output, segment, total);
        return true;
    };
#pragma unroll 1
    for (u64 first = u64(blockIdx.x) * perBlock; first < offsets.segments; first += u64(gridDim.x) * perBlock) {
        const u64 end = minOf(first + perBlock, offsets.segments);
        if (perBlock != 1) {
            const bool isDone = first + waveIndex() >= end ||
                                reduceSegment(
                                    first + waveIndex(), lane(), [](u32 size) { return size <= kMostForWave; },
                                    [](auto items, u32 own, u32 size) {
                                        return waveReduce(reduceEvery<P, kWave, P::kItems>(items, own, size),
                                                          Combine<P>(), minOf(size, kWave));
                                    });
            if (!__syncthreads_or(!isDone)) continue;
        }
#pragma unroll 1
        for (u64 segment = first; segment < end; ++segment)
            reduceSegment(
                segment, threadIdx.x, [&](u32 size) { return perBlock == 1 || size > kMostForWave; },
                [](auto items, u32 own, u32 size) {
                    return blockReduce<P::kThreads>(reduceEvery<P, P::kThreads, P::kItems>(items, own, size),
                                                    Combine<P>(), minOf(size, P::kThreads));
                });
    }
}

} // namespace oro::primitives
#endif
