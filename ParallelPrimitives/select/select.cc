// Selection and partition.
#include "kernels/select.h"
#include "../common/call.h"

namespace orochi::primitives {
namespace {

enum SelectKernel { kSelectKernel, kCountKernel, kPartitionKernel, kSelectCountedKernel };

/// What becomes of the items that are not selected.
enum class Rest { Dropped, InOrder, Backwards };

bool fitsRegisters(const Type& item) {
    return item.size <= 8 && (item.size & (item.size - 1)) == 0 && item.alignment >= minOf(item.size, 4U);
}

Variant selectVariant(const Tuning& tuning, Variant variant, const Type& item, Rest rest) {
    constexpr Shape kForBytes = Shape{256, 4}.withBlocksPerUnit(6);
    const bool usesFlags = variant.predicate.empty();
    // With flags the type does not matter, and a bundle has kernels for any.
    const bool movesBytes = !fitsRegisters(item) || (usesFlags && item.alignment != item.size);
    variant.algorithm = &kSelect;
    variant.options = optionIf(usesFlags, kOptionUsesFlags) | optionIf(movesBytes, kOptionMovesBytes) |
                      optionIf(rest == Rest::Backwards, kOptionFillsEnds);
    variant.input = !usesFlags ? item : movesBytes ? Type() : unsignedOfSize(item.size);
    const Shape shapes[] = {tuning.select, tuning.partition, tuning.partitionToEnds};
    variant.shape = movesBytes ? kForBytes : shapes[static_cast<size_t>(rest)].forItemsOf(item.size);
    if (movesBytes && item.size < 32) variant.shape = Shape{256, 16}.withBlocksPerUnit(4);
    if (movesBytes) variant.shape = variant.shape.withThreads(tuning.leastThreads);
    variant.sharedBytes = selectSharedBytes(variant.shape.tile(), item.size, movesBytes);
    return variant;
}

void listSelections(std::vector<Variant>& variants, const Tuning& tuning) {
    for (const unsigned size : {1U, 2U, 3U, 4U, 8U, 32U})
        for (const Rest rest : {Rest::Dropped, Rest::InOrder, Rest::Backwards})
            variants.push_back(selectVariant(tuning, {}, {Type::User, size, size & (0 - size)}, rest));
}

oroError_t readPredicate(Variant& variant, const oroSelectDescEx& d, const Type& item) {
    if (!d.base.predicate) return oroSuccess;
    if (d.base.flags) return reject("a selection has flags or a predicate, not both");
    variant.source = d.source ? d.source : "";
    ORO_TRY(readExpression(variant.predicate, d.base.predicate, "predicate"));
    ORO_TRY(readType(variant.constant, d.argumentType, d.base.type, "argument", kMostResultBytes));
    ORO_TRY(checkNamed(item, "input"));
    return checkNamed(variant.constant, "argument");
}

oroError_t runSelect(Call call, const oroSelectDesc* desc, Rest rest) {
    const bool keepsRest = rest != Rest::Dropped;
    oroSelectDescEx full;
    const oroSelectDesc& d = full.base;
    Type item;
    Count count = {};
    Variant variant;
    ORO_TRY(call.begin(full, desc));
    ORO_TRY(readType(item, full.itemType, d.type, "input", kMostMovedBytes));
    ORO_TRY(readCount(count, d.count, full.deviceCount));
    ORO_TRY(readPredicate(variant, full, item));
    variant = selectVariant(call.tuning(), variant, item, rest);
    Kernels& kernels = call.find(variant, !count.onDevice.start);
    const auto ranges = {Range::of("count", count), Range::of("input", d.input, d.count, item),
                         Range::of("output", d.output, d.count, item).written(keepsRest ? "" : "input"),
                         Range{"flags", d.flags, d.predicate ? 0 : d.count, 1},
                         Range::ofResultCount("selectedCount", d.selectedCount)};
    if (const auto stored = kernels.launchers().select) return stored(call, kernels, ranges, d, keepsRest);

    const Shape& shape = kernels.shape();
    const bool movesBytes = kernels.policy().has(kOptionMovesBytes);
    const unsigned tile = movesBytes ? byteTileItems(item.size, shape.tile()) : shape.tile();
    const TilePlan plan(call, count, shape, tile, statusBytes(sizeof(u64)));
    const unsigned shares = call.gridFor(tilesFor(d.count, tile), shape);
    const bool counts = rest == Rest::InOrder && plan.needs.stamped != 0;
    const ScratchNeeds needs = counts ? ScratchNeeds{0, 0, (shares + 1) * sizeof(u64)} : plan.needs;
    if (call.answer(needs)) return oroSuccess;
    ORO_TRY(call.prepare(ranges, {&kernels}, needs));
    const Constant argument(d.argument, variant.constant);
    const SelectParams params = {d.input,
                                 d.output,
                                 d.flags,
                                 reinterpret_cast<u64*>(d.selectedCount),
                                 count,
                                 plan.lookBack(call.scratch()),
                                 reinterpret_cast<u64*>(call.scratch().plain),
                                 item.size};
    if (rest != Rest::InOrder)
        return call.launch(kernels, count.onDevice.start ? kSelectCountedKernel : kSelectKernel, plan.blocks, params,
                           argument);
    if (counts)
        ORO_TRY(call.launchSharing(movesBytes ? kernels.sharedBytes() : 0, kernels, kCountKernel, shares, params,
                                   argument));
    return call.launch(kernels, kPartitionKernel, shares, params, argument);
}

} // namespace

const Algorithm kSelect = Algorithm{AlgorithmId::Select,
                                    "select",
                                    "select/kernels/select.h",
                                    "SelectParams",
                                    {"select", "countSelected", "partition", "selectCounted"},
                                    listSelections}
                              .withOptions({kOptionUsesFlags, kOptionMovesBytes, kOptionFillsEnds})
                              .withConstant();

} // namespace orochi::primitives

oroError_t oroSelect(oroPrimitives primitives, const oroSelectDesc* desc, oroScratch* scratch,
                     oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runSelect({primitives, scratch, stream}, desc, orochi::primitives::Rest::Dropped);
}
ORO_BOUNDARY_END(oroSetLastError)

oroError_t oroPartition(oroPrimitives primitives, const oroSelectDesc* desc, oroScratch* scratch,
                        oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runSelect({primitives, scratch, stream}, desc, orochi::primitives::Rest::InOrder);
}
ORO_BOUNDARY_END(oroSetLastError)

oroError_t oroPartitionToEnds(oroPrimitives primitives, const oroSelectDesc* desc, oroScratch* scratch,
                              oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runSelect({primitives, scratch, stream}, desc, orochi::primitives::Rest::Backwards);
}
ORO_BOUNDARY_END(oroSetLastError)
