// Shows a wave of 64 lanes as two of 32, to CUDA code that mixes warpSize with 32-bit masks. A 64-bit mask is an error
// here, upon which the program is compiled again without this header.
#pragma once

#define __ORO_NARROW_WAVES 1

#include "base.h"

#define warpSize 32

#ifdef __ORO_AMD
#define __activemask() static_cast<unsigned>(__ballot(1) >> (__lane_id() & 32U))
#include "wave.h"
#else
#define __activemask() static_cast<unsigned>(__activemask() >> (__lane_id() & 32U))

namespace __oro {
template <class Mask>
constexpr Mask narrowMask(Mask bits) {
    static_assert(sizeof bits <= 4, "a 64-bit mask needs waves of their real size");
    return bits;
}
} // namespace __oro

#define __shfl_sync(mask, ...) __shfl_sync(__oro::narrowMask(mask), __VA_ARGS__)
#define __shfl_up_sync(mask, ...) __shfl_up_sync(__oro::narrowMask(mask), __VA_ARGS__)
#define __shfl_down_sync(mask, ...) __shfl_down_sync(__oro::narrowMask(mask), __VA_ARGS__)
#define __shfl_xor_sync(mask, ...) __shfl_xor_sync(__oro::narrowMask(mask), __VA_ARGS__)
#define __ballot_sync(mask, ...) __ballot_sync(__oro::narrowMask(mask), __VA_ARGS__)
#define __any_sync(mask, ...) __any_sync(__oro::narrowMask(mask), __VA_ARGS__)
#define __all_sync(mask, ...) __all_sync(__oro::narrowMask(mask), __VA_ARGS__)
#define __match_any_sync(mask, ...) __match_any_sync(__oro::narrowMask(mask), __VA_ARGS__)
#define __match_all_sync(mask, ...) __match_all_sync(__oro::narrowMask(mask), __VA_ARGS__)
#define __reduce_add_sync(mask, ...) __reduce_add_sync(__oro::narrowMask(mask), __VA_ARGS__)
#define __reduce_min_sync(mask, ...) __reduce_min_sync(__oro::narrowMask(mask), __VA_ARGS__)
#define __reduce_max_sync(mask, ...) __reduce_max_sync(__oro::narrowMask(mask), __VA_ARGS__)
#endif
