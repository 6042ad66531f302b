// The vector types: plain structures in CUDA's dialect, and classes with constructors in HIP's.
#pragma once

#include "../target/base.h"

// A compiler that builds only host code has them from the runtime's headers.
#ifndef __ORO_PLAIN

#define __ORO_EACH_ELEMENT(X)                                                                                          \
    X(char, signed char)                                                                                               \
    X(uchar, unsigned char)                                                                                            \
    X(short, short)                                                                                                    \
    X(ushort, unsigned short)                                                                                          \
    X(int, int)                                                                                                        \
    X(uint, unsigned)                                                                                                  \
    X(long, long)                                                                                                      \
    X(ulong, unsigned long)                                                                                            \
    X(longlong, long long)                                                                                             \
    X(ulonglong, unsigned long long)                                                                                   \
    X(float, float)                                                                                                    \
    X(double, double)

#define __ORO_ALIGNMENT_OF_FOUR(T) (sizeof(T) > 4 ? 16 : 4 * sizeof(T))

#define __ORO_MAKERS(name, T)                                                                                          \
    template <class = void>                                                                                            \
    __ORO_CONSTEXPR name##1 make_##name##1(T x) {                                                                      \
        return {x};                                                                                                    \
    }                                                                                                                  \
    template <class = void>                                                                                            \
    __ORO_CONSTEXPR name##2 make_##name##2(T x, T y) {                                                                 \
        return {x, y};                                                                                                 \
    }                                                                                                                  \
    template <class = void>                                                                                            \
    __ORO_CONSTEXPR name##3 make_##name##3(T x, T y, T z) {                                                            \
        return {x, y, z};                                                                                              \
    }                                                                                                                  \
    template <class = void>                                                                                            \
    __ORO_CONSTEXPR name##4 make_##name##4(T x, T y, T z, T w) {                                                       \
        return {x, y, z, w};                                                                                           \
    }

#if defined(__ORO_HIP) || (!defined(__ORO_CUDA) && !defined(__ORO_NVRTC))
#include "hip_vectors.h"
#elif !defined(__ORO_NVRTC)
#define __ORO_PLAIN_VECTORS(name, T)                                                                                   \
    struct name##1 {                                                                                                   \
        T x;                                                                                                           \
    };                                                                                                                 \
    struct alignas(2 * sizeof(T)) name##2 {                                                                            \
        T x, y;                                                                                                        \
    };                                                                                                                 \
    struct name##3 {                                                                                                   \
        T x, y, z;                                                                                                     \
    };                                                                                                                 \
    struct alignas(__ORO_ALIGNMENT_OF_FOUR(T)) name##4 {                                                               \
        T x, y, z, w;                                                                                                  \
    };
__ORO_EACH_ELEMENT(__ORO_PLAIN_VECTORS)
#endif

#ifndef __ORO_NVRTC
__ORO_EACH_ELEMENT(__ORO_MAKERS)

#ifdef __ORO_HOST
template <>
inline constexpr bool oro_host::kIsUint3<uint3> = true;
#endif

struct dim3 {
    unsigned x, y, z;
    __ORO_CONSTEXPR dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1) : x(width), y(height), z(depth) {}
    __ORO_CONSTEXPR dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
    template <class Index, class = typename Index::IsIndex>
    __ORO_CONSTEXPR dim3(const Index& index) : x(index.x), y(index.y), z(index.z) {}
    __ORO_CONSTEXPR operator uint3() const { return {x, y, z}; }
};
#endif

#endif
