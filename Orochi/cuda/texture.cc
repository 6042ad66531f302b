// Texture and surface objects from the runtime API's descriptors. Their enumerations are numbered alike.
#include "../platform/text.h"
#include "array.h"

#include <algorithm>
#include <cstring>

namespace orochi::cuda {
namespace {

oroError_t toCuda(ORO_RESOURCE_DESC& native, const oroResourceDesc& desc) {
    std::memset(&native, 0, sizeof native); // the driver checks the union's reserved bytes
    native.resType = static_cast<OROresourcetype>(desc.resType);
    const auto& from = desc.res;
    auto& to = native.res;
    switch (desc.resType) {
    case oroResourceTypeArray: to.array.hArray = from.array.array; return oroSuccess;
    case oroResourceTypeMipmappedArray: to.mipmap.hMipmappedArray = from.mipmap.mipmap; return oroSuccess;
    case oroResourceTypeLinear:
        to.linear = {from.linear.devPtr, {}, 0, from.linear.sizeInBytes};
        return toArrayFormat(to.linear.format, to.linear.numChannels, from.linear.desc);
    case oroResourceTypePitch2D:
        to.pitch2D = {from.pitch2D.devPtr, {}, 0, from.pitch2D.width, from.pitch2D.height, from.pitch2D.pitchInBytes};
        return toArrayFormat(to.pitch2D.format, to.pitch2D.numChannels, from.pitch2D.desc);
    }
    return fail(oroErrorInvalidValue, concat("there is no resource type ", desc.resType));
}

oroError_t getTexelFormat(oroArray_Format& format, const ORO_RESOURCE_DESC& resource) {
    if (resource.resType == ORO_RESOURCE_TYPE_LINEAR || resource.resType == ORO_RESOURCE_TYPE_PITCH2D) {
        format = resource.res.linear.format; // the two begin alike
        return oroSuccess;
    }
    oroArray_t array = resource.res.array.hArray;
    if (resource.resType == ORO_RESOURCE_TYPE_MIPMAPPED_ARRAY)
        ORO_TRY(ORO_CU(MipmappedArrayGetLevel)(&array, resource.res.mipmap.hMipmappedArray, 0));
    ORO_ARRAY3D_DESCRIPTOR layout{};
    ORO_TRY(getArrayLayout(layout, array));
    format = layout.Format;
    return oroSuccess;
}

bool isFloating(oroArray_Format format) { return format == ORO_AD_FORMAT_HALF || format == ORO_AD_FORMAT_FLOAT; }

bool isWideInteger(oroArray_Format format) {
    return format == ORO_AD_FORMAT_SIGNED_INT32 || format == ORO_AD_FORMAT_UNSIGNED_INT32;
}

// The driver would take these and sample garbage.
oroError_t checkSampling(const oroTextureDesc& desc, oroArray_Format format) {
    if (desc.readMode == oroReadModeNormalizedFloat && isWideInteger(format))
        return fail(oroErrorInvalidValue, "32-bit integers cannot be read as normalised floats");
    if (desc.filterMode == oroFilterModeLinear && desc.readMode == oroReadModeElementType &&
        format < ORO_AD_FORMAT_HALF)
        return fail(oroErrorInvalidValue, "linear filtering needs a texture that is read as floats");
    return oroSuccess;
}

ORO_TEXTURE_DESC toCuda(const oroTextureDesc& desc, oroArray_Format format) {
    ORO_TEXTURE_DESC native{};
    for (size_t i = 0; i < std::size(desc.addressMode); ++i)
        native.addressMode[i] = static_cast<OROaddress_mode>(desc.addressMode[i]);
    native.filterMode = static_cast<OROfilter_mode>(desc.filterMode);
    if (desc.readMode == oroReadModeElementType && !isFloating(format))
        native.flags |= unsigned{ORO_TRSF_READ_AS_INTEGER};
    if (desc.normalizedCoords != 0) native.flags |= unsigned{ORO_TRSF_NORMALIZED_COORDINATES};
    if (desc.sRGB != 0) native.flags |= unsigned{ORO_TRSF_SRGB};
    native.maxAnisotropy = desc.maxAnisotropy;
    native.mipmapFilterMode = static_cast<OROfilter_mode>(desc.mipmapFilterMode);
    native.mipmapLevelBias = desc.mipmapLevelBias;
    native.minMipmapLevelClamp = desc.minMipmapLevelClamp;
    native.maxMipmapLevelClamp = desc.maxMipmapLevelClamp;
    std::copy(std::begin(desc.borderColor), std::end(desc.borderColor), native.borderColor);
    return native;
}

} // namespace

oroError_t CreateSurfaceObject(oroSurfaceObject_t* surfObject, const oroResourceDesc* resDesc) {
    ORO_RESOURCE_DESC resource;
    ORO_TRY(toCuda(resource, *resDesc));
    return ORO_CU(SurfObjectCreate)(surfObject, &resource);
}

oroError_t CreateTextureObject(oroTextureObject_t* texObject, const oroResourceDesc* resDesc,
                               const oroTextureDesc* texDesc, const oroResourceViewDesc* resViewDesc) {
    ORO_RESOURCE_DESC resource;
    oroArray_Format format{};
    ORO_TRY(toCuda(resource, *resDesc));
    ORO_TRY(getTexelFormat(format, resource));
    const ORO_TEXTURE_DESC sampling = toCuda(*texDesc, format);
    if (!resViewDesc) {
        ORO_TRY(checkSampling(*texDesc, format));
        return ORO_CU(TexObjectCreate)(texObject, &resource, &sampling, nullptr);
    }
    const oroResourceViewDesc& v = *resViewDesc;
    const ORO_RESOURCE_VIEW_DESC view = {static_cast<OROresourceViewFormat>(v.format),
                                         v.width,
                                         v.height,
                                         v.depth,
                                         v.firstMipmapLevel,
                                         v.lastMipmapLevel,
                                         v.firstLayer,
                                         v.lastLayer,
                                         {}};
    return ORO_CU(TexObjectCreate)(texObject, &resource, &sampling, &view);
}

oroError_t GetTextureObjectResourceDesc(oroResourceDesc* resDesc, oroTextureObject_t textureObject) {
    ORO_RESOURCE_DESC native{};
    ORO_TRY(ORO_CU(TexObjectGetResourceDesc)(&native, textureObject));
    std::memset(resDesc, 0, sizeof *resDesc);
    resDesc->resType = static_cast<oroResourceType>(native.resType);
    const auto& from = native.res;
    auto& to = resDesc->res;
    switch (resDesc->resType) {
    case oroResourceTypeArray: to.array.array = from.array.hArray; break;
    case oroResourceTypeMipmappedArray: to.mipmap.mipmap = from.mipmap.hMipmappedArray; break;
    case oroResourceTypeLinear:
        to.linear = {from.linear.devPtr, {}, from.linear.sizeInBytes};
        return toChannelFormat(to.linear.desc, from.linear.format, from.linear.numChannels);
    case oroResourceTypePitch2D:
        to.pitch2D = {from.pitch2D.devPtr, {}, from.pitch2D.width, from.pitch2D.height, from.pitch2D.pitchInBytes};
        return toChannelFormat(to.pitch2D.desc, from.pitch2D.format, from.pitch2D.numChannels);
    }
    return oroSuccess;
}

oroError_t GetTextureObjectResourceViewDesc(oroResourceViewDesc* resViewDesc, oroTextureObject_t textureObject) {
    ORO_RESOURCE_VIEW_DESC v{};
    ORO_TRY(ORO_CU(TexObjectGetResourceViewDesc)(&v, textureObject));
    *resViewDesc = {static_cast<oroResourceViewFormat>(v.format),
                    v.width,
                    v.height,
                    v.depth,
                    v.firstMipmapLevel,
                    v.lastMipmapLevel,
                    v.firstLayer,
                    v.lastLayer};
    return oroSuccess;
}

oroError_t GetTextureObjectTextureDesc(oroTextureDesc* texDesc, oroTextureObject_t textureObject) {
    ORO_TEXTURE_DESC native{};
    ORO_RESOURCE_DESC resource{};
    oroArray_Format format{};
    ORO_TRY(ORO_CU(TexObjectGetTextureDesc)(&native, textureObject));
    ORO_TRY(ORO_CU(TexObjectGetResourceDesc)(&resource, textureObject));
    ORO_TRY(getTexelFormat(format, resource));
    const auto has = [&](unsigned flag) { return (native.flags & flag) != 0; };
    const bool isPromoted = !has(ORO_TRSF_READ_AS_INTEGER) && !isFloating(format) && !isWideInteger(format);
    for (size_t i = 0; i < std::size(native.addressMode); ++i)
        texDesc->addressMode[i] = static_cast<oroTextureAddressMode>(native.addressMode[i]);
    texDesc->filterMode = static_cast<oroTextureFilterMode>(native.filterMode);
    texDesc->readMode = isPromoted ? oroReadModeNormalizedFloat : oroReadModeElementType;
    texDesc->sRGB = has(ORO_TRSF_SRGB) ? 1 : 0;
    texDesc->normalizedCoords = has(ORO_TRSF_NORMALIZED_COORDINATES) ? 1 : 0;
    texDesc->maxAnisotropy = native.maxAnisotropy;
    texDesc->mipmapFilterMode = static_cast<oroTextureFilterMode>(native.mipmapFilterMode);
    texDesc->mipmapLevelBias = native.mipmapLevelBias;
    texDesc->minMipmapLevelClamp = native.minMipmapLevelClamp;
    texDesc->maxMipmapLevelClamp = native.maxMipmapLevelClamp;
    std::copy(std::begin(native.borderColor), std::end(native.borderColor), texDesc->borderColor);
    return oroSuccess;
}

} // namespace orochi::cuda
