#include "sort_variants.h"

#include "kernels/sort_layout.h"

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
            for (const uint64_t count : {uint64_t{1}, kWideCount})
                variants.push_back(localSortVariant(tuning, sort, count));
}

/// A count beyond a tier keeps that tier's shape if the next one's larger tiles would save no round of blocks.
Shape shapeForPasses(const Tuning& tuning, uint64_t count, size_t kind) {
    const auto tierFor = [&](uint64_t items) {
        return std::find_if(tuning.sortTiers.begin(), tuning.sortTiers.end(),
                            [&](const SortTier& each) { return items <= each.mostItems; });
    };
    const auto roundsWith = [&](const Shape& shape) {
        return tilesFor(count, uint64_t{shape.tile()} * shape.blocksPerUnit * tuning.computeUnits);
    };
    const auto tier = tierFor(count);
    const Shape& own = tier->shapes[kind];
    if (tier == tuning.sortTiers.begin()) return own;
    const Shape& smaller = tierFor(tier[-1].mostItems)->shapes[kind];
    return smaller.blocksPerUnit == own.blocksPerUnit && smaller.tile() < own.tile() &&
                   roundsWith(smaller) == roundsWith(own)
               ? smaller
               : own;
}

// Stored bundles have the words "origins", "sort_finish" and "finishSort" in their names, so those stay.
constexpr Algorithm::Option kTracksSourceIndex = {"kTracksSourceIndex", "origins"}, kIsWide = {"kIsWide", "wide"};

} // namespace

const Algorithm kSmallSort = {"sort_small",  "sort_small.h",         "SortParams", false,
                              {"sortSmall"}, {{kTracksSourceIndex}}, listSorts};
const Algorithm kSortPlan = {
    "sort_plan", "sort_plan.h", "SortParams", false, {"planSort"}, {{kTracksSourceIndex, kIsWide}}, listPlans};
const Algorithm kSort = {"sort", "sort.h", "SortParams", false, {"sort"}, {{kTracksSourceIndex, kIsWide}}, listSorts};
const Algorithm kLocalSort = {"sort_finish", "local_sort.h", "SortParams",
                              false,         {"finishSort"}, {{kTracksSourceIndex, kIsWide}},
                              listLocalSorts};

Variant sortVariant(const Tuning& tuning, uint64_t count, const Type& key, unsigned valueSize, bool usesAllBits,
                    bool allowsOneBlock) {
    const bool tracksSourceIndex = valueSize != 0 || !usesAllBits;
    Variant variant = {&kSmallSort,
                       count <= tuning.shortSort.tile() ? tuning.shortSort : tuning.oneBlockSort,
                       0,
                       {tracksSourceIndex, count >= kWideCount}};
    // A signed key differs from an unsigned one only in a mask that the kernel is passed, and a half from a bfloat16
    // not at all.
    variant.key = key.header.empty() ? withoutSign(key) : kNumbers[oroDataTypeFloat16];
    if (valueSize != 0) variant.value = unsignedOfSize(valueSize);
    Shape& shape = variant.shape;
    variant.sharedBytes = smallSortSharedBytes(shape.threads, shape.items, key.size, tracksSourceIndex);
    if (allowsOneBlock && count <= shape.tile()) return variant;
    variant.algorithm = &kSort;
    shape = shapeForPasses(tuning, count, SortTier::kindOf(variant.largestItem(), tracksSourceIndex));
    variant.sharedBytes = sortSharedBytes(shape.threads, shape.items, variant.largestItem(), tracksSourceIndex);
    return variant;
}

Variant planVariant(const Tuning& tuning, const Variant& passes) {
    return {&kSortPlan, tuning.sortPlan, tuning.sortPlanRoom + kPlanStateBytes, {false, passes.options[1]}, passes.key};
}

Variant localSortVariant(const Tuning& tuning, const Variant& passes, uint64_t count) {
    Variant variant = passes;
    variant.algorithm = &kLocalSort;
    variant.options[1] = false; // its offsets within a slice are small, and the others always have 64 bits
    variant.shape = count <= kMostTilesForOnePass * tuning.shortLocalSort.tile()
                        ? tuning.shortLocalSort
                        : tuning.localSort[SortTier::kindOf(passes.largestItem(), passes.options[0])];
    variant.sharedBytes = localSortSharedBytes(variant.shape.threads, variant.shape.items, passes.largestItem());
    return variant;
}

void completeSorts(std::vector<Variant>& variants, std::string_view target) {
    std::set<std::string> labels;
    for (const Variant& passes : variants)
        if (passes.algorithm == &kSort)
            labels.insert({planVariant({}, passes).label(), localSortVariant({}, passes, 1).label()});
    for (const Variant& variant : builtInVariants(target))
        if (labels.count(variant.label()) != 0) variants.push_back(variant);
}

} // namespace orochi::primitives
