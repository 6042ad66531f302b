// <cuda_fp8.h>: storage and conversions for the two 8-bit formats.
#pragma once

#include "cuda_bf16.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

__ORO_FALLBACK __nv_fp8_storage_t __nv_cvt_double_to_fp8(double x, __nv_saturation_t saturation,
                                                         __nv_fp8_interpretation_t format) {
    const int fraction = format == __NV_E4M3 ? 3 : 2, leastExponent = format == __NV_E4M3 ? -6 : -14;
    const unsigned largest = format == __NV_E4M3 ? 0x7e : 0x7b, sign = unsigned(__oro::bitsOf(x) >> 56U) & 0x80U;
    if (isnan(x)) return sign | (format == __NV_E4M3 ? 0x7fU : 0x7eU);
    const double size = fabs(x) < 0x1p20 ? fabs(x) : 0x1p20;
    const int own = int(__oro::bitsOf(size) >> 52U) - 1023, exponent = own < leastExponent ? leastExponent : own;
    const unsigned code = unsigned(rint(ldexp(size, fraction - exponent))) + ((exponent - leastExponent) << fraction);
    return sign | (code <= largest ? code : saturation == __NV_SATFINITE ? largest : largest + 1);
}

namespace __oro {

/// From any type but double, NaN has one code.
template <class T>
__ORO_DEVICE __nv_fp8_storage_t toFp8(T x, __nv_saturation_t saturation, __nv_fp8_interpretation_t format) {
#if __ORO_SM >= 89
    if (!kIsSame<T, double> && saturation == __NV_SATFINITE) {
        unsigned short pair;
        if (format == __NV_E4M3) asm("cvt.rn.satfinite.e4m3x2.f32 %0, %1, %1;" : "=h"(pair) : "f"(float(x)));
        if (format == __NV_E5M2) asm("cvt.rn.satfinite.e5m2x2.f32 %0, %1, %1;" : "=h"(pair) : "f"(float(x)));
        return __nv_fp8_storage_t(pair);
    }
#endif
    const auto wide = Choose<kIsSame<T, double>, double, float>(x);
    return !kIsSame<T, double> && isnan(wide) ? 0x7f : __nv_cvt_double_to_fp8(wide, saturation, format);
}

} // namespace __oro

__ORO_FALLBACK __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x, __nv_fp8_interpretation_t format) {
#if __ORO_SM >= 89
    unsigned pair;
    if (format == __NV_E4M3) asm("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(pair) : "h"(static_cast<unsigned short>(x)));
    if (format == __NV_E5M2) asm("cvt.rn.f16x2.e5m2x2 %0, %1;" : "=r"(pair) : "h"(static_cast<unsigned short>(x)));
    return {static_cast<unsigned short>(pair)};
#else
    const unsigned size = x & 0x7fU, sign = (x & 0x80U) << 8U;
    if (size > (format == __NV_E4M3 ? 0x7eU : 0x7cU)) return {0x7fff};
    const __half shifted = __ushort_as_half(sign | size << (format == __NV_E4M3 ? 7U : 8U));
    return __float2half(__half2float(shifted) * (format == __NV_E4M3 ? 256.0F : 1.0F));
#endif
}

#define __ORO_TO_FP8(name, T, ...)                                                                                     \
    __ORO_FALLBACK __nv_fp8_storage_t __nv_cvt_##name##_to_fp8(T x, __nv_saturation_t saturation,                      \
                                                               __nv_fp8_interpretation_t format) {                     \
        return __oro::toFp8(__VA_ARGS__, saturation, format);                                                          \
    }
#define __ORO_TO_FP8X2(name, T, ...)                                                                                   \
    __ORO_FALLBACK __nv_fp8x2_storage_t __nv_cvt_##name##_to_fp8x2(T x, __nv_saturation_t saturation,                  \
                                                                   __nv_fp8_interpretation_t format) {                 \
        const auto pair = __VA_ARGS__;                                                                                 \
        return __oro::toFp8(pair.x, saturation, format) | __oro::toFp8(pair.y, saturation, format) << 8U;              \
    }
