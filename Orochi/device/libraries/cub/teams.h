// The threads that work together in a collective: a block, or some lanes of a warp.
#pragma once

#include "../../intrinsics/indexes.h"
#include "../../intrinsics/lanes.h"
#include "types.h"

namespace __oro {

/// Storage is laid out for the narrowest warps, so that its size is the same on the host and on every GPU.
constexpr int kLeastLanes = 32;

__ORO_FALLBACK LaneMask lowestLanes(unsigned count) { return count >= kLanes ? kAllLanes : (LaneMask(1) << count) - 1; }

/// Neighbouring lanes. There are `Most` of them, or any number up to that if `MayBeShort`.
template <int Most, bool MayBeShort>
struct LaneRun {
    static constexpr int kWidth = MayBeShort ? kLanes : Most;

    LaneMask mask;
    unsigned lane, count;

    template <class T>
    __ORO_DEVICE T from(const T& value, unsigned source) const {
        return shuffle<From::Lane>(mask, value, source, kWidth);
    }

    template <class T>
    __ORO_DEVICE T fromBelow(const T& value, unsigned distance) const {
        return shuffle<From::Below>(mask, value, distance, kWidth);
    }

    template <class T>
    __ORO_DEVICE T fromAbove(const T& value, unsigned distance) const {
        if (MayBeShort) return from(value, lane + distance < count ? lane + distance : lane);
        return shuffle<From::Above>(mask, value, distance, kWidth);
    }

    /// A lane gets its value combined with those of the lanes from there up to `end`.
    template <class T, class Operator>
    __ORO_DEVICE T reduceUpTo(T value, Operator combine, unsigned end) const {
#pragma unroll
        for (unsigned distance = 1; distance < Most; distance *= 2) {
            const T above = fromAbove(value, distance);
            if (lane + distance < end) value = combine(value, above);
        }
        return value;
    }

    /// Only the first lane gets the result.
    template <class T, class Operator>
    __ORO_DEVICE T reduce(T value, Operator combine) const {
#if __ORO_SM >= 80
        if constexpr (kIsOneOf<T, int, unsigned> && kIsSame<Operator, cub::Sum>) return __reduce_add_sync(mask, value);
        if constexpr (kIsOneOf<T, int, unsigned> && kIsSame<Operator, cub::Min>) return __reduce_min_sync(mask, value);
        if constexpr (kIsOneOf<T, int, unsigned> && kIsSame<Operator, cub::Max>) return __reduce_max_sync(mask, value);
#endif
        // With no bound, the last lanes combine values with themselves, which only numbers are sure to bear.
        return reduceUpTo(value, combine, !MayBeShort && kIsNumber<T> ? ~0U : count);
    }

    template <class T, class Operator>
    __ORO_DEVICE T inclusiveScan(T value, Operator combine) const {
#pragma unroll
        for (unsigned distance = 1; distance < Most; distance *= 2) {
            const T below = fromBelow(value, distance);
            if (lane >= distance) value = combine(below, value);
        }
        return value;
    }
};

template <int DimX, int DimY = 1, int DimZ = 1>
struct BlockTeam {
    static constexpr int kThreads = DimX * DimY * DimZ, kWarps = (kThreads + kLanes - 1) / kLanes;
    static constexpr int kMostWarps = (kThreads + kLeastLanes - 1) / kLeastLanes;
    static constexpr bool kHasShortWarp = kThreads % kLanes != 0;

    static __ORO_DEVICE unsigned thread() {
        return threadIdx.x + DimX * ((DimY == 1 ? 0 : threadIdx.y) + DimY * (DimZ == 1 ? 0 : threadIdx.z));
    }
    static __ORO_DEVICE unsigned warp() { return kWarps == 1 ? 0 : thread() / kLanes; }
    static __ORO_DEVICE void sync() { __syncthreads(); }

    static __ORO_DEVICE LaneRun<kLanes, kHasShortWarp> lanes() {
        const unsigned count = kHasShortWarp && warp() == kWarps - 1 ? kThreads % kLanes : kLanes;
        return {lowestLanes(count), ownLane(), count};
    }
};

/// A power of two divides the warp into several. Any other number is its first lanes.
template <int Threads>
struct WarpTeam {
#ifndef __ORO_HOST_PASS
    static_assert(Threads <= kLanes, "a logical warp has more threads than a warp of this target");
#endif
    static constexpr int kThreads = Threads;
    static constexpr bool kDivides = cub::PowerOfTwo<Threads>::VALUE;

    static __ORO_DEVICE unsigned thread() { return kDivides ? ownLane() % Threads : ownLane(); }
    static __ORO_DEVICE unsigned warp() { return 0; }
    static __ORO_DEVICE void sync() { syncLanes(lanes().mask); }

    static __ORO_DEVICE LaneRun<Threads, !kDivides> lanes() {
        return {lowestLanes(Threads) << (Threads == kLanes ? 0 : ownLane() - thread()), thread(), Threads};
    }
};

template <class Storage>
__ORO_DEVICE Storage& ownStorage() {
    __shared__ Storage storage;
    return storage;
}

} // namespace __oro

/// The members of a collective that has a TempStorage.
#define __ORO_CUB_COLLECTIVE(Name)                                                                                     \
private:                                                                                                               \
    TempStorage& m_shared;                                                                                             \
                                                                                                                       \
public:                                                                                                                \
    __ORO_DEVICE Name() : m_shared(ownStorage<TempStorage>()) {}                                                       \
    __ORO_DEVICE Name(TempStorage& storage) : m_shared(storage) {}
