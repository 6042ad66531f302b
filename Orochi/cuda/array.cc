#include "array.h"

#include "../core/copies.h"
#include "../platform/text.h"

namespace orochi::cuda {
namespace {

struct ArrayFormat {
    oroArray_Format format;
    oroChannelFormatKind kind;
    int bits;
};

constexpr ArrayFormat kArrayFormats[] = {
    {ORO_AD_FORMAT_UNSIGNED_INT8, oroChannelFormatKindUnsigned, 8},
    {ORO_AD_FORMAT_UNSIGNED_INT16, oroChannelFormatKindUnsigned, 16},
    {ORO_AD_FORMAT_UNSIGNED_INT32, oroChannelFormatKindUnsigned, 32},
    {ORO_AD_FORMAT_SIGNED_INT8, oroChannelFormatKindSigned, 8},
    {ORO_AD_FORMAT_SIGNED_INT16, oroChannelFormatKindSigned, 16},
    {ORO_AD_FORMAT_SIGNED_INT32, oroChannelFormatKindSigned, 32},
    {ORO_AD_FORMAT_HALF, oroChannelFormatKindFloat, 16},
    {ORO_AD_FORMAT_FLOAT, oroChannelFormatKindFloat, 32},
};

oroChannelFormatDesc channelsOf(const ArrayFormat& f, unsigned count) {
    return {f.bits, count > 1 ? f.bits : 0, count > 2 ? f.bits : 0, count > 3 ? f.bits : 0, f.kind};
}

oroError_t describeArray(ORO_ARRAY3D_DESCRIPTOR& layout, const oroChannelFormatDesc& channels, oroExtent extent,
                         unsigned flags) {
    layout = {extent.width, extent.height, extent.depth, {}, 0, flags};
    return toArrayFormat(layout.Format, layout.NumChannels, channels);
}

} // namespace

oroError_t toArrayFormat(oroArray_Format& format, unsigned& channelCount, const oroChannelFormatDesc& channels) {
    const oroChannelFormatDesc& c = channels;
    for (const ArrayFormat& known : kArrayFormats) {
        for (const unsigned count : {1U, 2U, 4U}) {
            const oroChannelFormatDesc k = channelsOf(known, count);
            if (k.x != c.x || k.y != c.y || k.z != c.z || k.w != c.w || k.f != c.f) continue;
            format = known.format;
            channelCount = count;
            return oroSuccess;
        }
    }
    return rejectChannels(channels);
}

oroError_t toChannelFormat(oroChannelFormatDesc& channels, oroArray_Format format, unsigned channelCount) {
    for (const ArrayFormat& known : kArrayFormats) {
        if (known.format != format) continue;
        channels = channelsOf(known, channelCount);
        return oroSuccess;
    }
    return fail(oroErrorNotSupported, concat("CUDA's array format ", format, " has no counterpart in HIP"));
}

oroError_t getArrayLayout(ORO_ARRAY3D_DESCRIPTOR& layout, oroArray_const_t array) {
    return ORO_CU(Array3DGetDescriptor_v2)(&layout, const_cast<oroArray_t>(array));
}

oroError_t getElementSize(size_t& bytes, const ORO_ARRAY3D_DESCRIPTOR& layout) {
    oroChannelFormatDesc channels{};
    ORO_TRY(toChannelFormat(channels, layout.Format, layout.NumChannels));
    bytes = static_cast<size_t>(channels.x + channels.y + channels.z + channels.w) / 8;
    return oroSuccess;
}

oroError_t Malloc3DArray(oroArray_t* array, const oroChannelFormatDesc* desc, oroExtent extent, unsigned int flags) {
    ORO_ARRAY3D_DESCRIPTOR layout{};
    ORO_TRY(describeArray(layout, *desc, extent, flags));
    return ORO_CU(Array3DCreate_v2)(array, &layout);
}

oroError_t MallocArray(oroArray_t* array, const oroChannelFormatDesc* desc, size_t width, size_t height,
                       unsigned int flags) {
    return Malloc3DArray(array, desc, {width, height, 0}, flags);
}

oroError_t MallocMipmappedArray(oroMipmappedArray_t* mipmappedArray, const oroChannelFormatDesc* desc, oroExtent extent,
                                unsigned int numLevels, unsigned int flags) {
    ORO_ARRAY3D_DESCRIPTOR layout{};
    ORO_TRY(describeArray(layout, *desc, extent, flags));
    return ORO_CU(MipmappedArrayCreate)(mipmappedArray, &layout, numLevels);
}

oroError_t FreeArray(oroArray_t array) { return array ? ORO_CU(ArrayDestroy)(array) : oroSuccess; }

oroError_t FreeMipmappedArray(oroMipmappedArray_t mipmappedArray) {
    return mipmappedArray ? ORO_CU(MipmappedArrayDestroy)(mipmappedArray) : oroSuccess;
}

oroError_t ArrayGetInfo(oroChannelFormatDesc* desc, oroExtent* extent, unsigned int* flags, oroArray_t array) {
    ORO_ARRAY3D_DESCRIPTOR layout{};
    ORO_TRY(getArrayLayout(layout, array));
    if (extent) *extent = {layout.Width, layout.Height, layout.Depth};
    if (flags) *flags = layout.Flags;
    return desc ? toChannelFormat(*desc, layout.Format, layout.NumChannels) : oroSuccess;
}

oroError_t GetChannelDesc(oroChannelFormatDesc* desc, oroArray_const_t array) {
    return ArrayGetInfo(desc, nullptr, nullptr, const_cast<oroArray_t>(array));
}

oroError_t ExternalMemoryGetMappedMipmappedArray(oroMipmappedArray_t* mipmap, oroExternalMemory_t extMem,
                                                 const oroExternalMemoryMipmappedArrayDesc* mipmapDesc) {
    ExternalMipmapDesc native = {mipmapDesc->offset, {}, mipmapDesc->numLevels, {}};
    ORO_TRY(describeArray(native.arrayDesc, mipmapDesc->formatDesc, mipmapDesc->extent, mipmapDesc->flags));
    return ORO_CU(ExternalMemoryGetMappedMipmappedArray)(mipmap, extMem, &native);
}

} // namespace orochi::cuda
