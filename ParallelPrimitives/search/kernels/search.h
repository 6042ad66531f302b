// Lower and upper bounds of many values in one sorted array.
#pragma once

#include "../../common/kernels/params.h"

namespace oro::primitives {

struct SearchParams {
    const void* sorted;
    const void* values;
    Indices positions;
    Count count, valueCount;
    u32 findsUpper;
};

constexpr Shape kSearchShape = Shape{256, 1}.withBlocksPerUnit(4);

} // namespace oro::primitives

#ifdef ORO_PRIMITIVES_ON_DEVICE
#include "../../common/kernels/common.h"

namespace oro::primitives {

template <class P, class Sorted, class Values, class Order>
ORO_DEVICE void search(const SearchParams& params, Sorted sorted, Values values, Order isBefore) {
    using Input = typename P::Input;
    const u64 count = load(params.count), valueCount = load(params.valueCount);
    for (u64 i = u64(blockIdx.x) * P::kThreads + threadIdx.x; i < valueCount; i += u64(gridDim.x) * P::kThreads) {
        const ValueOf<P> value = P::transform(values[i]);
        store(params.positions, i, partitionPoint(sorted, count, [&](Input item) {
                  return params.findsUpper != 0 ? !isBefore(value, P::transform(item))
                                                : isBefore(P::transform(item), value);
              }));
    }
}

template <class P>
ORO_DEVICE void search(const SearchParams& params) {
    search<P>(params, inputAt<P>(params.sorted), inputAt<P>(params.values), Less());
}

} // namespace oro::primitives
#endif
