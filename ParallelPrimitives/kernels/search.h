// Lower and upper bounds of many values in one sorted array.
#pragma once

#include "params.h"

namespace oro::primitives {

struct SearchParams {
    const void* sorted;
    const void* values;
    Indices positions;
    Count count, valueCount;
    u32 findsUpper;
};

} // namespace oro::primitives

#ifdef ORO_PRIMITIVES_ON_DEVICE
#include "common.h"

namespace oro::primitives {

template <class P>
ORO_DEVICE void search(const SearchParams& params) {
    using Input = typename P::Input;
    const u64 count = load(params.count), valueCount = load(params.valueCount);
    for (u64 i = u64(blockIdx.x) * P::kThreads + threadIdx.x; i < valueCount; i += u64(gridDim.x) * P::kThreads) {
        const ValueOf<P> value = P::transform(static_cast<const Input*>(params.values)[i]);
        store(params.positions, i, partitionPoint(static_cast<const Input*>(params.sorted), count, [&](Input item) {
                  return params.findsUpper != 0 ? !(value < P::transform(item)) : P::transform(item) < value;
              }));
    }
}

} // namespace oro::primitives
#endif
