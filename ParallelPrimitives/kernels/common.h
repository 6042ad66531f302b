// What the primitives' kernels share. The host defines THREADS and ITEMS, the shape of a tile.
#pragma once

#include <OrochiDevice.h>

using u16 = oro::uint16_t;
using u32 = oro::uint32_t;
using u64 = oro::uint64_t;

constexpr u32 kThreads = THREADS;
constexpr u32 kItems = ITEMS;
constexpr u32 kTile = kThreads * kItems;
constexpr u32 kWave = oro::kWaveSize;
constexpr u32 kWaves = kThreads / kWave;

#ifdef ORO_TARGET_NVIDIA
#define KERNEL extern "C" __global__ __launch_bounds__(THREADS, BLOCKS_PER_UNIT) void
#else
#define KERNEL extern "C" __global__ __launch_bounds__(THREADS) void
#endif

ORO_DEVICE u32 waveIndex() { return threadIdx.x / kWave; }
ORO_DEVICE u32 lane() { return threadIdx.x % kWave; }

template <class T>
ORO_DEVICE T lesser(T a, T b) {
    return b < a ? b : a;
}

ORO_DEVICE u32 highestBit(u32 bits) { return 31 - static_cast<u32>(__clz(static_cast<int>(bits))); }
ORO_DEVICE u32 highestBit(u64 bits) { return 63 - static_cast<u32>(__clzll(static_cast<long long>(bits))); }

/// Tells the compiler what it cannot see of a pointer that was kept in shared memory.
template <class T>
ORO_DEVICE T* inGlobalMemory(T* pointer) {
#ifdef ORO_TARGET_NVIDIA
    __builtin_assume(__isGlobal(pointer));
#endif
    return pointer;
}

/// Stops the compiler from keeping what it derived from a value earlier, which would spill registers.
ORO_DEVICE u32 afresh(u32 value) {
#ifdef ORO_TARGET_NVIDIA
    asm volatile("" : "+r"(value));
#endif
    return value;
}

/// `items[offset]` if the offset is below `size`. As one instruction it compiles much sooner than as a branch.
template <class T>
ORO_DEVICE T loadOr(const T* items, int offset, int size, T filler) {
#ifdef ORO_TARGET_NVIDIA
    if constexpr (sizeof(T) == 4)
        asm volatile("{.reg .pred p; setp.lt.s32 p, %2, %3; @p ld.global.b32 %0, [%1];}"
                     : "+r"(filler)
                     : "l"(items + offset), "r"(offset), "r"(size)
                     : "memory");
    else
        asm volatile("{.reg .pred p; setp.lt.s32 p, %2, %3; @p ld.global.b64 %0, [%1];}"
                     : "+l"(filler)
                     : "l"(items + offset), "r"(offset), "r"(size)
                     : "memory");
    return filler;
#else
    return offset < size ? items[offset] : filler;
#endif
}

/// Stops the compiler from pairing each load with its store, which would leave only one load under way.
ORO_DEVICE void finishLoadsFirst() {
#ifdef ORO_TARGET_NVIDIA
    __syncwarp();
#endif
}

/// Starts bringing a tile into the cache, so that memory stays busy while blocks wait for each other.
template <class T>
ORO_DEVICE void prefetchTile([[maybe_unused]] const T* items, [[maybe_unused]] u32 index, [[maybe_unused]] u64 count) {
#ifdef ORO_TARGET_NVIDIA
    constexpr u32 kLine = 128 / sizeof(T);
    const u64 start = u64(index) * kTile;
    if (start + kTile > count) return;
#pragma unroll
    for (u32 first = 0; first < kTile; first += kThreads * kLine)
        if (first + threadIdx.x * kLine < kTile)
            asm volatile("prefetch.global.L2 [%0];" ::"l"(items + start + first + threadIdx.x * kLine));
#endif
}

struct Plus {
    template <class T>
    ORO_DEVICE T operator()(T a, T b) const {
        return a + b;
    }
};

/// Inclusive, over the first `Width` lanes.
template <u32 Width = kWave, class T, class Operation>
ORO_DEVICE T scanWave(T value, Operation operation) {
#pragma unroll
    for (u32 distance = 1; distance < Width; distance *= 2) {
        const T before = oro::shuffleUp(value, distance);
        if (lane() >= distance) value = operation(before, value);
    }
    return value;
}

/// The block's next piece of work. Tickets go only to blocks that are running, so waiting for an earlier one is safe
/// in whatever order blocks start. A barrier must come before the next call.
ORO_DEVICE u32 takeTicket(u32* counter, u32& shared) {
    if (threadIdx.x == 0) shared = atomicAdd(counter, 1U);
    __syncthreads();
    return shared;
}
