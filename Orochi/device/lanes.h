// Operations among some lanes of a wave, in one spelling. A mask has a bit for each lane of the whole wave.
#pragma once

#include "base.h"

namespace __oro {

constexpr unsigned kLanes = ORO_WAVE_SIZE;
using LaneMask = Choose<kLanes == 64, unsigned long long, unsigned>;
constexpr LaneMask kAllLanes = ~LaneMask(0);

enum class From { Lane, Below, Above, Xor };

__ORO_DEVICE unsigned countLanes(LaneMask lanes) { return kLanes == 64 ? __popcll(lanes) : __popc(unsigned(lanes)); }
__ORO_DEVICE unsigned firstLane(LaneMask lanes) {
    return (kLanes == 64 ? __ffsll(static_cast<long long>(lanes)) : __ffs(int(lanes))) - 1;
}

#if defined(__ORO_NVIDIA)

__ORO_DEVICE unsigned ownLane() {
    unsigned lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}
__ORO_DEVICE LaneMask activeLanes() { return __activemask(); }
__ORO_DEVICE LaneMask ballot(LaneMask lanes, bool predicate) { return __ballot_sync(lanes, predicate) & lanes; }
__ORO_DEVICE void syncLanes(LaneMask lanes) { __syncwarp(lanes); }

template <From Source>
__ORO_DEVICE int shuffleWord(LaneMask lanes, int word, unsigned operand, int width) {
    if (Source == From::Lane) return __shfl_sync(lanes, word, int(operand), width);
    if (Source == From::Below) return __shfl_up_sync(lanes, word, operand, width);
    if (Source == From::Above) return __shfl_down_sync(lanes, word, operand, width);
    return __shfl_xor_sync(lanes, word, int(operand), width);
}

#elif defined(__ORO_AMD)

// The lanes of a wave run in lockstep, so those that are named are there already.
__ORO_DEVICE unsigned ownLane() { return __lane_id(); }
__ORO_DEVICE LaneMask activeLanes() { return LaneMask(__ballot(1)); }
__ORO_DEVICE LaneMask ballot(LaneMask lanes, bool predicate) { return LaneMask(__ballot(predicate)) & lanes; }
__ORO_DEVICE void syncLanes(LaneMask /*lanes*/) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

template <From Source>
__ORO_DEVICE int shuffleWord(LaneMask /*lanes*/, int word, unsigned operand, int width) {
    if (Source == From::Lane) return __shfl(word, int(operand), width);
    if (Source == From::Below) return __shfl_up(word, operand, width);
    if (Source == From::Above) return __shfl_down(word, operand, width);
    return __shfl_xor(word, int(operand), width);
}

#else

__ORO_DEVICE unsigned ownLane() { return __lane_id(); }
__ORO_DEVICE LaneMask activeLanes() { return LaneMask((__activemask)()); }
__ORO_DEVICE LaneMask ballot(LaneMask lanes, bool predicate) { return LaneMask(oro_host::ballot(lanes, predicate)); }
__ORO_DEVICE void syncLanes(LaneMask lanes) { oro_host::meet(lanes, 0); }

template <From Source>
__ORO_DEVICE int shuffleWord(LaneMask lanes, int word, unsigned operand, int width) {
    return oro_host::shuffle<oro_host::From(Source)>(lanes, word, operand, width);
}

#endif

__ORO_DEVICE LaneMask lanesBelow() { return (LaneMask(1) << ownLane()) - 1; }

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
    for (LaneMask rest = lanes & ballot(lanes, true); rest != 0;) {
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
