// A scan that starts again at each segment, or wherever the key changes.
#pragma once

#include "../../common/kernels/params.h"

namespace oro::primitives {

struct SegmentedScanParams {
    const void* input;
    void* output;
    const void* keys;
    Segments segments;
    Count count;
    LookBack lookBack;
    u32 isExclusive;
};

ORO_LAYOUT u64 segmentedScanStatusBytes(u64 valueBytes) { return statusBytes(valueBytes) + statusBytes(4); }

} // namespace oro::primitives

#ifdef ORO_PRIMITIVES_ON_DEVICE
#include "../../common/kernels/heads.h"
#include "../../common/kernels/segments.h"

namespace oro::primitives {

template <class P>
ORO_DEVICE u32 findHeads(const Offsets& offsets, u64 start, u32 size) {
    __shared__ u32 bits[P::kTile / 32];
    for (u32 i = threadIdx.x; i < P::kTile / 32; i += P::kThreads) bits[i] = start == 0 && i == 0 ? 1 : 0;
    markHeads<P>(bits, offsets, offsets.firstFrom(start), start, size);
    u32 heads = 0;
#pragma unroll
    for (u32 first = 0; first < P::kItems; first += kPack<P>) {
        const u32 place = firstPlace<P>() + offsetOfItem<P>(first);
        heads |= bitsOfRow<P>(bits[place / 32] >> place % 32, 0) << first;
    }
    return heads;
}

template <class P, class Keys, class In, class Out, class Equality, class Operator>
ORO_DEVICE void scanSegments(const SegmentedScanParams& params, [[maybe_unused]] Keys allKeys, In input, Out output,
                             [[maybe_unused]] Equality areEqual, Operator combine, ValueOf<P> initial) {
    forEachTile(params.count, P::kTile, params.lookBack, [&](u32 index, u64 count) {
        const u64 start = u64(index) * P::kTile;
        const u32 size = sizeOfTile(index, count, P::kTile);
        ValueOf<P> values[P::kItems];
        loadTransformed<P>(values, input, start, size);
        if (P::kPrefetch != 0) prefetchTile<P>(input, index + P::kPrefetch, count);
        u32 heads, begin = 0, end = size;
        if constexpr (P::kByKey) {
            typename P::Key keys[P::kItems];
            heads = loadKeys<P>(keys, allKeys, areEqual, index, count);
        } else {
            const Offsets offsets(params.segments, count);
            const auto placeOf = [&](u64 at) { return static_cast<u32>(minOf<u64>(at - minOf(at, start), size)); };
            begin = placeOf(offsets[0]);
            end = placeOf(offsets[offsets.segments]);
            heads = findHeads<P>(offsets, start, size);
        }
        const auto prefix = scanFromHeads<P, 1>(values, combine, heads, 1, params.lookBack, index);
        if (params.isExclusive != 0) {
            heads = detached(heads);
            shiftRows<P>(values, prefix.ofWave.total());
#pragma unroll
            for (u32 i = 0; i < P::kItems; ++i) {
                values[i] = combine(initial, values[i]);
                if (hasBit(heads, i)) values[i] = initial;
            }
        }
        storeResults<P>(output, start, values, begin, recomputed(end));
    });
}

template <class P>
ORO_DEVICE void scanSegments(const SegmentedScanParams& params, ValueOf<P> initial) {
    scanSegments<P>(params, static_cast<const typename P::Key*>(params.keys), inputAt<P>(params.input),
                    resultsAt<P>(params.output), EqualKeys<P>(), Combine<P>(), initial);
}

} // namespace oro::primitives
#endif
