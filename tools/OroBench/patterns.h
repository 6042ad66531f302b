// Seeded data that combines the ways in which real data is not random. The host and nvcc make the same items.
#pragma once

#include <cstdint>
#include <type_traits>

#ifdef __CUDACC__
#define ORO_BENCH_ANYWHERE __host__ __device__
#else
#define ORO_BENCH_ANYWHERE
#endif

namespace orochi::bench {

ORO_BENCH_ANYWHERE constexpr uint64_t mixed(uint64_t x) {
    x = (x ^ x >> 30U) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27U) * 0x94d049bb133111eb;
    return x ^ x >> 31U;
}

enum class Spread { Uniform, Bell, Skewed, Clustered, Rising, Falling };

struct Pattern {
    uint64_t seed = 0, count = 1;
    Spread spread = Spread::Uniform;
    unsigned bits = 32;         ///< an item is a number of so many bits
    uint64_t runLength = 1;     ///< so many neighbours are equal
    uint64_t distinct = 0;      ///< there are only so many values, unless it is 0
    unsigned heavyPercent = 0;  ///< of the items are zero
    unsigned strayPercent = 0;  ///< of the items are uniform, whatever the spread
    bool repeatsBytes = false;  ///< as a grey pixel does
    uint64_t constantField = 0; ///< these bits are set in every item
    unsigned fractionBits = 0;  ///< a float has so many of its bits after the point
    bool isCentred = false;     ///< half of a float's range is negative

    template <class T>
    ORO_BENCH_ANYWHERE T at(uint64_t index) const {
        uint64_t number = fractionAt(index / runLength * runLength) >> (64 - bits);
        if (repeatsBytes) number = (number >> (bits > 8 ? bits - 8 : 0)) * 0x0101010101010101;
        number = (number | constantField) & ~uint64_t{0} >> (64 - bits);
        if constexpr (std::is_integral_v<T>) {
            return static_cast<T>(number);
        } else {
            const auto centre = static_cast<double>(isCentred ? uint64_t{1} << (bits - 1) : 0);
            return static_cast<T>((static_cast<double>(number) - centre) /
                                  static_cast<double>(uint64_t{1} << fractionBits));
        }
    }

private:
    ORO_BENCH_ANYWHERE uint64_t fractionAt(uint64_t index) const {
        const uint64_t own = mixed(mixed(seed) + index), chance = mixed(own + 1) % 100;
        if (chance < heavyPercent) return 0;
        if (chance >= 100 - strayPercent) return own;
        const uint64_t drawn = distinct != 0 ? mixed(seed + own % distinct) : own, other = mixed(drawn + 1);
        const uint64_t step = ~uint64_t{0} / count;
        switch (spread) {
        case Spread::Bell: return drawn / 4 + other / 4 + mixed(other) / 4 + mixed(~other) / 4;
        case Spread::Skewed: return drawn >> (64 - bits + other % bits) << (64 - bits);
        case Spread::Clustered: return mixed(seed + other % 23) ^ drawn >> (bits / 2);
        case Spread::Rising: return index * step;
        case Spread::Falling: return ~(index * step);
        default: return drawn;
        }
    }
};

} // namespace orochi::bench
