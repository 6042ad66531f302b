// Barriers for more than a wave, other than the block's own.
#pragma once

#include "../intrinsics/atomics.h"
#include "../intrinsics/indexes.h"
#include "../intrinsics/lanes.h"

namespace __oro {

__ORO_DEVICE unsigned rankInBlock() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }
__ORO_DEVICE unsigned blockSize() { return blockDim.x * blockDim.y * blockDim.z; }
__ORO_DEVICE unsigned long long blockRank() {
    return blockIdx.x + gridDim.x * (blockIdx.y + 1ULL * gridDim.y * blockIdx.z);
}
__ORO_DEVICE unsigned long long blockCount() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }

/// `arrivals` is in shared memory, and counts the waves that have ever come here.
__ORO_FALLBACK void syncWaves(unsigned* arrivals, unsigned waveCount) {
    syncLanes(kAllLanes);
    if (ownLane() == 0) {
        __threadfence_block();
        const unsigned goal = (atomicAdd(arrivals, 1U) | (waveCount - 1)) + 1;
        do __threadfence_block();
        while (int(*static_cast<volatile unsigned*>(arrivals) - goal) < 0);
        __threadfence_block();
    }
    syncLanes(kAllLanes);
}

#if defined(__ORO_NVIDIA)

/// The driver gives a cooperative launch a word for its barrier. Null for any other launch.
__ORO_DEVICE unsigned* gridWord() {
    unsigned long long address;
    asm("{.reg .u32 low, high; mov.u32 low, %%envreg2; mov.u32 high, %%envreg1; mov.b64 %0, {low, high};}"
        : "=l"(address));
    return address == 0 ? nullptr : reinterpret_cast<unsigned*>(address) + 1;
}

__ORO_DEVICE bool canSyncGrid() { return gridWord() != nullptr; }

// The blocks' shares add up to the top bit, which flips when the last has come and leaves the rest as it was.
__ORO_FALLBACK void syncGrid() {
    if (!canSyncGrid()) stop("a kernel that synchronises its grid is launched cooperatively");
    __syncthreads();
    if (rankInBlock() == 0) {
        __threadfence();
        const unsigned before = atomicAdd(gridWord(), blockRank() == 0 ? 0x80000001U - unsigned(blockCount()) : 1U);
        while (int(before ^ *static_cast<volatile unsigned*>(gridWord())) >= 0) {
        }
        __threadfence();
    }
    __syncthreads();
}

#elif defined(__ORO_AMD)

__ORO_DEVICE bool canSyncGrid() { return __ockl_grid_is_valid() != 0; }

__ORO_FALLBACK void syncGrid() { __ockl_grid_sync(); }

#else

__ORO_DEVICE bool canSyncGrid() { return true; }

__ORO_FALLBACK void syncGrid() {
    __syncthreads();
    if (rankInBlock() == 0) oro_host::gridBarrier();
    __syncthreads();
}

#endif

} // namespace __oro
