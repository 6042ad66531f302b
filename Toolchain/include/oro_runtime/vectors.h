/* The vector types and dim3, for a compiler that builds only host code. They have the names and layouts that oroc++
 * gives them: HIP's classes if ORO_HIP_VECTORS is defined, and otherwise CUDA's plain structs. */
#ifndef ORO_RUNTIME_VECTORS_H
#define ORO_RUNTIME_VECTORS_H

#include "calls.h"
#include "qualifiers.h"

#if !defined(__OROCXX__) && !defined(ORO_HAS_VECTOR_TYPES)
#define ORO_HAS_VECTOR_TYPES

#if defined(ORO_HIP_VECTORS) && defined(__cplusplus)
#include "hip_vectors.h"
#define ORO_VECTOR(name, T, count, bytes, members) typedef HIP_vector_type<T, count> name##count;
#else
#define ORO_VECTOR(name, T, count, bytes, members)                                                                     \
    typedef struct __align__(bytes) name##count {                                                                      \
        T members;                                                                                                     \
    }                                                                                                                  \
    name##count;
#endif

#ifdef __cplusplus
#define ORO_MAKER inline
#else
#define ORO_MAKER ORO_STATIC
#endif

#define ORO_XY x, y
#define ORO_XYZ x, y, z
#define ORO_XYZW x, y, z, w

/* clang-format off */
/* MSVC takes only a number as an alignment. */
#define ORO_VECTORS(name, T, one, two, four)                                                                           \
    ORO_VECTOR(name, T, 1, one, x)                                                                                     \
    ORO_VECTOR(name, T, 2, two, ORO_XY)                                                                                \
    ORO_VECTOR(name, T, 3, one, ORO_XYZ)                                                                               \
    ORO_VECTOR(name, T, 4, four, ORO_XYZW)                                                                             \
    ORO_MAKER name##1 make_##name##1(T x) { name##1 made = {x}; return made; }                                         \
    ORO_MAKER name##2 make_##name##2(T x, T y) { name##2 made = {x, y}; return made; }                                 \
    ORO_MAKER name##3 make_##name##3(T x, T y, T z) { name##3 made = {x, y, z}; return made; }                         \
    ORO_MAKER name##4 make_##name##4(T x, T y, T z, T w) { name##4 made = {x, y, z, w}; return made; }
/* clang-format on */

ORO_VECTORS(char, signed char, 1, 2, 4)
ORO_VECTORS(uchar, unsigned char, 1, 2, 4)
ORO_VECTORS(short, short, 2, 4, 8)
ORO_VECTORS(ushort, unsigned short, 2, 4, 8)
ORO_VECTORS(int, int, 4, 8, 16)
ORO_VECTORS(uint, unsigned int, 4, 8, 16)
#ifdef _WIN32
ORO_VECTORS(long, long, 4, 8, 16)
ORO_VECTORS(ulong, unsigned long, 4, 8, 16)
#else
ORO_VECTORS(long, long, 8, 16, 16)
ORO_VECTORS(ulong, unsigned long, 8, 16, 16)
#endif
ORO_VECTORS(longlong, long long, 8, 16, 16)
ORO_VECTORS(ulonglong, unsigned long long, 8, 16, 16)
ORO_VECTORS(float, float, 4, 8, 16)
ORO_VECTORS(double, double, 8, 16, 16)

#undef ORO_VECTORS
#undef ORO_XYZW
#undef ORO_XYZ
#undef ORO_XY
#undef ORO_MAKER
#undef ORO_VECTOR
#endif

/* Orochi.h has dim3 too, if it came first. */
#if !defined(__OROCXX__) && !defined(HIPEW_TYPES_H)
typedef struct dim3 {
    unsigned int x, y, z;
#ifdef __cplusplus
    constexpr dim3(unsigned int width = 1, unsigned int height = 1, unsigned int depth = 1)
        : x(width), y(height), z(depth) {}
    constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
    constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
} dim3;
#endif

#endif
