// Arithmetic and maths on the 16-bit type at hand. Where there is no instruction, float has bits enough to round twice.

#if __ORO_SM >= __ORO_FUSES_FROM_SM
__ORO_INSTRUCTION(3, __hfma, __hfma2, "fma.rn")
__ORO_INSTRUCTION(1, __hneg, __hneg2, "neg")
__ORO_INSTRUCTION(1, __habs, __habs2, "abs")
#else
__ORO_TERNARY_OF(__hfma, __hfma2, __ORO_NARROW(__oro::multiplyAddForNarrowing<__ORO_FRACTION>(x, y, z)))
__ORO_UNARY_OF(__hneg, __hneg2, __ORO_FROM_BITS(__oro::bitsOf(a) ^ 0x8000U))
__ORO_UNARY_OF(__habs, __habs2, __ORO_FROM_BITS(__oro::bitsOf(a) & 0x7fffU))
#endif

// The assembler may fuse the first three, and never those that name their rounding.
#if __ORO_SM >= __ORO_COMPUTES_FROM_SM
#define __ORO_OPERATION(name, op, ...)                                                                                 \
    __ORO_INSTRUCTION(2, __h##name, __h##name##2, #name)                                                               \
    __ORO_INSTRUCTION(2, __h##name##_rn, __h##name##2_rn, #name ".rn")
#elif __ORO_SM >= __ORO_FUSES_FROM_SM
#define __ORO_AS_FMA(name, pairName, ...)                                                                              \
    __ORO_FALLBACK __ORO_TWO pairName(__ORO_TWO a, __ORO_TWO b) { return __hfma2(__VA_ARGS__); }                       \
    __ORO_FALLBACK __ORO_ONE name(__ORO_ONE a, __ORO_ONE b) { return pairName(__ORO_TWO(a, a), __ORO_TWO(b, b)).x; }
#define __ORO_OPERATION(name, op, ...)                                                                                 \
    __ORO_AS_FMA(__h##name, __h##name##2, __VA_ARGS__) __ORO_AS_FMA(__h##name##_rn, __h##name##2_rn, __VA_ARGS__)
#else
#define __ORO_OPERATION(name, op, ...)                                                                                 \
    __ORO_BINARY_OF(__h##name, __h##name##2, __ORO_NARROW(x op y))                                                     \
    __ORO_BINARY_OF(__h##name##_rn, __h##name##2_rn, __ORO_NARROW([=] { __ORO_NO_FUSING return x op y; }()))
#endif
__ORO_OPERATION(add, +, a, __oro::bitCast<__ORO_TWO>(0x3f803f80U), b)
__ORO_OPERATION(sub, -, b, __oro::bitCast<__ORO_TWO>(0xbf80bf80U), a)
__ORO_OPERATION(mul, *, a, b, __oro::bitCast<__ORO_TWO>(0x80008000U))
#undef __ORO_OPERATION

#if __ORO_SM >= 53 && __ORO_COMPUTES_FROM_SM == 53
__ORO_INSTRUCTION(2, __hadd_sat, __hadd2_sat, "add.sat")
__ORO_INSTRUCTION(2, __hsub_sat, __hsub2_sat, "sub.sat")
__ORO_INSTRUCTION(2, __hmul_sat, __hmul2_sat, "mul.sat")
__ORO_INSTRUCTION(3, __hfma_sat, __hfma2_sat, "fma.rn.sat")
#else
#define __ORO_SATURATE(value) __ORO_NARROW(fminf(__oro::maxOf(__ORO_WIDEN(value), 0.0F), 1.0F))
__ORO_BINARY_OF(__hadd_sat, __hadd2_sat, __ORO_SATURATE(__hadd(a, b)))
__ORO_BINARY_OF(__hsub_sat, __hsub2_sat, __ORO_SATURATE(__hsub(a, b)))
__ORO_BINARY_OF(__hmul_sat, __hmul2_sat, __ORO_SATURATE(__hmul(a, b)))
__ORO_TERNARY_OF(__hfma_sat, __hfma2_sat, __ORO_SATURATE(__hfma(a, b, c)))
#endif

#if __ORO_SM >= 80
__ORO_INSTRUCTION(2, __hmin, __hmin2, "min")
__ORO_INSTRUCTION(2, __hmax, __hmax2, "max")
__ORO_INSTRUCTION(2, __hmin_nan, __hmin2_nan, "min.NaN")
__ORO_INSTRUCTION(2, __hmax_nan, __hmax2_nan, "max.NaN")
__ORO_INSTRUCTION(3, __hfma_relu, __hfma2_relu, "fma.rn.relu")
#else
__ORO_BINARY_OF(__hmin, __hmin2, __ORO_NARROW(__oro::minOf(x, y)))
__ORO_BINARY_OF(__hmax, __hmax2, __ORO_NARROW(__oro::maxOf(x, y)))
__ORO_BINARY_OF(__hmin_nan, __hmin2_nan, isnan(x) || isnan(y) ? __ORO_FROM_BITS(0x7fff) : __hmin(a, b))
__ORO_BINARY_OF(__hmax_nan, __hmax2_nan, isnan(x) || isnan(y) ? __ORO_FROM_BITS(0x7fff) : __hmax(a, b))
__ORO_TERNARY_OF(__hfma_relu, __hfma2_relu, __hmax_nan(__hfma(a, b, c), __ORO_FROM_BITS(0)))
#endif

/// a * b + c, where each pair is a complex number.
__ORO_FALLBACK __ORO_TWO __hcmadd(__ORO_TWO a, __ORO_TWO b, __ORO_TWO c) {
    return __ORO_TWO(__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y)));
}

__ORO_BINARY_OF(__hdiv, __h2div, __ORO_NARROW(__oro::divideForNarrowing<__ORO_FRACTION>(x, y)))

#ifndef __ORO_PLAIN

#define __ORO_MATHS(name, ...) __ORO_UNARY_OF(h##name, h2##name, __ORO_NARROW(__VA_ARGS__))
__ORO_MATHS(rcp, __oro::divideForNarrowing<__ORO_FRACTION>(1.0F, x))
__ORO_MATHS(sqrt, __oro::rootForNarrowing(x))
__ORO_MATHS(rsqrt, rsqrtf(x))
__ORO_MATHS(sin, sinf(x))
__ORO_MATHS(cos, cosf(x))
__ORO_MATHS(tanh, tanhf(x))
__ORO_MATHS(exp, __expf(x))
__ORO_MATHS(exp2, exp2f(x))
__ORO_MATHS(exp10, __exp10f(x))
__ORO_MATHS(log, __logf(x))
__ORO_MATHS(log2, __log2f(x))
__ORO_MATHS(log10, __log10f(x))
__ORO_MATHS(floor, floorf(x))
__ORO_MATHS(ceil, ceilf(x))
__ORO_MATHS(trunc, truncf(x))
__ORO_MATHS(rint, rintf(x))

#if __ORO_SM >= 75 && __ORO_SM >= __ORO_COMPUTES_FROM_SM
__ORO_INSTRUCTION(1, htanh_approx, h2tanh_approx, "tanh.approx")
#else
__ORO_MATHS(tanh_approx, tanhf(x))
#endif

#endif
