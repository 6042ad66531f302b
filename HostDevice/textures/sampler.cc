// The texture unit. As in NVIDIA's, the weights of a linear filter have 8 bits.
#include "texture.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace orochi::host {
namespace {

using oro_host::Texel;
using oro_host::TextureFetch;
using oro_host::TextureShape;
using Colour = std::array<float, 4>;

constexpr int kOutside = -1, kWeightSteps = 256;

template <class To, class From>
To bitsAs(const From& from) {
    To to;
    std::memcpy(&to, &from, sizeof to);
    return to;
}

float fromHalf(unsigned bits) {
    const unsigned exponent = bits >> 10U & 31U, fraction = bits & 1023U;
    const float size = exponent == 0    ? static_cast<float>(fraction) * 0x1p-24F
                       : exponent == 31 ? bitsAs<float>(0x7f800000U | fraction << 13U)
                                        : bitsAs<float>((exponent + 112) << 23U | fraction << 13U);
    return (bits & 0x8000U) != 0 ? -size : size;
}

float fromSrgb(unsigned byte) {
    static const auto table = [] {
        std::array<float, 256> values{};
        for (size_t i = 0; i < values.size(); ++i) {
            const double c = static_cast<double>(i) / 255;
            values[i] = static_cast<float>(c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4));
        }
        return values;
    }();
    return table[byte];
}

bool isCube(TextureShape shape) { return shape == TextureShape::Cube || shape == TextureShape::CubeLayered; }

// A line is read as a plane at y = 0, so a border mode for y shows in it.
int axesOf(TextureShape shape) {
    return shape == TextureShape::Volume ? 3 : shape == TextureShape::LineLayered ? 1 : 2;
}

// An array with one row or one slice serves for fewer dimensions too, and for more.
bool suits(TextureShape array, TextureShape call) {
    const auto isPlain = [](TextureShape shape) { return shape <= TextureShape::Volume; };
    return array == call || (isPlain(array) && isPlain(call));
}

// Rounds down, as far as an index can go. NaN counts as 0.
int64_t floorOf(double x) {
    return std::isnan(x) ? 0 : static_cast<int64_t>(std::floor(std::clamp(x, -0x1p60, 0x1p60)));
}

class Sampler {
public:
    Sampler(const Texture& texture, const TextureFetch& fetch)
        : m_texture(texture), m_sampling(texture.sampling), m_fetch(fetch), m_axes(axesOf(texture.shape)),
          m_isNormalized(m_sampling.normalizedCoords != 0 || isCube(texture.shape) ||
                         texture.resource.resType == hipResourceTypeMipmappedArray) {
        std::copy_n(fetch.place, 3, m_place);
        std::copy_n(&fetch.gradients[0][0], 6, &m_gradients[0][0]);
        const int faces = isCube(texture.shape) ? 6 : 1;
        if (m_axes != 3)
            m_slice = faces * static_cast<int>(std::min<unsigned>(fetch.layer, texture.levels[0].size[2] / faces - 1));
        if (faces == 6) projectOnFace();
    }

    Texel element() const {
        const Texture::Level& level = m_texture.levels[0];
        return m_fetch.layer < static_cast<unsigned>(level.size[0]) ? read(level, static_cast<int>(m_fetch.layer), 0, 0)
                                                                    : Texel{};
    }

    Texel gather() const {
        const Texture::Level& level = m_texture.levels[0];
        const Span x = spanOf(level, 0), y = spanOf(level, 1);
        const auto at = [&](int i, int j) {
            return read(level, x.index[i], y.index[j], m_slice).bits[m_fetch.channel & 3U];
        };
        return {{at(0, 1), at(1, 1), at(1, 0), at(0, 0)}};
    }

    Texel sample() const {
        if (m_texture.levels.size() == 1) return sample(m_texture.levels[0]);
        const float lod = levelOfDetail();
        if (m_sampling.mipmapFilterMode != hipFilterModeLinear || !givesFloats())
            return sample(m_texture.levels[static_cast<size_t>(std::floor(lod + 0.5F))]);
        const auto steps = static_cast<size_t>(lod * kWeightSteps);
        const size_t first = steps / kWeightSteps;
        if (steps % kWeightSteps == 0) return sample(m_texture.levels[first]);
        const float weight = static_cast<float>(steps % kWeightSteps) / kWeightSteps;
        Colour sum{};
        addTo(sum, sample(m_texture.levels[first]), 1 - weight);
        addTo(sum, sample(m_texture.levels[first + 1]), weight);
        return bitsAs<Texel>(sum);
    }

private:
    // The two texels around a coordinate, and the second one's share.
    struct Span {
        int index[2];
        float weight;
    };

    bool givesFloats() const {
        return m_texture.format.kind == hipChannelFormatKindFloat || m_sampling.readMode == hipReadModeNormalizedFloat;
    }