__ORO_TO_FP8(float, float, x)
__ORO_TO_FP8(halfraw, __half_raw, __half2float(x))
__ORO_TO_FP8(bfloat16raw, __nv_bfloat16_raw, __bfloat162float(x))
__ORO_TO_FP8X2(double2, double2, x)
__ORO_TO_FP8X2(float2, float2, x)
__ORO_TO_FP8X2(halfraw2, __half2_raw, __half22float2(x))
__ORO_TO_FP8X2(bfloat16raw2, __nv_bfloat162_raw, __bfloat1622float2(x))

__ORO_FALLBACK __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t x, __nv_fp8_interpretation_t format) {
    return {__nv_cvt_fp8_to_halfraw(x & 0xffU, format).x, __nv_cvt_fp8_to_halfraw(x >> 8U, format).x};
}

#define __ORO_FP8_TYPES(name, format)                                                                                  \
    struct __nv_fp8_##name {                                                                                           \
        __nv_fp8_storage_t __x;                                                                                        \
        __nv_fp8_##name() = default;                                                                                   \
        template <class T, class = __oro::If<__oro::kIsNumber<T> || __oro::kIsOneOf<T, __half, __nv_bfloat16>>>        \
        __ORO_DEVICE explicit __nv_fp8_##name(T x) : __x(__oro::toFp8(x, __NV_SATFINITE, format)) {}                   \
        __ORO_DEVICE explicit operator __half() const { return __nv_cvt_fp8_to_halfraw(__x, format); }                 \
        __ORO_DEVICE explicit operator __nv_bfloat16() const { return __float2bfloat16(operator float()); }            \
        __ORO_DEVICE explicit operator float() const { return __half2float(operator __half()); }                       \
        __ORO_DEVICE explicit operator double() const { return operator float(); }                                     \
        __ORO_DEVICE explicit operator bool() const { return (__x & 0x7fU) != 0; }                                     \
        template <class T, class = __oro::If<__oro::kIsInteger<T>>>                                                    \
        __ORO_DEVICE explicit operator T() const {                                                                     \
            return __oro::toInteger<T, __oro::Rounding::TowardZero>(operator float());                                 \
        }                                                                                                              \
    };                                                                                                                 \
    struct alignas(2) __nv_fp8x2_##name {                                                                              \
        __nv_fp8x2_storage_t __x;                                                                                      \
        __nv_fp8x2_##name() = default;                                                                                 \
        template <class Pair, class = decltype(Pair::y)>                                                               \
        __ORO_DEVICE explicit __nv_fp8x2_##name(Pair v)                                                                \
            : __x(__nv_fp8_##name(v.x).__x | __nv_fp8_##name(v.y).__x << 8U) {}                                        \
        __ORO_DEVICE explicit operator __half2() const { return __nv_cvt_fp8x2_to_halfraw2(__x, format); }             \
        __ORO_DEVICE explicit operator float2() const { return __half22float2(operator __half2()); }                   \
    };                                                                                                                 \
    struct alignas(4) __nv_fp8x4_##name {                                                                              \
        __nv_fp8x4_storage_t __x;                                                                                      \
        __nv_fp8x4_##name() = default;                                                                                 \
        template <class Pair>                                                                                          \
        __ORO_DEVICE explicit __nv_fp8x4_##name(Pair low, Pair high)                                                   \
            : __x(__nv_fp8x2_##name(low).__x | unsigned(__nv_fp8x2_##name(high).__x) << 16U) {}                        \
        template <class Four, class = decltype(Four::w)>                                                               \
        __ORO_DEVICE explicit __nv_fp8x4_##name(Four v)                                                                \
            : __nv_fp8x4_##name(make_double2(v.x, v.y), make_double2(v.z, v.w)) {}                                     \
        __ORO_DEVICE explicit operator float4() const {                                                                \
            const float2 low = __half22float2(__nv_cvt_fp8x2_to_halfraw2(__x & 0xffffU, format));                      \
            const float2 high = __half22float2(__nv_cvt_fp8x2_to_halfraw2(__x >> 16U, format));                        \
            return make_float4(low.x, low.y, high.x, high.y);                                                          \
        }                                                                                                              \
    };
__ORO_FP8_TYPES(e4m3, __NV_E4M3)
__ORO_FP8_TYPES(e5m2, __NV_E5M2)
