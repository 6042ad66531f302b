// min and max.
#pragma once

#include "../target/base.h"

// CUDA's own overloads, which must rank as they do there.
#ifndef __ORO_NVRTC
#include "promotions.h"

#define __ORO_EXTREME(name, A, B, ...)                                                                                 \
    template <class = void>                                                                                            \
    __ORO_ANYWHERE decltype(A() + B()) name(A first, B second) {                                                       \
        const decltype(A() + B()) a = first, b = second;                                                               \
        return __VA_ARGS__;                                                                                            \
    }
#define __ORO_EXTREME_OF(name, A, B, ...)                                                                              \
    __ORO_EXTREME(name, __oro::Same<A>, __oro::Same<A>, __VA_ARGS__)                                                   \
    __ORO_EXTREME(name, __oro::Same<A>, __oro::Same<B>, __VA_ARGS__)                                                   \
    __ORO_EXTREME(name, __oro::Same<B>, __oro::Same<A>, __VA_ARGS__)                                                   \
    __ORO_EXTREME(name, __oro::Same<B>, __oro::Same<B>, __VA_ARGS__)
#define __ORO_EXTREMES(name, ofIntegers)                                                                               \
    __ORO_EXTREME_OF(name, int, unsigned, ofIntegers)                                                                  \
    __ORO_EXTREME_OF(name, long, unsigned long, ofIntegers)                                                            \
    __ORO_EXTREME_OF(name, long long, unsigned long long, ofIntegers)                                                  \
    __ORO_EXTREME_OF(name, float, double, f##name(a, b))
__ORO_EXTREMES(min, b < a ? b : a)
__ORO_EXTREMES(max, a < b ? b : a)

#define __ORO_NAMED_EXTREMES(prefix, T)                                                                                \
    __ORO_FALLBACK T prefix##min(T a, T b) { return b < a ? b : a; }                                                   \
    __ORO_FALLBACK T prefix##max(T a, T b) { return a < b ? b : a; }
__ORO_NAMED_EXTREMES(u, unsigned)
__ORO_NAMED_EXTREMES(ll, long long)
__ORO_NAMED_EXTREMES(ull, unsigned long long)
#endif

// HIP also takes any two numbers. The pack lets a kernel's own template win.
#define __ORO_MIXED_EXTREME(name)                                                                                      \
    template <class A, class B, class... None,                                                                         \
              class = __oro::If<__oro::kIsNumber<A> && __oro::kIsNumber<B> && !__oro::kIsSame<A, B> &&                 \
                                sizeof...(None) == 0>>                                                                 \
    __ORO_ANYWHERE auto name(A a, B b, None...) {                                                                      \
        return name(decltype(a + b)(a), decltype(a + b)(b));                                                           \
    }
__ORO_MIXED_EXTREME(min)
__ORO_MIXED_EXTREME(max)
