// Arithmetic and conversions that round in a chosen direction. NVIDIA has instructions for all of them.
#pragma once

#include "directed.h"

#ifndef __ORO_NVIDIA

#define __ORO_DIRECTED_ARITHMETIC(suffix, Mode, T, prefix, fused)                                                      \
    __ORO_FALLBACK T prefix##add_##suffix(T a, T b) { return __oro::add<__oro::Rounding::Mode>(a, b); }                \
    __ORO_FALLBACK T prefix##sub_##suffix(T a, T b) { return __oro::add<__oro::Rounding::Mode>(a, -b); }               \
    __ORO_FALLBACK T prefix##mul_##suffix(T a, T b) { return __oro::multiply<__oro::Rounding::Mode>(a, b); }           \
    __ORO_FALLBACK T prefix##div_##suffix(T a, T b) { return __oro::divide<__oro::Rounding::Mode>(a, b); }             \
    __ORO_FALLBACK T prefix##rcp_##suffix(T x) { return __oro::divide<__oro::Rounding::Mode>(T(1), x); }               \
    __ORO_FALLBACK T prefix##sqrt_##suffix(T x) { return __oro::squareRoot<__oro::Rounding::Mode>(x); }                \
    __ORO_FALLBACK T fused##_##suffix(T a, T b, T c) { return __oro::multiplyAdd<__oro::Rounding::Mode>(a, b, c); }
__ORO_EACH_ROUNDING(__ORO_DIRECTED_ARITHMETIC, float, __f, __fmaf)
__ORO_EACH_ROUNDING(__ORO_DIRECTED_ARITHMETIC, double, __d, __fma)

#define __ORO_IEEE_FMA(suffix, Mode, T)                                                                                \
    __ORO_FALLBACK T __fmaf_ieee_##suffix(T a, T b, T c) { return __fmaf_##suffix(a, b, c); }
__ORO_EACH_ROUNDING(__ORO_IEEE_FMA, float)

#define __ORO_DIRECTED_CONVERSION(suffix, Mode, name, From, To)                                                        \
    __ORO_FALLBACK To __##name##2##To##_##suffix(From x) { return __oro::convert<__oro::Rounding::Mode, To>(x); }
__ORO_EACH_ROUNDING(__ORO_DIRECTED_CONVERSION, double, double, float)
__ORO_EACH_ROUNDING(__ORO_DIRECTED_CONVERSION, int, int, float)
__ORO_EACH_ROUNDING(__ORO_DIRECTED_CONVERSION, uint, unsigned, float)
__ORO_EACH_ROUNDING(__ORO_DIRECTED_CONVERSION, ll, long long, float)
__ORO_EACH_ROUNDING(__ORO_DIRECTED_CONVERSION, ull, unsigned long long, float)
__ORO_EACH_ROUNDING(__ORO_DIRECTED_CONVERSION, ll, long long, double)
__ORO_EACH_ROUNDING(__ORO_DIRECTED_CONVERSION, ull, unsigned long long, double)

#define __ORO_TO_WHOLE(suffix, Mode, From, name, Integer)                                                              \
    __ORO_FALLBACK Integer __##From##2##name##_##suffix(From x) {                                                      \
        return __oro::toInteger<Integer, __oro::Rounding::Mode>(x);                                                    \
    }
#define __ORO_TO_WHOLES(name, Integer)                                                                                 \
    __ORO_EACH_ROUNDING(__ORO_TO_WHOLE, float, name, Integer) __ORO_EACH_ROUNDING(__ORO_TO_WHOLE, double, name, Integer)
__ORO_TO_WHOLES(int, int)
__ORO_TO_WHOLES(uint, unsigned)
__ORO_TO_WHOLES(ll, long long)
__ORO_TO_WHOLES(ull, unsigned long long)

__ORO_FALLBACK double __int2double_rn(int x) { return x; }
__ORO_FALLBACK double __uint2double_rn(unsigned x) { return x; }
__ORO_FALLBACK float __frsqrt_rn(float x) { return float(1 / sqrt(double(x))); }
__ORO_FALLBACK float __saturatef(float x) { return x > 0 ? fminf(x, 1) : 0; }

#endif
