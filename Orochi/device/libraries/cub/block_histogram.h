// cub::BlockHistogram.
#pragma once

#include "../../intrinsics/atomics.h"
#include "teams.h"

namespace __oro::cub {

enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };

template <class T, int DimX, int Items, int Bins, BlockHistogramAlgorithm How = BLOCK_HISTO_SORT, int DimY = 1,
          int DimZ = 1, int = 0>
class BlockHistogram {
    using Team = BlockTeam<DimX, DimY, DimZ>;

public:
    struct TempStorage {};

    BlockHistogram() = default;
    __ORO_DEVICE BlockHistogram(TempStorage& /*storage*/) {}

    template <class Counter>
    __ORO_DEVICE void InitHistogram(Counter* bins) {
        for (unsigned bin = Team::thread(); bin < Bins; bin += Team::kThreads) bins[bin] = 0;
    }

    template <class Counter>
    __ORO_DEVICE void Histogram(const T (&items)[Items], Counter* bins) {
        InitHistogram(bins);
        if (How != BLOCK_HISTO_SORT) Team::sync();
        Composite(items, bins);
    }

    // When CUB sorts, only the thread that cleared a bin writes it, so that thread needs no barrier before or after.
    template <class Counter>
    __ORO_DEVICE void Composite(const T (&items)[Items], Counter* bins) {
        if (How == BLOCK_HISTO_SORT) Team::sync();
#pragma unroll
        for (int i = 0; i < Items; ++i) {
            if constexpr (kIsOneOf<Counter, int, unsigned, unsigned long long>)
                atomicAdd(bins + items[i], Counter(1));
            else
                atomicUpdate(bins + items[i], [](Counter count) { return Counter(count + 1); });
        }
        if (How == BLOCK_HISTO_SORT) Team::sync();
    }
};

} // namespace __oro::cub
