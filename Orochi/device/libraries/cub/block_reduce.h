// cub::BlockReduce.
#pragma once

#include "teams.h"

namespace __oro::cub {

enum BlockReduceAlgorithm {
    BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
    BLOCK_REDUCE_RAKING,
    BLOCK_REDUCE_WARP_REDUCTIONS,
    BLOCK_REDUCE_WARP_REDUCTIONS_NONDETERMINISTIC
};

/// Every algorithm combines the items in order, and only the first thread gets the result.
template <class T, int DimX, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int DimY = 1, int DimZ = 1, int = 0>
class BlockReduce {
    using Team = BlockTeam<DimX, DimY, DimZ>;

public:
    struct TempStorage {
        Slots<T, Team::kMostWarps> totals;
    };
    __ORO_CUB_COLLECTIVE(BlockReduce)

    template <class Operator>
    __ORO_DEVICE T Reduce(T input, Operator combine) {
        return combineWarps(Team::lanes().reduce(input, combine), combine, Team::kThreads);
    }

    template <int Count, class Operator>
    __ORO_DEVICE T Reduce(const T (&inputs)[Count], Operator combine) {
        return Reduce(ThreadReduce(inputs, combine), combine);
    }

    template <class Operator>
    __ORO_DEVICE T Reduce(T input, Operator combine, int valid) {
        if (valid >= Team::kThreads) return Reduce(input, combine);
        const int inWarp = Min()(Max()(valid - int(Team::warp() * kLanes), 0), int(kLanes));
        return combineWarps(Team::lanes().reduceUpTo(input, combine, inWarp), combine, valid);
    }

    template <class Inputs, class... Valid>
    __ORO_DEVICE T Sum(const Inputs& inputs, Valid... valid) {
        return Reduce(inputs, cub::Sum(), valid...);
    }

private:
    template <class Operator>
    __ORO_DEVICE T combineWarps(T total, Operator combine, int valid) {
        if (ownLane() == 0) m_shared.totals[Team::warp()] = total;
        Team::sync();
        if (Team::thread() != 0) return total;
#pragma unroll
        for (int warp = 1; warp < Team::kWarps; ++warp)
            if (warp * int(kLanes) < valid) total = combine(total, m_shared.totals[warp]);
        return total;
    }
};

} // namespace __oro::cub
