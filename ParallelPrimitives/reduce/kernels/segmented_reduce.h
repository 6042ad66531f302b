// A reduction of each segment. Items and segment ends are laid along one line, and each wave takes an equal share of
// it, so no mix of lengths is slow. The order of operations depends only on the offsets and the grid.
#pragma once

#include "../../common/kernels/params.h"

namespace oro::primitives {

struct SegmentedReduceParams {
    const void* input;
    void* output;
    Segments segments;
    Count count;
    LookBack lookBack; ///< a status for each wave
    u32 hasInitial;
};

constexpr u32 kLeastWaveShare = 256, kMostBytesForFewSegments = 8;

ORO_LAYOUT Shape fewSegmentsShape(u32 itemBytes) { return Shape{1024, 16}.forItemsOf(itemBytes); }

} // namespace oro::primitives

#ifdef ORO_PRIMITIVES_ON_DEVICE
#include "../../common/kernels/look_back.h"
#include "../../common/kernels/segments.h"
#include "reduce.h"

namespace oro::primitives {

/// Each `Stride`-th item from the `first` on, of which there must be one.
template <class P, u32 Stride, u32 Batch, class In, class Operator>
ORO_DEVICE ValueOf<P> reduceEvery(In items, u32 first, u32 size, Operator combine) {
    ValueOf<P> total = P::transform(items[first]);
    u32 next = first + Stride;
#pragma unroll 1
    for (; next + (Batch - 1) * Stride < size; next += Batch * Stride) {
        typename P::Input batch[Batch];
#pragma unroll
        for (u32 i = 0; i < Batch; ++i) batch[i] = (items + next)[i * Stride];
#pragma unroll
        for (u32 i = 0; i < Batch; ++i) total = combine(total, P::transform(batch[i]));
    }
    if (next >= size) return total;
    typename P::Input batch[Batch];
#pragma unroll
    for (u32 i = 0; i + 1 < Batch; ++i) batch[i] = items[minOf(next + i * Stride, size - 1)];
#pragma unroll
    for (u32 i = 0; i + 1 < Batch; ++i)
        if (next + i * Stride < size) total = combine(total, P::transform(batch[i]));
    return total;
}

/// Each lane's slice of the input: a short one by the lane alone, a long one by the whole wave.
template <class P, class In, class Operator>
ORO_DEVICE void reduceSlices(ValueOf<P>& total, In input, u64 begin, u32 size, Operator combine) {
    constexpr u32 kMostForLane = 48;
    if (size != 0 && size <= kMostForLane) total = reduceEvery<P, 1, P::kItems>(input + begin, 0, size, combine);
#pragma unroll 1
    for (WaveMask pending = ballot(size > kMostForLane); pending != 0; pending &= pending - 1) {
        const u32 owner = lowestBit(pending), items = shuffle(size, owner);
        const ValueOf<P> own =
            reduceEvery<P, kWave, P::kItems>(input + shuffle(begin, owner), minOf(lane(), items - 1), items, combine);
        const ValueOf<P> all = waveReduce(own, combine, minOf(items, kWave));
        if (lane() == owner) total = all;
    }
}

/// What the shares from `first` up to `end` have left of the segment that runs through them.
template <class P, class Operator>
ORO_DEVICE ValueOf<P> collectRemainders(const LookBack& lookBack, u32 first, u32 end, ValueOf<P> filler,
                                        Operator combine) {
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
            if (share + i * kWave < end) own.add(values[i], combine);
        share += kBatch * kWave;
    }
    return waveReduce(own.value, combine, minOf(end - first, kWave));
}

