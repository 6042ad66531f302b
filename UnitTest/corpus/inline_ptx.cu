// The forms that inline PTX takes in public code. UnitTest/meanings has each instruction's values.
#include "check.h"

#define LANE_MASK(mask) asm volatile("mov.u32 %0, %%lanemask_le;" : "=r"(mask))

__device__ inline void neverCalled() { asm volatile("cp.async.wait_all;"); }

__device__ unsigned addWithCarry(unsigned a, unsigned b) {
    unsigned sum;
    asm volatile("addc.u32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b));
    return sum;
}

KERNEL {
    const unsigned t = threadIdx.x;
    unsigned lane, mask, low, high;
    asm("mov.u32 %0, %%laneid; // a comment\n\tmov.u32 %1, %%tid.x;" : "=r"(lane), "=r"(low));
    LANE_MASK(mask);
    CHECK(lane == t % 32 && low == t && mask == ~0U >> (31 - lane));

    asm volatile("add.cc.u32 %0, %1, %2;" : "=r"(low) : "r"(0xffffffe0), "r"(t));
    high = addWithCarry(7, ZERO);
    CHECK(high == 7 + t / 32);
    asm("sub.cc.u32 %0, %0, %2;\n\t"
        "/* with the borrow */ subc.u32 %1, %1, 0;"
        : "+r"(low), "+r"(high)
        : "r"(t));
    CHECK(low == 0xffffffe0 && high == 7);
    asm("mad.lo.cc.u32 %0, %2, %2, %0; madc.hi.u32 %1, %2, %2, %1;" : "+r"(low), "+r"(high) : "r"(t << 20 | 9));

    unsigned long long whole;
    asm("mov.b64 %0, {%1, %2};" : "=l"(whole) : "r"(low), "r"(high));
    CHECK(whole == 0x7ffffffe0 + 1ULL * (t << 20 | 9) * (t << 20 | 9));
    float one;
    asm("mov.b64 {%0, %1}, %2;" : "=f"(one), "=r"(high) : "l"(0x53f800000ULL + ZERO));
    CHECK(one == 1 && high == 5);

    int sum = 1;
    for (int step = 1; step < 32; step *= 2)
        asm volatile("{ .reg .s32 r0; .reg .pred p; shfl.sync.up.b32 r0|p, %0, %1, 0, 0xffffffff;"
                     "@p add.s32 %0, r0, %0; }"
                     : "+r"(sum)
                     : "r"(step));
    CHECK(sum == lane + 1);
    asm volatile("{ .reg .pred p; setp.lt.u32 p, %1, 35; vote.sync.ballot.b32 %0, p, -1; }" : "=r"(mask) : "r"(t));
    CHECK(mask == (t < 32 ? ~0U : 7));
    if (lane < 2) asm volatile("activemask.b32 %0;" : "=r"(mask));
    CHECK(lane >= 2 || mask == 3);
    asm volatile("st.release.gpu.global.u32 [%0 + 4], %1;" ::"l"(out + 7 + t), "r"(0x40000000) : "memory");
    asm volatile("ld.global.cs.f32 %0, [%1];" : "=f"(one) : "l"(out + 8 + t) : "memory");
    CHECK(one == 2);
    __asm__ __volatile__("" : "+r"(low), "+f"(one)::"memory");
    CHECK(one == 2);
}
