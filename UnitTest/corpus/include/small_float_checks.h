// Checks that hold for half and for bfloat16 alike.
#pragma once

#include "../check.h"

template <class One, class Two>
__device__ void checkSmallFloat(int* out) {
    static_assert(sizeof(One) == 2 && alignof(One) == 2 && sizeof(Two) == 4 && alignof(Two) == 4, "");
    const One two = 2.0F + ZERO, three = 3, nan = __hdiv(One(0.0F), One(float(ZERO)));
    const Two pair(two, three), swapped = __lowhigh2highlow(pair);
    CHECK(float(two + three * two - three / two) == 6.5F && two < three && -two != two && int(three) == 3);
    CHECK(float(__hfma(two, three, two)) == 8 && float(__hadd_sat(two, two)) == 1 && float(__hmul_rn(two, two)) == 4);
    CHECK(float(__hfma_relu(two, __hneg(three), two)) == 0 && float(__habs(__hsub(two, three))) == 1);
    CHECK(__hisnan(nan) && !__heq(nan, nan) && __hequ(nan, two) && __hgeu(nan, two) && !__hge(nan, two));
    CHECK(__heq(__hmax(nan, two), two) && __hisnan(__hmin_nan(nan, two)) && __hisinf(__hdiv(two, One(0.0F))) != 0);
    CHECK(__low2float(__hfma2(pair, pair, swapped)) == 7 && __high2float(pair * swapped - pair) == 3);
    CHECK(__low2float(__hmax2(pair, swapped)) == 3 && __high2float(__hmin2(pair, swapped)) == 2);
    CHECK(__hlt2_mask(pair, swapped) == 0xffff && __high2float(__hgt2(pair, swapped)) == 1 && __hbne2(pair, swapped));
    CHECK(__low2float(__hcmadd(pair, pair, pair)) == -3 && __high2float(__h2div(pair, swapped)) == 1.5F);
    CHECK(float(hsqrt(two * two)) == 2 && float(hrcp(two)) == 0.5F && float(hexp2(three)) == 8 &&
          float(hlog2(two)) == 1);
    CHECK(float(hrint(One(2.5F))) == 2 && __high2float(h2floor(pair / swapped)) == 1);
    CHECK_NEAR(float(hexp(two)) + float(hsin(two)) + __low2float(h2tanh(pair)) + float(hrsqrt(two)), 9.9695, 0.03);

    __shared__ One sums[2];
    __shared__ Two pairSum;
    if (threadIdx.x == 0) sums[0] = sums[1] = One(0.0F), pairSum = Two(sums[0], sums[0]);
    __syncthreads();
    atomicAdd(&sums[threadIdx.x % 2], two);
    atomicAdd(&pairSum, pair);
    __syncthreads();
    CHECK(float(sums[0]) == 64 && float(sums[1]) == 64 && __high2float(pairSum) == 192);

    One own = float(threadIdx.x);
    own += two;
    CHECK(float(__shfl_xor_sync(0xffffffff, own, 1)) == (threadIdx.x ^ 1) + 2);
    CHECK(__low2float(__shfl_sync(0xffffffff, Two(own, own), 0)) == (threadIdx.x & 32) + 2);
    CHECK(float(__ldg(reinterpret_cast<const One*>(&ZERO))) == 0);
}
