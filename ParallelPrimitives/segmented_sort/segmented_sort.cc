// The sort of each segment.
#include "kernels/segmented_sort.h"
#include "../sort/sorting.h"

namespace orochi::primitives {
namespace {

Variant sliceVariant(const Algorithm& algorithm, const Tuning& tuning, unsigned keySize) {
    const SliceShapes& shapes = &algorithm == &kShortSegmentSort ? tuning.shortSegments : tuning.longSegments;
    const Shape shape = keySize == 8 ? shapes.wide : shapes.narrow;
    Variant variant(algorithm, shape);
    variant.sharedBytes = sliceSharedBytes(shape.tile(), keySize);
    variant.key = unsignedOfSize(keySize);
    return variant;
}

void listSegmentSorts(std::vector<Variant>& variants, const Tuning& tuning) {
    for (const Algorithm* algorithm : {&kShortSegmentSort, &kLongSegmentSort})
        for (const unsigned keySize : {1U, 2U, 4U, 8U}) variants.push_back(sliceVariant(*algorithm, tuning, keySize));
}

oroError_t runSegmentedSort(Call call, const oroSortDesc* desc, const oroSegments* segments) {
    Sorting s;
    ORO_TRY(s.read(call, desc));
    ORO_TRY(readSegments(s.segments, segments));
    s.planValues(call);
    Kernels& forShort = call.find(sliceVariant(kShortSegmentSort, call.tuning(), s.key.size));
    Kernels& forLong = call.find(sliceVariant(kLongSegmentSort, call.tuning(), s.key.size));
    const uint64_t capacity = s.count.capacity;
    const unsigned shortTile = forShort.shape().tile(), chunkItems = forLong.shape().tile();
    const uint64_t mostChunks = mostChunksFor(capacity, shortTile, chunkItems);
    const size_t listBytes = padded(mostChunks * sizeof(ListedChunk));
    const bool mayMerge = capacity > chunkItems;
    const ScratchNeeds needs = {sizeof(ChunkControl), 0, listBytes + s.place(nullptr, mayMerge).scratchBytes};
    if (call.answer(needs) || capacity == 0 || s.segments.count.capacity == 0) return oroSuccess;
    ORO_TRY(s.prepare(call, {&forShort, &forLong, s.gatherKernels()}, needs));
    const Sorting::Buffers buffers = s.place(call.scratch().plain + listBytes, mayMerge);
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
                                        s.carriedBytes};
    ORO_TRY(call.launch(forShort, 0, call.gridFor(tilesFor(capacity, windowFor(shortTile)), forShort.shape()), params));
    if (capacity > shortTile) ORO_TRY(call.launch(forLong, 0, call.gridFor(mostChunks, forLong.shape()), params));
    return s.gatherValues(call, buffers);
}

} // namespace

const Algorithm kShortSegmentSort = {
    AlgorithmId::ShortSegmentSort, "segmented_sort_short", "segmented_sort/kernels/segmented_sort.h",
    "SegmentedSortParams",         {"sortShortSegments"},  listSegmentSorts};
const Algorithm kLongSegmentSort = {
    AlgorithmId::LongSegmentSort, "segmented_sort_long", "segmented_sort/kernels/segmented_sort.h",
    "SegmentedSortParams",        {"sortLongSegments"},  listSegmentSorts};

} // namespace orochi::primitives

oroError_t oroSegmentedSort(oroPrimitives primitives, const oroSortDesc* desc, const oroSegments* segments,
                            oroScratch* scratch, oroStream_t stream) ORO_BOUNDARY {
    return orochi::primitives::runSegmentedSort({primitives, scratch, stream}, desc, segments);
}
ORO_BOUNDARY_END(oroSetLastError)
