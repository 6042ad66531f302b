// A reduction in one launch. The order of its operations depends only on the count and the grid.
#include "rows.h"

/// A value, or none yet: the operator needs no identity.
struct Partial {
    T value;
    bool exists;

    ORO_DEVICE void add(T item) {
        value = exists ? Operation()(value, item) : item;
        exists = true;
    }
};

ORO_DEVICE Partial reduceWave(Partial own) {
    const oro::WaveMask existing = oro::ballot(own.exists);
#pragma unroll
    for (u32 distance = 1; distance < kWave; distance *= 2) {
        const T other = oro::shuffleDown(own.value, distance);
        if (lane() + distance < kWave && (existing >> (lane() + distance) & 1U) != 0) own.add(other);
    }
    return own;
}

/// The threads that have a value must be the first of their wave, and the waves the first of the block.
ORO_DEVICE Partial reduceBlock(Partial own, Partial (&waves)[kWaves]) {
    own = reduceWave(own);
    if (lane() == 0) waves[waveIndex()] = own;
    __syncthreads();
    return waveIndex() == 0 ? reduceWave(lane() < kWaves ? waves[lane()] : Partial{}) : own;
}

/// `arrivals` is zero at launch, and again at the end.
KERNEL reduce(const T* input, T* output, u64 count, u32* arrivals, T* blockTotals, u32 hasInitial, T initial) {
    __shared__ Partial waves[kWaves];
    const Operation combine;
    Partial own = {};
    const u64 wholeTiles = count / kTile;
    for (u64 index = blockIdx.x; index < wholeTiles; index += gridDim.x) {
        Pack rows[kRows];
        loadRows(rows, input + index * kTile, kTile);
        T total = rows[0].item[0];
#pragma unroll
        for (u32 i = 1; i < kItems; ++i) total = combine(total, rows[i / kPack].item[i % kPack]);
        own.add(total);
    }
    if (blockIdx.x == wholeTiles % gridDim.x) {
#pragma unroll 8
        for (u64 i = wholeTiles * kTile + threadIdx.x; i < count; i += kThreads) own.add(input[i]);
    }
    own = reduceBlock(own, waves);

    if (gridDim.x != 1) {
        bool isLast = false;
        if (threadIdx.x == 0) {
            oro::storeRelaxed(blockTotals + blockIdx.x, own.value);
            __threadfence();
            isLast = atomicInc(arrivals, gridDim.x - 1) == gridDim.x - 1;
            __threadfence();
        }
        if (!__syncthreads_or(isLast)) return;
        own = {};
        for (u32 block = threadIdx.x; block < gridDim.x; block += kThreads)
            own.add(oro::loadRelaxed(blockTotals + block));
        own = reduceBlock(own, waves);
    }
    if (threadIdx.x == 0) *output = !own.exists ? initial : hasInitial != 0 ? combine(initial, own.value) : own.value;
}
