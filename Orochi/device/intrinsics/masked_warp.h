// CUDA's warp functions, which take a mask.
#pragma once

#include "lanes.h"

namespace __oro {

/// The lanes that a mask names. In a warp of 64, a 32-bit mask speaks of the caller's own 32 lanes.
struct Lanes {
    LaneMask mask;
    unsigned first;
    int width;

    template <class Mask>
    __ORO_DEVICE Lanes(Mask bits)
        : first(sizeof bits > 4 || kLanes == 32 ? 0 : ownLane() & 32U), width(sizeof bits > 4 ? kLanes : 32) {
        mask = (sizeof bits > 4 ? LaneMask(bits) : LaneMask(unsigned(bits))) << first;
    }
};

#ifdef __ORO_CUDA
template <class Mask>
using MaskLike = unsigned;
#else
template <class Mask>
using MaskLike = Choose<(sizeof(Mask) > 4), unsigned long long, unsigned>;
#endif

/// CUDA has no shuffle for an integer that is smaller than int.
template <class T>
using Promoted = Choose<kIsInteger<T> && sizeof(T) < sizeof(int), int, T>;

} // namespace __oro

#ifndef __ORO_NVRTC

#define __ORO_MASKED_SHUFFLE(name, Source)                                                                             \
    template <class T>                                                                                                 \
    __ORO_DEVICE __oro::Promoted<T> name(__oro::Lanes lanes, T value, unsigned operand, int width = __oro::kLanes) {   \
        return __oro::shuffle<__oro::From::Source>(lanes.mask, value, operand,                                         \
                                                   width < lanes.width ? width : lanes.width);                         \
    }
__ORO_MASKED_SHUFFLE(__shfl_sync, Lane)
__ORO_MASKED_SHUFFLE(__shfl_up_sync, Below)
__ORO_MASKED_SHUFFLE(__shfl_down_sync, Above)
__ORO_MASKED_SHUFFLE(__shfl_xor_sync, Xor)

__ORO_FALLBACK __oro::LaneMask __activemask() { return __oro::activeLanes(); }
__ORO_FALLBACK void __syncwarp(__oro::Lanes lanes = __oro::kAllLanes) { __oro::syncLanes(lanes.mask); }
__ORO_FALLBACK int __any_sync(__oro::Lanes lanes, int predicate) {
    return __oro::ballot(lanes.mask, predicate != 0) != 0;
}
__ORO_FALLBACK int __all_sync(__oro::Lanes lanes, int predicate) {
    return __oro::ballot(lanes.mask, predicate == 0) == 0;
}
__ORO_FALLBACK int __uni_sync(__oro::Lanes lanes, int predicate) {
    return __all_sync<>(lanes, predicate) == __any_sync<>(lanes, predicate);
}

template <class Mask>
__ORO_DEVICE __oro::MaskLike<Mask> __ballot_sync(Mask mask, int predicate) {
    const __oro::Lanes lanes = mask;
    return __oro::MaskLike<Mask>(__oro::ballot(lanes.mask, predicate != 0) >> lanes.first);
}

template <class Mask, class T>
__ORO_DEVICE __oro::MaskLike<Mask> __match_any_sync(Mask mask, T value) {
    const __oro::Lanes lanes = mask;
    return __oro::MaskLike<Mask>(__oro::matchAny(lanes.mask, value) >> lanes.first);
}

template <class Mask, class T>
__ORO_DEVICE __oro::MaskLike<Mask> __match_all_sync(Mask mask, T value, int* areEqual) {
    const auto equal = __match_any_sync<Mask, T>(mask, value);
    *areEqual = equal == __ballot_sync<Mask>(mask, 1);
    return *areEqual != 0 ? equal : 0;
}

#endif
