#include "texels.h"

#include "access.h"

#include <cmath>

namespace simulator {
namespace {

constexpr i64 kSubtexels = 256; // coordinates are rounded to 8 bits below the texel

enum class Number { SignedNormalized, UnsignedNormalized, Signed, Unsigned, Half, Float };

Number numberOf(const hsa_ext_image_format_t& format) {
    const u32 type = format.channel_type;
    if (type <= HSA_EXT_IMAGE_CHANNEL_TYPE_SNORM_INT16) return Number::SignedNormalized;
    if (type <= HSA_EXT_IMAGE_CHANNEL_TYPE_UNORM_INT16) return Number::UnsignedNormalized;
    if (type <= HSA_EXT_IMAGE_CHANNEL_TYPE_SIGNED_INT32) return Number::Signed;
    if (type <= HSA_EXT_IMAGE_CHANNEL_TYPE_UNSIGNED_INT32) return Number::Unsigned;
    return type == HSA_EXT_IMAGE_CHANNEL_TYPE_HALF_FLOAT ? Number::Half : Number::Float;
}

u32 decodeChannel(u32 raw, Number number, unsigned bits) {
    switch (number) {
    case Number::SignedNormalized:
        return bitCast<u32>(std::max(float(signExtended(raw, bits)) / float(lowBits(bits - 1)), -1.F));
    case Number::UnsignedNormalized: return bitCast<u32>(float(raw) / float(lowBits(bits)));
    case Number::Signed: return u32(signExtended(raw, bits));
    case Number::Half: return bitCast<u32>(float(halfValue(raw)));
    default: return raw;
    }
}

u32 encodeChannel(u32 value, Number number, unsigned bits) {
    const auto most = i64(lowBits(bits - 1));
    const double real = std::isnan(bitCast<float>(value)) ? 0 : bitCast<float>(value);
    switch (number) {
    case Number::SignedNormalized: return u32(std::lrint(std::clamp(real, -1.0, 1.0) * double(most)));
    case Number::UnsignedNormalized: return u32(std::lrint(std::clamp(real, 0.0, 1.0) * double(lowBits(bits))));
    case Number::Signed: return u32(std::clamp<i64>(i32(value), -most - 1, most));
    case Number::Unsigned: return u32(std::min<u64>(value, lowBits(bits)));
    case Number::Half: return halfBits(bitCast<float>(value));
    default: return value;
    }
}

float linearOfSrgb(double c) { return float(c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4)); }

/// An index outside the image stays outside only for a border.
i64 addressed(i64 index, i64 size, hsa_ext_sampler_addressing_mode_t mode) {
    const auto modulo = [=](i64 period) { return (index % period + period) % period; };
    switch (mode) {
    case HSA_EXT_SAMPLER_ADDRESSING_MODE_CLAMP_TO_BORDER: return index;
    case HSA_EXT_SAMPLER_ADDRESSING_MODE_CLAMP_TO_EDGE: return std::clamp<i64>(index, 0, size - 1);
    case HSA_EXT_SAMPLER_ADDRESSING_MODE_MIRRORED_REPEAT:
        return std::min(modulo(2 * size), 2 * size - 1 - modulo(2 * size));
    default: return modulo(size);
    }
}

i64 rounded(double value) { return std::isnan(value) ? 0 : std::llrint(std::clamp(value, -0x1p40, 0x1p40)); }

} // namespace

bool hasIntegerTexels(const Image& image) {
    return numberOf(image.format) == Number::Signed || numberOf(image.format) == Number::Unsigned;
}

u8* TextureUnit::locate(const TexelIndex& index, Range::Access access) const {
    for (size_t axis = 0; axis < 3; ++axis)
        if (u64(index[axis]) >= m_image.extent[axis]) return nullptr;
    return globalAt(m_wave, m_lane, m_image.texelAt(u64(index[0]), u64(index[1]), u64(index[2])),
                    texelBytes(m_image.format), access);
}

