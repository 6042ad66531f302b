// The reduction of each segment.
#include "kernels/segmented_reduce.h"
#include "../common/combining.h"

namespace orochi::primitives {
namespace {

Variant segmentedReduceVariant(const Tuning& tuning, Variant variant) {
    constexpr Shape kForLargeItems = Shape{256, 8}.withBlocksPerUnit(4);
    variant.algorithm = &kSegmentedReduce;
    variant.shape =
        (variant.largestItem() <= 4 ? tuning.segmentedReduce : kForLargeItems).forItemsOf(variant.largestItem());
    return variant;
}

Variant fewSegmentsVariant(Variant variant) {
    variant.algorithm = &kFewSegmentsReduce;
    variant.shape = fewSegmentsShape(variant.largestItem());
    return variant;
}

void listSegmentedReductions(std::vector<Variant>& variants, const Tuning& tuning) {
    for (const Variant& variant : builtInOperations(true))
        variants.insert(variants.end(), {segmentedReduceVariant(tuning, variant), fewSegmentsVariant(variant)});
}

oroError_t runSegmentedReduce(Call call, const oroCombineDesc* desc, const oroSegments* described) {
    constexpr unsigned kFewItemsToReduce = 1U << 20U, kFewSegments = 5000;
    Combining c = {};
    Segments segments = {};
    ORO_TRY(c.read(call, desc));
    ORO_TRY(readSegments(segments, described));
    const uint64_t items = c.count.capacity, segmentCount = segments.count.capacity;
    const bool mayBeFew = c.variant.largestItem() <= kMostBytesForFewSegments;
    const bool isFew = mayBeFew && items <= kFewItemsToReduce && segmentCount <= kFewSegments;
    const Variant forMany = segmentedReduceVariant(call.tuning(), c.variant), forFew = fewSegmentsVariant(c.variant);
    if (call.isRehearsal() && mayBeFew) call.find(isFew ? forMany : forFew);
    Kernels& kernels = call.find(isFew ? forFew : forMany);
    const auto ranges = {Range::of("count", c.count), Range::of("segmentCount", segments.count),
                         Range::offsetsOf(segments), c.input(), c.output(segmentCount)};
    if (const auto stored = kernels.launchers().reduceFewSegments; stored && isFew)
        return stored(call, kernels, ranges, c, segments);
    const unsigned waves = kernels.shape().threads / kNarrowestWave;
    const uint64_t length = items + segmentCount;
    const uint64_t wanted = isFew ? segmentCount : tilesFor(length, u64{waves} * kLeastWaveShare);
    const uint64_t blocks =
        maxOf<uint64_t>(call.gridFor(wanted, kernels.shape()), length >> 31U); // a share's size has 32 bits
    const ScratchNeeds needs =
        isFew ? ScratchNeeds{} : ScratchNeeds{sizeof(u32), blocks * waves * statusBytes(c.variant.value.size), 0};
    if (call.answer(needs) || segmentCount == 0) return oroSuccess;
    ORO_TRY(call.prepare(ranges, {&kernels}, needs));
    const SegmentedReduceParams params = {
        c.desc.input, c.desc.output, segments, c.count, lookBackIn(call.scratch()), c.desc.initial != nullptr};
    return call.launch(kernels, 0, blocks, params, c.initial());
}

} // namespace

const Algorithm kSegmentedReduce =
    Algorithm{AlgorithmId::SegmentedReduce, "segmented_reduce", "reduce/kernels/segmented_reduce.h",
              "SegmentedReduceParams",      {"reduceSegments"}, listSegmentedReductions}
        .withConstant();
const Algorithm kFewSegmentsReduce =
    Algorithm{AlgorithmId::FewSegmentsReduce, "segmented_reduce_few", "reduce/kernels/segmented_reduce.h",
              "SegmentedReduceParams",        {"reduceFewSegments"},  listSegmentedReductions}
        .withConstant();

} // namespace orochi::primitives

oroError_t oroSegmentedReduce(oroPrimitives primitives, const oroCombineDesc* desc, const oroSegments* segments,
                              oroScratch* scratch, oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runSegmentedReduce({primitives, scratch, stream}, desc, segments);
}
ORO_BOUNDARY_END(oroSetLastError)
