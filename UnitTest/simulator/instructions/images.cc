// The instructions for textures and surfaces. Under Linux HIP makes neither mipmaps nor cubemaps, so an image has one
// level, and a level of detail or a gradient changes nothing.
#include "access.h"
#include "instructions.h"
#include "texels.h"

#include "../gpu/settings.h"

#include <Orochi/platform/text.h>

namespace simulator {
namespace {

using orochi::contains;

struct Shape {
    unsigned axes;
    bool isLayered;
};

// gfx9's instructions only say whether there are layers, and the image tells the rest.
class ShapeRule {
public:
    explicit ShapeRule(Modifiers& modifiers) : m_isLayered(modifiers.takeFlag("da")) {
        const std::optional<std::string> dim = modifiers.take("dim");
        if (!dim) return;
        if (contains(*dim, "CUBE") || contains(*dim, "MSAA")) throw Stop{"the modifier dim:" + *dim + " is not known"};
        m_axes = contains(*dim, "1D") ? 1 : contains(*dim, "2D") ? 2 : 3;
        m_isLayered = contains(*dim, "ARRAY");
    }

    Shape of(const Image& image) const {
        const bool isPlane =
            image.geometry == HSA_EXT_IMAGE_GEOMETRY_2D || image.geometry == HSA_EXT_IMAGE_GEOMETRY_2DA;
        const unsigned axes = m_axes != 0 ? m_axes : image.geometry == HSA_EXT_IMAGE_GEOMETRY_3D ? 3 : isPlane ? 2 : 1;
        return {axes, m_isLayered && axes < 3};
    }

private:
    unsigned m_axes = 0;
    bool m_isLayered;
};

// The text can list too few registers, so they are read from the bits. Those after the last that is named follow it.
std::vector<unsigned> addressRegisters(const Instruction& i) {
    constexpr size_t kMostAddressWords = 13;
    const auto byte = [&](size_t at) { return bitField(i.words.at(at / 4), 8 * (at % 4), 8); };
    std::vector<unsigned> registers;
    if (!orochi::startsWith(i.name, "image")) {
        registers = {plainRegister(i.operands.at(1))};
    } else if (target().generation < 12) {
        registers = {byte(4)};
        for (size_t at = 8; at < i.size; ++at) registers.push_back(byte(at));
    } else {
        registers = {byte(8), byte(9), byte(10), byte(11)};
        if (i.operands.size() == 3) registers.push_back(byte(7)); // with no sampler there is room for a fifth
    }
    while (registers.size() < kMostAddressWords) registers.push_back(registers.back() + 1);
    return registers;
}

/// The operands that all these instructions have: data, address and descriptor.
class ImageOperands {
public:
    ImageOperands(Instruction& i, unsigned channels)
        : m_data(plainRegister(i.operands.at(0))), m_descriptor(plainRegister(i.operands.at(2), Operand::Scalar)),
          m_channels(channels), m_hasShortAddress(i.modifiers.takeFlag("a16")),
          m_hasShortData(!contains(i.name, "store") && i.modifiers.takeFlag("d16")), m_address(addressRegisters(i)) {
        takeCachePolicy(i.modifiers);
    }

    Image image(const Wave& wave) const {
        const Image image = Image::fromDescriptor(&wave.s[m_descriptor]);
        if (wave.exec() != 0 && (texelBytes(image.format) == 0 || image.address == 0))
            throw Stop{"a texture or a surface has no valid descriptor"};
        return image;
    }

    bool hasShortAddress() const { return m_hasShortAddress; }

    /// The coordinates start at the word `first`, and two of them share a word if they are short.
    u32 address(const Wave& wave, unsigned lane, size_t item, size_t first = 0) const {
        const size_t word = first + (m_hasShortAddress ? item / 2 : item);
        const u32 bits = wave.v[m_address.at(word)][lane];
        return m_hasShortAddress ? bitField(bits, 16 * (item % 2), 16) : bits;
    }

    // The registers hold only the channels that the mask names.
    void put(Wave& wave, unsigned lane, const Texel& texel, const Image& image) const {
        unsigned item = 0;
        forLanes(m_channels, [&](unsigned channel) {
            u32 bits = texel[channel];
            if (m_hasShortData) bits = hasIntegerTexels(image) ? bits & 0xffff : halfBits(bitCast<float>(bits));
            u32& word = wave.v[m_data + (m_hasShortData ? item / 2 : item)][lane];
            word = m_hasShortData && item % 2 == 1 ? word | bits << 16 : bits;
            ++item;
        });
    }

