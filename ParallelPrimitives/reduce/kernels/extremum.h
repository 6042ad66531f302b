// The first position of the least or the greatest item.
#pragma once

#include "reduce.h"

namespace oro::primitives {

struct ExtremumParams {
    ReduceParams reduce; ///< its output may be null
    u64* position;
    u32 findsGreatest;
};

constexpr u32 kCandidateBytes = 16;

ORO_LAYOUT Shape extremumShape(u32 itemBytes) { return Shape{256, 16}.withBlocksPerUnit(4).forItemsOf(itemBytes); }

} // namespace oro::primitives

#ifdef ORO_PRIMITIVES_ON_DEVICE

namespace oro::primitives {

template <class V>
struct Candidate {
    V value;
    u64 position;
};

template <class P, class In>
ORO_DEVICE void findExtremum(const ExtremumParams& params, In input) {
    using Input = typename P::Input;
    using Best = Candidate<ValueOf<P>>;
    static_assert(sizeof(Best) == kCandidateBytes, "the host has another size");
    const auto better = [&](Best a, Best b) {
        // A NaN is unequal to itself, and loses to any number.
        const bool aIsNumber = a.value == a.value, bIsNumber = b.value == b.value; // NOLINT(misc-redundant-expression)
        const bool isLess = b.value < a.value, isGreater = a.value < b.value;
        const bool bWins = aIsNumber != bIsNumber ? bIsNumber
                           : isLess || isGreater  ? isGreater == (params.findsGreatest != 0)
                                                  : b.position < a.position;
        return Best{ValueOf<P>(bWins ? +b.value : +a.value), bWins ? +b.position : +a.position};
    };
    Partial<Best> best = {};
    const auto candidateOf = [](Input item, u64 position) { return Best{P::transform(item), position}; };
    if (!reduceGrid<P>(best, params.reduce, input, candidateOf, better)) return;
    *params.position = best.value.position;
    if (params.reduce.output && best.exists) *static_cast<Input*>(params.reduce.output) = input[best.value.position];
}

template <class P>
ORO_DEVICE void findExtremum(const ExtremumParams& params) {
    findExtremum<P>(params, inputAt<P>(params.reduce.input));
}

} // namespace oro::primitives
#endif
