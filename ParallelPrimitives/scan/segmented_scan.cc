// Scans of segments, and by key.
#include "kernels/segmented_scan.h"
#include "../common/combining.h"

namespace orochi::primitives {
namespace {

Variant segmentedScanVariant(const Tuning& tuning, Variant variant, const Type& key) {
    variant.algorithm = &kSegmentedScan;
    variant.key = key;
    variant.options = optionIf(key.kind != Type::None, kOptionByKey);
    variant.shape = tuning.segmentedScan.forItemsOf(variant.largestItem());
    return variant;
}

void listSegmentedScans(std::vector<Variant>& variants, const Tuning& tuning) {
    for (const Type& key : {Type(), unsignedOfSize(4), unsignedOfSize(8)})
        for (const Variant& variant : builtInOperations(key.kind == Type::None))
            variants.push_back(segmentedScanVariant(tuning, variant, key));
}

oroError_t scanFromHeads(Call& call, const Combining& c, const Segments& segments, const Type& key, const void* keys,
                         bool isExclusive) {
    if (!isExclusive) ORO_TRY(c.refuseInitial("an inclusive scan"));
    Kernels& kernels = call.find(segmentedScanVariant(call.tuning(), c.variant, key));
    const TilePlan plan(call, c.count, kernels.shape(), kernels.shape().tile(),
                        segmentedScanStatusBytes(c.variant.value.size));
    if (call.answer(plan.needs) || c.count.capacity == 0 || (key.kind == Type::None && segments.count.capacity == 0))
        return oroSuccess;
    ORO_TRY(call.prepare({Range::of("count", c.count), Range::of("segmentCount", segments.count),
                          Range::offsetsOf(segments), Range::of("keys", keys, c.count.capacity, key), c.input(),
                          c.scanOutput()},
                         {&kernels}, plan.needs));
    const SegmentedScanParams params = {
        c.desc.input, c.desc.output, keys, segments, c.count, plan.lookBack(call.scratch()), isExclusive};
    return call.launch(kernels, 0, plan.blocks, params, c.initial());
}

oroError_t runSegmentedScan(Call call, const oroCombineDesc* desc, const oroSegments* described, bool isExclusive) {
    Combining c = {};
    Segments segments = {};
    ORO_TRY(c.read(call, desc));
    ORO_TRY(readSegments(segments, described));
    return scanFromHeads(call, c, segments, {}, nullptr, isExclusive);
}

oroError_t runScanByKey(Call call, const oroCombineDesc* desc, const oroKeys* keys, bool isExclusive) {
    Combining c = {};
    Type key;
    ORO_TRY(c.read(call, desc));
    ORO_TRY(readKeyType(key, keys));
    if (keys->unique || keys->runCount) return reject("a scan by key gives neither unique keys nor their count");
    return scanFromHeads(call, c, {}, key, keys->input, isExclusive);
}

} // namespace

const Algorithm kSegmentedScan =
    Algorithm{AlgorithmId::SegmentedScan, "segmented_scan", "scan/kernels/segmented_scan.h",
              "SegmentedScanParams",      {"scanSegments"}, listSegmentedScans}
        .withOptions({kOptionByKey})
        .withConstant();

} // namespace orochi::primitives

oroError_t oroSegmentedInclusiveScan(oroPrimitives primitives, const oroCombineDesc* desc, const oroSegments* segments,
                                     oroScratch* scratch, oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runSegmentedScan({primitives, scratch, stream}, desc, segments, false);
}
ORO_BOUNDARY_END(oroSetLastError)

oroError_t oroSegmentedExclusiveScan(oroPrimitives primitives, const oroCombineDesc* desc, const oroSegments* segments,
                                     oroScratch* scratch, oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runSegmentedScan({primitives, scratch, stream}, desc, segments, true);
}
ORO_BOUNDARY_END(oroSetLastError)

oroError_t oroInclusiveScanByKey(oroPrimitives primitives, const oroCombineDesc* desc, const oroKeys* keys,
                                 oroScratch* scratch, oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runScanByKey({primitives, scratch, stream}, desc, keys, false);
}
ORO_BOUNDARY_END(oroSetLastError)

oroError_t oroExclusiveScanByKey(oroPrimitives primitives, const oroCombineDesc* desc, const oroKeys* keys,
                                 oroScratch* scratch, oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runScanByKey({primitives, scratch, stream}, desc, keys, true);
}
ORO_BOUNDARY_END(oroSetLastError)
