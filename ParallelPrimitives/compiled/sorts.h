// The kernels of the sorts and the top-k, which take pointers.
#pragma once

#include "offer.h"

namespace Oro {
struct Half;
struct Bfloat16;
} // namespace Oro

namespace oro::primitives {

template <class Word>
constexpr u32 kCarriedBytes = std::is_same_v<Word, None> ? 0 : sizeof(Word);

/// Calls `visit` with each kind of word that may travel with a key: the value, or else its index.
template <class Value, u32 LeastBytes, class Visit>
void forEachCarried(std::vector<CompiledKernels>& kernels, Visit visit) {
    constexpr u32 kSize = sizeof(Value);
    constexpr bool kIsWord = kSize >= LeastBytes && kSize <= 8 && (kSize & (kSize - 1)) == 0;
    if constexpr (std::is_same_v<Value, None>) {
        visit(None());
    } else {
        if constexpr (kIsWord) visit(UnsignedOf<kSize>());
        if constexpr (!kIsWord || alignof(Value) < kSize) {
            using P = CompiledPolicy<portable::kGather, None>;
            visit(u32());
            kernels.push_back(kernelsOf<P, GatherParams>(AlgorithmId::Gather,
                                                         [] __device__(const GatherParams& p) { gather<P>(p); }));
        }
    }
}

/// The host code knows the halves by other names.
template <class Key>
auto asNumbers(Key* keys) {
    using Plain = std::remove_const_t<Key>;
    using Number = Either<std::is_same_v<Plain, __half>, Oro::Half, Either<kIsHalf<Plain>, Oro::Bfloat16, Plain>>;
    return reinterpret_cast<Either<std::is_const_v<Key>, const Number, Number>*>(keys);
}

template <class Key>
constexpr bool kIsFloat =
    std::is_floating_point_v<Widened<Key>> || std::is_same_v<Key, Oro::Half> || std::is_same_v<Key, Oro::Bfloat16>;

/// Not a lambda, so that all sorts of one key share the kernel.
template <class P>
struct Planning {
    ORO_DEVICE void operator()(const SortParams& params) const { planSort<P>(params); }
};

template <u32 KeyBytes, bool IsFloat, class Word, bool Tracks>
void addSort(std::vector<CompiledKernels>& kernels) {
    constexpr u32 kBytes = maxOf(KeyBytes, kLargest<Word>);
    using Small = SortPolicy<portable::kSmallSort<kBytes, Tracks>, KeyBytes, IsFloat, Word>;
    using Plan = SortPolicy<portable::kSortPlan, KeyBytes, IsFloat, None>;
    using Passes = SortPolicy<portable::kSort<kBytes, Tracks>, KeyBytes, IsFloat, Word>;
    using Local = SortPolicy<portable::kLocalSort<kBytes, Tracks>, KeyBytes, IsFloat, Word>;
    kernels.push_back(kernelsOf<Small, SortParams>(AlgorithmId::SmallSort,
                                                   [] __device__(const SortParams& p) { sortSmall<Small>(p); }));
    kernels.push_back(kernelsOf<Plan, SortParams>(AlgorithmId::SortPlan, Planning<Plan>()));
    kernels.push_back(
        kernelsOf<Passes, SortParams>(AlgorithmId::Sort, [] __device__(const SortParams& p) { sort<Passes>(p); }));
    if constexpr (KeyBytes > 2)
        kernels.push_back(kernelsOf<Local, SortParams>(AlgorithmId::LocalSort,
                                                       [] __device__(const SortParams& p) { finishSort<Local>(p); }));
}

template <class Key, class Value>
std::vector<CompiledKernels> sortKernels() {
    std::vector<CompiledKernels> kernels;
    if constexpr (std::is_same_v<Value, None>) addSort<sizeof(Key), kIsFloat<Key>, None, false>(kernels);
    forEachCarried<Value, 1>(kernels,
                             [&](auto word) { addSort<sizeof(Key), kIsFloat<Key>, decltype(word), true>(kernels); });
    return kernels;
}

template <u32 KeyBytes, bool Tracks>
CompiledKernels shortSegmentKernels() {
    using P = CompiledPolicy<portable::kSegmentSort<KeyBytes, Tracks>, UnsignedOf<KeyBytes>>;
    return kernelsOf<P, SegmentedSortParams>(AlgorithmId::ShortSegmentSort,
                                             [] __device__(const SegmentedSortParams& p) { sortSegments<P>(p); });
}

template <u32 KeyBytes, class Word>
CompiledKernels longSegmentKernels() {
    constexpr u32 kBytes = mergedItemBytes(KeyBytes, kCarriedBytes<Word>);
    using P = CompiledPolicy<portable::kMergeSort<kBytes>, UnsignedOf<KeyBytes>, None, Word>;
    return kernelsOf<P, SegmentedSortParams>(AlgorithmId::LongSegmentSort,
                                             [] __device__(const SegmentedSortParams& p) { mergeSegments<P>(p); });
}

template <u32 KeyBytes, class Value>
std::vector<CompiledKernels> segmentedSortKernels() {
    std::vector<CompiledKernels> kernels = {shortSegmentKernels<KeyBytes, true>()};
    if constexpr (std::is_same_v<Value, None>) kernels.push_back(shortSegmentKernels<KeyBytes, false>());
    forEachCarried<Value, 4>(kernels,
                             [&](auto word) { kernels.push_back(longSegmentKernels<KeyBytes, decltype(word)>()); });
    return kernels;
}

/// The closure of each kernel of a merge sort.
template <class P, class Order, bool Merges, bool IsShort>
struct MergeStep {
    Order isBefore;

    ORO_DEVICE void operator()(const MergeSortParams& params) const {
        if constexpr (!Merges)
            sortTiles<P, IsShort>(params, isBefore);
        else if constexpr (IsShort)
            mergeShortRuns<P>(params, isBefore);
        else
            mergeRuns<P>(params, isBefore);
    }
};

/// `isBefore` must last until the call returns.
template <class Key, class Value, class Order>
std::vector<CompiledKernels> mergeSortKernels(const Order& isBefore) {
    std::vector<CompiledKernels> kernels;
    forEachCarried<Value, 4>(kernels, [&](auto word) {
        using Word = decltype(word);
        constexpr u32 kBytes = mergedItemBytes(sizeof(Key), kCarriedBytes<Word>);
        using P = CompiledPolicy<portable::kMergeSort<kBytes>, Key, None, Word>;
        CompiledKernels all = kernelsOf<P, MergeSortParams>(
            AlgorithmId::MergeSort, MergeStep<P, Order, false, false>{isBefore},
            MergeStep<P, Order, true, false>{isBefore}, MergeStep<P, Order, false, true>{isBefore},
            MergeStep<P, Order, true, true>{isBefore});
        all.closures.fill(&isBefore); // a step has no other member
        kernels.push_back(all);
    });
    return kernels;
}

template <u32 KeyBytes>
std::vector<CompiledKernels> topKKernels() {
    using P = CompiledPolicy<portable::kTopK<KeyBytes>, UnsignedOf<KeyBytes>>;
    return {kernelsOf<P, TopKParams>(AlgorithmId::TopK, [] __device__(const TopKParams& p) { topK<P>(p); })};
}

} // namespace oro::primitives
