// Launches the kernels of earlier revisions, which users' bundles hold. Those kernels are frozen, so where
// today's parameters serve them, the layout is asserted.
#pragma once

#include "../common/launchers.h"
#include "bundle.h"

namespace orochi::primitives {

/// It has only the plain sort, scan, reduction, selection and partition, with other parameters.
namespace revision2 {
extern const Launchers kLaunchers;
std::array<const char*, kMostKernels> kernelsOf(const Algorithm& algorithm);
unsigned sharedBytesOf(const StoredVariant& stored);
} // namespace revision2

/// Its sort is one kernel, which makes its own plan and all passes. The rest is as in revision 4.
namespace revision3 {
extern const Launchers kLaunchers;
}

/// Its histogram, its segmented sort and its reduction of few segments divide their work in other ways.
namespace revision4 {
extern const Launchers kLaunchers;
std::array<const char*, kMostKernels> kernelsOf(const Algorithm& algorithm);

/// What a release with this revision or an earlier one may have stored for the same call.
Variant variantFor(Variant wanted);

oroError_t reduceFewSegments(Call& call, Kernels& kernels, Ranges ranges, const Combining& c, const Segments& segments);
oroError_t sortSegments(Call& call, Kernels& forShort, Kernels& forLong, const Sorting& s);
oroError_t countBins(Call& call, Kernels& kernels, HistogramParams params);
} // namespace revision4

} // namespace orochi::primitives
