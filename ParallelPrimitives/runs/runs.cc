// Unique keys, run lengths, and the reduction by key.
#include "kernels/runs.h"
#include "../common/combining.h"

namespace orochi::primitives {
namespace {

Variant runsVariant(const Tuning& tuning, Variant variant, const Type& key, bool isWide) {
    const bool hasTotals = variant.value.kind != Type::None;
    variant.algorithm = &kRuns;
    variant.key = key;
    variant.options = !hasTotals ? 0
                                 : kOptionHasTotals | optionIf(variant.input.kind == Type::None, kOptionCountsItems) |
                                       optionIf(isWide, kOptionIsWide);
    variant.shape = (hasTotals ? tuning.runTotals : tuning.runKeys).forItemsOf(variant.largestItem());
    if (variant.largestItem() > 128) variant.shape.threads = 128;
    variant.sharedBytes = runsSharedBytes(variant.shape.tile(), key.size, variant.value.size);
    return variant;
}

Variant lengthsOfSize(size_t size) {
    Variant variant;
    if (size != 0) variant.value = unsignedOfSize(size), variant.operation = ORO_OPERATOR_SUM;
    return variant;
}

void listRuns(std::vector<Variant>& variants, const Tuning& tuning) {
    for (const bool isWide : {false, true}) {
        for (const Type& key : kWideNumbers)
            for (const size_t size : {0U, 4U, 8U})
                variants.push_back(runsVariant(tuning, lengthsOfSize(size), withoutSign(key), isWide && size == 8));
        for (const size_t keySize : {4U, 8U})
            for (const Variant& variant : builtInOperations(false))
                variants.push_back(runsVariant(tuning, variant, unsignedOfSize(keySize), isWide));
    }
}

oroError_t encodeRuns(Call& call, const Variant& totals, const oroKeys* keys, const Count& count, const Range& input,
                      const Range& output) {
    Type key;
    ORO_TRY(readKeyType(key, keys));
    Kernels& kernels = call.find(runsVariant(call.tuning(), totals, key, count.capacity > UINT32_MAX));
    const TilePlan plan(call, count, kernels.shape(), kernels.shape().tile(), runsStatusBytes(totals.value.size));
    if (call.answer(plan.needs)) return oroSuccess;
    ORO_TRY(call.prepare({Range::of("count", count), Range::of("keys", keys->input, count.capacity, key),
                          Range::of("unique", keys->unique, keys->unique ? count.capacity : 0, key).written(), input,
                          output, Range::ofResultCount("runCount", keys->runCount)},
                         {&kernels}, plan.needs));
    const RunsParams params = {keys->input,
                               keys->unique,
                               input.start,
                               const_cast<void*>(output.start),
                               reinterpret_cast<u64*>(keys->runCount),
                               count,
                               plan.lookBack(call.scratch())};
    return call.launch(kernels, 0, plan.blocks, params);
}

oroError_t runLengthEncode(Call call, const oroRunsDesc* desc) {
    oroRunsDesc d;
    Count count = {};
    ORO_TRY(call.begin(d, desc));
    ORO_TRY(readCount(count, d.count, d.deviceCount));
    if (d.lengthSize != 0 || d.lengths) ORO_TRY(checkIndexSize(d.lengthSize, "a length", d.count));
    const Variant lengths = lengthsOfSize(d.lengthSize);
    return encodeRuns(call, lengths, &d.keys, count, {"", nullptr, 0, 1},
                      Range::of("lengths", d.lengths, d.count, lengths.value).written());
}

oroError_t runReduceByKey(Call call, const oroCombineDesc* desc, const oroKeys* keys) {
    Combining c = {};
    ORO_TRY(c.read(call, desc));
    ORO_TRY(c.refuseInitial("a reduction by key"));
    return encodeRuns(call, c.variant, keys, c.count, c.input(), c.output(c.count.capacity));
}

} // namespace

const Algorithm kRuns =
    Algorithm{AlgorithmId::Runs, "runs", "runs/kernels/runs.h", "RunsParams", {"encodeRuns"}, listRuns}.withOptions(
        {kOptionHasTotals, kOptionCountsItems, kOptionIsWide});

} // namespace orochi::primitives

oroError_t oroRunLengthEncode(oroPrimitives primitives, const oroRunsDesc* desc, oroScratch* scratch,
                              oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runLengthEncode({primitives, scratch, stream}, desc);
}
ORO_BOUNDARY_END(oroSetLastError)

oroError_t oroReduceByKey(oroPrimitives primitives, const oroCombineDesc* desc, const oroKeys* keys,
                          oroScratch* scratch, oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runReduceByKey({primitives, scratch, stream}, desc, keys);
}
ORO_BOUNDARY_END(oroSetLastError)
