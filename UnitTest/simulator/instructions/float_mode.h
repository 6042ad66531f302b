// 16-bit floats, and the MODE register's say in rounding and subnormals.
#pragma once

#include "wave.h"

namespace simulator {

/// A 16-bit float. It is worked on as a double, and rounded once, when it is stored.
struct Half {
    double value;

    Half(double from = 0) : value(from) {}
    operator double() const { return value; }
};

/// Both keep a NaN's payload, and whether it signals. The second rounds as the host is set to.
double halfValue(u32 bits);
u16 halfBits(double value);

inline float bfloatValue(u32 bits) { return bitCast<float>(bits << 16); }
u16 bfloatBits(float value);

/// Stops at a mode that no HIP kernel has.
void setMode(Wave& wave, u32 mode);

// Halves and doubles share their fields of the register.
inline unsigned roundingMode(const Wave& wave, unsigned bits) { return wave.mode >> (bits == 32 ? 0 : 2) & 3; }
inline bool flushesSources(const Wave& wave, unsigned bits) { return (wave.mode >> (bits == 32 ? 4 : 6) & 1) == 0; }
inline bool flushesResults(const Wave& wave, unsigned bits) { return (wave.mode >> (bits == 32 ? 5 : 7) & 1) == 0; }

constexpr unsigned fractionBits(unsigned bits) { return bits == 16 ? 10 : bits == 32 ? 23 : 52; }

/// A subnormal becomes a zero of its sign.
constexpr u64 flushed(u64 value, unsigned bits) {
    return (value & lowBits(bits - 1)) >> fractionBits(bits) == 0 ? value & u64{1} << (bits - 1) : value;
}

inline float flushed(float value) { return bitCast<float>(flushed(bitCast<u32>(value), 32)); }

inline Half flushed(Half value) { return halfValue(u32(flushed(halfBits(value), 16))); }

/// gfx90a flushes the terms and results of 16-bit dot and matrix products, in every mode.
bool flushesProducts();

/// Gives the host a rounding mode for a while.
class Rounding {
public:
    enum Mode { Nearest, Upward, Downward, TowardZero };

    explicit Rounding(unsigned mode);
    ~Rounding();
    Rounding(const Rounding&) = delete;
    Rounding& operator=(const Rounding&) = delete;

private:
    int m_before;
};

} // namespace simulator
