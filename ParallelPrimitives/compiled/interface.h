// How a program that oroc++ has built offers its own kernels to the primitives' host code. It is not for users.
#pragma once

#include "../../Orochi/Orochi.h"
#include "../common/kernels/params.h"

#include <array>
#include <cstdint>

namespace oro::primitives {

enum class AlgorithmId { // isRadixSort's come first
    SmallSort,
    SortPlan,
    Sort,
    LocalSort,
    Gather,
    ShortSegmentSort,
    LongSegmentSort,
    MergeSort,
    TopK,
    Scan,
    SegmentedScan,
    Reduce,
    SegmentedReduce,
    FewSegmentsReduce,
    Extremum,
    Select,
    Runs,
    Histogram,
    Search
};

/// These are the radix sorts, whole or in segments, and their gather.
constexpr bool isRadixSort(AlgorithmId id) { return id <= AlgorithmId::LongSegmentSort; }

/// The choices within an algorithm. Each is a constant of the kernels' policy.
enum Option : unsigned {
    kOptionTracksSourceIndex = 1U << 0U, ///< a sort notes where each item stood, as its key alone does not tell
    kOptionIsWide = 1U << 1U,            ///< positions need 64 bits
    kOptionByKey = 1U << 2U,
    kOptionUsesFlags = 1U << 3U,
    kOptionMovesBytes = 1U << 4U,
    kOptionHasTotals = 1U << 5U,
    kOptionCountsItems = 1U << 6U,
    kOptionIsReal = 1U << 7U,
    kOptionFillsEnds = 1U << 8U ///< a selection puts the other items at the end, backwards
};

constexpr unsigned optionIf(bool condition, Option option) { return condition ? unsigned{option} : 0U; }

constexpr unsigned kMostKernels = 4;

/// Each takes the algorithm's parameters, and then its closure, which holds the iterators and the operators.
struct CompiledKernels {
    AlgorithmId algorithm;
    Policy policy;
    unsigned valueBytes; ///< 0 where there are no values
    std::array<const void*, kMostKernels> symbols, closures;
};

struct CompiledCall {
    const CompiledKernels* kernels;
    size_t count;
    oroError_t (*findFunction)(oroFunction_t* function, const void* symbol);
};

/// In a call's description this address stands for an iterator, which only the closure has.
constexpr uintptr_t kIteratorAddress = ~uintptr_t{255};

/// This thread's calls take their kernels from there, until it passes null. oroc++ links the host code statically.
void useCompiled(const CompiledCall* call);

} // namespace oro::primitives
