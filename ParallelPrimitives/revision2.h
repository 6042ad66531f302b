// Launches the kernels of revision 2, which users' bundles hold. Those kernels are frozen, and so is this.
#pragma once

#include "call.h"

namespace orochi::primitives::revision2 {

std::array<const char*, 4> kernelsOf(const Algorithm& algorithm);
unsigned sharedBytesOf(const StoredVariant& stored);

using Ranges = std::initializer_list<Range>;

/// Each answers a question for the scratch's size, or checks the ranges and runs.
oroError_t sort(Call& call, Kernels& kernels, Ranges ranges, const oroSortDesc& desc, bool isSmall);
oroError_t scan(Call& call, Kernels& kernels, Ranges ranges, const oroCombineDesc& desc, const Type& type,
                bool isExclusive);
oroError_t reduce(Call& call, Kernels& kernels, Ranges ranges, const oroCombineDesc& desc, const Type& type);
oroError_t select(Call& call, Kernels& kernels, Ranges ranges, const oroSelectDesc& desc, bool keepsRest);

} // namespace orochi::primitives::revision2
