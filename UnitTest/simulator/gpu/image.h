// The descriptors of images and samplers. AMD's device library reads some fields itself, and those are where the
// hardware has them. The layout of the rest is ours, and texels lie row by row.
#pragma once

#include "bits.h"

#include <hsa/hsa_ext_image.h>

#include <array>

namespace simulator {

struct Image {
    using Descriptor = std::array<u32, 12>;

    u64 address;
    hsa_ext_image_geometry_t geometry;
    hsa_ext_image_format_t format;
    std::array<u32, 3> extent; ///< the layers of an array count as its depth, also with one dimension
    u64 rowPitch, slicePitch;

    /// An instruction is given the first 4 words of a buffer's descriptor, and the first 8 of any other.
    static Image fromDescriptor(const u32* words);
    Descriptor descriptor() const;

    u64 texelAt(u64 x, u64 y, u64 z) const;
};

/// Both are 0 for a format that is not known.
unsigned channelCount(const hsa_ext_image_format_t& format);
unsigned channelBytes(const hsa_ext_image_format_t& format);
inline unsigned texelBytes(const hsa_ext_image_format_t& format) { return channelCount(format) * channelBytes(format); }

struct Sampler {
    using Descriptor = std::array<u32, 8>;

    std::array<hsa_ext_sampler_addressing_mode_t, 3> addressing;
    bool isNormalized, isLinear;

    static Sampler fromDescriptor(const u32* words);
    Descriptor descriptor() const;
};

} // namespace simulator
