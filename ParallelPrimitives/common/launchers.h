// Where the kernels of a stored bundle are launched in another way than today's, stored/ takes the call over.
#pragma once

#include "checks.h"

namespace oro::primitives {
struct HistogramParams;
}

namespace orochi::primitives {

class Call;
class Kernels;
class Sorting;
struct Combining;

/// Each that is not null answers a question for the scratch's size, or checks the ranges and runs.
struct Launchers {
    oroError_t (*sort)(Call&, Kernels&, const Sorting&) = nullptr;
    oroError_t (*scan)(Call&, Kernels&, Ranges, const Combining&, bool isExclusive) = nullptr;
    oroError_t (*reduce)(Call&, Kernels&, Ranges, const Combining&) = nullptr;
    oroError_t (*reduceFewSegments)(Call&, Kernels&, Ranges, const Combining&, const Segments&) = nullptr;
    oroError_t (*select)(Call&, Kernels&, Ranges, const oroSelectDesc&, bool keepsRest) = nullptr;
    oroError_t (*sortSegments)(Call&, Kernels& forShort, Kernels& forLong, const Sorting&) = nullptr;

    /// Only launches, once the bins are zero.
    oroError_t (*countBins)(Call&, Kernels&, HistogramParams) = nullptr;
};

} // namespace orochi::primitives
