// Lets nvrtc's texture and surface calls take the vector types of HIP's dialect.
#pragma once

#define __ORO_READ(name)                                                                                               \
    template <class T, unsigned Count, class... Place>                                                                 \
    __ORO_DEVICE void name(HIP_vector_type<T, Count>* value, Place... place) {                                         \
        name(static_cast<typename HIP_vector_type<T, Count>::__Plain*>(value), place...);                              \
    }
#define __ORO_FETCHES(name) __ORO_READ(name) __ORO_READ(name##Lod) __ORO_READ(name##Grad)
#define __ORO_SURFACE(name)                                                                                            \
    __ORO_READ(name##read)                                                                                             \
    template <class T, unsigned Count, class... Place>                                                                 \
    __ORO_DEVICE void name##write(HIP_vector_type<T, Count> value, Place... place) {                                   \
        name##write(typename HIP_vector_type<T, Count>::__Plain(value), place...);                                     \
    }

__ORO_READ(tex1Dfetch)
__ORO_READ(tex2Dgather)
__ORO_FETCHES(tex1D)
__ORO_FETCHES(tex2D)
__ORO_FETCHES(tex3D)
__ORO_FETCHES(tex1DLayered)
__ORO_FETCHES(tex2DLayered)
__ORO_FETCHES(texCubemap)
__ORO_FETCHES(texCubemapLayered)
__ORO_SURFACE(surf1D)
__ORO_SURFACE(surf2D)
__ORO_SURFACE(surf3D)
__ORO_SURFACE(surf1DLayered)
__ORO_SURFACE(surf2DLayered)
__ORO_SURFACE(surfCubemap)
__ORO_SURFACE(surfCubemapLayered)
