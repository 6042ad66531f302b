// Instantiates each of the primitives' kernels once, so that clang-tidy sees their code.
#define ORO_PRIMITIVES_ON_DEVICE
#include <ParallelPrimitives/kernels/extremum.h>
#include <ParallelPrimitives/kernels/gather.h>
#include <ParallelPrimitives/kernels/histogram.h>
#include <ParallelPrimitives/kernels/local_sort.h>
#include <ParallelPrimitives/kernels/runs.h>
#include <ParallelPrimitives/kernels/scan.h>
#include <ParallelPrimitives/kernels/search.h>
#include <ParallelPrimitives/kernels/segmented_reduce.h>
#include <ParallelPrimitives/kernels/segmented_scan.h>
#include <ParallelPrimitives/kernels/segmented_sort.h>
#include <ParallelPrimitives/kernels/select.h>
#include <ParallelPrimitives/kernels/sort.h>
#include <ParallelPrimitives/kernels/sort_plan.h>
#include <ParallelPrimitives/kernels/sort_small.h>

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
                          kIsReal = Option;

    static Key comparable(Key key) { return key; }
    static Value transform(Input x) { return x; }
    static Value combine(Value a, Value b) { return a + b; }
    static Result narrow(Value value) { return value; }
    static bool test(Input x, Constant argument) { return x < argument; }
};

template <class P>
void instantiate() {
    planSort<P>({}), sort<P>({}), finishSort<P>({}), sortSmall<P>({}), gather<P>({}), sortShortSegments<P>({}),
        sortLongSegments<P>({});
    scan<P>({}, 0), scanSegments<P>({}, 0), reduce<P>({}, 0), reduceSegments<P>({}, 0), reduceFewSegments<P>({}, 0);
    select<P>({}, 0), selectCounted<P>({}, 0), countSelected<P>({}, 0), partition<P>({}, 0), encodeRuns<P>({});
    findExtremum<P>({}), countInShared<P>({}), countInOutput<P>({}), search<P>({});
}

template void instantiate<LintPolicy<false>>();
template void instantiate<LintPolicy<true>>();

} // namespace oro::primitives
