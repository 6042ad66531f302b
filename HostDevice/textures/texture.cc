#include "texture.h"

#include "../core/guarded.h"
#include "../core/queues.h"

#include <cstring>
#include <tuple>

using namespace orochi;
using namespace orochi::host;
using oro_host::TextureShape;

namespace {

TextureShape shapeOf(const hipArray& array) {
    const bool isLayered = (array.flags & hipArrayLayered) != 0;
    if ((array.flags & hipArrayCubemap) != 0) return isLayered ? TextureShape::CubeLayered : TextureShape::Cube;
    if (array.extent.height == 0) return isLayered ? TextureShape::LineLayered : TextureShape::Line;
    return isLayered                 ? TextureShape::PlaneLayered
           : array.extent.depth == 0 ? TextureShape::Plane
                                     : TextureShape::Volume;
}

hipError_t bindArrays(Texture& texture) {
    if (texture.resource.resType == hipResourceTypeArray) {
        ORO_TRY(arrays().get(texture.arrays.emplace_back(), texture.resource.res.array.array));
    } else {
        std::shared_ptr<Mipmap> mipmap;
        ORO_TRY(mipmaps().get(mipmap, texture.resource.res.mipmap.mipmap));
        texture.arrays = mipmap->levels;
    }
    texture.format = texture.arrays[0]->format;
    texture.shape = shapeOf(*texture.arrays[0]);
    for (const auto& array : texture.arrays)
        texture.levels.push_back({array->box(),
                                  {static_cast<int>(array->extent.width), static_cast<int>(array->box().rowsPerSlice),
                                   static_cast<int>(array->slices())}});
    return hipSuccess;
}

hipError_t bindMemory(Texture& texture) {
    const bool isLine = texture.resource.resType == hipResourceTypeLinear;
    const auto& plane = texture.resource.res.pitch2D; // the two begin alike
    ORO_TRY(getFormat(texture.format, plane.desc));
    const size_t width = isLine ? texture.resource.res.linear.sizeInBytes / texture.format.size() : plane.width;
    const size_t height = isLine ? 1 : plane.height, largest = isLine ? kLargestLinearTexture : kLargestTexture;
    const Box box = {static_cast<char*>(plane.devPtr), isLine ? 0 : plane.pitchInBytes, 0};
    if (width == 0 || height == 0 || std::max(width, height) > largest)
        return failWith(hipErrorInvalidValue, concat("a side of this texture has 1 to ", largest, " texels"));
    if (reinterpret_cast<uintptr_t>(box.start) % kAlignment != 0 || box.pitch % kTexturePitchAlignment != 0)
        return failWith(hipErrorInvalidValue, concat("a texture's memory is aligned to ", kAlignment,
                                                     " bytes, and its pitch to ", kTexturePitchAlignment));
    Allocation allocation;
    ORO_TRY(getAllocation(allocation, box.start));
    ORO_TRY(box.check({width * texture.format.size(), height, 1}, true, false));
    texture.allocationId = allocation.id;
    texture.shape = isLine ? TextureShape::Line : TextureShape::Plane;
    texture.levels = {{box, {static_cast<int>(width), static_cast<int>(height), 1}}};
    return hipSuccess;
}

hipError_t applyView(Texture& texture, const hipResourceViewDesc& view) {
    if (texture.arrays.empty()) return failWith(hipErrorInvalidValue, "only an array can have a view");
    const hipArray& base = *texture.arrays[0];
    ORO_TRY(getFormat(texture.format, view.format));
    if (texture.format.size() != base.format.size() || view.width != base.extent.width)
        return failWith(hipErrorInvalidValue, "a view has the size of its array, and texels of as many bytes");
    const size_t faces = (base.flags & hipArrayCubemap) != 0 ? 6 : 1;
    const bool isLayered = (base.flags & hipArrayLayered) != 0;
    if (view.firstMipmapLevel > view.lastMipmapLevel || view.lastMipmapLevel >= texture.levels.size() ||
        view.firstLayer > view.lastLayer || view.lastLayer >= (isLayered ? base.slices() / faces : 1))
        return failWith(hipErrorInvalidValue, "the view has levels or layers that the array lacks");
    texture.levels.resize(view.lastMipmapLevel + 1);
    texture.levels.erase(texture.levels.begin(), texture.levels.begin() + view.firstMipmapLevel);
    for (Texture::Level& level : texture.levels) {
        level.box.start = level.box.row(0, view.firstLayer * faces);
        if (isLayered) level.size[2] = static_cast<int>((view.lastLayer - view.firstLayer + 1) * faces);
    }
    return hipSuccess;
}

hipError_t checkSampling(const hipTextureDesc& sampling, Format format) {
    for (const hipTextureAddressMode mode : sampling.addressMode)
        if (mode < hipAddressModeWrap || mode > hipAddressModeBorder)
            return failWith(hipErrorInvalidValue, concat("there is no address mode ", mode));
    if (format.kind == hipChannelFormatKindFloat) return hipSuccess;
    if (sampling.readMode == hipReadModeNormalizedFloat && format.channelBytes == 4)
        return failWith(hipErrorInvalidValue, "32-bit integers cannot be read as normalised floats");
    if (sampling.filterMode == hipFilterModeLinear && sampling.readMode == hipReadModeElementType)
        return failWith(hipErrorInvalidValue, "linear filtering needs a texture that is read as floats");
    return hipSuccess;
}

hipError_t bind(Texture& texture, const hipResourceDesc& resource) {
    texture.resource = resource;
    if (resource.resType == hipResourceTypeArray || resource.resType == hipResourceTypeMipmappedArray)
        return bindArrays(texture);
    if (resource.resType == hipResourceTypeLinear || resource.resType == hipResourceTypePitch2D)
        return bindMemory(texture);
    return failWith(hipErrorInvalidValue, concat("there is no resource type ", resource.resType));
}

// The two families of descriptors differ only in their members' types.
template <class To, class From>
To convertView(const From& v) {
    To view{};
    view.format = static_cast<decltype(view.format)>(v.format);
    std::tie(view.width, view.height, view.depth) = std::tie(v.width, v.height, v.depth);
    std::tie(view.firstMipmapLevel, view.lastMipmapLevel) = std::tie(v.firstMipmapLevel, v.lastMipmapLevel);
    std::tie(view.firstLayer, view.lastLayer) = std::tie(v.firstLayer, v.lastLayer);
    return view;
}

template <class To, class From>
To convertSampling(const From& from) {
    To to{};
    std::memcpy(to.addressMode, from.addressMode, sizeof to.addressMode);
    std::copy_n(from.borderColor, 4, to.borderColor);
    to.filterMode = static_cast<decltype(to.filterMode)>(from.filterMode);
    to.mipmapFilterMode = static_cast<decltype(to.filterMode)>(from.mipmapFilterMode);
    to.maxAnisotropy = from.maxAnisotropy;
    to.mipmapLevelBias = from.mipmapLevelBias;
    to.minMipmapLevelClamp = from.minMipmapLevelClamp;
    to.maxMipmapLevelClamp = from.maxMipmapLevelClamp;
    return to;
}

hipError_t convertResource(hipResourceDesc& to, const HIP_RESOURCE_DESC& from) {
    to.resType = static_cast<hipResourceType>(from.resType);
    to.res.array.array = from.res.array.hArray; // every kind begins with a pointer
    if (to.resType != hipResourceTypeLinear && to.resType != hipResourceTypePitch2D) return hipSuccess;
    const auto& plane = from.res.pitch2D;
    Format format;
    ORO_TRY(getFormat(format, plane.format, plane.numChannels));
    to.res.pitch2D = {plane.devPtr, format.channelDescription(), plane.width, plane.height, plane.pitchInBytes};
    return hipSuccess;
}

hipError_t destroy(const void* handle) {
    waitForAllDevices();
    return handle ? textures().remove(handle) : hipSuccess;
}

} // namespace

