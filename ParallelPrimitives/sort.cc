// The radix sort of a whole array.
#include "revision2.h"
#include "sorting.h"

#include <chrono>

namespace orochi::primitives {
namespace {

/// Blocks for the sample of 64-bit keys, beyond those that the tiles need.
constexpr unsigned kSamplingBlocks = 5;

/// With a count on the device and a large capacity, few items get a launch of their own, with smaller tiles.
constexpr uint64_t kLargeCapacity = 1U << 23U, kFewItems = 1U << 20U;

Variant tiledSortVariant(const Tuning& tuning, uint64_t count, const Type& key, unsigned valueSize, bool usesAllBits,
                         bool allowsOneBlock) {
    const bool tracksOrigin = valueSize != 0 || !usesAllBits;
    Variant variant = {&kSmallSort,
                       count <= tuning.shortSort.tile() ? tuning.shortSort : tuning.oneBlockSort,
                       0,
                       {tracksOrigin, count >= kWideCount}};
    // A signed key differs from an unsigned one only in a mask that the kernel is passed, and a half from a bfloat16
    // not at all.
    variant.key = key.header.empty() ? withoutSign(key) : kNumbers[oroDataTypeFloat16];
    if (valueSize != 0) variant.value = unsignedOfSize(valueSize);
    Shape& shape = variant.shape;
    variant.sharedBytes = smallSortSharedBytes(shape.threads, shape.items, key.size, tracksOrigin);
    if (allowsOneBlock && count <= shape.tile()) return variant;
    const SortTier* tier = tuning.sortTiers.data();
    while (count > tier->mostItems) ++tier;
    variant.algorithm = &kSort;
    shape = tier->shapes[SortTier::kindOf(variant.largestItem(), tracksOrigin)];
    variant.sharedBytes = sortSharedBytes(shape.threads, shape.items, variant.largestItem(), tracksOrigin);
    return variant;
}

void listSorts(std::vector<Variant>& variants, const Tuning& tuning) {
    for (const Type& key : kNumbers)
        for (uint64_t count = 1; count <= kWideCount; count *= 2)
            for (const unsigned valueSize : {0U, 4U, 8U})
                for (const bool usesAllBits : {true, false})
                    variants.push_back(sortVariant(tuning, count, key, valueSize, usesAllBits));
}

/// One launch, for the counts from `least` to `most`.
struct SortLaunch {
    Kernels* kernels = nullptr;
    bool isOneBlock = false;
    uint64_t least = 1, most = 0;

    uint64_t tiles() const { return kernels && !isOneBlock ? tilesFor(most, kernels->shape().tile()) : 0; }
    size_t rowsBytes() const { return tiles() * sortRowBytes(most >= kWideCount); }
};

SortLaunch findSort(const Call& call, const Sorting& s, uint64_t most) {
    const bool usesAllBits = s.desc.beginBit == 0 && s.desc.endBit == s.key.size * 8;
    const bool isPlain = !s.count.onDevice.start && !s.gathers && !s.has(oroSortIndices);
    for (bool allowsOneBlock = true;; allowsOneBlock = false) {
        const Variant variant =
            tiledSortVariant(call.tuning(), most, s.key, s.carriedBytes, usesAllBits, allowsOneBlock);
        Kernels& kernels = call.find(variant, isPlain);
        const bool isOneBlock = variant.algorithm == &kSmallSort;
        if (!isOneBlock || most <= kernels.shape().tile())
            return {&kernels, isOneBlock, 1, most}; // a bundle's may be smaller
    }
}

oroError_t runSort(Call call, const oroSortDesc* desc) {
    Sorting s;
    ORO_TRY(s.read(call, desc));
    const uint64_t capacity = s.count.capacity;
    for (uint64_t count = 1; call.isRehearsal() && count < kWideCount; count *= 2) findSort(call, s, count);
    SortLaunch main = findSort(call, s, capacity), few;
    if (main.kernels->isRevision2())
        return s.withRanges([&](revision2::Ranges ranges) {
            return revision2::sort(call, *main.kernels, ranges, s.desc, main.isOneBlock);
        });
    if (s.count.onDevice.start && capacity >= kLargeCapacity) {
        few = findSort(call, s, kFewItems);
        main.least = kFewItems + 1;
    }
    const size_t rowsBytes = greater(main.rowsBytes(), few.rowsBytes());
    const ScratchNeeds needs = {main.isOneBlock ? 0 : sortControlBytes(s.key.size, capacity >= kWideCount), 0,
                                rowsBytes + s.place(nullptr, !main.isOneBlock).scratchBytes};
    if (call.answer(needs) || capacity == 0) return oroSuccess;
    ORO_TRY(s.withRanges([&](std::initializer_list<Range> ranges) {
        return call.prepare(ranges, {main.kernels, few.kernels, s.gatherKernels()}, needs);
    }));
    const Sorting::Buffers buffers = s.place(call.scratch().plain + rowsBytes, !main.isOneBlock);
    // The seed changes the passes that are run, never the result.
    const auto seed = static_cast<u32>(std::chrono::steady_clock::now().time_since_epoch().count());
    for (const SortLaunch& launch : {main, few}) {
        if (!launch.kernels) continue;
        const SortParams params = {buffers.input,
                                   buffers.output,
                                   buffers.spare,
                                   call.scratch().zeroed,
                                   call.scratch().plain,
                                   s.count,
                                   launch.least,
                                   launch.most,
                                   s.order(),
                                   seed};
        const uint64_t jobs = launch.isOneBlock ? 1 : launch.tiles() + (s.key.size == 8 ? kSamplingBlocks : 0);
        ORO_TRY(call.launch(*launch.kernels, 0, call.gridFor(jobs, launch.kernels->shape()), params));
    }
    return s.gatherValues(call, buffers);
}

} // namespace

const Algorithm kSmallSort = {
    "sort_small", "sort_small.h", "SortParams", false, {"sortSmall"}, {{{"kTracksOrigin", "origins"}}}, listSorts};
const Algorithm kSort = {
    "sort", "sort.h", "SortParams", false, {"sort"}, {{{"kTracksOrigin", "origins"}, {"kIsWide", "wide"}}}, listSorts};

Variant sortVariant(const Tuning& tuning, uint64_t count, const Type& key, unsigned valueSize, bool usesAllBits) {
    return tiledSortVariant(tuning, count, key, valueSize, usesAllBits, true);
}

} // namespace orochi::primitives

oroError_t oroSort(oroPrimitives primitives, const oroSortDesc* desc, oroScratch* scratch,
                   oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runSort({primitives, scratch, stream}, desc);
}
ORO_BOUNDARY_END(oroSetLastError)
