// The reduction of all items.
#include "kernels/reduce.h"
#include "../common/combining.h"

namespace orochi::primitives {
namespace {

Variant reduceVariant(const Tuning& tuning, Variant variant) {
    constexpr Shape kForStructs = Shape{256, 24}.withBlocksPerUnit(4);
    variant.algorithm = &kReduce;
    const unsigned bytes = variant.largestItem();
    variant.shape = (bytes > 8 ? kForStructs : tuning.reduce).forItemsOf(bytes);
    return variant;
}

void listReductions(std::vector<Variant>& variants, const Tuning& tuning) {
    for (const Variant& variant : builtInOperations(true)) variants.push_back(reduceVariant(tuning, variant));
}

oroError_t runReduce(Call call, const oroCombineDesc* desc) {
    constexpr uint64_t kTilesForOneBlock = 4; // fewer cost less than a second step
    Combining c = {};
    ORO_TRY(c.read(call, desc));
    Kernels& kernels = call.find(reduceVariant(call.tuning(), c.variant), !c.count.onDevice.start);
    const auto ranges = {Range::of("count", c.count), c.input(), c.output(1)};
    if (const auto stored = kernels.launchers().reduce) return stored(call, kernels, ranges, c);
    const uint64_t tiles = tilesFor(c.count.capacity, kernels.shape().tile());
    const unsigned blocks = tiles <= kTilesForOneBlock ? 1 : call.gridFor(tiles, kernels.shape());
    const ScratchNeeds needs =
        blocks == 1 ? ScratchNeeds{} : ScratchNeeds{sizeof(u32), 0, blocks * blockTotalBytes(c.variant.value.size)};
    if (call.answer(needs)) return oroSuccess;
    ORO_TRY(call.prepare(ranges, {&kernels}, needs));
    const ReduceParams params = {c.desc.input,
                                 c.desc.output,
                                 c.count,
                                 reinterpret_cast<u32*>(call.scratch().zeroed),
                                 call.scratch().plain,
                                 c.desc.initial != nullptr};
    return call.launch(kernels, 0, blocks, params, c.initial());
}

} // namespace

const Algorithm kReduce =
    Algorithm{AlgorithmId::Reduce, "reduce", "reduce/kernels/reduce.h", "ReduceParams", {"reduce"}, listReductions}
        .withConstant();

} // namespace orochi::primitives

oroError_t oroReduce(oroPrimitives primitives, const oroCombineDesc* desc, oroScratch* scratch,
                     oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runReduce({primitives, scratch, stream}, desc);
}
ORO_BOUNDARY_END(oroSetLastError)
