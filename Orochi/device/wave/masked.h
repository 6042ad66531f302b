// CUDA's wave calls on AMD. HIP 7 has them for 64-bit masks only, so ours take their place under other names.
#pragma once

#include "../lanes.h"

namespace __oro {

/// The lanes that a mask names. A 32-bit mask speaks of the caller's own 32 lanes, so CUDA code runs at either size.
struct Lanes {
    LaneMask mask;
    unsigned first;
    int width;

    template <class Mask>
    __ORO_DEVICE Lanes(Mask bits)
        : first(sizeof bits > 4 || kLanes == 32 ? 0 : ownLane() & 32U), width(sizeof bits > 4 ? kLanes : 32) {
#ifdef __ORO_NARROW_WAVES
        static_assert(sizeof bits <= 4, "a 64-bit mask needs waves of their real size");
#endif
        mask = (sizeof bits > 4 ? LaneMask(bits) : LaneMask(unsigned(bits))) << first;
    }
};

template <class Mask>
using MaskLike = Choose<(sizeof(Mask) > 4), unsigned long long, unsigned>;

} // namespace __oro

#define __ORO_MASKED_SHUFFLE(name, Source)                                                                             \
    template <class T>                                                                                                 \
    __ORO_DEVICE T name(__oro::Lanes lanes, T value, unsigned operand, int width = __oro::kLanes) {                    \
        return __oro::shuffle<__oro::From::Source>(lanes.mask, value, operand,                                         \
                                                   width < lanes.width ? width : lanes.width);                         \
    }
#define __ORO_REDUCTION(name, result)                                                                                  \
    template <class T>                                                                                                 \
    __ORO_DEVICE T name(__oro::Lanes lanes, T value) {                                                                 \
        return __oro::reduceLanes(lanes.mask, value, [](T a, T b) { return T(result); });                              \
    }

#define __shfl_sync __oro_shfl_sync
#define __shfl_up_sync __oro_shfl_up_sync
#define __shfl_down_sync __oro_shfl_down_sync
#define __shfl_xor_sync __oro_shfl_xor_sync
#define __ballot_sync __oro_ballot_sync
#define __any_sync __oro_any_sync
#define __all_sync __oro_all_sync
#define __match_any_sync __oro_match_any_sync
#define __match_all_sync __oro_match_all_sync
#define __reduce_add_sync __oro_reduce_add_sync
#define __reduce_min_sync __oro_reduce_min_sync
#define __reduce_max_sync __oro_reduce_max_sync
#define __reduce_and_sync __oro_reduce_and_sync
#define __reduce_or_sync __oro_reduce_or_sync
#define __reduce_xor_sync __oro_reduce_xor_sync
#define __syncwarp __oro_syncwarp

__ORO_MASKED_SHUFFLE(__shfl_sync, Lane)
__ORO_MASKED_SHUFFLE(__shfl_up_sync, Below)
__ORO_MASKED_SHUFFLE(__shfl_down_sync, Above)
__ORO_MASKED_SHUFFLE(__shfl_xor_sync, Xor)
__ORO_REDUCTION(__reduce_add_sync, a + b)
__ORO_REDUCTION(__reduce_min_sync, b < a ? b : a)
__ORO_REDUCTION(__reduce_max_sync, a < b ? b : a)
__ORO_REDUCTION(__reduce_and_sync, (a & b))
__ORO_REDUCTION(__reduce_or_sync, a | b)
__ORO_REDUCTION(__reduce_xor_sync, a ^ b)

__ORO_FALLBACK void __syncwarp() { __oro::syncLanes(__oro::kAllLanes); }
__ORO_FALLBACK void __syncwarp(__oro::Lanes lanes) { __oro::syncLanes(lanes.mask); }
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

#ifdef __ORO_AMD
#define __match_any __oro_match_any
#define __match_all __oro_match_all

template <class T>
__ORO_DEVICE unsigned long long __match_any(T value) {
    return __oro::matchAny(__oro::kAllLanes, value);
}
template <class T>
__ORO_DEVICE unsigned long long __match_all(T value, int* areEqual) {
    return __match_all_sync<__oro::LaneMask, T>(__oro::kAllLanes, value, areEqual);
}

#ifndef __activemask
__ORO_FALLBACK __oro::LaneMask __activemask() { return __oro::activeLanes(); }
#endif
#endif
