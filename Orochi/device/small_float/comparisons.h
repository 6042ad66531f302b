// Comparisons of the 16-bit type at hand: of one, and of a pair as ones and zeros, as a mask, or as one truth.

#if __ORO_SM >= __ORO_COMPUTES_FROM_SM
#define __ORO_COMPARE(name, ...)                                                                                       \
    __ORO_FALLBACK bool __h##name(__ORO_ONE a, __ORO_ONE b) {                                                          \
        unsigned holds;                                                                                                \
        asm("{.reg .pred p; setp." #name "." __ORO_PTX " p, %1, %2; selp.u32 %0, 1, 0, p;}"                            \
            : "=r"(holds)                                                                                              \
            : "h"(a.__x), "h"(b.__x));                                                                                 \
        return holds != 0;                                                                                             \
    }                                                                                                                  \
    __ORO_ASM2(__ORO_TWO, "r", __h##name##2, "set." #name "." __ORO_PTX "x2." __ORO_PTX "x2")                          \
    __ORO_FALLBACK unsigned __h##name##2_mask(__ORO_TWO a, __ORO_TWO b) {                                              \
        __ORO_ASM(unsigned, "r", "set." #name ".u32." __ORO_PTX "x2 %0, %1, %2;", "r"(__oro::bitsOf(a)),               \
                  "r"(__oro::bitsOf(b)));                                                                              \
    }
#else
#define __ORO_COMPARE(name, ...)                                                                                       \
    __ORO_FALLBACK bool __h##name(__ORO_ONE a, __ORO_ONE b) {                                                          \
        const float x = __ORO_WIDEN(a), y = __ORO_WIDEN(b);                                                            \
        return __VA_ARGS__;                                                                                            \
    }                                                                                                                  \
    __ORO_FALLBACK __ORO_TWO __h##name##2(__ORO_TWO a, __ORO_TWO b) {                                                  \
        return __ORO_NAME(__floats2, 2_rn)(__h##name(a.x, b.x), __h##name(a.y, b.y));                                  \
    }                                                                                                                  \
    __ORO_FALLBACK unsigned __h##name##2_mask(__ORO_TWO a, __ORO_TWO b) {                                              \
        return (__h##name(a.x, b.x) ? 0xffffU : 0) | (__h##name(a.y, b.y) ? 0xffff0000U : 0);                          \
    }
#endif

// The names that end in u also hold for NaN.
#define __ORO_COMPARISON(name, ...)                                                                                    \
    __ORO_COMPARE(name, __VA_ARGS__)                                                                                   \
    __ORO_FALLBACK bool __hb##name##2(__ORO_TWO a, __ORO_TWO b) { return __h##name##2_mask(a, b) == ~0U; }
__ORO_COMPARISON(eq, x == y)
__ORO_COMPARISON(ne, x < y || y < x)
__ORO_COMPARISON(lt, x < y)
__ORO_COMPARISON(le, x <= y)
__ORO_COMPARISON(gt, x > y)
__ORO_COMPARISON(ge, x >= y)
__ORO_COMPARISON(equ, !(x < y || y < x))
__ORO_COMPARISON(neu, x != y)
__ORO_COMPARISON(ltu, !(x >= y))
__ORO_COMPARISON(leu, !(x > y))
__ORO_COMPARISON(gtu, !(x <= y))
__ORO_COMPARISON(geu, !(x < y))
#undef __ORO_COMPARE

__ORO_FALLBACK bool __hisnan(__ORO_ONE a) { return __hneu(a, a); }
__ORO_FALLBACK __ORO_TWO __hisnan2(__ORO_TWO a) { return __hneu2(a, a); }

/// -1 or 1 for an infinity of that sign, and else 0.
__ORO_FALLBACK int __hisinf(__ORO_ONE a) { return isinf(__ORO_WIDEN(a)) ? __ORO_WIDEN(a) < 0 ? -1 : 1 : 0; }
__ORO_FALLBACK __ORO_TWO __hisinf2(__ORO_TWO a) {
    return __ORO_NAME(__floats2, 2_rn)(__hisinf(a.x) != 0, __hisinf(a.y) != 0);
}
