// The policies of kernels that are compiled with a program. It does not know its GPU, so they fit every one.
#pragma once

#include "../histogram/kernels/histogram.h"
#include "../merge_sort/kernels/merge_sort.h"
#include "../reduce/kernels/extremum.h"
#include "../reduce/kernels/segmented_reduce.h"
#include "../runs/kernels/runs.h"
#include "../scan/kernels/scan.h"
#include "../scan/kernels/segmented_scan.h"
#include "../search/kernels/search.h"
#include "../segmented_sort/kernels/segmented_sort.h"
#include "../select/kernels/select.h"
#include "../sort/kernels/gather.h"
#include "../sort/kernels/local_sort.h"
#include "../sort/kernels/sort.h"
#include "../sort/kernels/sort_small.h"
#include "../top_k/kernels/top_k.h"
#include "adapters.h"

namespace oro::primitives {

/// Stands for a type that an algorithm does not have.
struct None {};

template <const Policy& Fields, class KeyType, class InputType = None, class ValueType = None>
struct CompiledPolicy
    : Tile<Fields.shape.threads, Fields.shape.items, Fields.shape.lookBack, Fields.shape.prefetch, Fields.sharedBytes> {
    using Key = Stored<KeyType>;
    using Input = Stored<InputType>;
    using Value = Either<std::is_same_v<ValueType, None>, u8, Stored<ValueType>>;
    using Result = Value;

    static constexpr Policy kFields = Fields;
    static constexpr bool kKeyIsFloat = false, kHasValues = !std::is_same_v<ValueType, None>;
    static constexpr bool kTracksSourceIndex = Fields.has(kOptionTracksSourceIndex),
                          kIsWide = Fields.has(kOptionIsWide), kByKey = Fields.has(kOptionByKey),
                          kUsesFlags = Fields.has(kOptionUsesFlags), kMovesBytes = Fields.has(kOptionMovesBytes),
                          kHasTotals = Fields.has(kOptionHasTotals), kCountsItems = Fields.has(kOptionCountsItems),
                          kIsReal = Fields.has(kOptionIsReal), kFillsEnds = Fields.has(kOptionFillsEnds);

    static ORO_DEVICE Value transform(const Input& item) {
        return stored(static_cast<ValueType>(reinterpreted<InputType>(item)));
    }
    static ORO_DEVICE Value narrow(Value value) { return value; }
};

/// The sorts see a key as its bits.
template <const Policy& Fields, u32 KeyBytes, bool KeyIsFloat, class Word>
struct SortPolicy : CompiledPolicy<Fields, UnsignedOf<KeyBytes>, None, Word> {
    static constexpr bool kKeyIsFloat = KeyIsFloat;
};

template <class... Types>
constexpr u32 kLargest = [] {
    u32 largest = 1;
    ((largest = maxOf<u32>(largest, sizeof(Types))), ...);
    return largest;
}();

namespace portable {

constexpr u32 kSharedBytes = 47 * 1024;

/// Items that are staged in shared memory. The largest get fewer threads.
constexpr Policy staging(Shape shape, u32 bytes, unsigned options) {
    shape = shape.forItemsOf(bytes);
    if (bytes > 128) shape.threads = 128;
    return {shape, shape.tile() * bytes, options};
}

/// With as many items, up to the shape's, as fit.
template <class SharedBytesOf>
constexpr Policy filling(Shape shape, unsigned options, SharedBytesOf sharedBytesOf) {
    while (sharedBytesOf(shape) > kSharedBytes) shape.items -= 2;
    return {shape, sharedBytesOf(shape), options};
}

constexpr Shape inFours(u32 items) { return Shape{256, items}.withBlocksPerUnit(4); }
constexpr Shape inThrees(u32 items) { return Shape{256, items}.withBlocksPerUnit(3); }
constexpr Shape inPairs(u32 items) { return Shape{256, items}.withBlocksPerUnit(2); }

template <u32 Bytes>
inline constexpr Policy kScan = {inThrees(28).withPrefetch(240).forItemsOf(Bytes)};
template <u32 Bytes, bool ByKey>
inline constexpr Policy kSegmentedScan = {inThrees(24).withPrefetch(90).forItemsOf(Bytes), 0,
                                          optionIf(ByKey, kOptionByKey)};
template <u32 Bytes>
inline constexpr Policy kReduce = {Shape{256, 16}.withBlocksPerUnit(8).forItemsOf(Bytes)};
template <u32 Bytes>
inline constexpr Policy kSegmentedReduce = {inFours(Bytes <= 4 ? 16 : 8).forItemsOf(Bytes)};
template <u32 Bytes>
inline constexpr Policy kFewSegmentsReduce = {fewSegmentsShape(Bytes)};
template <u32 Bytes>
inline constexpr Policy kExtremum = {extremumShape(Bytes)};
template <u32 Bytes, unsigned Options, bool KeepsRest>
inline constexpr Policy kSelect = staging(inThrees(KeepsRest ? 16 : 32).withPrefetch(240), Bytes, Options);
template <u32 Bytes, unsigned Options>
inline constexpr Policy kRuns = staging(inThrees(24).withPrefetch(120), Bytes, Options);
template <class T>
inline constexpr Policy kHistogram = {histogramShape(sizeof(T)), kSharedBytes,
                                      optionIf(std::is_floating_point_v<T>, kOptionIsReal)};
inline constexpr Policy kSearch = {kSearchShape}, kGather = {kGatherShape};
inline constexpr Policy kSortPlan = {inPairs(16), kSharedBytes};

template <u32 Bytes, bool Tracks>
inline constexpr Policy kSmallSort = {inPairs(8), smallSortSharedBytes(256, 8, Bytes, Tracks),
                                      optionIf(Tracks, kOptionTracksSourceIndex)};
template <u32 Bytes, bool Tracks>
inline constexpr Policy kSort = filling(inPairs(33).withLookBack(4).withPrefetch(1),
                                        optionIf(Tracks, kOptionTracksSourceIndex),
                                        [](Shape s) { return sortSharedBytes(s.threads, s.items, Bytes, Tracks); });
template <u32 Bytes, bool Tracks>
inline constexpr Policy kLocalSort = filling(inPairs(23).withPrefetch(1), optionIf(Tracks, kOptionTracksSourceIndex),
                                             [](Shape s) {
                                                 return localSortSharedBytes(s.threads, s.items, maxOf(Bytes, 4U));
                                             });
template <u32 Bytes, bool Tracks>
inline constexpr Policy kSegmentSort = filling(inPairs(17), optionIf(Tracks, kOptionTracksSourceIndex),
                                               [](Shape s) { return segmentSortSharedBytes(s, Bytes, Tracks); });
template <u32 ItemBytes>
inline constexpr Policy kMergeSort = mergePolicy(ItemBytes);
template <u32 Bytes>
inline constexpr Policy kTopK = {kTopKShape.forItemsOf(Bytes)};

} // namespace portable
} // namespace oro::primitives
