// The texture unit: texels in their formats, addressing and filtering.
#pragma once

#include "../gpu/image.h"
#include "wave.h"

namespace simulator {

/// Four channels, as floats or as integers by the image's format.
using Texel = std::array<u32, 4>;
using TexelIndex = std::array<i64, 3>;

bool hasIntegerTexels(const Image& image);

/// An image as one lane uses it.
class TextureUnit {
public:
    TextureUnit(Wave& wave, unsigned lane, const Image& image) : m_wave(wave), m_lane(lane), m_image(image) {}

    /// Outside the image a load gives zeros, and a store is dropped.
    Texel load(const TexelIndex& index) const;
    void store(const TexelIndex& index, const Texel& texel) const;

    /// The first `axes` coordinates are filtered, and `layer` is the third if they are fewer than three.
    Texel sample(const Sampler& sampler, const std::array<float, 3>& place, unsigned axes, float layer) const;

    /// One channel of the four texels that a bilinear filter would read.
    Texel gather(const Sampler& sampler, const std::array<float, 3>& place, float layer, unsigned channel) const;

private:
    struct Footprint {
        std::array<std::array<i64, 2>, 3> indexes;
        std::array<double, 3> weights; ///< of the second index
    };

    Footprint footprintOf(const Sampler& sampler, const std::array<float, 3>& place, unsigned axes, float layer) const;
    u8* locate(const TexelIndex& index, Range::Access access) const;

    Wave& m_wave;
    unsigned m_lane;
    const Image& m_image;
};

} // namespace simulator
