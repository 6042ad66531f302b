#include "image.h"

namespace simulator {

unsigned channelCount(const hsa_ext_image_format_t& format) {
    switch (format.channel_order) {
    case HSA_EXT_IMAGE_CHANNEL_ORDER_R: return 1;
    case HSA_EXT_IMAGE_CHANNEL_ORDER_RG: return 2;
    case HSA_EXT_IMAGE_CHANNEL_ORDER_RGBA:
    case HSA_EXT_IMAGE_CHANNEL_ORDER_SRGBA: return 4;
    default: return 0;
    }
}

unsigned channelBytes(const hsa_ext_image_format_t& format) {
    constexpr std::array<unsigned, 16> kBytes = {1, 2, 1, 2, 0, 0, 0, 0, 1, 2, 4, 1, 2, 4, 2, 4};
    return format.channel_type < kBytes.size() ? kBytes[format.channel_type] : 0;
}

Image::Descriptor Image::descriptor() const {
    const u32 kind = format.channel_type | format.channel_order << 4 | u32(geometry) << 28;
    Descriptor words{u32(address),
                     u32(address >> 32),
                     (extent[0] - 1) | (extent[1] - 1) << 14,
                     kind,
                     extent[2] - 1,
                     u32(rowPitch),
                     u32(slicePitch),
                     u32(slicePitch >> 32),
                     format.channel_type,
                     format.channel_order,
                     extent[0]};
    // AMD's driver gives a buffer's size in bytes, though the hardware compares it with the texel's index.
    if (geometry == HSA_EXT_IMAGE_GEOMETRY_1DB) words[2] = extent[0] * texelBytes(format);
    return words;
}

Image Image::fromDescriptor(const u32* words) {
    Image image = {words[0] | u64{words[1]} << 32,
                   hsa_ext_image_geometry_t(words[3] >> 28 & 7),
                   {bitField(words[3], 0, 4), bitField(words[3], 4, 5)},
                   {words[2], 1, 1},
                   0,
                   0};
    if (image.geometry == HSA_EXT_IMAGE_GEOMETRY_1DB) return image;
    image.extent = {bitField(words[2], 0, 14) + 1, bitField(words[2], 14, 14) + 1, bitField(words[4], 0, 13) + 1};
    image.rowPitch = words[5];
    image.slicePitch = words[6] | u64{words[7]} << 32;
    return image;
}

u64 Image::texelAt(u64 x, u64 y, u64 z) const {
    return address + x * texelBytes(format) + y * rowPitch + z * slicePitch;
}

Sampler::Descriptor Sampler::descriptor() const {
    const u32 modes = u32(addressing[0]) | u32(addressing[1]) << 3 | u32(addressing[2]) << 6;
    return {modes | u32{!isNormalized} << 15, 0, u32{isLinear} << 20 | u32{isLinear} << 22};
}

Sampler Sampler::fromDescriptor(const u32* words) {
    const auto mode = [&](unsigned axis) { return hsa_ext_sampler_addressing_mode_t(bitField(words[0], 3 * axis, 3)); };
    return {{mode(0), mode(1), mode(2)}, bitField(words[0], 15, 1) == 0, bitField(words[2], 20, 1) != 0};
}

} // namespace simulator
