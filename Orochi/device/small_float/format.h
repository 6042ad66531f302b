// What half and bfloat16 share: their conversions, and the macros from which their functions are made.
#pragma once

#include "../intrinsics/bits.h"
#include "../intrinsics/directed.h"
#include "../intrinsics/vector_types.h"
#ifndef __ORO_PLAIN
#include "../intrinsics/atomic_update.h"
#endif

namespace __oro {

constexpr int kHalfFraction = 10, kBfloatFraction = 7;

/// Rounds to a 16-bit format with so many bits of fraction.
template <int Fraction, Rounding Mode>
__ORO_DEVICE unsigned short narrowInSoftware(float x) {
    constexpr unsigned kInfinity = 0x7fffU >> Fraction << Fraction;
    const unsigned sign = bitsOf(x) >> 16U & 0x8000U;
    unsigned size = bitsOf(x) & 0x7fffffffU, shift = 23 - Fraction;
    if (size >= 0x7f800000U) return size == 0x7f800000U ? sign | kInfinity : 0x7fffU;
    if (Fraction == kHalfFraction) {
        const int exponent = int(size >> 23U) - 112;
        if (exponent >= 31) {
            size = (kInfinity << shift) - 1;
        } else if (exponent > 0) {
            size -= 112U << 23U;
        } else {
            size = (size & 0x7fffffU) | (size >> 23U != 0 ? 0x800000U : 0);
            shift = exponent < -11 ? 25 : 14 - exponent;
        }
    }
    const unsigned lost = (1U << shift) - 1;
    if (Mode == Rounding::Nearest) size += lost / 2 + (size >> shift & 1U);
    if (Mode == (sign != 0 ? Rounding::Down : Rounding::Up)) size += lost;
    return sign | size >> shift;
}

#define __ORO_CVT_AS(Direction, instruction)                                                                           \
    if constexpr (Mode == Rounding::Direction) asm(instruction ".f32 %0, %1;" : "=h"(bits) : "f"(x));
#define __ORO_CVT(type)                                                                                                \
    unsigned short bits;                                                                                               \
    __ORO_CVT_AS(Nearest, "cvt.rn." type)                                                                              \
    __ORO_CVT_AS(TowardZero, "cvt.rz." type)                                                                           \
    __ORO_CVT_AS(Up, "cvt.rp." type)                                                                                   \
    __ORO_CVT_AS(Down, "cvt.rm." type)                                                                                 \
    return bits

template <int Fraction, Rounding Mode = Rounding::Nearest, class From>
__ORO_DEVICE unsigned short narrow(From x) {
    if constexpr (!kIsSame<From, float>) {
        // An integer that float cannot hold is far too large for half.
        constexpr bool kIsExact = sizeof(From) <= 2 || (kIsInteger<From> && Fraction == kHalfFraction);
        if constexpr (kIsExact)
            return narrow<Fraction, Mode>(float(x));
        else
            return narrow<Fraction, Mode>(convert<Rounding::Odd, float>(x));
#if defined(__ORO_NVIDIA)
    } else if constexpr (Fraction == kHalfFraction) {
        __ORO_CVT("f16");
    } else if constexpr (__ORO_SM >= (Mode == Rounding::Nearest || Mode == Rounding::TowardZero ? 80 : 90)) {
        __ORO_CVT("bf16");
#elif defined(__ORO_AMD)
    } else if constexpr (Fraction == kHalfFraction && Mode == Rounding::Nearest) {
        return bitsOf(static_cast<_Float16>(x));
#endif
    } else {
        return narrowInSoftware<Fraction, Mode>(x);
    }
}

template <int Fraction>
__ORO_DEVICE float widen(unsigned short bits) {
    if (Fraction == kBfloatFraction) return bitCast<float>(unsigned(bits) << 16U);
#if defined(__ORO_NVIDIA)
    float x;
    asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(bits));
    return x;
#elif defined(__ORO_AMD)
    return bitCast<_Float16>(bits);
#else
    const unsigned shifted = (bits & 0x8000U) << 16U | (bits & 0x7fffU) << 13U;
    return (bits & 0x7c00U) == 0x7c00U ? bitCast<float>(shifted | 0x7f800000U) : bitCast<float>(shifted) * 0x1p112F;
#endif
}

// On Arm, g++ before 13 has the macro but not the type.
#if defined(__FLT16_MAX__) && (defined(__clang__) || defined(__x86_64__) || __GNUC__ >= 13)
#define __ORO_HAS_FLOAT16 1
template <class T>
constexpr bool kNarrows = kIsNumber<T> || kIsSame<T, _Float16>;
#else
template <class T>
constexpr bool kNarrows = kIsNumber<T>;
#endif

/// Rounding this to a 16-bit format gives what one fused instruction would.
template <int Fraction>
__ORO_DEVICE float multiplyAddForNarrowing(float a, float b, float c) {
#ifdef __ORO_NVIDIA
    return fmaf(a, b, c);
#else
#if defined(__ORO_HIPRTC)
    if constexpr (Fraction == kHalfFraction) return __builtin_fmaf16(a, b, c);
#elif defined(__ORO_AMD)
    if constexpr (Fraction == kHalfFraction) return __builtin_elementwise_fma(_Float16(a), _Float16(b), _Float16(c));
#endif
    return multiplyAdd<Rounding::Odd>(a, b, c);
#endif
}

