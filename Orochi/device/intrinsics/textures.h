// Texture and surface handles under every vendor's name, and the calls on them.
#pragma once

#include "vector_types.h"

#define __ORO_LIST(...) __VA_ARGS__

namespace __oro {

/// A number or a vector, from the bits of four channels.
template <class T>
__ORO_DEVICE T channelsAs(const unsigned* bits) {
    if constexpr (kIsSame<T, float>) {
        return bitCast<float>(*bits);
    } else if constexpr (kIsNumber<T>) {
        return T(*bits);
    } else {
        T value;
        for (unsigned i = 0; i < sizeof value / sizeof value.x; ++i)
            (&value.x)[i] = channelsAs<decltype(value.x)>(bits + i);
        return value;
    }
}

} // namespace __oro

#if defined(__ORO_AMD)
#include "../target/amd_textures.h"
#elif defined(__ORO_HOST)
#include "../target/host_textures.h"
#elif defined(__OROCXX__)
#include "../target/nvidia_textures.h"
#elif defined(__ORO_HIP)
#include "../target/nvrtc_textures.h"
#endif

// Under oroc++ the runtime's headers have these.
#ifndef __OROCXX__

#ifdef __ORO_NVIDIA
typedef cudaTextureObject_t hipTextureObject_t;
typedef cudaSurfaceObject_t hipSurfaceObject_t;
typedef cudaSurfaceBoundaryMode hipSurfaceBoundaryMode;
#define hipBoundaryModeZero cudaBoundaryModeZero
#define hipBoundaryModeTrap cudaBoundaryModeTrap
#define hipBoundaryModeClamp cudaBoundaryModeClamp
#else
typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;
typedef hipSurfaceBoundaryMode cudaSurfaceBoundaryMode;
#define cudaBoundaryModeZero hipBoundaryModeZero
#define cudaBoundaryModeTrap hipBoundaryModeTrap
#define cudaBoundaryModeClamp hipBoundaryModeClamp
#endif

typedef hipTextureObject_t oroTextureObject_t, oroTextureObject;
typedef hipSurfaceObject_t oroSurfaceObject_t, oroSurfaceObject;
typedef unsigned long long CUtexObject, CUsurfObject;

#ifndef __ORO_NVIDIA
#include "texture_references.h"
typedef hipTextureReadMode cudaTextureReadMode;
#define cudaReadModeElementType hipReadModeElementType
#define cudaReadModeNormalizedFloat hipReadModeNormalizedFloat
#endif

#endif
