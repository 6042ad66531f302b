#include "float_mode.h"

#include "../gpu/settings.h"

#include <cfenv>
#include <cmath>

namespace simulator {

double halfValue(u32 bits) {
    const u64 sign = u64{bits >> 15 & 1} << 63, exponent = bits >> 10 & 31, fraction = bits & 1023;
    if (exponent == 0) return bitCast<double>(sign | bitCast<u64>(double(fraction) * 0x1p-24) << 1 >> 1);
    return bitCast<double>(sign | (exponent == 31 ? 2047 : exponent + 1008) << 52 | fraction << 42);
}

u16 halfBits(double value) {
    const unsigned sign = std::signbit(value) ? 0x8000 : 0, payload = bitCast<u64>(value) >> 42 & 1023;
    if (std::isnan(value)) return u16(sign | 0x7c00 | (payload != 0 ? payload : 0x200));
    if (std::isinf(value)) return u16(sign | 0x7c00);
    const int exponent = value == 0 ? -14 : std::max(std::ilogb(value), -14);
    const int bits = ((exponent + 14) << 10) + int(std::fabs(std::nearbyint(std::ldexp(value, 10 - exponent))));
    if (bits < 0x7c00) return u16(sign | unsigned(bits));
    const int mode = std::fegetround();
    return u16(sign | (mode == FE_TONEAREST || mode == (sign != 0 ? FE_DOWNWARD : FE_UPWARD) ? 0x7c00U : 0x7bffU));
}

u16 bfloatBits(float value) {
    const u32 bits = bitCast<u32>(value);
    return u16(std::isnan(value) ? bits >> 16 | 0x40 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16);
}

void setMode(Wave& wave, u32 mode) {
    if (target().generation < 12 && bitField(mode, 8, 2) != 3)
        throw Stop{"floating point without the IEEE and DX10_CLAMP modes is not known"};
    if (bitField(mode, 23, 1) != 0) throw Stop{"the mode FP16_OVFL is not known"};
    wave.mode = mode;
}

bool flushesProducts() { return target().name == "gfx90a"; }

Rounding::Rounding(unsigned mode) : m_before(std::fegetround()) {
    constexpr int kModes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    std::fesetround(kModes[mode]);
}

Rounding::~Rounding() { std::fesetround(m_before); }

} // namespace simulator
