// CUDA's arithmetic on the bytes or the halves of a word.
#pragma once

#include "dot_products.h"
#include "min_max.h"

#ifndef __ORO_NVRTC

namespace __oro {

template <class Part>
__ORO_DEVICE int saturated(int x) {
    constexpr int kCount = 1 << sizeof(Part) * 8, kLowest = Part(-1) < 0 ? -kCount / 2 : 0;
    return min(max(x, kLowest), kLowest + kCount - 1);
}

template <class Part, class Function>
__ORO_DEVICE unsigned eachPart(unsigned a, unsigned b, Function function) {
    unsigned result = 0;
    for (unsigned i = 0; i < 4 / sizeof(Part); ++i)
        result |= unsigned(Bits<Part>(function(partOf<Part>(a, i), partOf<Part>(b, i)))) << i * sizeof(Part) * 8;
    return result;
}

} // namespace __oro

#define __ORO_PARTS(name, Type, result)                                                                                \
    __ORO_FALLBACK unsigned name(unsigned a, unsigned b) {                                                             \
        using Part = Type;                                                                                             \
        return __oro::eachPart<Part>(a, b, [](int x, int y) { return result; });                                       \
    }
#define __ORO_SIGNED(name, result) __ORO_PARTS(name##2, short, result) __ORO_PARTS(name##4, signed char, result)
#define __ORO_UNSIGNED(name, result)                                                                                   \
    __ORO_PARTS(name##2, unsigned short, result) __ORO_PARTS(name##4, unsigned char, result)
#define __ORO_BOTH(name, result) __ORO_SIGNED(name##s, result) __ORO_UNSIGNED(name##u, result)

__ORO_UNSIGNED(__vadd, x + y)
__ORO_UNSIGNED(__vsub, x - y)
__ORO_SIGNED(__vaddss, __oro::saturated<Part>(x + y))
__ORO_SIGNED(__vsubss, __oro::saturated<Part>(x - y))
__ORO_UNSIGNED(__vaddus, __oro::saturated<Part>(x + y))
__ORO_UNSIGNED(__vsubus, __oro::saturated<Part>(x - y))
__ORO_UNSIGNED(__vhaddu, (x + y) / 2)
__ORO_BOTH(__vavg, (x + y + (x + y < 0 ? -1 : 1)) / 2)
__ORO_BOTH(__vabsdiff, abs(x - y))
__ORO_BOTH(__vmin, min(x, y))
__ORO_BOTH(__vmax, max(x, y))

#define __ORO_COMPARISONS(name, truth)                                                                                 \
    __ORO_UNSIGNED(name##eq, x == y ? truth : 0)                                                                       \
    __ORO_UNSIGNED(name##ne, x != y ? truth : 0)                                                                       \
    __ORO_BOTH(name##lt, x < y ? truth : 0)                                                                            \
    __ORO_BOTH(name##le, x <= y ? truth : 0)                                                                           \
    __ORO_BOTH(name##gt, x > y ? truth : 0)                                                                            \
    __ORO_BOTH(name##ge, x >= y ? truth : 0)
__ORO_COMPARISONS(__vcmp, -1)
__ORO_COMPARISONS(__vset, 1)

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
