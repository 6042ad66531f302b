// The sort of a build with ORO_PRECOMPILED, which has compiled RadixSortKernels.h by itself.
#pragma once

#include "kernels.h"

namespace orochi::primitives {

/// Belongs to one context, and loads the code when it is first asked.
class PrecompiledSort {
public:
    /// The kernel that computes the same. If that should be there and is not, says why.
    std::optional<Prebuilt> find(const Variant& wanted, std::string& problem);

private:
    oroProgram m_program = nullptr;
    std::string m_problem;
};

} // namespace orochi::primitives
