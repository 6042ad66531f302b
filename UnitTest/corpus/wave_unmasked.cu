#include "check.h"

KERNEL {
    const int own = threadIdx.x, lane = __lane_id();
    int sum = 1;
    for (int distance = warpSize / 2; distance != 0; distance /= 2) sum += __shfl_xor(sum, distance);
    CHECK(sum == warpSize && lane == own % warpSize);
    CHECK(__shfl(own * 0.5, 1) == (own - lane + 1) * 0.5);
    CHECK(__shfl_up(own, 1, 16) == (own % 16 != 0 ? own - 1 : own));
    CHECK(__popcll(__ballot(own % 2) & __lanemask_lt()) == lane / 2);
    CHECK(__any(lane == 7));
    CHECK(!__all(lane == 7));
    CHECK(__match_any(own / 2) == 3ULL << (lane & ~1));
    int areEqual = 0;
    CHECK(__popcll(__match_all(own / 64, &areEqual)) == warpSize && areEqual && __match_all(own, &areEqual) == 0);
}
