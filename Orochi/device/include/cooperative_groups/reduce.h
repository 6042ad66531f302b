// <cooperative_groups/reduce.h>
#pragma once

#include "scan.h"

#if __ORO_SM >= 80
#define __ORO_REDUCE_IN_HARDWARE(operation, name)                                                                      \
    if constexpr (__oro::kIsOneOf<T, int, unsigned> && __oro::kIsSame<Combine, operation<T>>)                          \
        return T(__reduce_##name##_sync(lanes, value));
#else
#define __ORO_REDUCE_IN_HARDWARE(operation, name)
#endif

namespace cooperative_groups {

/// `inSoftware` gives the result where there is no instruction.
template <class Combine, class T, class Function>
__ORO_DEVICE T __reduce([[maybe_unused]] __oro::LaneMask lanes, [[maybe_unused]] T value, Function inSoftware) {
    __ORO_REDUCE_IN_HARDWARE(plus, add)
    __ORO_REDUCE_IN_HARDWARE(less, min)
    __ORO_REDUCE_IN_HARDWARE(greater, max)
    __ORO_REDUCE_IN_HARDWARE(bit_and, and)
    __ORO_REDUCE_IN_HARDWARE(bit_or, or)
    __ORO_REDUCE_IN_HARDWARE(bit_xor, xor)
    return inSoftware();
}

template <class T, class Combine>
__ORO_DEVICE T reduce(const coalesced_group& group, T value, Combine combine) {
    return __reduce<Combine>(group.__lanes(), value, [&] {
        return group.shfl(cooperative_groups::inclusive_scan(group, value, combine), group.size() - 1);
    });
}

// Partners are taken from far to near, as CUDA takes them, so that sums of floats round alike.
template <unsigned Size, class T, class Combine>
__ORO_DEVICE T reduce(const thread_block_tile<Size>& tile, T value, Combine combine) {
    constexpr unsigned kWidth = Size < 32 ? Size : 32;
    value = __reduce<Combine>(tile.__lanes(), value, [&] {
        T sum = value;
#pragma unroll
        for (unsigned bit = kWidth / 2; bit != 0; bit /= 2)
            sum = combine(sum, thread_block_tile<kWidth>::shfl_xor(sum, bit));
        return sum;
    });
    for (unsigned bit = kWidth; bit != Size; bit *= 2) value = combine(value, tile.shfl_xor(value, bit));
    return value;
}

} // namespace cooperative_groups
