// What the primitives' kernels share. Each is a template over a policy P, its iterators and its operators. The policy
// has a Tile, the types Key, Input, Value, Result and Constant, the conversions between them, and the algorithm's
// options.
//
// An iterator has `+` and `[]`, and gives or takes one of the policy's types. Beside each kernel stands an overload for
// programs that are compiled at run time, which takes pointers from the parameters and operators from the policy.
#pragma once

#include "params.h"

#ifndef OROCHI_COLLECTIVES_H
#include <OrochiCollectives.h>
#endif

#ifdef ORO_TARGET_NVIDIA
#define ORO_BOUNDS(threads, blocksPerUnit) __launch_bounds__(threads, blocksPerUnit)
#else
#define ORO_BOUNDS(threads, blocksPerUnit) __launch_bounds__(threads)
#endif
#define ORO_KERNEL(threads, blocksPerUnit) extern "C" __global__ ORO_BOUNDS(threads, blocksPerUnit) void

// Counts how often a route is taken, for tests. Several files of a whole program may define one.
#ifdef __OROCXX__
#define ORO_ROUTE_COUNTER [[maybe_unused]] static __device__ unsigned
#else
#define ORO_ROUTE_COUNTER __device__ unsigned
#endif

#if defined(ORO_TARGET_NVIDIA)
#define ORO_MAY_ALIAS
#else
#define ORO_MAY_ALIAS __attribute__((may_alias))
#endif

