#include "sort_variants.h"

#include <algorithm>
#include <set>

namespace orochi::primitives {
namespace {

void listSorts(std::vector<Variant>& variants, const Tuning& tuning) {
    for (const Type& key : kNumbers)
        for (uint64_t count = 1; count <= kWideCount; count *= 2)
            for (const unsigned valueSize : {0U, 4U, 8U})
                for (const bool usesAllBits : {true, false})
                    variants.push_back(sortVariant(tuning, count, key, valueSize, usesAllBits));
}

void listPlans(std::vector<Variant>& variants, const Tuning& tuning) {
    std::vector<Variant> sorts;
    listSorts(sorts, tuning);
    for (const Variant& sort : sorts)
        if (sort.algorithm == &kSort) variants.push_back(planVariant(tuning, sort));
}

void listLocalSorts(std::vector<Variant>& variants, const Tuning& tuning) {
    std::vector<Variant> sorts;
    listSorts(sorts, tuning);
    for (const Variant& sort : sorts)
        if (sort.algorithm == &kSort && sort.key.size * 8 > kMostBitsWithoutLocalSort)
            for (const uint64_t count : {u64{1}, kWideCount}) variants.push_back(localSortVariant(tuning, sort, count));
}

/// A count beyond a tier keeps that tier's shape if the next one's larger tiles would save no round of blocks.
Shape shapeForPasses(const Tuning& tuning, uint64_t count, Shape SortShapes::*kind) {
    const auto tierFor = [&](uint64_t items) {
        return std::find_if(tuning.sortTiers.begin(), tuning.sortTiers.end(),
                            [&](const SortTier& each) { return items <= each.mostItems; });
    };
    const auto roundsWith = [&](const Shape& shape) {
        return tilesFor(count, uint64_t{shape.tile()} * shape.blocksPerUnit * tuning.computeUnits);
    };
    const auto tier = tierFor(count);
    const Shape& own = tier->shapes.*kind;
    if (tier == tuning.sortTiers.begin()) return own;
    const Shape& smaller = tierFor(tier[-1].mostItems)->shapes.*kind;
    return smaller.blocksPerUnit == own.blocksPerUnit && smaller.tile() < own.tile() &&
                   roundsWith(smaller) == roundsWith(own)
               ? smaller
               : own;
}

} // namespace

const Algorithm kSmallSort =
    Algorithm{AlgorithmId::SmallSort, "sort_small", "sort/kernels/sort_small.h", "SortParams", {"sortSmall"}, listSorts}
        .withOptions({kOptionTracksSourceIndex});
const Algorithm kSortPlan =
    Algorithm{AlgorithmId::SortPlan, "sort_plan", "sort/kernels/sort_plan.h", "SortParams", {"planSort"}, listPlans}
        .withOptions({kOptionTracksSourceIndex, kOptionIsWide});
const Algorithm kSort =
    Algorithm{AlgorithmId::Sort, "sort", "sort/kernels/sort.h", "SortParams", {"sort"}, listSorts}.withOptions(
        {kOptionTracksSourceIndex, kOptionIsWide});
// Stored bundles have the words "sort_finish" and "finishSort" in their names, so those stay.
const Algorithm kLocalSort = Algorithm{AlgorithmId::LocalSort, "sort_finish",  "sort/kernels/local_sort.h",
                                       "SortParams",           {"finishSort"}, listLocalSorts}
                                 .withOptions({kOptionTracksSourceIndex, kOptionIsWide});

Variant sortVariant(const Tuning& tuning, uint64_t count, const Type& key, unsigned valueSize, bool usesAllBits,
                    bool allowsOneBlock) {
    const bool tracksSourceIndex = valueSize != 0 || !usesAllBits;
    Variant variant(kSmallSort, count <= tuning.shortSort.tile() ? tuning.shortSort : tuning.oneBlockSort);
    variant.options =
        optionIf(tracksSourceIndex, kOptionTracksSourceIndex) | optionIf(count >= kWideCount, kOptionIsWide);
    // A signed key differs from an unsigned one only in a mask that the kernel is passed, and a half from a bfloat16
    // not at all.
    variant.key = key.header.empty() ? withoutSign(key) : kNumbers[oroDataTypeFloat16];
    if (valueSize != 0) variant.value = unsignedOfSize(valueSize);
    Shape& shape = variant.shape;
    variant.sharedBytes = smallSortSharedBytes(shape.threads, shape.items, key.size, tracksSourceIndex);
    if (allowsOneBlock && count <= shape.tile()) return variant;
    variant.algorithm = &kSort;
    shape = shapeForPasses(tuning, count, SortShapes::kindOf(variant.largestItem(), tracksSourceIndex));
    variant.sharedBytes = sortSharedBytes(shape.threads, shape.items, variant.largestItem(), tracksSourceIndex);
    return variant;
}

Variant standInVariant(const Variant& wanted) {
    Variant variant = wanted;
    variant.algorithm = &kSort;
    variant.options |= kOptionTracksSourceIndex;
    variant.shape = Shape{256, wanted.largestItem() <= 4 ? 15U : 11U}.withBlocksPerUnit(2).withLookBack(4);
    variant.sharedBytes = sortSharedBytes(variant.shape.threads, variant.shape.items, wanted.largestItem(), true);
    return variant;
}

Variant planVariant(const Tuning& tuning, const Variant& passes) {
    Variant variant(kSortPlan, tuning.sortPlan);
    variant.sharedBytes = tuning.sortPlanRoom + kPlanStateBytes;
    variant.options = passes.options & kOptionIsWide;
    variant.key = passes.key;
    return variant;
}

Variant localSortVariant(const Tuning& tuning, const Variant& passes, uint64_t count) {
    Variant variant = passes;
    variant.algorithm = &kLocalSort;
    variant.options &= ~kOptionIsWide; // its offsets within a slice are small, and the others always have 64 bits
    variant.shape =
        count <= kMostTilesForOnePass * tuning.shortLocalSort.tile()
            ? tuning.shortLocalSort
            : tuning.localSort.*SortShapes::kindOf(passes.largestItem(), passes.has(kOptionTracksSourceIndex));
    variant.sharedBytes = localSortSharedBytes(variant.shape.threads, variant.shape.items, passes.largestItem());
    return variant;
}

void completeSorts(std::vector<Variant>& variants, std::string_view target) {
    std::set<std::string> labels;
    std::set<unsigned> segmentKeySizes;
    for (const Variant& passes : variants)
        if (passes.algorithm == &kSort)
            labels.insert({planVariant({}, passes).label(), localSortVariant({}, passes, 1).label()});
        else if (passes.algorithm == &kShortSegmentSort &&
                 passes.options == 0) // in older lists it stands for pairs too
            segmentKeySizes.insert(passes.key.size);
    for (const Variant& variant : builtInVariants(target)) {
        const bool sortsSegments = variant.algorithm == &kShortSegmentSort || variant.algorithm == &kLongSegmentSort;
        if (sortsSegments ? segmentKeySizes.count(variant.key.size) != 0 : labels.count(variant.label()) != 0)
            variants.push_back(variant);
    }
}

} // namespace orochi::primitives