Handles<Texture>& orochi::host::textures() {
    static auto* const all = new Handles<Texture>("texture or surface object");
    return *all;
}

std::shared_ptr<const Texture> orochi::host::textureForKernel(const void* handle, std::string& problem) {
    std::shared_ptr<const Texture> texture = textures().find(handle);
    if (!texture) return problem = "used a texture or surface object that does not exist", nullptr;
    const char* const texels = texture->levels[0].box.start;
    const bool isFreed = texture->arrays.empty()
                             ? findAllocation(texels).value_or(Allocation()).id != texture->allocationId
                             : texture->arrays[0]->isFreed.load();
    if (isFreed) return problem = "used a texture or surface whose memory was freed", nullptr;
    openDeviceMemory(texels);
    return texture;
}

hipError_t hipCreateTextureObject(hipTextureObject_t* handle, const hipResourceDesc* resource,
                                  const hipTextureDesc* sampling, const hipResourceViewDesc* view) {
    const auto texture = std::make_shared<Texture>();
    texture->sampling = *sampling;
    ORO_TRY(bind(*texture, *resource));
    if (view) ORO_TRY(applyView(*texture, texture->view.emplace(*view)));
    ORO_TRY(checkSampling(*sampling, texture->format));
    *handle = reinterpret_cast<hipTextureObject_t>(textures().add(texture));
    return hipSuccess;
}

hipError_t hipCreateSurfaceObject(hipSurfaceObject_t* handle, const hipResourceDesc* resource) {
    if (resource->resType != hipResourceTypeArray) return failWith(hipErrorInvalidValue, "a surface needs an array");
    const auto surface = std::make_shared<Texture>();
    surface->isSurface = true;
    ORO_TRY(bind(*surface, *resource));
    *handle = reinterpret_cast<hipSurfaceObject_t>(textures().add(surface));
    return hipSuccess;
}

