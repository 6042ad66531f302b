#include "../common/combining.h"
#include "../histogram/kernels/histogram.h"
#include "../reduce/kernels/segmented_reduce.h"
#include "../sort/kernels/sort_layout.h"
#include "revisions.h"

namespace orochi::primitives::revision4 {

Variant variantFor(Variant wanted) {
    // Before release 0.4, 16-bit floats were added in their own type.
    wanted.value = wanted.result();
    wanted.narrowed = {};
    if (wanted.algorithm == &kSelect && wanted.input.size < 4) {
        wanted.options |= kOptionMovesBytes;
        if (wanted.has(kOptionUsesFlags)) wanted.input = {};
    }
    return wanted;
}

oroError_t reduceFewSegments(Call& call, Kernels& kernels, Ranges ranges, const Combining& c,
                             const Segments& segments) {
    struct Params {
        const void* input;
        void* output;
        Segments segments;
        Count count;
        LookBack unused;
        u32 hasInitial, takesBlockEach;
    };
    const uint64_t count = segments.count.capacity;
    if (call.answer({}) || count == 0) return oroSuccess;
    ORO_TRY(call.prepare(ranges, {&kernels}, {}));
    const bool takesBlockEach = c.count.capacity >= count * 2048;
    const uint64_t blocks = tilesFor(count, takesBlockEach ? 1 : kernels.shape().threads / kNarrowestWave);
    const Params params = {c.desc.input,  c.desc.output, segments, c.count, {}, c.desc.initial != nullptr,
                           takesBlockEach};
    return call.launch(kernels, 0, call.gridFor(blocks, kernels.shape()), params, c.initial());
}

// Today's host code launches its other kernels.
static_assert(sizeof(SortParams) == 144 && offsetof(SortParams, plan) == 128 && sizeof(SortPlan) == 56);

// The kernels read today's parameters up to `inverseWidth`.
static_assert(offsetof(HistogramParams, inverseWidth) == 112);

oroError_t countBins(Call& call, Kernels& kernels, HistogramParams params) {
    const uint64_t count = params.count.capacity, tiles = tilesFor(count, kernels.shape().tile());
    const uint64_t blocks = maxOf<uint64_t>(call.gridFor(tiles, kernels.shape()), (count >> 31U) + 1);
    const uint64_t fitting = kernels.sharedBytes() / sizeof(u32) / params.binCount;
    if (fitting == 0) return call.launchSharing(0, kernels, 1, blocks, params);
    while (params.columnBits < (tiles > blocks ? 5U : 2U) && 2U << params.columnBits <= fitting) ++params.columnBits;
    return call.launchSharing(params.binCount * 4 << params.columnBits, kernels, 0, blocks, params);
}

const Launchers kLaunchers = {nullptr, nullptr, nullptr, reduceFewSegments, nullptr, countBins};

} // namespace orochi::primitives::revision4
