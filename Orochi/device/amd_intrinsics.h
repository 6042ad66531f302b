// The intrinsics of hiprtc that give other results than NVIDIA's. A source that uses a name defined here gets this
// header.
#pragma once

#include "directed.h"

#ifdef __ORO_AMD

// A half has a function of this name too, so it cannot be renamed. The attribute makes this overload win.
#define __hadd __hadd
__ORO_DEVICE int __hadd(int a, int b) __attribute__((enable_if(true, ""))) { return (a & b) + ((a ^ b) >> 1); }

#define __rhadd __oro_rhadd
#define __uhadd __oro_uhadd
#define __urhadd __oro_urhadd
#define __sad __oro_sad
__ORO_FALLBACK int __rhadd(int a, int b) { return (a | b) - ((a ^ b) >> 1); }
__ORO_FALLBACK unsigned __uhadd(unsigned a, unsigned b) { return (a & b) + ((a ^ b) >> 1U); }
__ORO_FALLBACK unsigned __urhadd(unsigned a, unsigned b) { return (a | b) - ((a ^ b) >> 1U); }
__ORO_FALLBACK unsigned __sad(int a, int b, unsigned c) { return (a > b ? unsigned(a) - b : unsigned(b) - a) + c; }

#define __saturatef __oro_saturatef
#define __frsqrt_rn __oro_frsqrt_rn
__ORO_FALLBACK float __saturatef(float x) { return x > 0 ? fminf(x, 1) : 0; }
__ORO_FALLBACK float __frsqrt_rn(float x) { return float(1 / sqrt(double(x))); }

// Kernels use these to keep a product and a sum from being fused.
#define __fadd_rn __oro_fadd_rn
#define __fsub_rn __oro_fsub_rn
#define __fmul_rn __oro_fmul_rn
#define __dadd_rn __oro_dadd_rn
#define __dsub_rn __oro_dsub_rn
#define __dmul_rn __oro_dmul_rn
#define __ORO_UNFUSED(name, op)                                                                                        \
    __ORO_FALLBACK float __f##name##_rn(float a, float b) { __ORO_NO_FUSING return a op b; }                           \
    __ORO_FALLBACK double __d##name##_rn(double a, double b) { __ORO_NO_FUSING return a op b; }
__ORO_UNFUSED(add, +)
__ORO_UNFUSED(sub, -)
__ORO_UNFUSED(mul, *)

// These differ for NaN, and those to 64 bits do not saturate.
#define __float2ll_rn __oro_float2ll_rn
#define __float2ll_rz __oro_float2ll_rz
#define __float2ll_ru __oro_float2ll_ru
#define __float2ll_rd __oro_float2ll_rd
#define __float2ull_rn __oro_float2ull_rn
#define __float2ull_rz __oro_float2ull_rz
#define __float2ull_ru __oro_float2ull_ru
#define __float2ull_rd __oro_float2ull_rd
#define __double2int_rn __oro_double2int_rn
#define __double2int_rz __oro_double2int_rz
#define __double2int_ru __oro_double2int_ru
#define __double2int_rd __oro_double2int_rd
#define __double2uint_rn __oro_double2uint_rn
#define __double2uint_rz __oro_double2uint_rz
#define __double2uint_ru __oro_double2uint_ru
#define __double2uint_rd __oro_double2uint_rd
#define __double2ll_rn __oro_double2ll_rn
#define __double2ll_rz __oro_double2ll_rz
#define __double2ll_ru __oro_double2ll_ru
#define __double2ll_rd __oro_double2ll_rd
#define __double2ull_rn __oro_double2ull_rn
#define __double2ull_rz __oro_double2ull_rz
#define __double2ull_ru __oro_double2ull_ru
#define __double2ull_rd __oro_double2ull_rd
#define __ORO_SATURATING(suffix, Mode, From, name, Integer)                                                            \
    __ORO_FALLBACK Integer __##From##2##name##_##suffix(From x) {                                                      \
        return __oro::toInteger<Integer, __oro::Rounding::Mode>(x);                                                    \
    }
__ORO_EACH_ROUNDING(__ORO_SATURATING, float, ll, long long)
__ORO_EACH_ROUNDING(__ORO_SATURATING, float, ull, unsigned long long)
__ORO_EACH_ROUNDING(__ORO_SATURATING, double, int, int)
__ORO_EACH_ROUNDING(__ORO_SATURATING, double, uint, unsigned)
__ORO_EACH_ROUNDING(__ORO_SATURATING, double, ll, long long)
__ORO_EACH_ROUNDING(__ORO_SATURATING, double, ull, unsigned long long)
#endif
