// The complex numbers of <cuComplex.h> and <hip/hip_complex.h>, which differ only in their prefix.
#pragma once

#include "vector_types.h"
#if !defined(__OROCXX__) && !defined(__ORO_PLAIN)
#include "promotions.h"
#include "vector_operators.h"
#endif

#define __ORO_COMPLEX_OF(prefix, Name, T, f)                                                                           \
    typedef T##2 prefix##Name##Complex;                                                                                \
    __ORO_FALLBACK T##2 make_##prefix##Name##Complex(T re, T im) { return make_##T##2(re, im); }                       \
    __ORO_FALLBACK T prefix##Creal##f(T##2 z) { return z.x; }                                                          \
    __ORO_FALLBACK T prefix##Cimag##f(T##2 z) { return z.y; }                                                          \
    __ORO_FALLBACK T prefix##Cabs##f(T##2 z) { return hypot##f(z.x, z.y); }                                            \
    __ORO_FALLBACK T prefix##Csqabs##f(T##2 z) { return z.x * z.x + z.y * z.y; }                                       \
    __ORO_FALLBACK T##2 prefix##Conj##f(T##2 z) { return make_##T##2(z.x, -z.y); }                                     \
    __ORO_FALLBACK T##2 prefix##Cadd##f(T##2 a, T##2 b) { return make_##T##2(a.x + b.x, a.y + b.y); }                  \
    __ORO_FALLBACK T##2 prefix##Csub##f(T##2 a, T##2 b) { return make_##T##2(a.x - b.x, a.y - b.y); }                  \
    __ORO_FALLBACK T##2 prefix##Cmul##f(T##2 a, T##2 b) {                                                              \
        return make_##T##2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                                              \
    }                                                                                                                  \
    __ORO_FALLBACK T##2 prefix##Cfma##f(T##2 a, T##2 b, T##2 c) { return prefix##Cadd##f(prefix##Cmul##f(a, b), c); }  \
    __ORO_FALLBACK T##2 prefix##Cdiv##f(T##2 a, T##2 b) {                                                              \
        const T scale = fabs##f(b.x) + fabs##f(b.y);                                                                   \
        a = make_##T##2(a.x / scale, a.y / scale), b = make_##T##2(b.x / scale, -b.y / scale);                         \
        const T##2 product = prefix##Cmul##f(a, b);                                                                    \
        return make_##T##2(product.x / prefix##Csqabs##f(b), product.y / prefix##Csqabs##f(b));                        \
    }

#define __ORO_COMPLEX(prefix)                                                                                          \
    __ORO_COMPLEX_OF(prefix, Float, float, f)                                                                          \
    __ORO_COMPLEX_OF(prefix, Double, double, )                                                                         \
    typedef float2 prefix##Complex;                                                                                    \
    __ORO_FALLBACK float2 make_##prefix##Complex(float re, float im) { return make_float2(re, im); }                   \
    __ORO_FALLBACK double2 prefix##ComplexFloatToDouble(float2 z) { return make_double2(z.x, z.y); }                   \
    __ORO_FALLBACK float2 prefix##ComplexDoubleToFloat(double2 z) { return make_float2(float(z.x), float(z.y)); }
