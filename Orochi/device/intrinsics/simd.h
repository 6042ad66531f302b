// CUDA's arithmetic on the bytes or the halves of a word.
#pragma once

#include "dot_products.h"
#include "min_max.h"

#ifndef __ORO_NVRTC

#if defined(__ORO_NVIDIA) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
#define __ORO_ON_HALVES(instruction)                                                                                   \
    if constexpr (sizeof(Part) == 2) {                                                                                 \
        if (kSigns != 0) asm(instruction ".s16x2 %0, %0, %1;" : "+r"(a) : "r"(b));                                     \
        if (kSigns == 0) asm(instruction ".u16x2 %0, %0, %1;" : "+r"(a) : "r"(b));                                     \
        return a;                                                                                                      \
    }
#else
#define __ORO_ON_HALVES(instruction)
#endif

namespace __oro {

/// Works on all parts of a word at once. A verdict is in each part's highest bit, whatever the other bits are.
template <class Part>
struct Parts {
    static constexpr unsigned kShift = sizeof(Part) * 8 - 1, kLowest = sizeof(Part) == 1 ? 0x01010101U : 0x00010001U;
    static constexpr unsigned kHighest = kLowest << kShift, kSigns = Part(-1) < 0 ? kHighest : 0;

    static __ORO_DEVICE unsigned ones(unsigned verdicts) { return verdicts >> kShift & kLowest; }

    static __ORO_DEVICE unsigned masks(unsigned verdicts) {
#ifdef __ORO_NVIDIA
        asm("prmt.b32 %0, %0, 0, %1;" : "+r"(verdicts) : "n"(sizeof(Part) == 1 ? 0xba98 : 0xbb99));
        return verdicts;
#else
        return ones(verdicts) * ((2U << kShift) - 1);
#endif
    }

    static __ORO_DEVICE unsigned choose(unsigned verdicts, unsigned a, unsigned b) {
        return (masks(verdicts) & (a ^ b)) ^ b;
    }

    static __ORO_DEVICE unsigned differ(unsigned a, unsigned b) {
        return (((a ^ b) & ~kHighest) + ~kHighest) | (a ^ b);
    }

    static __ORO_DEVICE unsigned less(unsigned a, unsigned b) {
        return ((a ^ b) & (b ^ kSigns)) | ~((a ^ b) | ((a | kHighest) - (b & ~kHighest)));
    }

    static __ORO_DEVICE unsigned sum(unsigned a, unsigned b) {
        __ORO_ON_HALVES("add")
        return ((a & ~kHighest) + (b & ~kHighest)) ^ ((a ^ b) & kHighest);
    }

    static __ORO_DEVICE unsigned difference(unsigned a, unsigned b) {
        return ((a | kHighest) - (b & ~kHighest)) ^ (~(a ^ b) & kHighest);
    }

    static __ORO_DEVICE unsigned least(unsigned a, unsigned b) {
        __ORO_ON_HALVES("min")
        return choose(less(a, b), a, b);
    }

    static __ORO_DEVICE unsigned greatest(unsigned a, unsigned b) {
        __ORO_ON_HALVES("max")
        return choose(less(a, b), b, a);
    }

    static __ORO_DEVICE unsigned distance(unsigned a, unsigned b) {
        return (greatest(a, b) ^ kSigns) - (least(a, b) ^ kSigns);
    }

    /// For a signed sum of `a` and `b`.
    static __ORO_DEVICE unsigned saturated(unsigned wrapped, unsigned a, unsigned b) {
        return choose(~(a ^ b) & (a ^ wrapped), masks(a) ^ ~kHighest, wrapped);
    }

    static __ORO_DEVICE unsigned meanDown(unsigned a, unsigned b) {
        return (((a ^ kSigns) & (b ^ kSigns)) + ((a ^ b) >> 1U & ~kHighest)) ^ kSigns;
    }

