// Texture and surface handles under every vendor's name, and CUDA's forms of the calls on them.
#pragma once

#include "base.h"

#ifdef __ORO_HOST
#include "host_textures.h"
#endif

#if defined(__ORO_NVIDIA)
typedef cudaTextureObject_t hipTextureObject_t;
typedef cudaSurfaceObject_t hipSurfaceObject_t;
typedef cudaSurfaceBoundaryMode hipSurfaceBoundaryMode;
#define hipBoundaryModeZero cudaBoundaryModeZero
#define hipBoundaryModeTrap cudaBoundaryModeTrap
#define hipBoundaryModeClamp cudaBoundaryModeClamp
#else
typedef hipTextureObject_t cudaTextureObject_t;
typedef hipSurfaceObject_t cudaSurfaceObject_t;
typedef hipSurfaceBoundaryMode cudaSurfaceBoundaryMode;
#define cudaBoundaryModeZero hipBoundaryModeZero
#define cudaBoundaryModeTrap hipBoundaryModeTrap
#define cudaBoundaryModeClamp hipBoundaryModeClamp
#endif

typedef hipTextureObject_t oroTextureObject_t, oroTextureObject, CUtexObject;
typedef hipSurfaceObject_t oroSurfaceObject_t, oroSurfaceObject, CUsurfObject;

#ifdef __ORO_AMD

// CUDA's handles are integers, and kernels often keep them as such.
#define __ORO_FETCH(name)                                                                                              \
    template <class T, class Handle, class... Place, class = __oro::If<__oro::kIsInteger<Handle>>>                     \
    __ORO_DEVICE T name(Handle texture, Place... place) {                                                              \
        return name<T>(reinterpret_cast<hipTextureObject_t>(texture), place...);                                       \
    }

#define __ORO_FETCHES(name) __ORO_FETCH(name) __ORO_FETCH(name##Lod) __ORO_FETCH(name##Grad)
__ORO_FETCH(tex1Dfetch)
__ORO_FETCH(tex2Dgather)
__ORO_FETCHES(tex1D)
__ORO_FETCHES(tex2D)
__ORO_FETCHES(tex3D)
__ORO_FETCHES(tex1DLayered)
__ORO_FETCHES(tex2DLayered)
__ORO_FETCHES(texCubemap)
__ORO_FETCHES(texCubemapLayered)

// AMD's hardware has one boundary mode: a read outside gives zero, and a write outside is dropped. It serves for the
// trapping mode too, and clamping is done here. x counts bytes.
#define __ORO_IMAGE unsigned __attribute__((address_space(4)))*
#define __ORO_EXTENT(axis, shape) extern "C" __device__ int __ockl_image_##axis##_##shape(__ORO_IMAGE);
#define __ORO_CLAMP(place, axis, shape, unit)                                                                          \
    if (mode == hipBoundaryModeClamp)                                                                                  \
        place = max(0, min(place, (__ockl_image_##axis##_##shape((__ORO_IMAGE)surface) - 1) * int(unit)));
#define __ORO_EXTENTS_1(shape) __ORO_EXTENT(width, shape)
#define __ORO_EXTENTS_2(shape) __ORO_EXTENTS_1(shape) __ORO_EXTENT(height, shape)
#define __ORO_EXTENTS_3(shape) __ORO_EXTENTS_2(shape) __ORO_EXTENT(depth, shape)
#define __ORO_CLAMP_1(shape) __ORO_CLAMP(x, width, shape, sizeof(T))
#define __ORO_CLAMP_2(shape) __ORO_CLAMP_1(shape) __ORO_CLAMP(y, height, shape, 1)
#define __ORO_CLAMP_3(shape) __ORO_CLAMP_2(shape) __ORO_CLAMP(z, depth, shape, 1)

#define __ORO_LIST(...) __VA_ARGS__
#define __ORO_SURFACE(name, axes, shape, parameters, place)                                                            \
    __ORO_EXTENTS_##axes(shape) template <class T>                                                                     \
    __ORO_DEVICE void name##read(T* value, hipSurfaceObject_t surface, __ORO_LIST parameters,                          \
                                 hipSurfaceBoundaryMode mode) {                                                        \
        __ORO_CLAMP_##axes(shape) name##read(value, surface, __ORO_LIST place);                                        \
    }                                                                                                                  \
    template <class T>                                                                                                 \
    __ORO_DEVICE void name##write(T value, hipSurfaceObject_t surface, __ORO_LIST parameters,                          \
                                  hipSurfaceBoundaryMode mode) {                                                       \
        __ORO_CLAMP_##axes(shape) name##write(value, surface, __ORO_LIST place);                                       \
    }                                                                                                                  \
    template <class T>                                                                                                 \
    __ORO_DEVICE T name##read(hipSurfaceObject_t surface, __ORO_LIST parameters,                                       \
                              hipSurfaceBoundaryMode mode = hipBoundaryModeTrap) {                                     \
        T value;                                                                                                       \
        name##read(&value, surface, __ORO_LIST place, mode);                                                           \
        return value;                                                                                                  \
    }

__ORO_SURFACE(surf1D, 1, 1D, (int x), (x))
__ORO_SURFACE(surf2D, 2, 2D, (int x, int y), (x, y))
__ORO_SURFACE(surf3D, 3, 3D, (int x, int y, int z), (x, y, z))
__ORO_SURFACE(surf1DLayered, 1, 1Da, (int x, int layer), (x, layer))
__ORO_SURFACE(surf2DLayered, 2, 2Da, (int x, int y, int layer), (x, y, layer))
__ORO_SURFACE(surfCubemap, 2, CM, (int x, int y, int face), (x, y, face))

#endif
