// The floats of 8 bits: fp8 with three bits of fraction, and bf8 with two.
#include "instructions.h"
#include "vector.h"

#include "../gpu/settings.h"

#include <cmath>

namespace simulator {
namespace {

// gfx12 has the OCP's formats. Those of gfx942 have a greater bias, no infinity, and their one NaN in place of -0.
class ByteFloat {
public:
    explicit ByteFloat(int fraction)
        : m_isOcp(!target().isCdna()), m_hasInfinity(m_isOcp && fraction == 2), m_fraction(fraction),
          m_leastExponent((m_isOcp ? 2 : 1) - (1 << (6 - fraction))), m_greatest(m_hasInfinity ? 0x7b
                                                                                 : m_isOcp     ? 0x7e
                                                                                               : 0x7f) {}

    /// Of the low byte.
    float value(u32 bits) const {
        const u32 size = bits & 0x7f;
        const bool isNegative = (bits & 0x80) != 0;
        if (m_hasInfinity && size == m_greatest + 1) return isNegative ? -INFINITY : INFINITY;
        if (m_isOcp ? size > m_greatest : size == 0 && isNegative) return -NAN;
        const u32 binade = std::max(size >> m_fraction, 1U) - 1;
        const float result =
            std::ldexp(float(size - (binade << m_fraction)), int(binade) + m_leastExponent - m_fraction);
        return isNegative ? -result : result;
    }

    u32 nearest(float a) const {
        return bitsOf(a, [](double steps) { return std::nearbyint(steps); });
    }

    /// The seed's high bits are added to those that are cut off.
    u32 stochastic(float a, u32 seed) const {
        const double share = std::ldexp(seed >> (9 + m_fraction), m_fraction - 23);
        return bitsOf(a, [share](double steps) { return std::floor(steps + share); });
    }

private:
    template <class Round>
    u32 bitsOf(float a, Round round) const {
        if (std::isnan(a)) return m_hasInfinity ? 0xfe : m_isOcp ? 0xff : 0x80;
        const u32 sign = std::signbit(a) ? 0x80 : 0;
        const double size = std::min(std::fabs(double(a)), 0x1p20); // which overflows every format
        const int exponent = size == 0 ? m_leastExponent : std::max(std::ilogb(size), m_leastExponent);
        const u32 bits =
            (u32(exponent - m_leastExponent) << m_fraction) + u32(round(std::ldexp(size, m_fraction - exponent)));
        if (m_isOcp) return sign | std::min(bits, m_greatest + 1);
        return bits > m_greatest ? 0x80 : bits == 0 ? 0 : sign | bits;
    }

    bool m_isOcp, m_hasInfinity;
    int m_fraction, m_leastExponent;
    u32 m_greatest; ///< the bits of the greatest finite value
};

void defineWidening(const std::string& type, ByteFloat format) {
    define("v_cvt_f32" + type, [format](Instruction& i) {
        if (const auto byte = unsigned(i.modifiers.takeNumber("byte_sel")); byte != 0)
            i.operands.at(1).shift = 8 * byte, i.operands[1].width = 8;
        return bindVector(i, perLane([format](u32 a) { return format.value(a); }));
    });
    vector("v_cvt_pk_f32" + type, [format](u16 a) {
        return bitCast<u64>(std::array{format.value(a), format.value(u32{a} >> 8)});
    });
}

// Both leave the rest of their destination alone.
void defineNarrowing(const std::string& type, ByteFloat format) {
    define("v_cvt_pk" + type + "_f32", [format](Instruction& i) {
        i.operands.at(0).pickHalf(false), i.operands[0].rest = Operand::Keep;
        return bindVector(
            i, perLane([format](float a, float b) { return u16(format.nearest(a) | format.nearest(b) << 8); }));
    });
    define("v_cvt_sr" + type + "_f32", [format](Instruction& i) {
        i.modifiers.take(target().isCdna() ? "op_sel" : "byte_sel"); // two spellings of the same bits
        Operand& to = i.operands.at(0);
        to.shift = 8 * bitField(i.words[0], 13, 2), to.width = 8, to.rest = Operand::Keep;
        return bindVector(i, perLane([format](float a, u32 seed) { return format.stochastic(a, seed); }));
    });
}

} // namespace

void defineByteFloats() {
    for (const auto& [type, fraction] : {std::pair("_fp8", 3), {"_bf8", 2}}) {
        defineWidening(type, ByteFloat(fraction));
        defineNarrowing(type, ByteFloat(fraction));
    }
}

} // namespace simulator