template <int Fraction>
__ORO_DEVICE float divideForNarrowing(float a, float b) {
#ifdef __ORO_NVIDIA
    // One step of Newton's method settles the ties, which only a subnormal half can be.
    if constexpr (Fraction == kHalfFraction) {
        float reciprocal;
        asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(reciprocal) : "f"(b));
        const float rough = a * reciprocal, size = fabsf(rough);
        return size < 0x1p-14F && size > 0 ? fmaf(fmaf(-b, rough, a), reciprocal, rough) : rough;
    }
#elif defined(__ORO_AMD)
    asm("" : "+v"(a)); // or the compiler divides the halves themselves, by a reciprocal that can miss a tie
#endif
    return a / b;
}

__ORO_FALLBACK float rootForNarrowing(float x) {
#ifdef __ORO_NVIDIA
    asm("sqrt.approx.f32 %0, %0;" : "+f"(x));
    return x;
#else
    return sqrtf(x);
#endif
}

// Zeros are ordered by their sign, and NaN loses to any number.
__ORO_FALLBACK float minOf(float a, float b) {
    return a == b ? bitCast<float>(bitsOf(a) | bitsOf(b)) : b < a || a != a ? b : a;
}
__ORO_FALLBACK float maxOf(float a, float b) {
    return a == b ? bitCast<float>(bitsOf(a) & bitsOf(b)) : a < b || a != a ? b : a;
}

} // namespace __oro

// These speak of the type at hand: __ORO_ONE, with its pair __ORO_TWO, its __ORO_FRACTION and its __ORO_PTX name.

#define __ORO_FROM_BITS(bits) __oro::bitCast<__ORO_ONE>(static_cast<unsigned short>(bits))
#define __ORO_NARROW(x) __ORO_FROM_BITS(__oro::narrow<__ORO_FRACTION>(x))
#define __ORO_WIDEN(x) __oro::widen<__ORO_FRACTION>(__oro::bitsOf(x))

// A function and its form for pairs, from an expression in a, b and c, or in their floats x, y and z.
#define __ORO_UNARY_OF(name, pairName, ...)                                                                            \
    __ORO_FALLBACK __ORO_ONE name(__ORO_ONE a) {                                                                       \
        [[maybe_unused]] const float x = __ORO_WIDEN(a);                                                               \
        return __VA_ARGS__;                                                                                            \
    }                                                                                                                  \
    __ORO_FALLBACK __ORO_TWO pairName(__ORO_TWO a) { return __ORO_TWO(name(a.x), name(a.y)); }
#define __ORO_BINARY_OF(name, pairName, ...)                                                                           \
    __ORO_FALLBACK __ORO_ONE name(__ORO_ONE a, __ORO_ONE b) {                                                          \
        [[maybe_unused]] const float x = __ORO_WIDEN(a), y = __ORO_WIDEN(b);                                           \
        return __VA_ARGS__;                                                                                            \
    }                                                                                                                  \
    __ORO_FALLBACK __ORO_TWO pairName(__ORO_TWO a, __ORO_TWO b) { return __ORO_TWO(name(a.x, b.x), name(a.y, b.y)); }
#define __ORO_TERNARY_OF(name, pairName, ...)                                                                          \
    __ORO_FALLBACK __ORO_ONE name(__ORO_ONE a, __ORO_ONE b, __ORO_ONE c) {                                             \
        [[maybe_unused]] const float x = __ORO_WIDEN(a), y = __ORO_WIDEN(b), z = __ORO_WIDEN(c);                       \
        return __VA_ARGS__;                                                                                            \
    }                                                                                                                  \
    __ORO_FALLBACK __ORO_TWO pairName(__ORO_TWO a, __ORO_TWO b, __ORO_TWO c) {                                         \
        return __ORO_TWO(name(a.x, b.x, c.x), name(a.y, b.y, c.y));                                                    \
    }

// The same from an instruction. `kind` is the constraint for a register of T's size.
#define __ORO_ASM(T, kind, text, ...)                                                                                  \
    __oro::Bits<T> result;                                                                                             \
    asm(text : "=" kind(result) : __VA_ARGS__);                                                                        \
    return __oro::bitCast<T>(result)
#define __ORO_ASM1(T, kind, name, text)                                                                                \
    __ORO_FALLBACK T name(T a) { __ORO_ASM(T, kind, text " %0, %1;", kind(__oro::bitsOf(a))); }
#define __ORO_ASM2(T, kind, name, text)                                                                                \
    __ORO_FALLBACK T name(T a, T b) {                                                                                  \
        __ORO_ASM(T, kind, text " %0, %1, %2;", kind(__oro::bitsOf(a)), kind(__oro::bitsOf(b)));                       \
    }
#define __ORO_ASM3(T, kind, name, text)                                                                                \
    __ORO_FALLBACK T name(T a, T b, T c) {                                                                             \
        __ORO_ASM(T, kind, text " %0, %1, %2, %3;", kind(__oro::bitsOf(a)), kind(__oro::bitsOf(b)),                    \
                  kind(__oro::bitsOf(c)));                                                                             \
    }
#define __ORO_INSTRUCTION(operands, name, pairName, instruction)                                                       \
    __ORO_ASM##operands(__ORO_ONE, "h", name, instruction "." __ORO_PTX)                                               \
        __ORO_ASM##operands(__ORO_TWO, "r", pairName, instruction "." __ORO_PTX "x2")
