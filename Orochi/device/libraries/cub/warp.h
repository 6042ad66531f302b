// cub::WarpReduce, cub::WarpScan, and the functions on lanes.
#pragma once

#include "teams.h"

namespace __oro::cub {

template <class T, int Threads = kLanes, int = 0>
class WarpReduce {
    using Team = WarpTeam<Threads>;

public:
    struct TempStorage {};

    __ORO_DEVICE WarpReduce(TempStorage& /*storage*/) {}

    template <class Operator>
    __ORO_DEVICE T Reduce(T input, Operator combine) {
        return Team::lanes().reduce(input, combine);
    }
    template <class Operator>
    __ORO_DEVICE T Reduce(T input, Operator combine, int valid) {
        return Team::lanes().reduceUpTo(input, combine, cub::Min()(valid, Threads));
    }
    template <int Count, class Operator>
    __ORO_DEVICE T Reduce(const T (&inputs)[Count], Operator combine) {
        return Reduce(ThreadReduce(inputs, combine), combine);
    }

    template <class Flag, class Operator>
    __ORO_DEVICE T HeadSegmentedReduce(T input, Flag isHead, Operator combine) {
        return reduceSegments(input, flagged(isHead != 0) >> 1U, combine);
    }
    template <class Flag, class Operator>
    __ORO_DEVICE T TailSegmentedReduce(T input, Flag isTail, Operator combine) {
        return reduceSegments(input, flagged(isTail != 0), combine);
    }
    template <class Flag>
    __ORO_DEVICE T HeadSegmentedSum(T input, Flag isHead) {
        return HeadSegmentedReduce(input, isHead, cub::Sum());
    }
    template <class Flag>
    __ORO_DEVICE T TailSegmentedSum(T input, Flag isTail) {
        return TailSegmentedReduce(input, isTail, cub::Sum());
    }

#define __ORO_CUB_REDUCTION(Name)                                                                                      \
    template <class Inputs, class... Valid>                                                                            \
    __ORO_DEVICE T Name(const Inputs& inputs, Valid... valid) {                                                        \
        return Reduce(inputs, cub::Name(), valid...);                                                                  \
    }
    __ORO_CUB_REDUCTION(Sum)
    __ORO_CUB_REDUCTION(Min)
    __ORO_CUB_REDUCTION(Max)
#undef __ORO_CUB_REDUCTION

private:
    static __ORO_DEVICE LaneMask flagged(bool flag) {
        return ballot(Team::lanes().mask, flag) >> (ownLane() - Team::thread());
    }

    template <class Operator>
    static __ORO_DEVICE T reduceSegments(T input, LaneMask tails, Operator combine) {
        const LaneMask ahead = (tails | LaneMask(1) << (Threads - 1) % kLanes) & ~lowestLanes(Team::thread());
        return Team::lanes().reduceUpTo(input, combine, firstLane(ahead) + 1);
    }
};

template <class T, int Threads = kLanes, int = 0>
class WarpScan {
    using Team = WarpTeam<Threads>;

public:
    struct TempStorage {};

    __ORO_DEVICE WarpScan(TempStorage& /*storage*/) {}

    __ORO_DEVICE T Broadcast(T input, unsigned lane) { return Team::lanes().from(input, lane); }

    template <class Operator>
    __ORO_DEVICE void InclusiveScan(T input, T& output, Operator combine) {
        output = Team::lanes().inclusiveScan(input, combine);
    }
    template <class Operator>
    __ORO_DEVICE void InclusiveScan(T input, T& output, Operator combine, T& total) {
        InclusiveScan(input, output, combine);
        total = Broadcast(output, Threads - 1);
    }
    template <class Operator, class... Total, class = IfOperator<Operator, T>>
    __ORO_DEVICE void InclusiveScan(T input, T& output, T initial, Operator combine, Total&... total) {
        InclusiveScan(input, output, combine, total...);
        output = combine(initial, output);
    }

    /// With no initial value, the first lane's output means nothing.
    template <class Operator>
    __ORO_DEVICE void ExclusiveScan(T input, T& output, Operator combine) {
        Scan(input, input, output, combine);
    }
    template <class Operator>
    __ORO_DEVICE void ExclusiveScan(T input, T& output, Operator combine, T& total) {
        Scan(input, input, output, combine);
        total = Broadcast(input, Threads - 1);
    }
    template <class Operator, class... Total, class = IfOperator<Operator, T>>
    __ORO_DEVICE void ExclusiveScan(T input, T& output, T initial, Operator combine, Total&... total) {
        ExclusiveScan(input, output, combine, total...);
        output = Team::thread() == 0 ? initial : T(combine(initial, output));
    }

    template <class Operator>
    __ORO_DEVICE void Scan(T input, T& inclusive, T& exclusive, Operator combine) {
        InclusiveScan(input, inclusive, combine);
        exclusive = Team::lanes().fromBelow(inclusive, 1);
    }
    template <class Operator>
    __ORO_DEVICE void Scan(T input, T& inclusive, T& exclusive, T initial, Operator combine) {
        InclusiveScan(input, inclusive, initial, combine);
        const T below = Team::lanes().fromBelow(inclusive, 1);
        exclusive = Team::thread() == 0 ? initial : below;
    }

    template <class... Total>
    __ORO_DEVICE void InclusiveSum(T input, T& output, Total&... total) {
        InclusiveScan(input, output, Sum(), total...);
    }
    template <class... Total>
    __ORO_DEVICE void ExclusiveSum(T input, T& output, Total&... total) {
        ExclusiveScan(input, output, Sum(), total...);
        if (Team::thread() == 0) output = T{};
    }
};

__ORO_FALLBACK unsigned LaneId() { return ownLane(); }
__ORO_FALLBACK LaneMask LaneMaskLt() { return lanesBelow(); }
__ORO_FALLBACK LaneMask LaneMaskLe() { return lanesBelow() << 1U | 1U; }
__ORO_FALLBACK LaneMask LaneMaskGt() { return ~LaneMaskLe(); }
__ORO_FALLBACK LaneMask LaneMaskGe() { return ~lanesBelow(); }
__ORO_FALLBACK void CTA_SYNC() { __syncthreads(); }
__ORO_FALLBACK void WARP_SYNC(LaneMask lanes) { syncLanes(lanes); }

__ORO_FALLBACK int RowMajorTid(int dimX, int dimY, int dimZ) {
    return int(threadIdx.x + dimX * ((dimY == 1 ? 0 : threadIdx.y) + dimY * (dimZ == 1 ? 0 : threadIdx.z)));
}

template <int Threads>
__ORO_DEVICE LaneMask WarpMask(unsigned logicalWarp) {
    return lowestLanes(Threads) << (PowerOfTwo<Threads>::VALUE ? logicalWarp * Threads % kLanes : 0);
}

template <int Threads, class T>
__ORO_DEVICE T ShuffleIndex(T input, int lane, LaneMask lanes) {
    return shuffle<From::Lane>(lanes, input, lane, Threads);
}

template <int Threads, class T>
__ORO_DEVICE T ShuffleUp(T input, int distance, int first, LaneMask lanes) {
    const int lane = int(ownLane() % Threads);
    return ShuffleIndex<Threads>(input, lane - distance >= first ? lane - distance : lane, lanes);
}

template <int Threads, class T>
__ORO_DEVICE T ShuffleDown(T input, int distance, int last, LaneMask lanes) {
    const int lane = int(ownLane() % Threads);
    return ShuffleIndex<Threads>(input, lane + distance <= last ? lane + distance : lane, lanes);
}

} // namespace __oro::cub
