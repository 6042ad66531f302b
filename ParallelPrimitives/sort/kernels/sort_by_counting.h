// A sort of a few keys that many blocks share. Each takes a wave's worth of them, and counts the keys that come before.
#pragma once

#include "sort_items.h"

namespace oro::primitives {

/// `ranks` is shared room for all keys, and `places` for a wave's worth. The output must not be the input.
template <class P>
ORO_DEVICE void sortByCounting(RankOf<P>* ranks, u32* places, Buffers<P> from, Buffers<P> to, u32 count,
                               Ordering<P> ordering) {
    const u32 own = blockIdx.x * kWave + lane();
    if (blockIdx.x * kWave >= count) return;
    KeyOf<P> keys[P::kItems];
#pragma unroll
    for (u32 i = 0; i < P::kItems; ++i) keys[i] = from.keys[minOf(firstSourceIndex(P::kItems) + i * kWave, count - 1)];
    const KeyOf<P> key = from.keys[minOf(own, count - 1)];
    const ValueOf<P> value = P::kHasValues && from.values ? from.values[minOf(own, count - 1)] : ValueOf<P>(own);
#pragma unroll
    for (u32 i = 0, at = firstSourceIndex(P::kItems); i < P::kItems; ++i, at += kWave)
        ranks[at] = at < count ? ordering.rankOf(keys[i]) & ordering.bits() : kLastRank<P>;
    if (waveIndex() == 0) places[lane()] = 0;
    __syncthreads();
    const RankOf<P> rank = ordering.rankOf(key) & ordering.bits();
    u32 negatedBefore = 0;
#pragma unroll 1
    for (u32 row = waveUniform(waveIndex()); row * kWave < count; row += P::kWaves) {
        if (row == blockIdx.x) continue;
#pragma unroll
        for (u32 i = 0; i < kWave; ++i)
            countDownIfBefore(negatedBefore, (ranks + row * kWave)[i], row, rank, blockIdx.x);
    }
#pragma unroll 1
    for (u32 i = waveIndex(); i < kWave; i += P::kWaves)
        countDownIfBefore(negatedBefore, ranks[blockIdx.x * kWave + i], i, rank, lane());
    atomicSub(places + lane(), negatedBefore);
    __syncthreads();
    if (waveIndex() != 0 || own >= count) return;
    to.keys[places[lane()]] = key;
    if (P::kHasValues) to.values[places[lane()]] = value;
}

} // namespace oro::primitives
