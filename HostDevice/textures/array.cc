#include "array.h"

#include "../core/capture.h"
#include "../core/device.h"
#include "../core/queues.h"
#include "../settings.h"

#include <cstring>

using namespace orochi;
using namespace orochi::host;

namespace {

using Array = std::shared_ptr<hipArray>;

bool hasSlices(unsigned flags) { return (flags & unsigned{hipArrayLayered | hipArrayCubemap}) != 0; }

hipError_t checkShape(hipExtent extent, unsigned flags) {
    const auto [width, height, depth] = extent;
    const auto refuse = [&](const std::string& rule) {
        return failWith(hipErrorInvalidValue, concat("an array cannot be ", extent.width, " x ", extent.height, " x ",
                                                     extent.depth, ": ", rule));
    };
    if (flags >= 2 * hipArrayTextureGather) return refuse(concat("there are no flags ", flags));
    if (width == 0 || (hasSlices(flags) ? depth == 0 : height == 0 && depth != 0)) return refuse("a size is missing");
    const bool isCube = (flags & hipArrayCubemap) != 0;
    if (isCube && (width != height || ((flags & hipArrayLayered) != 0 ? depth % 6 != 0 : depth != 6)))
        return refuse("a cube map has six square faces in each layer");
    const size_t largest = depth != 0 && !hasSlices(flags) ? kLargestVolume : kLargestTexture;
    if (std::max(width, height) > largest || depth > kMostLayers)
        return refuse(concat("the limit is ", largest, " x ", largest, " x ", kMostLayers));
    return hipSuccess;
}

hipError_t makeArray(Array& array, Format format, hipExtent extent, unsigned flags) {
    ORO_TRY(checkShape(extent, flags));
    ORO_TRY(refuseIfUnsafe("allocating an array"));
    array = std::make_shared<hipArray>();
    array->format = format;
    array->extent = extent;
    array->flags = flags;
    const size_t size = array->box().pitch * array->box().rowsPerSlice * array->slices();
    if (size <= totalMemory()) array->texels.reset(static_cast<char*>(std::calloc(size, 1)));
    if (!array->texels) return failWith(hipErrorOutOfMemory, concat("cannot allocate ", size, " bytes"));
    if (settings().hostileSeed) std::memset(array->texels.get(), kPoison, size);
    return hipSuccess;
}

hipError_t createArray(hipArray_t* handle, Format format, hipExtent extent, unsigned flags) {
    Array array;
    ORO_TRY(makeArray(array, format, extent, flags));
    *handle = arrays().add(array);
    return hipSuccess;
}

// As on a GPU, the count of levels is clamped to what the size allows.
hipError_t createMipmap(hipMipmappedArray_t* handle, Format format, hipExtent extent, unsigned count, unsigned flags) {
    const auto mipmap = std::make_shared<Mipmap>();
    const auto halve = [](size_t& size) { size -= size > 1 ? size - size / 2 : 0; };
    for (bool hasMore = true; hasMore;) {
        ORO_TRY(makeArray(mipmap->levels.emplace_back(), format, extent, flags));
        mipmap->levels.back()->isLevel = true;
        hasMore = mipmap->levels.size() < count &&
                  std::max({extent.width, extent.height, hasSlices(flags) ? 0 : extent.depth}) > 1;
        halve(extent.width);
        halve(extent.height);
        if (!hasSlices(flags)) halve(extent.depth);
    }
    for (const Array& level : mipmap->levels) arrays().add(level);
    *handle = mipmaps().add(mipmap);
    return hipSuccess;
}

hipError_t release(const std::vector<Array>& list) {
    ORO_TRY(refuseIfUnsafe("freeing an array"));
    waitForAllDevices();
    for (const Array& array : list) {
        array->isFreed = true;
        ORO_TRY(arrays().remove(array.get()));
    }
    return hipSuccess;
}

} // namespace

Handles<hipArray>& orochi::host::arrays() {
    static auto* const all = new Handles<hipArray>("array");
    return *all;
}

Handles<Mipmap>& orochi::host::mipmaps() {
    static auto* const all = new Handles<Mipmap>("mipmapped array");
    return *all;
}

hipError_t hipMalloc3DArray(hipArray_t* array, const hipChannelFormatDesc* channels, hipExtent extent, unsigned flags) {
    Format format;
    ORO_TRY(getFormat(format, *channels));
    return createArray(array, format, extent, flags);
}

