#include "../common/combining.h"
#include "../histogram/kernels/histogram.h"
#include "../reduce/kernels/segmented_reduce.h"
#include "../sort/sorting.h"
#include "revisions.h"

namespace orochi::primitives::revision4 {

std::array<const char*, kMostKernels> kernelsOf(const Algorithm& algorithm) {
    if (&algorithm == &kShortSegmentSort) return {"sortShortSegments"};
    if (&algorithm == &kLongSegmentSort) return {"sortLongSegments"};
    return algorithm.kernels;
}

Variant variantFor(Variant wanted) {
    // Before release 0.4, 16-bit floats were added in their own type.
    wanted.value = wanted.result();
    wanted.narrowed = {};
    if (wanted.algorithm == &kSelect && wanted.input.size < 4) {
        wanted.options |= kOptionMovesBytes;
        if (wanted.has(kOptionUsesFlags)) wanted.input = {};
    }
    if (wanted.algorithm == &kShortSegmentSort || wanted.algorithm == &kLongSegmentSort)
        wanted.options = 0, wanted.value = {};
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

// The first launch sorts the segments that begin in a window and fit a tile, and the second all others.
oroError_t sortSegments(Call& call, Kernels& forShort, Kernels& forLong, const Sorting& s) {
    constexpr size_t kControlBytes = 20, kListedChunkBytes = 24;
    struct Params {
        SortBuffers input, output, spare;
        Segments segments;
        Count count;
        RankMasks masks;
        void *control, *chunks;
        u32 mostChunks, chunkItems, valueBytes;
    };
    static_assert(sizeof(Params) == 168);
    const uint64_t capacity = s.count.capacity;
    const unsigned shortTile = forShort.shape().tile(), chunkItems = forLong.shape().tile();
    const uint64_t windows = tilesFor(capacity, shortTile - shortTile / 8),
                   mostChunks = windows + capacity / chunkItems;
    const size_t listBytes = padded(mostChunks * kListedChunkBytes);
    const bool mayMerge = capacity > chunkItems;
    const ScratchNeeds needs = {kControlBytes, 0, listBytes + s.place(nullptr, mayMerge).scratchBytes};
    if (call.answer(needs) || capacity == 0 || s.segments.count.capacity == 0) return oroSuccess;
    ORO_TRY(s.prepare(call, {&forShort, &forLong, s.gatherKernels()}, needs));
    const Sorting::Buffers buffers = s.place(call.scratch().plain + listBytes, mayMerge);
    const Params params = {buffers.input,
                           buffers.output,
                           buffers.spare,
                           s.segments,
                           s.count,
                           s.masks(),
                           call.scratch().zeroed,
                           call.scratch().plain,
                           static_cast<u32>(mostChunks),
                           chunkItems,
                           s.carriedBytes};
    ORO_TRY(call.launch(forShort, 0, call.gridFor(windows, forShort.shape()), params));
    if (capacity > shortTile) ORO_TRY(call.launch(forLong, 0, call.gridFor(mostChunks, forLong.shape()), params));
    return s.gatherValues(call, buffers);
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

const Launchers kLaunchers = {nullptr, nullptr, nullptr, reduceFewSegments, nullptr, sortSegments, countBins};

} // namespace orochi::primitives::revision4
