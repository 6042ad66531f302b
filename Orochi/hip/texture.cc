// Texture objects and references.
#include "../platform/text.h"
#include "backend.h"

#include <algorithm>

namespace orochi::hip {

oroError_t requireImages() {
    int hasImages = 1;
    oroDeviceProp_t properties{};
    const int ordinal = currentOrdinal();
    if (hipewRuntime.fnDeviceGetAttribute)
        hipewRuntime.fnDeviceGetAttribute(&hasImages, hipDeviceAttributeImageSupport, ordinal);
    if (hasImages != 0) return oroSuccess;
    ORO_TRY(GetDeviceProperties(&properties, ordinal));
    return fail(oroErrorNotSupported, concat(properties.name, " (", properties.gcnArchName,
                                             ") has no texture hardware, and so no arrays, textures or surfaces: keep "
                                             "the data in plain memory where the attribute ImageSupport is 0"));
}

// HIP takes the flag of a cubemap for a mistake.
static oroError_t afterCreatingArray(oroError_t error, unsigned flags) {
    if (error != oroErrorInvalidValue || (flags & oroArrayCubemap) == 0 || isHostDevice(*vendor().runtime()))
        return error;
    return fail(oroErrorNotSupported, "HIP makes cubemaps only as mipmapped arrays, and under Linux it has no mipmaps");
}

oroError_t Array3DCreate(oroArray_t* array, const ORO_ARRAY3D_DESCRIPTOR* desc) {
    ORO_TRY(requireImages());
    return afterCreatingArray(ORO_HIP(Array3DCreate)(array, desc), desc->Flags);
}

oroError_t Malloc3DArray(oroArray_t* array, const oroChannelFormatDesc* desc, oroExtent extent, unsigned int flags) {
    ORO_TRY(requireImages());
    return afterCreatingArray(ORO_HIP(Malloc3DArray)(array, desc, extent, flags), flags);
}

namespace {

struct TextureShape {
    int dimensions, channels;
};

} // namespace

// Layers are no dimension. What HIP cannot describe here, it refuses itself.
static TextureShape shapeOfArray(oroArray_t array) {
    ORO_ARRAY3D_DESCRIPTOR layout{};
    const RelaxedCapture relaxed;
    if (!array || ORO_HIP(Array3DGetDescriptor)(&layout, array) != oroSuccess) return {1, 4};
    const bool hasDepth = layout.Depth != 0 && (layout.Flags & oroArrayLayered) == 0;
    return {hasDepth ? 3 : layout.Height != 0 ? 2 : 1, static_cast<int>(layout.NumChannels)};
}

static TextureShape shapeOf(int resourceType, oroArray_t array, int channelsInMemory) {
    if (resourceType == oroResourceTypeArray) return shapeOfArray(array);
    if (resourceType == oroResourceTypeMipmappedArray) return {2, 4};
    return {resourceType == oroResourceTypeLinear ? 0 : 2, channelsInMemory};
}

// HIP refuses some settings even where they mean nothing, and takes others that it then ignores.
template <class Description>
static oroError_t adaptSampling(Description& sampling, bool isNormalized, bool isSrgb, int resourceType,
                                oroArray_t array, int channelsInMemory) {
    if (isHostDevice(*vendor().runtime())) return oroSuccess;
    ORO_TRY(requireImages());
    const TextureShape shape = shapeOf(resourceType, array, channelsInMemory);
    if (isSrgb && shape.channels != 4) return fail(oroErrorNotSupported, "HIP converts sRGB only with four channels");
    if (sampling.maxAnisotropy == 1) sampling.maxAnisotropy = 0;
    if (resourceType != oroResourceTypeMipmappedArray) sampling.mipmapLevelBias = 0;
    const auto modeOf = [&](int dimension) {
        const int mode = sampling.addressMode[dimension];
        return isNormalized || mode == oroAddressModeBorder ? mode : int{oroAddressModeClamp};
    };
    const bool hasColour = std::any_of(sampling.borderColor, sampling.borderColor + 4, [](float c) { return c != 0; });
    for (int dimension = shape.dimensions - 1; dimension >= 0; --dimension) {
        if (hasColour && modeOf(dimension) == oroAddressModeBorder)
            return fail(oroErrorNotSupported, "HIP's border colour is always transparent black");
        if (isBefore(7, 0) && modeOf(dimension) != modeOf(0))
            return fail(oroErrorNotSupported, concat("before HIP 7, all dimensions of a texture have one address mode: "
                                                     "set addressMode[",
                                                     dimension, "] to that of the first"));
    }
    return oroSuccess;
}

oroError_t CreateTextureObject(oroTextureObject_t* texObject, const oroResourceDesc* resDesc,
                               const oroTextureDesc* texDesc, const oroResourceViewDesc* resViewDesc) {
    oroTextureDesc sampling = *texDesc;
    const auto& from = resDesc->res;
    const oroChannelFormatDesc& format =
        resDesc->resType == oroResourceTypeLinear ? from.linear.desc : from.pitch2D.desc;
    ORO_TRY(adaptSampling(sampling, sampling.normalizedCoords != 0, sampling.sRGB != 0, resDesc->resType,
                          from.array.array,
                          format.w != 0   ? 4
                          : format.y != 0 ? 2
                                          : 1));
    return ORO_HIP(CreateTextureObject)(texObject, resDesc, &sampling, resViewDesc);
}

oroError_t TexObjectCreate(oroTextureObject_t* texObject, const ORO_RESOURCE_DESC* resDesc,
                           const ORO_TEXTURE_DESC* texDesc, const ORO_RESOURCE_VIEW_DESC* resViewDesc) {
    ORO_TEXTURE_DESC sampling = *texDesc;
    const bool isNormalized = (sampling.flags & ORO_TRSF_NORMALIZED_COORDINATES) != 0;
    const auto& from = resDesc->res;
    const unsigned channels =
        resDesc->resType == ORO_RESOURCE_TYPE_LINEAR ? from.linear.numChannels : from.pitch2D.numChannels;
    ORO_TRY(adaptSampling(sampling, isNormalized, (sampling.flags & ORO_TRSF_SRGB) != 0, resDesc->resType,
                          from.array.hArray, static_cast<int>(channels)));
    return ORO_HIP(TexObjectCreate)(texObject, resDesc, &sampling, resViewDesc);
}

oroError_t TexRefSetMaxAnisotropy(textureReference* texRef, unsigned int maxAnisotropy) {
    if (isHostDevice(*vendor().runtime())) return ORO_HIP(TexRefSetMaxAnisotropy)(texRef, maxAnisotropy);
    if (maxAnisotropy > 1) return refuseAsNoted("hipTexRefSetMaxAnisotropy");
    return ORO_HIP(TexRefSetMaxAnisotropy)(texRef, 0);
}

// When binding fails, HIP has freed the old object and would free it again with the module.
static oroError_t afterBinding(textureReference* texRef, oroError_t error) {
    if (error != oroSuccess) texRef->textureObject = nullptr;
    return error;
}

oroError_t TexRefSetAddress(size_t* byteOffset, textureReference* texRef, oroDeviceptr_t ptr, size_t bytes) {
    return afterBinding(texRef, ORO_HIP(TexRefSetAddress)(byteOffset, texRef, ptr, bytes));
}

oroError_t TexRefSetAddress2D(textureReference* texRef, const ORO_ARRAY_DESCRIPTOR* desc, oroDeviceptr_t ptr,
                              size_t pitch) {
    return afterBinding(texRef, ORO_HIP(TexRefSetAddress2D)(texRef, desc, ptr, pitch));
}

oroError_t TexRefSetArray(textureReference* texRef, oroArray_const_t array, unsigned int flags) {
    // Before 6.4 HIP keeps the reference's old format.
    ORO_ARRAY3D_DESCRIPTOR layout{};
    const RelaxedCapture relaxed;
    ORO_TRY(ORO_HIP(Array3DGetDescriptor)(&layout, const_cast<oroArray_t>(array)));
    texRef->format = layout.Format;
    texRef->numChannels = static_cast<int>(layout.NumChannels);
    return afterBinding(texRef, ORO_HIP(TexRefSetArray)(texRef, array, flags));
}

oroError_t TexRefSetMipmappedArray(textureReference* texRef, oroMipmappedArray* mipmappedArray, unsigned int flags) {
    return afterBinding(texRef, ORO_HIP(TexRefSetMipmappedArray)(texRef, mipmappedArray, flags));
}

// HIP's reference is a plain struct. Its getters for these members report an error whatever they find.

oroError_t TexRefGetAddressMode(oroTextureAddressMode* mode, const textureReference* texRef, int dim) {
    if (dim < 0 || dim > 2) return fail(oroErrorInvalidValue, concat("a texture has no dimension ", dim));
    *mode = texRef->addressMode[dim];
    return oroSuccess;
}

oroError_t TexRefGetMaxAnisotropy(int* maxAnisotropy, const textureReference* texRef) {
    *maxAnisotropy = texRef->maxAnisotropy == 0 ? 1 : static_cast<int>(texRef->maxAnisotropy);
    return oroSuccess;
}

oroError_t TexRefGetMipmapFilterMode(oroTextureFilterMode* mode, const textureReference* texRef) {
    *mode = texRef->mipmapFilterMode;
    return oroSuccess;
}

oroError_t TexRefGetMipmapLevelBias(float* bias, const textureReference* texRef) {
    *bias = texRef->mipmapLevelBias;
    return oroSuccess;
}

oroError_t TexRefGetMipmapLevelClamp(float* minLevel, float* maxLevel, const textureReference* texRef) {
    *minLevel = texRef->minMipmapLevelClamp;
    *maxLevel = texRef->maxMipmapLevelClamp;
    return oroSuccess;
}

// HIP's own succeeds or aborts, and the border stays transparent black.
oroError_t TexRefSetBorderColor(textureReference* texRef, float* borderColor) {
    if (isHostDevice(*vendor().runtime())) return ORO_HIP(TexRefSetBorderColor)(texRef, borderColor);
    for (int channel = 0; channel < 4; ++channel)
        if (borderColor[channel] != 0) return refuseAsNoted("hipTexRefSetBorderColor");
    return oroSuccess;
}

} // namespace orochi::hip