    void projectOnFace() {
        const float* const d = m_fetch.place;
        const float x = std::fabs(d[0]), y = std::fabs(d[1]), z = std::fabs(d[2]);
        const int major = z >= x && z >= y ? 2 : y >= x ? 1 : 0;
        const float sign = d[major] < 0 ? -1.0F : 1.0F, length = d[major] * sign;
        const auto across = [&](const float* v) { return major == 0 ? -sign * v[2] : major == 1 ? v[0] : sign * v[0]; };
        const auto down = [&](const float* v) { return major == 1 ? sign * v[2] : -v[1]; };
        m_slice += 2 * major + (sign < 0 ? 1 : 0);
        m_place[0] = (across(d) / length + 1) / 2;
        m_place[1] = (down(d) / length + 1) / 2;
        // A gradient is the step to a neighbouring direction, whose face is unfolded into this one's plane.
        for (int i = 0; m_fetch.kind == TextureFetch::Gradient && i < 2; ++i) {
            const float* const g = m_fetch.gradients[i];
            const float next[3] = {d[0] + g[0], d[1] + g[1], d[2] + g[2]};
            const float scale = 1 / std::max({std::fabs(next[0]), std::fabs(next[1]), std::fabs(next[2])});
            float place[2] = {across(next) * scale, down(next) * scale};
            float& outer = place[std::fabs(place[0]) > std::fabs(place[1]) ? 0 : 1];
            outer += std::copysign(1 - next[major] * sign * scale, outer);
            for (int axis = 0; axis < 2; ++axis) m_gradients[i][axis] = (place[axis] + 1) / 2 - m_place[axis];
        }
    }

    // The longest of the two gradients and their diagonals, with the H100's approximation of a length.
    float footprint() const {
        constexpr float kDiagonal = 11.0F / 16,
                        kWays[][2] = {{1, 0}, {0, 1}, {kDiagonal, kDiagonal}, {kDiagonal, -kDiagonal}};
        float longest = 0;
        for (const auto& way : kWays) {
            float texels[3] = {};
            for (int axis = 0; axis < m_axes; ++axis)
                texels[axis] =
                    std::fmax(std::fabs(m_gradients[0][axis] * way[0] + m_gradients[1][axis] * way[1]), 0.0F) *
                    static_cast<float>(m_texture.levels[0].size[axis]);
            std::sort(texels, texels + 3);
            longest = std::max(longest, texels[2] + texels[1] * 11 / 32 + texels[0] / 4);
        }
        return longest;
    }

    float levelOfDetail() const {
        float lod = m_fetch.kind == TextureFetch::Gradient ? std::log2(footprint()) : m_fetch.level;
        if (m_fetch.kind != TextureFetch::Plain) lod += m_sampling.mipmapLevelBias;
        lod = std::fmin(std::fmax(lod, m_sampling.minMipmapLevelClamp), m_sampling.maxMipmapLevelClamp);
        return std::fmin(std::fmax(lod, 0.0F), static_cast<float>(m_texture.levels.size() - 1));
    }

    int address(int64_t index, int size, int axis) const {
        if (index >= 0 && index < size) return static_cast<int>(index);
        const hipTextureAddressMode mode = m_sampling.addressMode[axis];
        if (mode == hipAddressModeBorder) return kOutside;
        if (mode == hipAddressModeClamp || !m_isNormalized) return index < 0 ? 0 : size - 1;
        const int period = mode == hipAddressModeWrap ? size : 2 * size;
        const auto place = static_cast<int>((index % period + period) % period);
        return place < size ? place : period - 1 - place;
    }

    double inTexels(const Texture::Level& level, int axis) const {
        return m_isNormalized ? double{m_place[axis]} * level.size[axis] : m_place[axis];
    }

    Span spanOf(const Texture::Level& level, int axis) const {
        if (axis >= m_axes) return {{axis == 2 ? m_slice : 0, 0}, 0};
        const int64_t steps = floorOf(inTexels(level, axis) * kWeightSteps + 0.5) - kWeightSteps / 2;
        const int64_t fraction = steps & (kWeightSteps - 1), first = (steps - fraction) / kWeightSteps;
        return {{address(first, level.size[axis], axis), address(first + 1, level.size[axis], axis)},
                static_cast<float>(fraction) / kWeightSteps};
    }

    Texel sample(const Texture::Level& level) const {
        if (m_sampling.filterMode != hipFilterModeLinear) {
            int index[3] = {0, 0, m_slice};
            for (int axis = 0; axis < m_axes; ++axis)
                index[axis] = address(floorOf(inTexels(level, axis)), level.size[axis], axis);
            return read(level, index[0], index[1], index[2]);
        }
        const Span spans[3] = {spanOf(level, 0), spanOf(level, 1), spanOf(level, 2)};
        Colour sum{};
        for (int corner = 0; corner < 1 << m_axes; ++corner) {
            int index[3];
            float weight = 1;
            for (int axis = 0; axis < 3; ++axis) {
                const int side = corner >> axis & 1;
                index[axis] = spans[axis].index[side];
                weight *= side == 0 ? 1 - spans[axis].weight : spans[axis].weight;
            }
            if (weight != 0) addTo(sum, read(level, index[0], index[1], index[2]), weight);
        }
        return bitsAs<Texel>(sum);
    }

