// Texture and surface calls on the host device, whose runtime plays the texture unit.
#pragma once

#ifndef __OROCXX__
typedef unsigned long long hipTextureObject_t, hipSurfaceObject_t;
enum hipSurfaceBoundaryMode { hipBoundaryModeZero, hipBoundaryModeTrap, hipBoundaryModeClamp };
#endif

namespace __oro {

using Fetch = oro_host::TextureFetch;

template <class T>
T fetchAs(hipTextureObject_t texture, const Fetch& fetch) {
    return channelsAs<T>(oro_host::fetch(reinterpret_cast<const void*>(texture), fetch).bits);
}

inline Fetch atLevel(Fetch fetch, float level) { return fetch.kind = Fetch::Level, fetch.level = level, fetch; }

inline void setGradient(float* to, float from) { to[0] = from; }
inline void setGradient(float* to, float2 from) { to[0] = from.x, to[1] = from.y; }
inline void setGradient(float* to, float4 from) { to[0] = from.x, to[1] = from.y, to[2] = from.z; }

template <class Gradient>
Fetch withGradients(Fetch fetch, Gradient alongX, Gradient alongY) {
    fetch.kind = Fetch::Gradient;
    setGradient(fetch.gradients[0], alongX);
    setGradient(fetch.gradients[1], alongY);
    return fetch;
}

inline void accessSurface(hipSurfaceObject_t surface, int x, int y, int z, void* value, size_t size, bool isWrite,
                          hipSurfaceBoundaryMode mode) {
    using Boundary = oro_host::SurfaceAccess::Boundary;
    const Boundary boundary = mode == hipBoundaryModeZero   ? Boundary::Zero
                              : mode == hipBoundaryModeTrap ? Boundary::Trap
                                                            : Boundary::Clamp;
    oro_host::accessSurface(reinterpret_cast<const void*>(surface), {{x, y, z}, value, size, isWrite, boundary});
}

} // namespace __oro

#define __ORO_FETCH(name, parameters, ...)                                                                             \
    template <class T>                                                                                                 \
    T name(hipTextureObject_t __texture, __ORO_LIST parameters) {                                                      \
        return __oro::fetchAs<T>(__texture, __VA_ARGS__);                                                              \
    }                                                                                                                  \
    template <class T>                                                                                                 \
    void name(T* __value, hipTextureObject_t __texture, __ORO_LIST parameters) {                                       \
        *__value = __oro::fetchAs<T>(__texture, __VA_ARGS__);                                                          \
    }

#define __ORO_AT(shape, ...) (__oro::Fetch{__oro::Fetch::Plain, oro_host::TextureShape::shape, __VA_ARGS__})

#define __ORO_FETCHES(name, Gradient, parameters, place)                                                               \
    __ORO_FETCH(name, parameters, place)                                                                               \
    __ORO_FETCH(name##Lod, (__ORO_LIST parameters, float level), __oro::atLevel(place, level))                         \
    __ORO_FETCH(name##Grad, (__ORO_LIST parameters, Gradient dx, Gradient dy), __oro::withGradients(place, dx, dy))

__ORO_FETCH(tex1Dfetch, (int x), {__oro::Fetch::Element, oro_host::TextureShape::Line, {}, unsigned(x)})
__ORO_FETCH(tex2Dgather, (float x, float y, int channel = 0),
            {__oro::Fetch::Gather, oro_host::TextureShape::Plane, {x, y}, 0, 0, unsigned(channel)})
__ORO_FETCHES(tex1D, float, (float x), __ORO_AT(Line, {x}))
__ORO_FETCHES(tex2D, float2, (float x, float y), __ORO_AT(Plane, {x, y}))
__ORO_FETCHES(tex3D, float4, (float x, float y, float z), __ORO_AT(Volume, {x, y, z}))
__ORO_FETCHES(tex1DLayered, float, (float x, int layer), __ORO_AT(LineLayered, {x}, unsigned(layer)))
__ORO_FETCHES(tex2DLayered, float2, (float x, float y, int layer), __ORO_AT(PlaneLayered, {x, y}, unsigned(layer)))
__ORO_FETCHES(texCubemap, float4, (float x, float y, float z), __ORO_AT(Cube, {x, y, z}))
__ORO_FETCHES(texCubemapLayered, float4, (float x, float y, float z, int layer),
              __ORO_AT(CubeLayered, {x, y, z}, unsigned(layer)))

#define __ORO_SURFACE(name, parameters, ...)                                                                           \
    template <class T>                                                                                                 \
    T name##read(hipSurfaceObject_t surface, __ORO_LIST parameters,                                                    \
                 hipSurfaceBoundaryMode mode = hipBoundaryModeTrap) {                                                  \
        T value;                                                                                                       \
        __oro::accessSurface(surface, __VA_ARGS__, &value, sizeof value, false, mode);                                 \
        return value;                                                                                                  \
    }                                                                                                                  \
    template <class T>                                                                                                 \
    void name##read(T* place, hipSurfaceObject_t surface, __ORO_LIST parameters,                                       \
                    hipSurfaceBoundaryMode mode = hipBoundaryModeTrap) {                                               \
        T value;                                                                                                       \
        __oro::accessSurface(surface, __VA_ARGS__, &value, sizeof value, false, mode);                                 \
        *place = value;                                                                                                \
    }                                                                                                                  \
    template <class T>                                                                                                 \
    void name##write(T value, hipSurfaceObject_t surface, __ORO_LIST parameters,                                       \
                     hipSurfaceBoundaryMode mode = hipBoundaryModeTrap) {                                              \
        __oro::accessSurface(surface, __VA_ARGS__, &value, sizeof value, true, mode);                                  \
    }

__ORO_SURFACE(surf1D, (int x), x, 0, 0)
__ORO_SURFACE(surf2D, (int x, int y), x, y, 0)
__ORO_SURFACE(surf3D, (int x, int y, int z), x, y, z)
__ORO_SURFACE(surf1DLayered, (int x, int layer), x, 0, layer)
__ORO_SURFACE(surf2DLayered, (int x, int y, int layer), x, y, layer)
__ORO_SURFACE(surfCubemap, (int x, int y, int face), x, y, face)
__ORO_SURFACE(surfCubemapLayered, (int x, int y, int layerAndFace), x, y, layerAndFace)
