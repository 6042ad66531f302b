// CUDA 13's names for the vectors of 32 bytes, which say how they are aligned.
#pragma once

#include "../target/base.h"

#if defined(__ORO_NVRTC) && __CUDACC_VER_MAJOR__ >= 13
#define __ORO_ALIGNED_TYPE(name, T, bytes)
#else
#define __ORO_ALIGNED_TYPE(name, T, bytes)                                                                             \
    struct alignas(bytes) name {                                                                                       \
        T x, y, z, w;                                                                                                  \
    };
#endif
#define __ORO_ALIGNED_VECTOR(name, T, bytes)                                                                           \
    __ORO_ALIGNED_TYPE(name, T, bytes)                                                                                 \
    template <class = void>                                                                                            \
    __ORO_CONSTEXPR name make_##name(T x, T y, T z, T w) {                                                             \
        return {x, y, z, w};                                                                                           \
    }
#define __ORO_ALIGNED_VECTORS(name, T) __ORO_ALIGNED_VECTOR(name##4_16a, T, 16) __ORO_ALIGNED_VECTOR(name##4_32a, T, 32)
__ORO_ALIGNED_VECTORS(long, long)
__ORO_ALIGNED_VECTORS(ulong, unsigned long)
__ORO_ALIGNED_VECTORS(longlong, long long)
__ORO_ALIGNED_VECTORS(ulonglong, unsigned long long)
__ORO_ALIGNED_VECTORS(double, double)
