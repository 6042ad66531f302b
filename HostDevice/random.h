#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace orochi::host {

/// SplitMix64, which unlike the standard generators is cheap to seed for every block.
struct Random {
    uint64_t state;

    uint64_t operator()() {
        uint64_t bits = state += 0x9e3779b97f4a7c15;
        bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27U) * 0x94d049bb133111eb;
        return bits ^ bits >> 31U;
    }

    template <class T>
    void shuffle(T* items, size_t count) {
        for (; count > 1; --count) std::swap(items[count - 1], items[(*this)() % count]);
    }
};

} // namespace orochi::host
