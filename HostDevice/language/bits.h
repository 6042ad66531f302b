// Integer intrinsics and reinterpreting casts.
#pragma once
#pragma GCC system_header

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __clz(unsigned x) { return x != 0 ? __builtin_clz(x) : 32; }
inline int __clzll(unsigned long long x) { return x != 0 ? __builtin_clzll(x) : 64; }
inline int __ffs(unsigned x) { return __builtin_ffs(int(x)); }
inline int __ffsll(unsigned long long x) { return __builtin_ffsll(static_cast<long long>(x)); }

inline unsigned long long __brevll(unsigned long long x) {
    x = (x >> 1U & 0x5555555555555555U) | (x & 0x5555555555555555U) << 1U;
    x = (x >> 2U & 0x3333333333333333U) | (x & 0x3333333333333333U) << 2U;
    x = (x >> 4U & 0x0f0f0f0f0f0f0f0fU) | (x & 0x0f0f0f0f0f0f0f0fU) << 4U;
    return __builtin_bswap64(x);
}
inline unsigned __brev(unsigned x) { return unsigned(__brevll(x) >> 32U); }

namespace oro_host {
inline Mask joined(unsigned low, unsigned high) { return Mask(high) << 32U | low; }
} // namespace oro_host

inline unsigned __byte_perm(unsigned x, unsigned y, unsigned selector) {
    unsigned result = 0;
    for (unsigned i = 0; i < 4; ++i)
        result |= unsigned(oro_host::joined(x, y) >> (selector >> 4 * i & 7U) * 8 & 0xffU) << 8 * i;
    return result;
}

inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned n) {
    return unsigned(oro_host::joined(low, high) << (n < 32 ? n : 32) >> 32U);
}
inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned n) {
    return unsigned(oro_host::joined(low, high) >> (n < 32 ? n : 32));
}
inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned n) {
    return __funnelshift_lc(low, high, n & 31U);
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned n) {
    return __funnelshift_rc(low, high, n & 31U);
}

inline int __mulhi(int a, int b) { return int(static_cast<long long>(a) * b >> 32); }
inline unsigned __umulhi(unsigned a, unsigned b) { return unsigned(oro_host::Mask(a) * b >> 32U); }
inline long long __mul64hi(long long a, long long b) { return static_cast<long long>(__int128(a) * b >> 64); }
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
    return oro_host::Mask(__uint128_t(a) * b >> 64U);
}
inline unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffffU) * (b & 0xffffffU); }
inline int __mul24(int a, int b) {
    return int(unsigned(int(unsigned(a) << 8U) >> 8) * unsigned(int(unsigned(b) << 8U) >> 8));
}
inline int __hadd(int a, int b) { return int((static_cast<long long>(a) + b) >> 1); }
inline int __rhadd(int a, int b) { return int((static_cast<long long>(a) + b + 1) >> 1); }
inline unsigned __uhadd(unsigned a, unsigned b) { return unsigned((oro_host::Mask(a) + b) >> 1U); }
inline unsigned __urhadd(unsigned a, unsigned b) { return unsigned((oro_host::Mask(a) + b + 1) >> 1U); }
inline unsigned __usad(unsigned a, unsigned b, unsigned sum) { return sum + (a < b ? b - a : a - b); }
inline unsigned __sad(int a, int b, unsigned sum) {
    return sum + (a < b ? unsigned(b) - unsigned(a) : unsigned(a) - unsigned(b));
}

inline int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
inline unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
inline float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
inline float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
inline long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
inline double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
inline int __double2loint(double x) { return int(__double_as_longlong(x)); }
inline int __double2hiint(double x) { return int(__double_as_longlong(x) >> 32); }
inline double __hiloint2double(int high, int low) {
    return __builtin_bit_cast(double, oro_host::joined(unsigned(low), unsigned(high)));
}
