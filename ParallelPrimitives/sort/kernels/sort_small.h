// A sort of at most one tile, by one block, with no scratch. Values move once, at the end, by their keys' source
// indices.
#pragma once

#include "sort_by_counting.h"
#include "sort_in_block.h"

namespace oro::primitives {

template <class P>
ORO_DEVICE void sortSmall(const SortParams& params) {
    static_assert(sizeof(SmallStorage<P>) <= P::kSharedBytes, "smallSortSharedBytes is too small");
    extern __shared__ u64 sharedWords[];
    SmallStorage<P>& storage = *reinterpret_cast<SmallStorage<P>*>(sharedWords);
    const auto* const keysIn = static_cast<const KeyOf<P>*>(params.input.keys);
    const auto* const valuesIn = static_cast<const ValueOf<P>*>(params.input.values);
    auto* const keysOut = static_cast<KeyOf<P>*>(params.output.keys);
    auto* const valuesOut = static_cast<ValueOf<P>*>(params.output.values);
    const Ordering<P> ordering(params.order);
    const u32 count = static_cast<u32>(load(params.count));
    if (count == 0) return;
    if constexpr (sizeof(KeyOf<P>) >= 4)
        if (gridDim.x > 1)
            return sortByCounting(storage.ranks, storage.cells.ofWave[0], typed<P>(params.input),
                                  typed<P>(params.output), count, ordering);
    OwnItems<P> own(count);
    sortInBlock(storage, own, keysIn, count, ordering);
    ValueOf<P> values[P::kItems] = {};
    if (P::kHasValues) {
        own.forEach([&](u32 i) {
            values[i] = valuesIn ? valuesIn[minOf(own.sourceIndices[i], count - 1)] : own.sourceIndices[i];
        });
        __syncthreads(); // the sort may be in place
    }
    own.forEach([&](u32 i) {
        if (own.placeOf(i) >= count) return;
        keysOut[own.placeOf(i)] = ordering.keyOf(own.ranks[i]);
        if (P::kHasValues) valuesOut[own.placeOf(i)] = values[i];
    });
}

} // namespace oro::primitives