    Texel get(const Wave& wave, unsigned lane) const {
        Texel texel{};
        unsigned from = m_data;
        forLanes(m_channels, [&](unsigned channel) { texel[channel] = wave.v[from++][lane]; });
        return texel;
    }

private:
    unsigned m_data, m_descriptor, m_channels;
    bool m_hasShortAddress, m_hasShortData;
    std::vector<unsigned> m_address;
};

template <class IndexOf>
Handler bindLoadOrStore(const ImageOperands& operands, bool isStore, IndexOf indexOf) {
    return [=](Wave& wave) {
        const Image image = operands.image(wave);
        forLanes(wave.exec(), [&](unsigned l) {
            const TextureUnit unit(wave, l, image);
            if (isStore)
                unit.store(indexOf(wave, l, image), operands.get(wave, l));
            else
                operands.put(wave, l, unit.load(indexOf(wave, l, image)), image);
        });
    };
}

Handler bindImageAccess(Instruction& i) {
    i.requireOperands(3);
    i.modifiers.take("unorm"); // whole coordinates are never normalized
    const ShapeRule rule(i.modifiers);
    const ImageOperands operands(i, unsigned(i.modifiers.takeNumber("dmask")));
    const auto indexOf = [=, hasLevel = contains(i.name, "mip")](const Wave& wave, unsigned lane, const Image& image) {
        const Shape shape = rule.of(image);
        TexelIndex index{};
        size_t word = 0;
        for (; word < shape.axes; ++word) index[word] = operands.address(wave, lane, word);
        if (shape.isLayered) index[2] = operands.address(wave, lane, word++);
        if (hasLevel && operands.address(wave, lane, word) != 0) index[0] = -1;
        return index;
    };
    return bindLoadOrStore(operands, contains(i.name, "store"), indexOf);
}

Handler bindBufferAccess(Instruction& i) {
    i.requireOperands(4);
    const Operand& offset = i.operands[3];
    const bool hasOffset = offset.kind == Operand::Scalar ? offset.index != kNull : offset.integer != 0;
    if (!i.modifiers.takeFlag("idxen") || hasOffset) throw Stop{"a formatted access other than by index is not known"};
    const ImageOperands operands(i, unsigned(lowBits(unsigned(i.name.size() - i.name.rfind('_') - 1))));
    return bindLoadOrStore(operands, contains(i.name, "store"), [=](const Wave& wave, unsigned lane, const Image&) {
        return TexelIndex{operands.address(wave, lane, 0), 0, 0};
    });
}

Handler bindSample(Instruction& i) {
    i.requireOperands(4);
    const bool gathers = contains(i.name, "gather"), hasGradients = contains(i.name, "_d");
    const auto channels = unsigned(i.modifiers.takeNumber("dmask"));
    const ShapeRule rule(i.modifiers);
    const ImageOperands operands(i, gathers ? 15 : channels);
    const bool hasShortGradients = contains(i.name, "g16") || (target().isCdna() && operands.hasShortAddress());
    return [=, samplerAt = plainRegister(i.operands[3], Operand::Scalar)](Wave& wave) {
        const Image image = operands.image(wave);
        const Sampler sampler = Sampler::fromDescriptor(&wave.s[samplerAt]);
        const Shape shape = rule.of(image);
        const size_t gradientWords = !hasGradients ? 0 : hasShortGradients ? (shape.axes + 1) / 2 * 2 : 2 * shape.axes;
        forLanes(wave.exec(), [&](unsigned l) {
            const auto coordinate = [&](size_t n) {
                const u32 bits = operands.address(wave, l, n, gradientWords);
                return operands.hasShortAddress() ? float(halfValue(bits)) : bitCast<float>(bits);
            };
            std::array<float, 3> place{};
            for (size_t axis = 0; axis < shape.axes; ++axis) place[axis] = coordinate(axis);
            const float layer = shape.isLayered ? coordinate(shape.axes) : 0;
            const TextureUnit unit(wave, l, image);
            operands.put(wave, l,
                         gathers ? unit.gather(sampler, place, layer, unsigned(trailingZeros(channels)) & 3)
                                 : unit.sample(sampler, place, shape.axes, layer),
                         image);
        });
    };
}

} // namespace

void defineImages() {
    if (!target().hasImages) return;
    define("image_load image_load_mip image_store image_store_mip", bindImageAccess);
    define("image_sample image_sample_lz image_sample_l image_sample_d image_sample_d_g16 image_gather4_lz",
           bindSample);
    for (const char* channels : {"x", "xy", "xyz", "xyzw"})
        define(orochi::concat("buffer_load_format_", channels, " buffer_store_format_", channels), bindBufferAccess);
}

} // namespace simulator
