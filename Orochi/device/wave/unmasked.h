// HIP's wave calls on NVIDIA. They take in the lanes that are there, as on AMD.
#pragma once

#include "../lanes.h"

__ORO_FALLBACK unsigned __lane_id() { return __oro::ownLane(); }

#define __ORO_UNMASKED_SHUFFLE(name, Source)                                                                           \
    template <class T>                                                                                                 \
    __ORO_DEVICE T name(T value, unsigned operand, int width = 32) {                                                   \
        return __oro::shuffle<__oro::From::Source>(__activemask(), value, operand, width);                             \
    }
__ORO_UNMASKED_SHUFFLE(__shfl, Lane)
__ORO_UNMASKED_SHUFFLE(__shfl_up, Below)
__ORO_UNMASKED_SHUFFLE(__shfl_down, Above)
__ORO_UNMASKED_SHUFFLE(__shfl_xor, Xor)

// nvrtc declares these three, and its assembler refuses them.
#if __ORO_SM >= 70
#define __ballot __oro_ballot
#define __any __oro_any
#define __all __oro_all
__ORO_FALLBACK unsigned long long __ballot(int predicate) { return __ballot_sync(__activemask(), predicate); }
__ORO_FALLBACK int __any(int predicate) { return __any_sync(__activemask(), predicate); }
__ORO_FALLBACK int __all(int predicate) { return __all_sync(__activemask(), predicate); }
#endif

template <class T>
__ORO_DEVICE unsigned long long __match_any(T value) {
    return __oro::matchAny(__activemask(), value);
}

template <class T>
__ORO_DEVICE unsigned long long __match_all(T value, int* areEqual) {
    const unsigned lanes = __activemask();
    *areEqual = __oro::matchAny(lanes, value) == lanes;
    return *areEqual != 0 ? lanes : 0;
}

// NVIDIA reduces only 32-bit integers, and only from sm_80.
#define __ORO_REDUCTION(name, result)                                                                                  \
    template <class T>                                                                                                 \
    __ORO_DEVICE T __reduce_##name##_sync(unsigned lanes, T value) {                                                   \
        return __oro::reduceLanes(lanes, value, [](T a, T b) { return T(result); });                                   \
    }
__ORO_REDUCTION(add, a + b)
__ORO_REDUCTION(min, b < a ? b : a)
__ORO_REDUCTION(max, a < b ? b : a)
__ORO_REDUCTION(and, (a & b))
__ORO_REDUCTION(or, a | b)
__ORO_REDUCTION(xor, a ^ b)
