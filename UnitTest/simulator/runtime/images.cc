// Images and samplers. A handle leads to the descriptor, which HIP copies or lets its own kernels read.
#include "runtime.h"

#include "../gpu/image.h"

using namespace simulator;

namespace {

size_t atLeastOne(size_t count) { return std::max<size_t>(count, 1); }

Image imageOf(const hsa_ext_image_descriptor_t& d, const void* data, size_t rowPitch, size_t slicePitch) {
    const std::array<u32, 3> extent = {u32(d.width), u32(atLeastOne(d.height)),
                                       u32(atLeastOne(std::max(d.depth, d.array_size)))};
    if (rowPitch == 0) rowPitch = d.width * texelBytes(d.format);
    return {addressOf(data), d.geometry, d.format,
            extent,          rowPitch,   slicePitch != 0 ? slicePitch : rowPitch * extent[1]};
}

template <class Descriptor>
hsa_status_t publish(void* handle, const Descriptor& descriptor) {
    const auto* copy = new Descriptor(descriptor);
    addRange({addressOf(copy), sizeof descriptor, Range::Host, Range::Read});
    return answer(handle, copy);
}

template <class Descriptor>
hsa_status_t withdraw(u64 handle) {
    if (!removeRange(handle, {Range::Host})) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
    delete objectAt<Descriptor>(handle);
    return kOk;
}

template <class Description>
hsa_status_t createSampler(void* handle, const Description& d, const std::array<u32, 3>& modes) {
    using Mode = hsa_ext_sampler_addressing_mode_t;
    const Sampler sampler = {{Mode(modes[0]), Mode(modes[1]), Mode(modes[2])},
                             d.coordinate_mode == HSA_EXT_SAMPLER_COORDINATE_MODE_NORMALIZED,
                             d.filter_mode == HSA_EXT_SAMPLER_FILTER_MODE_LINEAR};
    return publish(handle, sampler.descriptor());
}

/// From HIP 6.4 on, each axis has its own mode.
struct SamplerDescriptionV2 {
    u32 coordinate_mode, filter_mode;
    std::array<u32, 3> address_modes;
};

hsa_status_t copyRegion(hsa_ext_image_t handle, hsa_ext_image_region_t region, const void* memory, size_t rowPitch,
                        size_t slicePitch, bool isImport) {
    const Image image = Image::fromDescriptor(objectAt<u32>(handle.handle));
    if (image.geometry == HSA_EXT_IMAGE_GEOMETRY_1DA) { // its layers are given as rows
        std::swap(region.offset.y, region.offset.z);
        std::swap(region.range.y, region.range.z);
    }
    const size_t row = size_t{region.range.x} * texelBytes(image.format);
    if (rowPitch == 0) rowPitch = row;
    const Box linear = {objectAt<char>(addressOf(memory)), rowPitch,
                        slicePitch != 0 ? slicePitch : rowPitch * region.range.y};
    const Box texels = {objectAt<char>(image.texelAt(region.offset.x, region.offset.y, region.offset.z)),
                        image.rowPitch, image.slicePitch};
    copyBox(isImport ? texels : linear, isImport ? linear : texels, row, region.range.y, region.range.z);
    return kOk;
}

} // namespace

extern "C" {

hsa_status_t hsa_ext_image_data_get_info(hsa_agent_t, const hsa_ext_image_descriptor_t* d, hsa_access_permission_t,
                                         hsa_ext_image_data_info_t* info) {
    if (texelBytes(d->format) == 0) return hsa_status_t(HSA_EXT_STATUS_ERROR_IMAGE_FORMAT_UNSUPPORTED);
    const Image image = imageOf(*d, nullptr, 0, 0);
    *info = {image.slicePitch * image.extent[2], 256};
    return kOk;
}

hsa_status_t hsa_ext_image_create_with_layout(hsa_agent_t, const hsa_ext_image_descriptor_t* d, const void* data,
                                              hsa_access_permission_t, hsa_ext_image_data_layout_t, size_t rowPitch,
                                              size_t slicePitch, hsa_ext_image_t* image) {
    if (texelBytes(d->format) == 0) return hsa_status_t(HSA_EXT_STATUS_ERROR_IMAGE_FORMAT_UNSUPPORTED);
    return publish(image, imageOf(*d, data, rowPitch, slicePitch).descriptor());
}

hsa_status_t hsa_ext_image_create(hsa_agent_t agent, const hsa_ext_image_descriptor_t* d, const void* data,
                                  hsa_access_permission_t access, hsa_ext_image_t* image) {
    return hsa_ext_image_create_with_layout(agent, d, data, access, HSA_EXT_IMAGE_DATA_LAYOUT_LINEAR, 0, 0, image);
}

hsa_status_t hsa_ext_image_destroy(hsa_agent_t, hsa_ext_image_t image) {
    return withdraw<Image::Descriptor>(image.handle);
}

hsa_status_t hsa_ext_image_import(hsa_agent_t, const void* from, size_t rowPitch, size_t slicePitch, hsa_ext_image_t to,
                                  const hsa_ext_image_region_t* region) {
    return copyRegion(to, *region, from, rowPitch, slicePitch, true);
}

hsa_status_t hsa_ext_image_export(hsa_agent_t, hsa_ext_image_t from, void* to, size_t rowPitch, size_t slicePitch,
                                  const hsa_ext_image_region_t* region) {
    return copyRegion(from, *region, to, rowPitch, slicePitch, false);
}

hsa_status_t hsa_ext_sampler_create(hsa_agent_t, const hsa_ext_sampler_descriptor_t* d, hsa_ext_sampler_t* sampler) {
    return createSampler(sampler, *d, {d->address_mode, d->address_mode, d->address_mode});
}

hsa_status_t simulatedSamplerCreateV2(hsa_agent_t, const void*, void*) __asm__("hsa_ext_sampler_create_v2");
hsa_status_t simulatedSamplerCreateV2(hsa_agent_t, const void* description, void* sampler) {
    const auto& d = *static_cast<const SamplerDescriptionV2*>(description);
    return createSampler(sampler, d, d.address_modes);
}

hsa_status_t hsa_ext_sampler_destroy(hsa_agent_t, hsa_ext_sampler_t sampler) {
    return withdraw<Sampler::Descriptor>(sampler.handle);
}

} // extern "C"
