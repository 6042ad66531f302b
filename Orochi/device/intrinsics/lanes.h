// Operations among some lanes of a warp, for any plain type.
#pragma once

#include "../target/target.h"
#include "bits.h"

namespace __oro {

__ORO_FALLBACK unsigned countLanes(LaneMask lanes) { return kLanes == 64 ? __popcll(lanes) : __popc(unsigned(lanes)); }
__ORO_FALLBACK unsigned firstLane(LaneMask lanes) {
    return (kLanes == 64 ? __ffsll(static_cast<long long>(lanes)) : __ffs(int(lanes))) - 1;
}

__ORO_FALLBACK LaneMask lanesBelow() { return (LaneMask(1) << ownLane()) - 1; }

template <class T>
struct Words {
    int words[(sizeof(T) + 3) / 4];
};

/// Passes each word of a value of any plain type through a function.
template <class T, class Function>
__ORO_DEVICE T mapWords(const T& value, Function function) {
    if constexpr (sizeof(T) <= 2) {
        return bitCast<T>(Bits<T>(function(int(bitsOf(value)))));
    } else {
        struct alignas(alignof(T) < 4 ? 4 : alignof(T)) Padded {
            T value;
        };
        auto copy = bitCast<Words<T>>(Padded{value});
#pragma unroll
        for (int& word : copy.words) word = function(word);
        return bitCast<Padded>(copy).value;
    }
}

template <From Source, class T>
__ORO_DEVICE T shuffle(LaneMask lanes, const T& value, unsigned operand, int width = kLanes) {
    return mapWords(value, [=](int word) { return shuffleWord<Source>(lanes, word, operand, width); });
}

/// The lanes whose value has the same bits as this one's.
template <class T>
__ORO_DEVICE LaneMask matchAny(LaneMask lanes, T value) {
    const auto bits = Choose<sizeof(T) == 8, unsigned long long, unsigned>(bitsOf(value));
#if __ORO_SM >= 70
    return __match_any_sync(lanes, bits);
#else
    LaneMask equal = 0;
    for (LaneMask rest = ballot(lanes, true); rest != 0;) {
        const bool isEqual = shuffle<From::Lane>(lanes, bits, firstLane(rest)) == bits;
        const LaneMask found = ballot(lanes, isEqual);
        if (isEqual) equal = found;
        rest &= ~found;
    }
    return equal;
#endif
}

/// Combines the values of the lanes, and gives the result to all.
template <class T, class Combine>
__ORO_DEVICE T reduceLanes(LaneMask lanes, T value, Combine combine) {
    LaneMask rest = ballot(lanes, true);
    if (rest == kAllLanes) {
#pragma unroll
        for (unsigned bit = 1; bit < kLanes; bit *= 2) value = combine(value, shuffle<From::Xor>(lanes, value, bit));
        return value;
    }
    T result = shuffle<From::Lane>(lanes, value, firstLane(rest));
    while ((rest &= rest - 1) != 0) result = combine(result, shuffle<From::Lane>(lanes, value, firstLane(rest)));
    return result;
}

} // namespace __oro