    /// Halves are rounded away from zero.
    static __ORO_DEVICE unsigned mean(unsigned a, unsigned b) {
        return meanDown(a, b) + ((a ^ b) & ones(~(meanDown(a, b) & kSigns)));
    }
};

} // namespace __oro

#define __ORO_PARTS(name, Type, result)                                                                                \
    __ORO_FALLBACK unsigned name(unsigned a, unsigned b) {                                                             \
        using All = __oro::Parts<Type>;                                                                                \
        return result;                                                                                                 \
    }
#define __ORO_SIGNED(name, result) __ORO_PARTS(name##2, short, result) __ORO_PARTS(name##4, signed char, result)
#define __ORO_UNSIGNED(name, result)                                                                                   \
    __ORO_PARTS(name##2, unsigned short, result) __ORO_PARTS(name##4, unsigned char, result)
#define __ORO_BOTH(name, result) __ORO_SIGNED(name##s, result) __ORO_UNSIGNED(name##u, result)

__ORO_UNSIGNED(__vadd, All::sum(a, b))
__ORO_UNSIGNED(__vsub, All::difference(a, b))
__ORO_SIGNED(__vaddss, All::saturated(All::sum(a, b), a, b))
__ORO_SIGNED(__vsubss, All::saturated(All::difference(a, b), a, ~b))
__ORO_UNSIGNED(__vaddus, a + All::least(b, ~a))
__ORO_UNSIGNED(__vsubus, a - All::least(a, b))
__ORO_UNSIGNED(__vhaddu, All::meanDown(a, b))
__ORO_BOTH(__vavg, All::mean(a, b))
__ORO_BOTH(__vabsdiff, All::distance(a, b))
__ORO_BOTH(__vmin, All::least(a, b))
__ORO_BOTH(__vmax, All::greatest(a, b))

#define __ORO_COMPARISONS(name, truths)                                                                                \
    __ORO_UNSIGNED(name##eq, truths(~All::differ(a, b)))                                                               \
    __ORO_UNSIGNED(name##ne, truths(All::differ(a, b)))                                                                \
    __ORO_BOTH(name##lt, truths(All::less(a, b)))                                                                      \
    __ORO_BOTH(name##le, truths(~All::less(b, a)))                                                                     \
    __ORO_BOTH(name##gt, truths(All::less(b, a)))                                                                      \
    __ORO_BOTH(name##ge, truths(~All::less(a, b)))
__ORO_COMPARISONS(__vcmp, All::masks)
__ORO_COMPARISONS(__vset, All::ones)

#define __ORO_DERIVED(count, Unsigned, ones)                                                                           \
    __ORO_FALLBACK unsigned __vneg##count(unsigned a) { return __vsub##count<>(0, a); }                                \
    __ORO_FALLBACK unsigned __vnegss##count(unsigned a) { return __vsubss##count<>(0, a); }                            \
    __ORO_FALLBACK unsigned __vabs##count(unsigned a) { return __vabsdiffs##count<>(a, 0); }                           \
    __ORO_FALLBACK unsigned __vabsss##count(unsigned a) { return __vmaxs##count<>(a, __vnegss##count<>(a)); }          \
    __ORO_FALLBACK unsigned __vsads##count(unsigned a, unsigned b) {                                                   \
        return __oro::dot<Unsigned, unsigned char>(__vabsdiffs##count<>(a, b), ones, 0, 0);                            \
    }                                                                                                                  \
    __ORO_FALLBACK unsigned __vsadu##count(unsigned a, unsigned b) {                                                   \
        return __oro::dot<Unsigned, unsigned char>(__vabsdiffu##count<>(a, b), ones, 0, 0);                            \
    }
__ORO_DERIVED(2, unsigned short, 0x0101)
__ORO_DERIVED(4, unsigned char, 0x01010101)

// The instructions for dynamic programming.
#define __ORO_EXTREMES_OF_THREE(type, T, minOf, maxOf, sum)                                                            \
    __ORO_FALLBACK T __vimin3_##type(T a, T b, T c) { return minOf(minOf(a, b), c); }                                  \
    __ORO_FALLBACK T __vimax3_##type(T a, T b, T c) { return maxOf(maxOf(a, b), c); }                                  \
    __ORO_FALLBACK T __viaddmin_##type(T a, T b, T c) { return minOf(sum, c); }                                        \
    __ORO_FALLBACK T __viaddmax_##type(T a, T b, T c) { return maxOf(sum, c); }
#define __ORO_RECTIFIED(type, T, minOf, maxOf)                                                                         \
    __ORO_FALLBACK T __vimin_##type##_relu(T a, T b) { return maxOf(minOf(a, b), 0); }                                 \
    __ORO_FALLBACK T __vimax_##type##_relu(T a, T b) { return maxOf(maxOf(a, b), 0); }                                 \
    __ORO_FALLBACK T __vimin3_##type##_relu(T a, T b, T c) { return maxOf(__vimin3_##type<>(a, b, c), 0); }            \
    __ORO_FALLBACK T __vimax3_##type##_relu(T a, T b, T c) { return maxOf(__vimax3_##type<>(a, b, c), 0); }            \
    __ORO_FALLBACK T __viaddmin_##type##_relu(T a, T b, T c) { return maxOf(__viaddmin_##type<>(a, b, c), 0); }        \
    __ORO_FALLBACK T __viaddmax_##type##_relu(T a, T b, T c) { return maxOf(__viaddmax_##type<>(a, b, c), 0); }
__ORO_EXTREMES_OF_THREE(s32, int, min, max, a + b)
__ORO_EXTREMES_OF_THREE(u32, unsigned, min, max, a + b)
__ORO_EXTREMES_OF_THREE(s16x2, unsigned, __vmins2<>, __vmaxs2<>, __vadd2<>(a, b))
__ORO_EXTREMES_OF_THREE(u16x2, unsigned, __vminu2<>, __vmaxu2<>, __vadd2<>(a, b))
__ORO_RECTIFIED(s32, int, min, max)
__ORO_RECTIFIED(s16x2, unsigned, __vmins2<>, __vmaxs2<>)

// These also tell whether the first operand won, or tied.
#define __ORO_TELLING(name, sign, Whole)                                                                               \
    __ORO_FALLBACK Whole __vib##name##_##sign##32(Whole a, Whole b, bool* isFirst) {                                   \
        *isFirst = name(a, b) == a;                                                                                    \
        return name(a, b);                                                                                             \
    }
__ORO_TELLING(min, s, int)
__ORO_TELLING(max, s, int)
__ORO_TELLING(min, u, unsigned)
__ORO_TELLING(max, u, unsigned)

#else
// NVIDIA's own compare the result with `a`. If that is a constant, ptxas 13.0 gives the verdicts for `b`.
#define __vibmin_s16x2 __oro_vibmin_s16x2
#define __vibmax_s16x2 __oro_vibmax_s16x2
#define __vibmin_u16x2 __oro_vibmin_u16x2
#define __vibmax_u16x2 __oro_vibmax_u16x2
#endif

#define __ORO_TELLING_HALVES(name, extreme, Part, wins)                                                                \
    __ORO_FALLBACK unsigned name(unsigned a, unsigned b, bool* isHighFirst, bool* isLowFirst) {                        \
        *isHighFirst = Part(a >> 16U) wins Part(b >> 16U), *isLowFirst = Part(a) wins Part(b);                         \
        return extreme(a, b);                                                                                          \
    }
__ORO_TELLING_HALVES(__vibmin_s16x2, __vmins2, short, <=)
__ORO_TELLING_HALVES(__vibmax_s16x2, __vmaxs2, short, >=)
__ORO_TELLING_HALVES(__vibmin_u16x2, __vminu2, static_cast<unsigned short>, <=)
__ORO_TELLING_HALVES(__vibmax_u16x2, __vmaxu2, static_cast<unsigned short>, >=)
