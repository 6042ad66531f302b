// A scan in one pass. The operator needs no identity, and need not commute.
#pragma once

#include "../../common/kernels/params.h"

namespace oro::primitives {

struct ScanParams {
    const void* input;
    void* output;
    Count count;
    LookBack lookBack;
    u32 isExclusive;
};

} // namespace oro::primitives

#ifdef ORO_PRIMITIVES_ON_DEVICE
#include "../../common/kernels/look_back.h"
#include "../../common/kernels/rows.h"

namespace oro::primitives {

/// Each item becomes the inclusive scan of the wave's items. Returns the last one.
template <class P, class Operator>
ORO_DEVICE ValueOf<P> scanRows(ValueOf<P> (&values)[P::kItems], Operator combine) {
    constexpr u32 kLast = kPack<P> - 1;
    ValueOf<P> total = values[0];
#pragma unroll
    for (u32 row = 0; row < kRows<P>; ++row) {
        ValueOf<P>* const items = values + row * kPack<P>;
        if (row != 0 && lane() == 0) items[0] = combine(total, items[0]);
#pragma unroll
        for (u32 i = 1; i <= kLast; ++i) items[i] = combine(items[i - 1], items[i]);
        items[kLast] = waveInclusiveScan(items[kLast], combine);
        const ValueOf<P> before = shuffleUp(items[kLast], 1);
#pragma unroll
        for (u32 i = 0; i != kLast; ++i)
            if (lane() != 0) items[i] = combine(before, items[i]);
        total = shuffle(items[kLast], kWave - 1);
    }
    return total;
}

template <class P, class In, class Out, class Operator>
ORO_DEVICE void scan(const ScanParams& params, In input, Out output, Operator combine, ValueOf<P> initial) {
    forEachTile(params.count, P::kTile, params.lookBack, [&](u32 index, u64 count) {
        const u64 start = u64(index) * P::kTile;
        const u32 size = sizeOfTile(index, count, P::kTile);
        ValueOf<P> values[P::kItems];
        loadTransformed<P>(values, input, start, size);
        if (P::kPrefetch != 0) prefetchTile<P>(input, index + P::kPrefetch, count);
        const bool isExclusive = params.isExclusive != 0;
        const ValueOf<P> prefix =
            findPrefix<P>(params.lookBack, index, scanRows<P>(values, combine), isExclusive, initial, combine).ofWave;
        if (isExclusive || index != 0 || waveIndex() != 0) {
#pragma unroll
            for (ValueOf<P>& value : values) value = combine(prefix, value);
        }
        if (isExclusive) shiftRows<P>(values, prefix);
        storeResults<P>(output, start, values, 0, recomputed(size));
    });
}

template <class P>
ORO_DEVICE void scan(const ScanParams& params, ValueOf<P> initial) {
    scan<P>(params, inputAt<P>(params.input), resultsAt<P>(params.output), Combine<P>(), initial);
}

} // namespace oro::primitives
#endif
