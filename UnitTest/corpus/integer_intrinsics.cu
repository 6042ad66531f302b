#include "check.h"

struct Triple {
    short a, b, c;
};
__device__ Triple triple = {1, 2, 3};
__device__ float4 vector = {1, 2, 3, 4};

KERNEL {
    const unsigned a = 0x80ff017f + ZERO, b = 0x0102ff01;
    CHECK(__vadd4(a, b) == 0x81010080 && __vaddus4(a, b) == 0x81ffff80 && __vaddss4(a, b) == 0x8101007f);
    CHECK(__vsubus2(b, a) == 0x0000fd82 && __vabsss4(a) == 0x7f01017f && __vneg2(b) == 0xfefe00ff);
    CHECK(__vcmpgts4(a, b) == 0x0000ffff && __vsetltu4(a, b) == 0x00000100 && __vmaxu4(a, b) == 0x80ffff7f);
    CHECK(__vsadu4(a, b) == 127 + 253 + 254 + 126 && __vavgu4(a, b) == 0x41818040 && __vimax3_s32(1, 5, ZERO) == 5);
    bool high = false, low = false;
    CHECK(__vibmax_s32(-1, ZERO, &low) == 0 && !low && __vibmax_u32(~0U, ZERO, &low) == ~0U && low);
    CHECK(__vibmin_s32(ZERO, 0, &low) == 0 && low && __vibmin_u32(~0U, ZERO, &low) == 0 && !low);
    CHECK(__vibmax_s16x2(0xffff0002, 1 + ZERO, &high, &low) == 2 && !high && low);
    CHECK(__vibmax_u16x2(0xffff0000, 1 + ZERO, &high, &low) == 0xffff0001 && high && !low);
    CHECK(__vibmin_s16x2(0xffff0002, 1 + ZERO, &high, &low) == 0xffff0001 && high && !low);
    CHECK(__vibmin_u16x2(0xffff0001, 1 + ZERO, &high, &low) == 1 && !high && low);
    CHECK(__dp4a(int(a), int(b), 10) == 10 - 128 - 2 - 1 + 127 && __dp2a_lo(a, b, 0U) == 0x017f + 0x80ff * 255);
    CHECK(__fns(a, 7, 2) == 16 && __fns(a, 7, -1) == 6 && __fns(a, 7, 0) == ~0U && __nv_bswap32(a) == 0x7f01ff80);
    CHECK(umin(a, b) == b && llmax(-1, ZERO) == 0 && __bitextract_u32(a, 16, 4) == 15 && __brev(b) == 0x80ff4080);
    CHECK(__umulhi(a, 2) == 1 && __byte_perm(a, b, 0x4040) == 0x017f017f && __clz(int(b)) == 7 &&
          __funnelshift_l(a, b, 1) == 0x0205fe03);
    CHECK(__ldg(&triple).c == 3 && __ldcs(&vector).y == 2 && __ldcg(&vector.z) == 3 && __ldcv(&triple).b == 2);
    __stcs(out + 8 + threadIdx.x, 1);
    __builtin_nontemporal_store(2, out + 80 + threadIdx.x);
    __stcg(out + 160 + threadIdx.x, 4);
    CHECK(out[8 + threadIdx.x] + out[80 + threadIdx.x] + out[160 + threadIdx.x] == 7);
}