Texel TextureUnit::load(const TexelIndex& index) const {
    const hsa_ext_image_format_t& format = m_image.format;
    const Number number = numberOf(format);
    const size_t bytes = channelBytes(format), count = channelCount(format);
    Texel texel = {0, 0, 0, count == 4 ? 0 : hasIntegerTexels(m_image) ? 1 : bitCast<u32>(1.F)};
    const u8* from = locate(index, Range::Read);
    for (size_t n = 0; from && n < count; ++n) {
        u32 raw = 0;
        std::memcpy(&raw, from + n * bytes, bytes);
        texel[n] = decodeChannel(raw, number, unsigned(bytes * 8));
        if (format.channel_order == HSA_EXT_IMAGE_CHANNEL_ORDER_SRGBA && n < 3)
            texel[n] = bitCast<u32>(linearOfSrgb(bitCast<float>(texel[n])));
    }
    return texel;
}

void TextureUnit::store(const TexelIndex& index, const Texel& texel) const {
    const hsa_ext_image_format_t& format = m_image.format;
    if (format.channel_order == HSA_EXT_IMAGE_CHANNEL_ORDER_SRGBA) throw Stop{"a store to an sRGB image is not known"};
    const size_t bytes = channelBytes(format);
    u8* to = locate(index, Range::ReadWrite);
    for (size_t n = 0; to && n < channelCount(format); ++n, to += bytes) {
        const u32 raw = encodeChannel(texel[n], numberOf(format), unsigned(bytes * 8));
        if (std::memcmp(to, &raw, bytes) != 0) noteChange(m_wave, to);
        std::memcpy(to, &raw, bytes);
    }
}

TextureUnit::Footprint TextureUnit::footprintOf(const Sampler& sampler, const std::array<float, 3>& place,
                                                unsigned axes, float layer) const {
    Footprint footprint{};
    footprint.indexes[2].fill(std::clamp<i64>(rounded(layer), 0, m_image.extent[2] - 1));
    for (size_t axis = 0; axis < axes; ++axis) {
        const i64 size = m_image.extent[axis];
        const i64 fixed = rounded(double(place[axis]) * double((sampler.isNormalized ? size : 1) * kSubtexels)) -
                          (sampler.isLinear ? kSubtexels / 2 : 0);
        const i64 fraction = fixed & (kSubtexels - 1), first = (fixed - fraction) / kSubtexels;
        footprint.indexes[axis] = {addressed(first, size, sampler.addressing[axis]),
                                   addressed(first + 1, size, sampler.addressing[axis])};
        footprint.weights[axis] = sampler.isLinear ? double(fraction) / kSubtexels : 0;
    }
    return footprint;
}

Texel TextureUnit::sample(const Sampler& sampler, const std::array<float, 3>& place, unsigned axes, float layer) const {
    const auto [indexes, weights] = footprintOf(sampler, place, axes, layer);
    if (!sampler.isLinear) return load({indexes[0][0], indexes[1][0], indexes[2][0]});
    if (hasIntegerTexels(m_image)) throw Stop{"a linear filter on integers is not known"};
    std::array<double, 4> sums{};
    for (unsigned corner = 0; corner < 8; ++corner) {
        TexelIndex index;
        double weight = 1;
        for (size_t axis = 0; axis < 3; ++axis) {
            index[axis] = indexes[axis][corner >> axis & 1];
            weight *= (corner >> axis & 1) != 0 ? weights[axis] : 1 - weights[axis];
        }
        if (weight == 0) continue;
        const Texel texel = load(index);
        for (size_t n = 0; n < 4; ++n) sums[n] += weight * bitCast<float>(texel[n]);
    }
    Texel texel;
    for (size_t n = 0; n < 4; ++n) texel[n] = bitCast<u32>(float(sums[n]));
    return texel;
}

Texel TextureUnit::gather(const Sampler& sampler, const std::array<float, 3>& place, float layer,
                          unsigned channel) const {
    const Footprint footprint = footprintOf({sampler.addressing, sampler.isNormalized, true}, place, 2, layer);
    const auto at = [&](size_t x, size_t y) {
        return load({footprint.indexes[0][x], footprint.indexes[1][y], footprint.indexes[2][0]})[channel];
    };
    return {at(0, 1), at(1, 1), at(1, 0), at(0, 0)};
}

} // namespace simulator