namespace oro::primitives {

constexpr u32 kWave = kWaveSize;

template <u32 Threads, u32 Items, u32 LookBackTiles, u32 PrefetchTiles, u32 SharedBytes>
struct Tile {
    static constexpr u32 kThreads = Threads, kItems = Items, kTile = Threads * Items, kWaves = Threads / kWave;
    static constexpr u32 kLookBack = LookBackTiles, kPrefetch = PrefetchTiles, kSharedBytes = SharedBytes;
};

template <bool Condition, class Then, class Else>
struct Choice {
    using Type = Then;
};
template <class Then, class Else>
struct Choice<false, Then, Else> {
    using Type = Else;
};
template <bool Condition, class Then, class Else>
using Either = typename Choice<Condition, Then, Else>::Type;

template <u32 Size>
using UnsignedOf = Either<Size == 1, u8, Either<Size == 2, u16, Either<Size == 4, u32, u64>>>;

/// Stands for a user's type wherever it is only moved, so that the type needs no particular constructor.
template <u32 Size, u32 Alignment>
struct alignas(Alignment) Bits {
    using Word = UnsignedOf<minOf(Alignment, 4U)>;
    Word words[Size / sizeof(Word)];
};

template <class To, class From>
ORO_DEVICE To reinterpreted(const From& from) {
    union Room {
        To value;
        ORO_DEVICE Room() {} // NOLINT(modernize-use-equals-default): that would need one of the type's own
    } room;
#ifdef ORO_TARGET_NVIDIA
    memcpy(&room.value, &from, minOf(sizeof(To), sizeof(From)));
#else
    __builtin_memcpy(static_cast<void*>(&room.value), &from, minOf(sizeof(To), sizeof(From)));
#endif
    return room.value;
}

template <class P>
using ValueOf = typename P::Value;

template <class Iterator>
constexpr bool kIsPointer = false;
template <class T>
constexpr bool kIsPointer<T*> = true;

template <class P>
ORO_DEVICE const typename P::Input* inputAt(const void* items) {
    return static_cast<const typename P::Input*>(items);
}

template <class P>
ORO_DEVICE typename P::Result* resultsAt(void* items) {
    return static_cast<typename P::Result*>(items);
}

template <class P>
struct Combine {
    ORO_DEVICE ValueOf<P> operator()(ValueOf<P> a, ValueOf<P> b) const { return P::combine(a, b); }
};

struct BitwiseOr {
    template <class T>
    ORO_DEVICE T operator()(T a, T b) const {
        return a | b;
    }
};

ORO_DEVICE u32 waveIndex() { return threadIdx.x / kWave; }
ORO_DEVICE u32 lane() { return threadIdx.x % kWave; }

ORO_DEVICE u64 load(Indices indices, u64 at) {
    return indices.size == 4 ? static_cast<const u32*>(indices.start)[at] : static_cast<const u64*>(indices.start)[at];
}

ORO_DEVICE void store(Indices indices, u64 at, u64 value) {
    if (indices.size == 4)
        static_cast<u32*>(indices.start)[at] = static_cast<u32>(value);
    else
        static_cast<u64*>(indices.start)[at] = value;
}

ORO_DEVICE u64 load(Count count) {
    return count.onDevice.start ? minOf(load(count.onDevice, 0), count.capacity) : count.capacity;
}

/// Calls `visit` with the widest word whose size divides `bits`, which are addresses and sizes or-ed together.
template <class Visit>
ORO_DEVICE void withWidestWord(u64 bits, Visit visit) {
    if (bits % 16 == 0)
        visit(Bits<16, 16>());
    else if (bits % 8 == 0)
        visit(u64()); // NOLINT(bugprone-branch-clone): the types differ
    else if (bits % 4 == 0)
        visit(u32());
    else
        visit(u8());
}

ORO_DEVICE u32 highestBit(u32 bits) { return 31 - static_cast<u32>(__clz(static_cast<int>(bits))); }
ORO_DEVICE u32 highestBit(u64 bits) { return 63 - static_cast<u32>(__clzll(static_cast<long long>(bits))); }

/// Tells the compiler what it cannot always see, as of a pointer that was kept in shared memory.
template <class T>
ORO_DEVICE T* inGlobalMemory(T* pointer) {
#ifdef ORO_TARGET_NVIDIA
    __builtin_assume(__isGlobal(pointer));
#elif defined(ORO_TARGET_AMD)
    pointer = (T*)(__attribute__((address_space(1))) T*)reinterpret_cast<u64>(pointer);
#endif
    return pointer;
}

/// Stops the compiler from adding the start anew for each item.
template <class T>
ORO_DEVICE T* advanced(T* items, u64 start) {
    items += start;
#ifdef ORO_TARGET_NVIDIA
    asm volatile("" : "+l"(items));
#endif
    return inGlobalMemory(items);
}

/// Stops the compiler from keeping what it derived from a value earlier, which would spill registers.
ORO_DEVICE u32 recomputed(u32 value) {
#ifdef ORO_TARGET_NVIDIA
    asm volatile("" : "+r"(value));
#endif
    return value;
}

ORO_DEVICE u64 recomputed(u64 value) {
#ifdef ORO_TARGET_NVIDIA
    asm volatile("" : "+l"(value));
#endif
    return value;
}

/// For a value that all lanes have. A compiler that is shown so keeps it, and what follows from it, out of their
/// registers.
template <class T>
ORO_DEVICE T waveUniform(T value) {
#ifndef ORO_TARGET_HOST
    value = shuffle(value, 0);
#endif
    return value;
}

/// Reads a word of shared memory that other threads may be changing.
ORO_DEVICE u32 peek(const u32& word) {
#ifdef ORO_TARGET_NVIDIA
    return static_cast<const volatile u32&>(word); // loadRelaxed would not know that it is shared
#else
    return loadRelaxed(&word);
#endif
}

ORO_DEVICE bool anyThread(bool predicate) { return waveUniform(__syncthreads_or(predicate)) != 0; }

/// `items[offset]` if the offset is below `size`. As one instruction it compiles much sooner than as a branch.
template <class T>
ORO_DEVICE T loadOr(const T* items, int offset, int size, T filler) {
#ifdef ORO_TARGET_NVIDIA
    if constexpr (sizeof(T) == 4)
        asm volatile("{.reg .pred p; setp.lt.s32 p, %2, %3; @p ld.global.b32 %0, [%1];}"
                     : "+r"(filler)
                     : "l"(items + offset), "r"(offset), "r"(size)
                     : "memory");
    else if constexpr (sizeof(T) == 8)
        asm volatile("{.reg .pred p; setp.lt.s32 p, %2, %3; @p ld.global.b64 %0, [%1];}"
                     : "+l"(filler)
                     : "l"(items + offset), "r"(offset), "r"(size)
                     : "memory");
    else if (offset < size)
        filler = inGlobalMemory(items)[offset];
    return filler;
#else
    return offset < size ? inGlobalMemory(items)[offset] : filler;
#endif
}

/// Stops the compiler from pairing each load with its store, which would leave only one load under way.
ORO_DEVICE void finishLoadsFirst() {
#ifdef ORO_TARGET_NVIDIA
    __syncwarp();
#endif
}

/// Starts bringing up to a tile of items into the cache, so that memory stays busy while blocks wait for each other.
template <class P, class T>
ORO_DEVICE void prefetchItems([[maybe_unused]] const T* items, [[maybe_unused]] u32 size) {
#ifdef ORO_TARGET_NVIDIA
    constexpr u32 kLine = 128, kItemBytes = sizeof(T);
    const u8* const own = reinterpret_cast<const u8*>(items) + threadIdx.x * kLine;
#pragma unroll
    for (u32 first = 0; first < P::kTile * kItemBytes; first += P::kThreads * kLine)
        if (first + threadIdx.x * kLine < size * kItemBytes)
            asm volatile("prefetch.global.L2 [%0];" ::"l"(own + first));
#endif
}

/// Only if the tile is full, and in memory.
template <class P, class Iterator>
ORO_DEVICE void prefetchTile([[maybe_unused]] Iterator items, [[maybe_unused]] u32 index, [[maybe_unused]] u64 count) {
    if constexpr (kIsPointer<Iterator>) {
        const u64 start = u64(index) * P::kTile;
        if (start + P::kTile <= count) prefetchItems<P>(items + start, P::kTile);
    }
}

/// The block's next slice of work. Tickets go only to blocks that are running, so waiting for an earlier one is safe
/// in whatever order blocks start. A barrier must come before the next call.
ORO_DEVICE u32 takeTicket(u32* counter, u32& shared) {
    if (threadIdx.x == 0) shared = atomicAdd(counter, 1U);
    __syncthreads();
    return shared;
}

} // namespace oro::primitives