hipError_t hipMallocArray(hipArray_t* array, const hipChannelFormatDesc* channels, size_t width, size_t height,
                          unsigned flags) {
    return hipMalloc3DArray(array, channels, {width, height, 0}, flags);
}

hipError_t hipArray3DCreate(hipArray_t* array, const HIP_ARRAY3D_DESCRIPTOR* layout) {
    Format format;
    ORO_TRY(getFormat(format, layout->Format, layout->NumChannels));
    return createArray(array, format, {layout->Width, layout->Height, layout->Depth}, layout->Flags);
}

hipError_t hipArrayCreate(hipArray_t* array, const HIP_ARRAY_DESCRIPTOR* layout) {
    const HIP_ARRAY3D_DESCRIPTOR volume = {layout->Width, layout->Height, 0, layout->Format, layout->NumChannels, 0};
    return hipArray3DCreate(array, &volume);
}

hipError_t hipFreeArray(hipArray_t handle) {
    Array array;
    ORO_TRY(arrays().get(array, handle));
    return array->isLevel ? failWith(hipErrorInvalidValue, "a level is freed with its mipmap") : release({array});
}

hipError_t hipArrayDestroy(hipArray_t array) { return hipFreeArray(array); }

hipError_t hipArrayGetInfo(hipChannelFormatDesc* channels, hipExtent* extent, unsigned* flags, hipArray_t handle) {
    Array array;
    ORO_TRY(arrays().get(array, handle));
    if (channels) *channels = array->format.channelDescription();
    if (extent) *extent = array->extent;
    if (flags) *flags = array->flags;
    return hipSuccess;
}

hipError_t hipGetChannelDesc(hipChannelFormatDesc* channels, hipArray_const_t array) {
    return hipArrayGetInfo(channels, nullptr, nullptr, const_cast<hipArray_t>(array));
}

hipError_t hipArray3DGetDescriptor(HIP_ARRAY3D_DESCRIPTOR* layout, hipArray_t handle) {
    Array array;
    ORO_TRY(arrays().get(array, handle));
    const auto [width, height, depth] = array->extent;
    *layout = {width, height, depth, array->format.arrayFormat(), array->format.channels, array->flags};
    return hipSuccess;
}

hipError_t hipArrayGetDescriptor(HIP_ARRAY_DESCRIPTOR* layout, hipArray_t array) {
    HIP_ARRAY3D_DESCRIPTOR volume{};
    ORO_TRY(hipArray3DGetDescriptor(&volume, array));
    *layout = {volume.Width, volume.Height, volume.Format, volume.NumChannels};
    return hipSuccess;
}

hipError_t hipMallocMipmappedArray(hipMipmappedArray_t* mipmap, const hipChannelFormatDesc* channels, hipExtent extent,
                                   unsigned levels, unsigned flags) {
    Format format;
    ORO_TRY(getFormat(format, *channels));
    return createMipmap(mipmap, format, extent, levels, flags);
}

hipError_t hipMipmappedArrayCreate(hipMipmappedArray_t* mipmap, HIP_ARRAY3D_DESCRIPTOR* layout, unsigned levels) {
    Format format;
    ORO_TRY(getFormat(format, layout->Format, layout->NumChannels));
    return createMipmap(mipmap, format, {layout->Width, layout->Height, layout->Depth}, levels, layout->Flags);
}

hipError_t hipGetMipmappedArrayLevel(hipArray_t* array, hipMipmappedArray_const_t handle, unsigned level) {
    std::shared_ptr<Mipmap> mipmap;
    ORO_TRY(mipmaps().get(mipmap, handle));
    if (level >= mipmap->levels.size())
        return failWith(hipErrorInvalidValue, concat("the mipmap has only ", mipmap->levels.size(), " levels"));
    *array = mipmap->levels[level].get();
    return hipSuccess;
}

hipError_t hipMipmappedArrayGetLevel(hipArray_t* array, hipMipmappedArray_t mipmap, unsigned level) {
    return hipGetMipmappedArrayLevel(array, mipmap, level);
}

hipError_t hipFreeMipmappedArray(hipMipmappedArray_t handle) {
    std::shared_ptr<Mipmap> mipmap;
    ORO_TRY(mipmaps().get(mipmap, handle));
    ORO_TRY(release(mipmap->levels));
    return mipmaps().remove(handle);
}

hipError_t hipMipmappedArrayDestroy(hipMipmappedArray_t mipmap) { return hipFreeMipmappedArray(mipmap); }
