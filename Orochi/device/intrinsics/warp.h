// HIP's warp functions, which have no mask and take in the lanes that are there.
#pragma once

#include "lanes.h"
#include "masked_warp.h"

namespace __oro {

#ifdef __ORO_CUDA
using Ballot = unsigned;
#else
using Ballot = unsigned long long;
#endif

#ifdef __ORO_NVIDIA
using MaskParameter = unsigned;
#else
using MaskParameter = Lanes;
#endif

using Operand = LastResort<unsigned>;

} // namespace __oro

#define __ORO_UNMASKED_SHUFFLE(name, Source)                                                                           \
    template <class T>                                                                                                 \
    __ORO_DEVICE __oro::Promoted<T> name(T value, __oro::Operand operand, int width = __oro::kLanes) {                 \
        return __oro::shuffle<__oro::From::Source>(__oro::whoeverIsHere(), value, operand.value, width);               \
    }

// nvrtc declares these, and its assembler refuses them.
#ifdef __ORO_NVRTC
#define __ballot __oro_ballot
#define __any __oro_any
#define __all __oro_all
#endif

__ORO_UNMASKED_SHUFFLE(__shfl, Lane)
__ORO_UNMASKED_SHUFFLE(__shfl_up, Below)
__ORO_UNMASKED_SHUFFLE(__shfl_down, Above)
__ORO_UNMASKED_SHUFFLE(__shfl_xor, Xor)

__ORO_FALLBACK __oro::Ballot __ballot(int predicate) { return __oro::ballot(__oro::whoeverIsHere(), predicate != 0); }
__ORO_FALLBACK int __any(int predicate) { return __ballot<>(predicate) != 0; }
__ORO_FALLBACK int __all(int predicate) { return __ballot<>(predicate == 0) == 0; }

template <class T>
__ORO_DEVICE __oro::Ballot __match_any(T value) {
    return __oro::matchAny(__oro::activeLanes(), value);
}

template <class T>
__ORO_DEVICE __oro::Ballot __match_all(T value, int* areEqual) {
    const __oro::LaneMask lanes = __oro::activeLanes();
    *areEqual = __oro::matchAny(lanes, value) == lanes;
    return *areEqual != 0 ? lanes : 0;
}

__ORO_FALLBACK unsigned __lane_id() { return __oro::ownLane(); }
__ORO_FALLBACK __oro::LaneMask __lanemask_lt() { return __oro::lanesBelow(); }
__ORO_FALLBACK __oro::LaneMask __lanemask_eq() { return __oro::lanesBelow() + 1; }
__ORO_FALLBACK __oro::LaneMask __lanemask_gt() { return ~__oro::lanesBelow() << 1U; }

// NVIDIA reduces only 32-bit integers, and only from sm_80. CUDA has the bitwise ones only for unsigned.
#if __ORO_SM >= 80
#define __ORO_REDUCE_IN_HARDWARE_TOO(name, T)                                                                          \
    if constexpr (sizeof(T) == 4 && __oro::kIsInteger<T>) return __reduce_##name##_sync(lanes, T(value));
#else
#define __ORO_REDUCE_IN_HARDWARE_TOO(name, T)
#endif
#define __ORO_REDUCTION(name, Result, ...)                                                                             \
    template <class T, class R = Result>                                                                               \
    __ORO_DEVICE R __reduce_##name##_sync(__oro::MaskParameter lanes, T value) {                                       \
        __ORO_REDUCE_IN_HARDWARE_TOO(name, R)                                                                          \
        return __oro::reduceLanes(__oro::Lanes(lanes).mask, R(value), [](R a, R b) { return R(__VA_ARGS__); });        \
    }
__ORO_REDUCTION(add, __oro::Promoted<T>, a + b)
__ORO_REDUCTION(min, __oro::Promoted<T>, b < a ? b : a)
__ORO_REDUCTION(max, __oro::Promoted<T>, a < b ? b : a)
__ORO_REDUCTION(and, __oro::Bits<__oro::Promoted<T>>, (a & b))
__ORO_REDUCTION(or, __oro::Bits<__oro::Promoted<T>>, a | b)
__ORO_REDUCTION(xor, __oro::Bits<__oro::Promoted<T>>, a ^ b)
