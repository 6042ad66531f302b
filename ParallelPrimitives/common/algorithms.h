// The table of algorithms. Each has a folder with its kernels, and with a source file for its variants and its calls.
#pragma once

#include "variant.h"

#define ORO_ALGORITHMS(row)                                                                                            \
    row(kSmallSort) row(kSortPlan) row(kSort) row(kLocalSort) row(kGather) row(kShortSegmentSort)                      \
        row(kLongSegmentSort) row(kMergeSort) row(kTopK) row(kScan) row(kSegmentedScan) row(kReduce)                   \
            row(kSegmentedReduce) row(kFewSegmentsReduce) row(kExtremum) row(kSelect) row(kRuns) row(kHistogram)       \
                row(kSearch)

namespace orochi::primitives {

#define ORO_DECLARE_ALGORITHM(name) extern const Algorithm name;
ORO_ALGORITHMS(ORO_DECLARE_ALGORITHM)
#undef ORO_DECLARE_ALGORITHM

#define ORO_ADDRESS_OF(name) &(name),
inline constexpr const Algorithm* kAlgorithms[] = {ORO_ALGORITHMS(ORO_ADDRESS_OF)};
#undef ORO_ADDRESS_OF

/// Every variant with built-in types and operators that a target's code may be asked for.
std::vector<Variant> builtInVariants(std::string_view target);

} // namespace orochi::primitives