template <class P, class In, class Out, class Operator>
ORO_DEVICE void reduceSegments(const SegmentedReduceParams& params, In input, Out output, Operator combine,
                               ValueOf<P> initial) {
    __shared__ u32 ticket;
    if (threadIdx.x == 0) ticket = atomicInc(params.lookBack.tickets, gridDim.x - 1);
    const Offsets offsets(params.segments, load(params.count));
    const u64 length = offsets.items + offsets.segments;
    const u64 shareSize = maxOf<u64>(kLeastWaveShare, tilesFor(length, gridDim.x * P::kWaves));
    __syncthreads();
    const u32 share = ticket * P::kWaves + waveIndex();
    const u64 from = share * shareSize, to = from + shareSize;
    if (from >= length) return;

    // Item i of segment s lies at i + s, and the segment's end follows its last item.
    const u64 first = waveSearch(0, offsets.segments, [&](u64 s) { return offsets[s + 1] + s >= from; });
    const u64 last = minOf(offsets.segments, first + shareSize);
    const auto finish = [&](u64 segment, ValueOf<P> total, bool hasItems) {
        if (hasItems && params.hasInitial != 0) total = combine(initial, total);
        output[segment] = P::narrow(total);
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
        reduceSlices<P>(total, input, begin - segment, size, combine);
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
    ofFirst.add(
        collectRemainders<P>(params.lookBack, static_cast<u32>(firstBegins / shareSize), share, initial, combine),
        combine);
    if (lane() == 0) finish(first, ofFirst.value, true);
}

/// For few items, where finding the shares would take longer than reducing them. A block takes segments that lie far
/// apart, up to one for each lane, and cuts them into parts of equal size for its waves.
template <class P, class In, class Out, class Operator>
ORO_DEVICE void reduceFewSegments(const SegmentedReduceParams& params, In input, Out output, Operator combine,
                                  ValueOf<P> initial) {
    constexpr u32 kMostParts = P::kWaves + kWave;
    // On gfx900, so large a block leaves a lane too few registers to load all its items at once.
    constexpr u32 kBatch = kWave == 64 ? (P::kItems + 1) / 2 : P::kItems;
    __shared__ ValueOf<P> totals[kMostParts];
    const Offsets offsets(params.segments, load(params.count));
#pragma unroll 1
    for (u64 first = blockIdx.x; first < offsets.segments; first += u64(gridDim.x) * kWave) {
        const u64 segment = first + u64(lane()) * gridDim.x;
        const bool exists = segment < offsets.segments;
        const u32 begin = exists ? static_cast<u32>(offsets[segment]) : 0;
        const u32 size = exists ? maxOf(static_cast<u32>(offsets[segment + 1]), begin) - begin : 0;
        const u32 partSize = (waveReduce(size) / P::kTile + 1) * kWave * P::kItems;
        const u32 parts = (size + partSize - 1) / partSize, endPart = waveInclusiveScan(parts);
        const u32 allParts = shuffle(endPart, kWave - 1);
#pragma unroll 1
        for (u32 part = waveIndex(); part < allParts; part += P::kWaves) {
            const u32 owner = lowestBit(ballot(part < endPart)), skipped = (part + parts - endPart) * partSize;
            const u32 items = shuffle(minOf(size - skipped, partSize), owner);
            const ValueOf<P> own = reduceEvery<P, kWave, kBatch>(input + shuffle(begin + skipped, owner),
                                                                 minOf(lane(), items - 1), items, combine);
            const ValueOf<P> total = waveReduce(own, combine, minOf(items, kWave));
            if (lane() == 0) totals[part] = total;
        }
        __syncthreads();
        if (waveIndex() == 0 && exists) {
            Partial<ValueOf<P>> total = {initial, params.hasInitial != 0};
#pragma unroll 4
            for (u32 part = endPart - parts; part < endPart; ++part) total.add(totals[part], combine);
            output[segment] = P::narrow(total.value);
        }
        __syncthreads();
    }
}

template <class P>
ORO_DEVICE void reduceSegments(const SegmentedReduceParams& params, ValueOf<P> initial) {
    reduceSegments<P>(params, inputAt<P>(params.input), resultsAt<P>(params.output), Combine<P>(), initial);
}

template <class P>
ORO_DEVICE void reduceFewSegments(const SegmentedReduceParams& params, ValueOf<P> initial) {
    reduceFewSegments<P>(params, inputAt<P>(params.input), resultsAt<P>(params.output), Combine<P>(), initial);
}

} // namespace oro::primitives
#endif
