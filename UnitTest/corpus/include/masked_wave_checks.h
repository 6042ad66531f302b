#pragma once

#include "../check.h"

__device__ void checkMaskedCalls(int* out) {
    const int own = threadIdx.x, lane = own % 32, first = own - lane;
    CHECK(__shfl_sync(0xffffffff, own, 5) == first + 5);
    CHECK(__shfl_sync(0xffffffff, own * 0.5, 9, 8) == (own / 8 * 8 + 1) * 0.5);
    CHECK(__shfl_down_sync(0xffffffff, 1LL << own, 3) == 1LL << (lane < 29 ? own + 3 : own));
    CHECK(__shfl_up_sync(-1, float(own), 1) == (lane != 0 ? own - 1 : own));
    CHECK(__shfl_xor_sync(~0U, own, 16) == (own ^ 16));
    CHECK(__ballot_sync(0xffffffff, own == 3 || own == 36) == (first == 0 ? 8 : 16));
    CHECK(__any_sync(0xffffffff, own == 40) == (first != 0));
    CHECK(__all_sync(0xffffffff, own != 40) == (first == 0));
    CHECK(__uni_sync(0xffffffff, own == 40) == (first == 0));
    CHECK(__reduce_add_sync(0xffffffff, own) == first * 32 + 496);
    CHECK(__match_any_sync(0xffffffff, lane / 4) == 15U << (lane & ~3));
    int areEqual = 0;
    CHECK(__match_all_sync(0xffffffff, first, &areEqual) == 0xffffffff && areEqual);
    const unsigned odd = __ballot_sync(0xffffffff, lane % 2);
    if (lane % 2 != 0) {
        CHECK(__reduce_min_sync(odd, own) == first + 1);
        CHECK(__ballot_sync(odd, lane < 4) == 10);
        __syncwarp(odd);
    }
    __syncwarp();
}
