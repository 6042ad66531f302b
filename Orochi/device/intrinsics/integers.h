// The integer intrinsics that some target lacks.
#pragma once

#include "bits.h"

__ORO_FALLBACK unsigned short __nv_bswap16(unsigned short x) { return static_cast<unsigned short>(x << 8U | x >> 8U); }
__ORO_FALLBACK unsigned __nv_bswap32(unsigned x) { return __byte_perm(x, 0, 0x0123); }
__ORO_FALLBACK unsigned long long __nv_bswap64(unsigned long long x) {
    return static_cast<unsigned long long>(__nv_bswap32(unsigned(x))) << 32U | __nv_bswap32(unsigned(x >> 32U));
}

/// The place of the set bit that is `offset` set bits from `base`, which counts itself. All ones if there is none.
__ORO_FALLBACK unsigned __fns64(unsigned long long mask, unsigned base, int offset) {
    if (offset == 0) return (mask >> base & 1U) != 0 ? base : ~0U;
    const int step = offset < 0 ? -1 : 1;
    for (unsigned at = base; at < 64; at += step)
        if ((mask >> at & 1U) != 0 && (offset -= step) == 0) return at;
    return ~0U;
}
__ORO_FALLBACK unsigned __fns32(unsigned mask, unsigned base, int offset) { return __fns64(mask, base, offset); }
__ORO_FALLBACK unsigned __fns(unsigned mask, unsigned base, int offset) { return __fns64(mask, base, offset); }

__ORO_FALLBACK unsigned __lastbit_u32_u64(unsigned long long x) {
    return unsigned(__ffsll(static_cast<long long>(x)) - 1);
}

#define __ORO_BIT_FIELDS(bits, T)                                                                                      \
    __ORO_FALLBACK T __bitextract_u##bits(T word, unsigned offset, unsigned width) {                                   \
        return word >> offset % bits & ((T(1) << width % bits) - 1);                                                   \
    }                                                                                                                  \
    __ORO_FALLBACK T __bitinsert_u##bits(T word, T field, unsigned offset, unsigned width) {                           \
        const T mask = ((T(1) << width % bits) - 1) << offset % bits;                                                  \
        return (word & ~mask) | (field << offset % bits & mask);                                                       \
    }
__ORO_BIT_FIELDS(32, unsigned)
__ORO_BIT_FIELDS(64, __oro::Bits<double>)
