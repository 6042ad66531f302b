// HIP's texture references, which nvrtc no longer has. textures.h includes this.
#pragma once

#ifdef __ORO_HOST

enum hipTextureReadMode { hipReadModeElementType, hipReadModeNormalizedFloat };
enum { hipTextureType1D = 1, hipTextureType2D, hipTextureType3D };

/// It has the layout of the host's textureReference.
template <class T, int Dimensions = hipTextureType1D, hipTextureReadMode Mode = hipReadModeElementType>
struct texture {
    int __normalized = 0;
    hipTextureReadMode __readMode = Mode;
    int __settings[15] = {};
    hipTextureObject_t textureObject = 0;
    int __channels = 1, __format = 0x20;
};

#endif

namespace __oro {

template <class T, hipTextureReadMode Mode>
__ORO_DEVICE auto fetchedValue() {
    if constexpr (Mode == hipReadModeElementType)
        return T();
    else if constexpr (kIsNumber<T>)
        return float();
    else
        return Choose<sizeof(T) == sizeof(T::x), float1, Choose<sizeof(T) == 2 * sizeof(T::x), float2, float4>>();
}

} // namespace __oro

#define __ORO_THROUGH_REFERENCE(name)                                                                                  \
    template <class T, int Dimensions, hipTextureReadMode Mode, class... Place>                                        \
    __ORO_DEVICE auto name(const texture<T, Dimensions, Mode>& reference, Place... place) {                            \
        return name<decltype(__oro::fetchedValue<T, Mode>())>(reference.textureObject, place...);                      \
    }

__ORO_THROUGH_REFERENCE(tex1Dfetch)
__ORO_THROUGH_REFERENCE(tex1D)
__ORO_THROUGH_REFERENCE(tex2D)
__ORO_THROUGH_REFERENCE(tex3D)
__ORO_THROUGH_REFERENCE(tex1DLod)
__ORO_THROUGH_REFERENCE(tex2DLod)
__ORO_THROUGH_REFERENCE(tex3DLod)
__ORO_THROUGH_REFERENCE(tex1DLayered)
__ORO_THROUGH_REFERENCE(tex2DLayered)
__ORO_THROUGH_REFERENCE(texCubemap)
