// The stable sort by a comparator.
#include "kernels/merge_sort.h"
#include "../sort/sorting.h"

namespace orochi::primitives {
namespace {

enum MergeSortKernel { kSortTilesKernel, kMergeRunsKernel, kSortShortTilesKernel, kMergeShortRunsKernel };

Variant mergeSortVariant(const Tuning& tuning, Variant variant, const Type& key, unsigned valueSize) {
    static_cast<Policy&>(variant) = mergePolicy(mergedItemBytes(key.size, valueSize), tuning.leastThreads);
    variant.algorithm = &kMergeSort;
    variant.key = key;
    if (valueSize != 0) variant.value = unsignedOfSize(valueSize);
    return variant;
}

void listMergeSorts(std::vector<Variant>& variants, const Tuning& tuning) {
    for (const Type& key : kWideNumbers)
        for (const unsigned valueSize : {0U, 4U}) variants.push_back(mergeSortVariant(tuning, {}, key, valueSize));
}

oroError_t runMergeSort(Call call, const oroMergeSortDesc* desc) {
    oroMergeSortDesc d;
    Sorting s;
    Variant variant;
    ORO_TRY(call.begin(d, desc));
    ORO_TRY(readType(s.key, &d.keyType, oroDataTypeUser, "key", kMostResultBytes));
    ORO_TRY(checkNamed(s.key, "key"));
    ORO_TRY(readCount(s.count, d.count, d.deviceCount));
    ORO_TRY(readExpression(variant.operation, d.comparator, "comparator"));
    variant.source = d.source ? d.source : "";
    s.desc.keysIn = d.keysIn, s.desc.keysOut = d.keysOut, s.desc.count = d.count;
    s.desc.valuesIn = d.valuesIn, s.desc.valuesOut = d.valuesOut, s.desc.valueSize = d.valueSize;
    ORO_TRY(s.checkValues());
    s.planValues(call);
    Kernels& kernels = call.find(mergeSortVariant(call.tuning(), variant, s.key, s.carriedBytes));
    const Shape& shape = kernels.shape();
    const bool isFew = d.count <= kMostForShortRuns;
    const unsigned tile = firstWidth(shape, isFew);
    const uint64_t tiles = tilesFor(d.count, tile);
    const ScratchNeeds needs = {0, 0, s.place(nullptr, tiles > 1).scratchBytes};
    if (call.answer(needs) || d.count == 0) return oroSuccess;
    ORO_TRY(s.prepare(call, {&kernels, s.gatherKernels()}, needs));
    const Sorting::Buffers buffers = s.place(call.scratch().plain, tiles > 1);
    MergeSortParams params = {buffers.input, buffers.output, buffers.spare, s.count, tile};
    ORO_TRY(call.launch(kernels, isFew ? kSortShortTilesKernel : kSortTilesKernel, call.gridFor(tiles, shape), params));
    for (; params.width < d.count; params.width *= kMergedRuns)
        ORO_TRY(isFew ? call.launchSharing(0, kernels, kMergeShortRunsKernel, tilesFor(d.count, shape.threads), params)
                      : call.launch(kernels, kMergeRunsKernel,
                                    call.gridFor(tiles * (2 * tiles <= call.tuning().computeUnits ? 2 : 1), shape),
                                    params));
    return s.gatherValues(call, buffers);
}

} // namespace

const Algorithm kMergeSort = {AlgorithmId::MergeSort,
                              "merge_sort",
                              "merge_sort/kernels/merge_sort.h",
                              "MergeSortParams",
                              {"sortTiles", "mergeRuns", "sortShortTiles", "mergeShortRuns"},
                              listMergeSorts};

} // namespace orochi::primitives

oroError_t oroMergeSort(oroPrimitives primitives, const oroMergeSortDesc* desc, oroScratch* scratch,
                        oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runMergeSort({primitives, scratch, stream}, desc);
}
ORO_BOUNDARY_END(oroSetLastError)
