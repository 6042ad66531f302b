// CUDA 13's names for the vectors of 32 bytes, which say how they are aligned.
#pragma once

#include "base.h"

#if !defined(__ORO_NVIDIA) || __CUDACC_VER_MAJOR__ < 13
#define __ORO_ALIGNED_VECTOR(name, T, bytes)                                                                           \
    struct alignas(bytes) name##4_##bytes##a {                                                                         \
        T x, y, z, w;                                                                                                  \
    };                                                                                                                 \
    __ORO_CONSTEXPR name##4_##bytes##a make_##name##4_##bytes##a(T x, T y, T z, T w) { return {x, y, z, w}; }
#define __ORO_ALIGNED_VECTORS(name, T) __ORO_ALIGNED_VECTOR(name, T, 16) __ORO_ALIGNED_VECTOR(name, T, 32)
__ORO_ALIGNED_VECTORS(long, long)
__ORO_ALIGNED_VECTORS(ulong, unsigned long)
__ORO_ALIGNED_VECTORS(longlong, long long)
__ORO_ALIGNED_VECTORS(ulonglong, unsigned long long)
__ORO_ALIGNED_VECTORS(double, double)
#endif
