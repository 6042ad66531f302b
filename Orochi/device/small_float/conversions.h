// Conversions of the 16-bit type at hand. __ORO_NAME(a, b) puts its name between a and b.

#define __ORO_TO_INTEGER(suffix, Mode, name, Integer)                                                                  \
    __ORO_FALLBACK Integer __ORO_NAME(__, 2##name##_##suffix)(__ORO_ONE a) {                                           \
        return __oro::toInteger<Integer, __oro::Rounding::Mode>(__ORO_WIDEN(a));                                       \
    }
#define __ORO_FROM_NUMBER(suffix, Mode, name, Number)                                                                  \
    __ORO_FALLBACK __ORO_ONE __ORO_NAME(__##name##2, _##suffix)(Number x) {                                            \
        return __ORO_FROM_BITS((__oro::narrow<__ORO_FRACTION, __oro::Rounding::Mode>(x)));                             \
    }
#define __ORO_INTEGER_CONVERSIONS(name, Integer)                                                                       \
    __ORO_EACH_ROUNDING(__ORO_TO_INTEGER, name, Integer) __ORO_EACH_ROUNDING(__ORO_FROM_NUMBER, name, Integer)

__ORO_INTEGER_CONVERSIONS(short, short)
__ORO_INTEGER_CONVERSIONS(ushort, unsigned short)
__ORO_INTEGER_CONVERSIONS(int, int)
__ORO_INTEGER_CONVERSIONS(uint, unsigned)
__ORO_INTEGER_CONVERSIONS(ll, long long)
__ORO_INTEGER_CONVERSIONS(ull, unsigned long long)
__ORO_TO_INTEGER(rz, TowardZero, char, signed char)
__ORO_TO_INTEGER(rz, TowardZero, uchar, unsigned char)
__ORO_EACH_ROUNDING(__ORO_FROM_NUMBER, float, float)

__ORO_FALLBACK __ORO_ONE __ORO_NAME(__float2, )(float x) { return __ORO_NARROW(x); }
__ORO_FALLBACK __ORO_ONE __ORO_NAME(__double2, )(double x) { return __ORO_NARROW(x); }
__ORO_FALLBACK float __ORO_NAME(__, 2float)(__ORO_ONE a) { return __ORO_WIDEN(a); }
__ORO_FALLBACK short __ORO_NAME(__, _as_short)(__ORO_ONE a) { return short(__oro::bitsOf(a)); }
__ORO_FALLBACK unsigned short __ORO_NAME(__, _as_ushort)(__ORO_ONE a) { return __oro::bitsOf(a); }
__ORO_FALLBACK __ORO_ONE __ORO_NAME(__short_as_, )(short bits) { return __ORO_FROM_BITS(bits); }
__ORO_FALLBACK __ORO_ONE __ORO_NAME(__ushort_as_, )(unsigned short bits) { return __ORO_FROM_BITS(bits); }

__ORO_FALLBACK __ORO_TWO __ORO_NAME(__floats2, 2_rn)(float low, float high) {
#if __ORO_SM >= 80
    __ORO_ASM(__ORO_TWO, "r", "cvt.rn." __ORO_PTX "x2.f32 %0, %2, %1;", "f"(low), "f"(high));
#else
    return __ORO_TWO(__ORO_NARROW(low), __ORO_NARROW(high));
#endif
}
__ORO_FALLBACK __ORO_TWO __ORO_NAME(__float2, 2_rn)(float x) { return __ORO_NAME(__floats2, 2_rn)(x, x); }
__ORO_FALLBACK __ORO_TWO __ORO_NAME(__float22, 2_rn)(float2 v) { return __ORO_NAME(__floats2, 2_rn)(v.x, v.y); }
__ORO_FALLBACK float2 __ORO_NAME(__, 22float2)(__ORO_TWO a) { return make_float2(__ORO_WIDEN(a.x), __ORO_WIDEN(a.y)); }
__ORO_FALLBACK float __low2float(__ORO_TWO a) { return __ORO_WIDEN(a.x); }
__ORO_FALLBACK float __high2float(__ORO_TWO a) { return __ORO_WIDEN(a.y); }

__ORO_FALLBACK __ORO_TWO __ORO_NAME(make_, 2)(__ORO_ONE low, __ORO_ONE high) { return __ORO_TWO(low, high); }
__ORO_FALLBACK __ORO_TWO __ORO_NAME(__halves2, 2)(__ORO_ONE low, __ORO_ONE high) { return __ORO_TWO(low, high); }
__ORO_FALLBACK __ORO_ONE __ORO_NAME(__low2, )(__ORO_TWO a) { return a.x; }
__ORO_FALLBACK __ORO_ONE __ORO_NAME(__high2, )(__ORO_TWO a) { return a.y; }
__ORO_FALLBACK __ORO_TWO __ORO_NAME(__low2, 2)(__ORO_TWO a) { return __ORO_TWO(a.x, a.x); }
__ORO_FALLBACK __ORO_TWO __ORO_NAME(__high2, 2)(__ORO_TWO a) { return __ORO_TWO(a.y, a.y); }
__ORO_FALLBACK __ORO_TWO __ORO_NAME(__lows2, 2)(__ORO_TWO a, __ORO_TWO b) { return __ORO_TWO(a.x, b.x); }
__ORO_FALLBACK __ORO_TWO __ORO_NAME(__highs2, 2)(__ORO_TWO a, __ORO_TWO b) { return __ORO_TWO(a.y, b.y); }
__ORO_FALLBACK __ORO_TWO __lowhigh2highlow(__ORO_TWO a) { return __ORO_TWO(a.y, a.x); }