    static void addTo(Colour& sum, const Texel& texel, float weight) {
        for (size_t c = 0; c < 4; ++c) sum[c] += weight * bitsAs<float>(texel.bits[c]);
    }

    Texel read(const Texture::Level& level, int x, int y, int z) const {
        const Format format = m_texture.format;
        Texel texel{};
        const bool isBorder = x == kOutside || y == kOutside || z == kOutside;
        const char* bytes = isBorder ? nullptr : level.box.row(y, z) + x * format.size();
        for (unsigned c = 0; c < format.channels; ++c) {
            unsigned bits = 0;
            if (bytes) std::memcpy(&bits, bytes + size_t{c} * format.channelBytes, format.channelBytes);
            texel.bits[c] = bytes ? convert(bits, c) : border(c);
        }
        return texel;
    }

    unsigned border(unsigned channel) const {
        float colour = m_sampling.borderColor[channel];
        const hipChannelFormatKind kind = m_texture.format.kind;
        if (kind != hipChannelFormatKindFloat && givesFloats())
            colour = std::clamp(colour, kind == hipChannelFormatKindSigned ? -1.0F : 0.0F, 1.0F);
        return bitsAs<unsigned>(colour);
    }

    unsigned convert(unsigned bits, unsigned channel) const {
        const Format format = m_texture.format;
        if (format.channelBytes == 4) return bits;
        if (format.kind == hipChannelFormatKindFloat) return bitsAs<unsigned>(fromHalf(bits));
        const bool isSigned = format.kind == hipChannelFormatKindSigned;
        const int range = 1 << format.channelBytes * 8, largest = (isSigned ? range / 2 : range) - 1;
        const int value = static_cast<int>(bits) > largest ? static_cast<int>(bits) - range : static_cast<int>(bits);
        if (!givesFloats()) return static_cast<unsigned>(value);
        // The second of two channels is alpha, as the last of four is.
        if (m_sampling.sRGB != 0 && largest == 255 && channel < (format.channels == 2 ? 1 : 3))
            return bitsAs<unsigned>(fromSrgb(bits));
        return bitsAs<unsigned>(std::max(static_cast<float>(value) / static_cast<float>(largest), -1.0F));
    }

    const Texture& m_texture;
    const hipTextureDesc& m_sampling;
    const TextureFetch& m_fetch;
    const int m_axes;
    const bool m_isNormalized;
    float m_place[3], m_gradients[2][3];
    int m_slice = 0;
};

} // namespace

const char* fetchTexel(Texel& texel, const Texture& texture, const TextureFetch& fetch) {
    if (texture.isSurface) return "read a surface object as a texture";
    if ((fetch.kind == TextureFetch::Element) != (texture.resource.resType == hipResourceTypeLinear))
        return "mixed up textures: one of linear memory is read with tex1Dfetch, and no other is";
    if (!suits(texture.shape, fetch.shape)) return "read a texture with the function for another shape";
    const Sampler sampler(texture, fetch);
    texel = fetch.kind == TextureFetch::Element  ? sampler.element()
            : fetch.kind == TextureFetch::Gather ? sampler.gather()
                                                 : sampler.sample();
    return nullptr;
}

const char* accessSurface(const Texture& surface, const oro_host::SurfaceAccess& access) {
    using Boundary = oro_host::SurfaceAccess::Boundary;
    if (!surface.isSurface) return "used a texture object as a surface";
    const Texture::Level& level = surface.levels[0];
    const auto size = static_cast<int>(access.size);
    if (access.place[0] % size != 0)
        return "accessed a surface at an x that is not a multiple of the value's size in bytes";
    const int last[3] = {static_cast<int>(level.box.pitch) / size * size - size, level.size[1] - 1, level.size[2] - 1};
    int place[3];
    for (int axis = 0; axis < 3; ++axis) place[axis] = std::max(0, std::min(access.place[axis], last[axis]));
    if (last[0] < 0 || (access.boundary != Boundary::Clamp && !std::equal(place, place + 3, access.place))) {
        if (!access.isWrite) std::memset(access.value, 0, access.size);
        return access.boundary == Boundary::Trap ? "accessed a surface outside its bounds" : nullptr;
    }
    char* const bytes = level.box.row(place[1], place[2]) + place[0];
    std::memcpy(access.isWrite ? bytes : access.value, access.isWrite ? access.value : bytes, access.size);
    return nullptr;
}

} // namespace orochi::host
