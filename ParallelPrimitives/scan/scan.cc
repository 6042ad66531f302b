// Inclusive and exclusive scans.
#include "kernels/scan.h"
#include "../common/combining.h"

namespace orochi::primitives {
namespace {

Variant scanVariant(const Tuning& tuning, Variant variant) {
    variant.algorithm = &kScan;
    variant.shape = tuning.scan.forItemsOf(variant.largestItem());
    return variant;
}

void listScans(std::vector<Variant>& variants, const Tuning& tuning) {
    for (const Variant& variant : builtInOperations(true)) variants.push_back(scanVariant(tuning, variant));
}

oroError_t runScan(Call call, const oroCombineDesc* desc, bool isExclusive) {
    Combining c = {};
    ORO_TRY(c.read(call, desc));
    if (!isExclusive) ORO_TRY(c.refuseInitial("an inclusive scan"));
    Kernels& kernels = call.find(scanVariant(call.tuning(), c.variant), !c.count.onDevice.start);
    const auto ranges = {Range::of("count", c.count), c.input(), c.scanOutput()};
    if (const auto stored = kernels.launchers().scan) return stored(call, kernels, ranges, c, isExclusive);
    const TilePlan plan(call, c.count, kernels.shape(), kernels.shape().tile(), statusBytes(c.variant.value.size));
    if (call.answer(plan.needs) || c.count.capacity == 0) return oroSuccess;
    ORO_TRY(call.prepare(ranges, {&kernels}, plan.needs));
    const ScanParams params = {c.desc.input, c.desc.output, c.count, plan.lookBack(call.scratch()), isExclusive};
    return call.launch(kernels, 0, plan.blocks, params, c.initial());
}

} // namespace

const Algorithm kScan =
    Algorithm{AlgorithmId::Scan, "scan", "scan/kernels/scan.h", "ScanParams", {"scan"}, listScans}.withConstant();

} // namespace orochi::primitives

oroError_t oroInclusiveScan(oroPrimitives primitives, const oroCombineDesc* desc, oroScratch* scratch,
                            oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runScan({primitives, scratch, stream}, desc, false);
}
ORO_BOUNDARY_END(oroSetLastError)

oroError_t oroExclusiveScan(oroPrimitives primitives, const oroCombineDesc* desc, oroScratch* scratch,
                            oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runScan({primitives, scratch, stream}, desc, true);
}
ORO_BOUNDARY_END(oroSetLastError)
