// Images, laid out row by row. Samplers only take up room, since no kernel samples.
#include "simulator.h"

#include <algorithm>

using namespace simulator;

static size_t texelBytes(const hsa_ext_image_format_t& format) {
    constexpr size_t kChannelBytes[] = {1, 2, 1, 2, 3, 2, 2, 4, 1, 2, 4, 1, 2, 4, 2, 4};
    const size_t channels = format.channel_order == HSA_EXT_IMAGE_CHANNEL_ORDER_R    ? 1
                            : format.channel_order == HSA_EXT_IMAGE_CHANNEL_ORDER_RG ? 2
                                                                                     : 4;
    return kChannelBytes[format.channel_type] * channels;
}

static size_t atLeastOne(size_t count) { return std::max<size_t>(count, 1); }

static Box boxOf(const void* memory, size_t rowPitch, size_t slicePitch, size_t rowBytes, size_t rows) {
    if (rowPitch == 0) rowPitch = rowBytes;
    return {static_cast<char*>(const_cast<void*>(memory)), rowPitch, slicePitch != 0 ? slicePitch : rowPitch * rows};
}

extern "C" {

hsa_status_t hsa_ext_image_data_get_info(hsa_agent_t, const hsa_ext_image_descriptor_t* d, hsa_access_permission_t,
                                         hsa_ext_image_data_info_t* info) {
    *info = {texelBytes(d->format) * d->width * atLeastOne(d->height) * atLeastOne(d->depth) *
                 atLeastOne(d->array_size),
             256};
    return kOk;
}

hsa_status_t hsa_ext_image_create_with_layout(hsa_agent_t, const hsa_ext_image_descriptor_t* d, const void* data,
                                              hsa_access_permission_t, hsa_ext_image_data_layout_t, size_t rowPitch,
                                              size_t slicePitch, hsa_ext_image_t* image) {
    const size_t texel = texelBytes(d->format);
    *image = {
        handleOf(new Image{boxOf(data, rowPitch, slicePitch, texel * d->width, atLeastOne(d->height)), texel, {}})};
    return kOk;
}

hsa_status_t hsa_ext_image_create(hsa_agent_t agent, const hsa_ext_image_descriptor_t* d, const void* data,
                                  hsa_access_permission_t access, hsa_ext_image_t* image) {
    return hsa_ext_image_create_with_layout(agent, d, data, access, HSA_EXT_IMAGE_DATA_LAYOUT_LINEAR, 0, 0, image);
}

hsa_status_t hsa_ext_image_destroy(hsa_agent_t, hsa_ext_image_t image) {
    delete objectOf<Image>(image.handle);
    return kOk;
}

hsa_status_t hsa_ext_image_import(hsa_agent_t, const void* from, size_t rowPitch, size_t slicePitch, hsa_ext_image_t to,
                                  const hsa_ext_image_region_t* r) {
    const Image& image = *objectOf<Image>(to.handle);
    const size_t row = r->range.x * image.texelBytes;
    copyBox(image.at(r->offset.x, r->offset.y, r->offset.z), boxOf(from, rowPitch, slicePitch, row, r->range.y), row,
            r->range.y, r->range.z);
    return kOk;
}

hsa_status_t hsa_ext_image_export(hsa_agent_t, hsa_ext_image_t from, void* to, size_t rowPitch, size_t slicePitch,
                                  const hsa_ext_image_region_t* r) {
    const Image& image = *objectOf<Image>(from.handle);
    const size_t row = r->range.x * image.texelBytes;
    copyBox(boxOf(to, rowPitch, slicePitch, row, r->range.y), image.at(r->offset.x, r->offset.y, r->offset.z), row,
            r->range.y, r->range.z);
    return kOk;
}

hsa_status_t hsa_ext_sampler_create(hsa_agent_t, const hsa_ext_sampler_descriptor_t*, hsa_ext_sampler_t* sampler) {
    return answer(sampler, &forever<Image>());
}

hsa_status_t simulatedSamplerCreateV2(hsa_agent_t, const void*, void*) __asm__("hsa_ext_sampler_create_v2");
hsa_status_t simulatedSamplerCreateV2(hsa_agent_t, const void*, void* sampler) {
    return answer(sampler, &forever<Image>());
}

hsa_status_t hsa_ext_sampler_destroy(hsa_agent_t, hsa_ext_sampler_t) { return kOk; }

} // extern "C"
