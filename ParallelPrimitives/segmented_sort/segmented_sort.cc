// The sort of each segment.
#include "kernels/segmented_sort.h"
#include "../sort/sorting.h"

namespace orochi::primitives {
namespace {

Variant shortVariant(const Tuning& tuning, unsigned keySize, bool tracksSourceIndex) {
    const Shape& shape = tuning.segmentSort.*SortShapes::kindOf(keySize, tracksSourceIndex);
    Variant variant(kShortSegmentSort, shape.withThreads(tuning.leastThreads));
    variant.sharedBytes = segmentSortSharedBytes(variant.shape, keySize, tracksSourceIndex);
    variant.options = optionIf(tracksSourceIndex, kOptionTracksSourceIndex);
    variant.key = unsignedOfSize(keySize);
    return variant;
}

Variant longVariant(const Tuning& tuning, unsigned keySize, unsigned valueSize) {
    Variant variant(kLongSegmentSort);
    static_cast<Policy&>(variant) = mergePolicy(mergedItemBytes(keySize, valueSize), tuning.leastThreads);
    variant.key = unsignedOfSize(keySize);
    if (valueSize != 0) variant.value = unsignedOfSize(valueSize);
    return variant;
}

void listSegmentSorts(std::vector<Variant>& variants, const Tuning& tuning) {
    for (const unsigned keySize : {1U, 2U, 4U, 8U})
        for (const unsigned valueSize : {0U, 4U, 8U})
            variants.insert(variants.end(),
                            {shortVariant(tuning, keySize, valueSize != 0), longVariant(tuning, keySize, valueSize)});
}

/// How the first launch's blocks divide the work.
struct Sharing {
    unsigned segmentWeight = 1;
    uint64_t blocks;

    Sharing(const Call& call, const Shape& shape, uint64_t items, uint64_t segments) {
        constexpr uint64_t kLeastShare = 1024;
        // Few segments get a block each, whose digits are sooner done than a wave's merges.
        if (call.gridFor(segments, shape) == segments) {
            segmentWeight = shape.tile();
            blocks = segments + tilesFor(items, shape.tile());
            return;
        }
        // The shares are equal, so the blocks come in whole rounds.
        const uint64_t atOnce = call.gridFor(tilesFor(items + segments, kLeastShare), shape);
        blocks = atOnce * tilesFor(items + segments, atOnce * kMostTilesInShare * shape.tile());
    }
};

oroError_t runSegmentedSort(Call call, const oroSortDesc* desc, const oroSegments* segments) {
    Sorting s;
    ORO_TRY(s.read(call, desc));
    ORO_TRY(readSegments(s.segments, segments));
    s.planValues(call);
    const bool tracksSourceIndex = s.carriedBytes != 0 || s.desc.endBit - s.desc.beginBit != s.key.size * 8;
    Kernels& forShort = call.find(shortVariant(call.tuning(), s.key.size, tracksSourceIndex));
    Kernels& forLong = call.find(longVariant(call.tuning(), s.key.size, s.carriedBytes));
    if (forShort.launchers().sortSegments != forLong.launchers().sortSegments)
        return reject("the primitives' bundle has only one of the segmented sort's two programs");
    if (const auto stored = forShort.launchers().sortSegments) return stored(call, forShort, forLong, s);
    const uint64_t capacity = s.count.capacity, segmentCount = s.segments.count.capacity;
    const unsigned chunkItems = forShort.shape().tile();
    const uint64_t mostChunks = 2 * capacity / chunkItems;
    const size_t listBytes = padded(mostChunks * sizeof(ListedChunk));
    const bool mayMerge = capacity > chunkItems;
    const ScratchNeeds needs = {sizeof(ChunkControl), 0, listBytes + s.place(nullptr, mayMerge).scratchBytes};
    if (call.answer(needs) || capacity == 0 || s.segments.count.capacity == 0) return oroSuccess;
    ORO_TRY(s.prepare(call, {&forShort, &forLong, s.gatherKernels()}, needs));
    const Sorting::Buffers buffers = s.place(call.scratch().plain + listBytes, mayMerge);
    const Sharing sharing(call, forShort.shape(), capacity, segmentCount);
    const bool fillsDevice =
        tilesFor(capacity, uint64_t{kMergedRuns} * chunkItems) >= call.gridFor(UINT64_MAX, forLong.shape());
    const SegmentedSortParams params = {buffers.input,
                                        buffers.output,
                                        buffers.spare,
                                        s.segments,
                                        s.count,
                                        s.masks(),
                                        reinterpret_cast<ChunkControl*>(call.scratch().zeroed),
                                        reinterpret_cast<ListedChunk*>(call.scratch().plain),
                                        static_cast<u32>(mostChunks),
                                        chunkItems,
                                        s.carriedBytes,
                                        fillsDevice ? kMergedRuns : 1,
                                        sharing.segmentWeight};
    ORO_TRY(call.launch(forShort, 0, sharing.blocks, params));
    if (mayMerge) ORO_TRY(call.launch(forLong, 0, call.gridFor(mostChunks, forLong.shape()), params));
    return s.gatherValues(call, buffers);
}

} // namespace

const Algorithm kShortSegmentSort =
    Algorithm{AlgorithmId::ShortSegmentSort, "segmented_sort_short", "segmented_sort/kernels/segmented_sort.h",
              "SegmentedSortParams",         {"sortSegments"},       listSegmentSorts}
        .withOptions({kOptionTracksSourceIndex});
const Algorithm kLongSegmentSort = {
    AlgorithmId::LongSegmentSort, "segmented_sort_long", "segmented_sort/kernels/segmented_sort.h",
    "SegmentedSortParams",        {"mergeSegments"},     listSegmentSorts};

} // namespace orochi::primitives

oroError_t oroSegmentedSort(oroPrimitives primitives, const oroSortDesc* desc, const oroSegments* segments,
                            oroScratch* scratch, oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runSegmentedSort({primitives, scratch, stream}, desc, segments);
}
ORO_BOUNDARY_END(oroSetLastError)
