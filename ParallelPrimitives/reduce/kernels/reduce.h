// A reduction in one launch. The order of its operations depends only on the count and the grid.
#pragma once

#include "../../common/kernels/params.h"

namespace oro::primitives {

struct ReduceParams {
    const void* input;
    void* output;
    Count count;
    u32* arrivals; ///< zero before and after a launch
    void* blockTotals;
    u32 hasInitial;
};

ORO_LAYOUT u64 blockTotalBytes(u64 valueBytes) { return (valueBytes + 3) / 4 * 4; }

} // namespace oro::primitives

#ifdef ORO_PRIMITIVES_ON_DEVICE
#include "../../common/kernels/rows.h"

namespace oro::primitives {

/// A value, or none yet: the operator needs no identity.
template <class V>
struct Partial {
    V value;
    bool exists;

    template <class Operator>
    ORO_DEVICE void add(V item, Operator combine) {
        if (exists) item = combine(value, item);
        value = item;
        exists = true;
    }
};

/// Combines `valueOf(item, position)` for all items. Returns whether this thread has the result.
template <class P, class V, class In, class ValueOfItem, class Operator>
ORO_DEVICE bool reduceGrid(Partial<V>& own, const ReduceParams& params, In input, ValueOfItem valueOf,
                           Operator combine) {
    const u64 count = load(params.count), wholeTiles = count / P::kTile;
    const u32 blocks = static_cast<u32>(minOf<u64>(gridDim.x, tilesFor(count, P::kTile)));
    if (blockIdx.x >= blocks) return blockIdx.x == 0 && threadIdx.x == 0;
    const u32 place = firstPlace<P>();
    u64 index = blockIdx.x;
    for (; index < wholeTiles; index += blocks) {
        typename P::Input items[P::kItems];
        loadRows<P>(items, input + index * P::kTile, P::kTile);
        const u64 first = index * P::kTile + place;
        V total = valueOf(items[0], first);
#pragma unroll
        for (u32 i = 1; i < P::kItems; ++i) total = combine(total, valueOf(items[i], first + offsetOfItem<P>(i)));
        own.add(total, combine);
    }
    if (const u64 first = index * P::kTile + threadIdx.x; first < count) {
        const auto left = static_cast<u32>(count - first);
        typename P::Input items[P::kItems];
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i)
            if (kIsPointer<In> || i * P::kThreads < left) items[i] = (input + first)[minOf(i * P::kThreads, left - 1)];
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i)
            if (i * P::kThreads < left) own.add(valueOf(items[i], first + u64{i} * P::kThreads), combine);
    }
    const u64 threadsWithItems = minOf<u64>(P::kThreads, count - u64(blockIdx.x) * P::kTile);
    own.value = blockReduce<P::kThreads>(own.value, combine, static_cast<u32>(threadsWithItems));
    if (blocks == 1) return threadIdx.x == 0;

    using Words = Bits<blockTotalBytes(sizeof(V)), 4>;
    constexpr u32 kWords = sizeof(Words) / sizeof(u32);
    u32* const totals = static_cast<u32*>(params.blockTotals);
    bool isLast = false;
    if (threadIdx.x == 0) {
        const auto total = reinterpreted<Words>(own.value);
#pragma unroll
        for (u32 i = 0; i < kWords; ++i) storeRelaxed(totals + blockIdx.x * kWords + i, total.words[i]);
        __threadfence();
        isLast = atomicInc(params.arrivals, blocks - 1) == blocks - 1;
        __threadfence();
    }
    if (!__syncthreads_or(isLast)) return false;
    own.exists = false;
    for (u32 block = threadIdx.x; block < blocks; block += P::kThreads) {
        Words total;
#pragma unroll
        for (u32 i = 0; i < kWords; ++i) total.words[i] = loadRelaxed(totals + block * kWords + i);
        own.add(reinterpreted<V>(total), combine);
    }
    own.value = blockReduce<P::kThreads>(own.value, combine, minOf(blocks, P::kThreads));
    return threadIdx.x == 0;
}

template <class P, class In, class Out, class Operator>
ORO_DEVICE void reduce(const ReduceParams& params, In input, Out output, Operator combine, ValueOf<P> initial) {
    Partial<ValueOf<P>> total = {initial, false};
    const auto valueOf = [](const typename P::Input& item, u64 /*position*/) { return P::transform(item); };
    if (!reduceGrid<P>(total, params, input, valueOf, combine)) return;
    if (total.exists && params.hasInitial != 0) total.value = combine(initial, total.value);
    output[0] = P::narrow(total.value);
}

template <class P>
ORO_DEVICE void reduce(const ReduceParams& params, ValueOf<P> initial) {
    reduce<P>(params, inputAt<P>(params.input), resultsAt<P>(params.output), Combine<P>(), initial);
}

} // namespace oro::primitives
#endif
