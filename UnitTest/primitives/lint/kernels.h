// Instantiates each of the primitives' kernels once, so that clang-tidy sees their code.
#define ORO_PRIMITIVES_ON_DEVICE
#include <ParallelPrimitives/histogram/kernels/histogram.h>
#include <ParallelPrimitives/merge_sort/kernels/merge_sort.h>
#include <ParallelPrimitives/reduce/kernels/extremum.h>
#include <ParallelPrimitives/reduce/kernels/segmented_reduce.h>
#include <ParallelPrimitives/runs/kernels/runs.h>
#include <ParallelPrimitives/scan/kernels/scan.h>
#include <ParallelPrimitives/scan/kernels/segmented_scan.h>
#include <ParallelPrimitives/search/kernels/search.h>
#include <ParallelPrimitives/segmented_sort/kernels/segmented_sort.h>
#include <ParallelPrimitives/select/kernels/select.h>
#include <ParallelPrimitives/sort/kernels/gather.h>
#include <ParallelPrimitives/sort/kernels/local_sort.h>
#include <ParallelPrimitives/sort/kernels/sort.h>
#include <ParallelPrimitives/sort/kernels/sort_plan.h>
#include <ParallelPrimitives/sort/kernels/sort_small.h>
#include <ParallelPrimitives/top_k/kernels/top_k.h>

namespace oro::primitives {

template <bool Option>
struct LintPolicy : Tile<256, 8, 4, 1, 65536> {
    using Key = u64;
    using Input = u32;
    using Value = u32;
    using Result = u32;
    using Constant = u32;
    static constexpr bool kKeyIsFloat = Option, kHasValues = true, kTracksSourceIndex = true, kIsWide = Option,
                          kByKey = Option;
    static constexpr bool kUsesFlags = Option, kMovesBytes = Option, kHasTotals = true, kCountsItems = Option,
                          kIsReal = Option, kFillsEnds = false;

    static Key comparable(Key key) { return key; }
    static Value transform(Input x) { return x; }
    static Value combine(Value a, Value b) { return a + b; }
    static Result narrow(Value value) { return value; }
    static bool isBefore(Key a, Key b) { return a < b; }
    static bool test(Input x, Constant argument) { return x < argument; }
};

template <class P>
void instantiate() {
    planSort<P>({}), sort<P>({}), finishSort<P>({}), sortSmall<P>({}), gather<P>({}), sortSegments<P>({}),
        mergeSegments<P>({});
    scan<P>({}, 0), scanSegments<P>({}, 0), reduce<P>({}, 0), reduceSegments<P>({}, 0), reduceFewSegments<P>({}, 0);
    select<P>({}, 0), selectCounted<P>({}, 0), countSelected<P>({}, 0), partition<P>({}, 0), encodeRuns<P>({});
    sortTiles<P>({}), mergeRuns<P>({}), sortShortTiles<P>({}), mergeShortRuns<P>({}), topK<P>({});
    findExtremum<P>({}), countInShared<P>({}), countInOutput<P>({}), search<P>({});
}

template void instantiate<LintPolicy<false>>();
template void instantiate<LintPolicy<true>>();

} // namespace oro::primitives