hipError_t hipDestroyTextureObject(hipTextureObject_t texture) { return destroy(texture); }
hipError_t hipTexObjectDestroy(hipTextureObject_t texture) { return destroy(texture); }
hipError_t hipDestroySurfaceObject(hipSurfaceObject_t surface) { return destroy(surface); }

hipError_t hipGetTextureObjectResourceDesc(hipResourceDesc* resource, hipTextureObject_t handle) {
    std::shared_ptr<Texture> texture;
    ORO_TRY(textures().get(texture, handle));
    *resource = texture->resource;
    return hipSuccess;
}

hipError_t hipGetTextureObjectTextureDesc(hipTextureDesc* sampling, hipTextureObject_t handle) {
    std::shared_ptr<Texture> texture;
    ORO_TRY(textures().get(texture, handle));
    *sampling = texture->sampling;
    return hipSuccess;
}

hipError_t hipGetTextureObjectResourceViewDesc(hipResourceViewDesc* view, hipTextureObject_t handle) {
    std::shared_ptr<Texture> texture;
    ORO_TRY(textures().get(texture, handle));
    if (!texture->view) return failWith(hipErrorInvalidValue, "the texture has no view");
    *view = *texture->view;
    return hipSuccess;
}

hipError_t hipTexObjectCreate(hipTextureObject_t* handle, const HIP_RESOURCE_DESC* givenResource,
                              const HIP_TEXTURE_DESC* givenSampling, const HIP_RESOURCE_VIEW_DESC* givenView) {
    hipResourceDesc resource{};
    Texture probe;
    ORO_TRY(convertResource(resource, *givenResource));
    ORO_TRY(bind(probe, resource));
    const auto view = givenView ? convertView<hipResourceViewDesc>(*givenView) : hipResourceViewDesc{};
    ORO_TRY(getFormat(probe.format, view.format));
    auto sampling = convertSampling<hipTextureDesc>(*givenSampling);
    applyFlags(sampling, givenSampling->flags, probe.format);
    return hipCreateTextureObject(handle, &resource, &sampling, givenView ? &view : nullptr);
}

void orochi::host::applyFlags(hipTextureDesc& sampling, unsigned flags, Format format) {
    const bool isInteger = format.kind != hipChannelFormatKindFloat;
    const bool isPromoted = isInteger && format.channelBytes < 4 && (flags & HIP_TRSF_READ_AS_INTEGER) == 0;
    sampling.readMode = isPromoted ? hipReadModeNormalizedFloat : hipReadModeElementType;
    sampling.normalizedCoords = (flags & HIP_TRSF_NORMALIZED_COORDINATES) != 0 ? 1 : 0;
    sampling.sRGB = (flags & HIP_TRSF_SRGB) != 0 ? 1 : 0;
    if (isInteger && !isPromoted) sampling.filterMode = hipFilterModePoint;
}

hipError_t hipTexObjectGetResourceDesc(HIP_RESOURCE_DESC* resource, hipTextureObject_t handle) {
    std::shared_ptr<Texture> texture;
    ORO_TRY(textures().get(texture, handle));
    std::memset(resource, 0, sizeof *resource);
    resource->resType = static_cast<HIPresourcetype>(texture->resource.resType);
    const auto& plane = texture->resource.res.pitch2D;
    const bool isPlane = texture->resource.resType == hipResourceTypePitch2D;
    if (texture->arrays.empty())
        resource->res.pitch2D = {plane.devPtr, texture->format.arrayFormat(), texture->format.channels,
                                 plane.width,  isPlane ? plane.height : 0,    isPlane ? plane.pitchInBytes : 0};
    else
        resource->res.array.hArray = texture->resource.res.array.array;
    return hipSuccess;
}

hipError_t hipTexObjectGetTextureDesc(HIP_TEXTURE_DESC* result, hipTextureObject_t handle) {
    hipTextureDesc sampling{};
    ORO_TRY(hipGetTextureObjectTextureDesc(&sampling, handle));
    *result = convertSampling<HIP_TEXTURE_DESC>(sampling);
    result->flags = flagsOf(sampling.readMode, sampling.normalizedCoords, sampling.sRGB);
    return hipSuccess;
}

hipError_t hipTexObjectGetResourceViewDesc(HIP_RESOURCE_VIEW_DESC* result, hipTextureObject_t handle) {
    hipResourceViewDesc view{};
    ORO_TRY(hipGetTextureObjectResourceViewDesc(&view, handle));
    *result = convertView<HIP_RESOURCE_VIEW_DESC>(view);
    return hipSuccess;
}
