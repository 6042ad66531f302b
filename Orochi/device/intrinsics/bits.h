// Integer intrinsics and reinterpreting casts.
#pragma once

#include "../target/base.h"

#ifndef __ORO_NVRTC

__ORO_FALLBACK int __popc(unsigned x) { return __builtin_popcount(x); }
__ORO_FALLBACK int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
__ORO_FALLBACK int __clz(unsigned x) { return x != 0 ? __builtin_clz(x) : 32; }
__ORO_FALLBACK int __clzll(unsigned long long x) { return x != 0 ? __builtin_clzll(x) : 64; }
__ORO_FALLBACK int __ffs(unsigned x) { return __builtin_ffs(int(x)); }
__ORO_FALLBACK int __ffsll(unsigned long long x) { return __builtin_ffsll(static_cast<long long>(x)); }

__ORO_FALLBACK unsigned long long __brevll(unsigned long long x) {
#ifdef __clang__
    return __builtin_bitreverse64(x);
#else
    x = (x >> 1U & 0x5555555555555555U) | (x & 0x5555555555555555U) << 1U;
    x = (x >> 2U & 0x3333333333333333U) | (x & 0x3333333333333333U) << 2U;
    x = (x >> 4U & 0x0f0f0f0f0f0f0f0fU) | (x & 0x0f0f0f0f0f0f0f0fU) << 4U;
    return __builtin_bswap64(x);
#endif
}
__ORO_FALLBACK unsigned __brev(unsigned x) { return unsigned(__brevll(x) >> 32U); }

namespace __oro {
using Wide = unsigned long long;
__ORO_FALLBACK Wide joined(unsigned low, unsigned high) { return Wide(high) << 32U | low; }
} // namespace __oro

__ORO_FALLBACK unsigned __byte_perm(unsigned x, unsigned y, unsigned selector) {
    unsigned result = 0;
    for (unsigned i = 0; i < 4; ++i)
        result |= unsigned(__oro::joined(x, y) >> (selector >> 4 * i & 7U) * 8 & 0xffU) << 8 * i;
    return result;
}

__ORO_FALLBACK unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned n) {
    return unsigned(__oro::joined(low, high) << (n < 32 ? n : 32) >> 32U);
}
__ORO_FALLBACK unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned n) {
    return unsigned(__oro::joined(low, high) >> (n < 32 ? n : 32));
}
__ORO_FALLBACK unsigned __funnelshift_l(unsigned low, unsigned high, unsigned n) {
    return __funnelshift_lc(low, high, n & 31U);
}
__ORO_FALLBACK unsigned __funnelshift_r(unsigned low, unsigned high, unsigned n) {
    return __funnelshift_rc(low, high, n & 31U);
}

__ORO_FALLBACK int __mulhi(int a, int b) { return int(static_cast<long long>(a) * b >> 32); }
__ORO_FALLBACK unsigned __umulhi(unsigned a, unsigned b) { return unsigned(__oro::Wide(a) * b >> 32U); }
__ORO_FALLBACK long long __mul64hi(long long a, long long b) { return static_cast<long long>(__int128(a) * b >> 64); }
__ORO_FALLBACK unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
    return __oro::Wide(__uint128_t(a) * b >> 64U);
}
#ifdef __ORO_AMD
// hiprtc 6.3 can lose the masks of the plain form.
__ORO_FALLBACK unsigned __umul24(unsigned a, unsigned b) { return __ockl_mul24_u32(a, b); }
__ORO_FALLBACK int __mul24(int a, int b) { return __ockl_mul24_i32(a, b); }
#else
__ORO_FALLBACK unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffffU) * (b & 0xffffffU); }
__ORO_FALLBACK int __mul24(int a, int b) {
    return int(unsigned(int(unsigned(a) << 8U) >> 8) * unsigned(int(unsigned(b) << 8U) >> 8));
}
#endif
__ORO_FALLBACK int __hadd(int a, int b) { return int((static_cast<long long>(a) + b) >> 1); }
__ORO_FALLBACK int __rhadd(int a, int b) { return int((static_cast<long long>(a) + b + 1) >> 1); }
__ORO_FALLBACK unsigned __uhadd(unsigned a, unsigned b) { return unsigned((__oro::Wide(a) + b) >> 1U); }
__ORO_FALLBACK unsigned __urhadd(unsigned a, unsigned b) { return unsigned((__oro::Wide(a) + b + 1) >> 1U); }
__ORO_FALLBACK unsigned __usad(unsigned a, unsigned b, unsigned sum) { return sum + (a < b ? b - a : a - b); }
__ORO_FALLBACK unsigned __sad(int a, int b, unsigned sum) {
    return sum + (a < b ? unsigned(b) - unsigned(a) : unsigned(a) - unsigned(b));
}

__ORO_FALLBACK int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
__ORO_FALLBACK unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
__ORO_FALLBACK float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
__ORO_FALLBACK float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
__ORO_FALLBACK long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
__ORO_FALLBACK double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
__ORO_FALLBACK int __double2loint(double x) { return int(__double_as_longlong(x)); }
__ORO_FALLBACK int __double2hiint(double x) { return int(__double_as_longlong(x) >> 32); }
__ORO_FALLBACK double __hiloint2double(int high, int low) {
    return __builtin_bit_cast(double, __oro::joined(unsigned(low), unsigned(high)));
}

#endif
