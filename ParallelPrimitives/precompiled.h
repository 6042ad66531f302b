// The sort of a build with ORO_PRECOMPILED, which has compiled RadixSortKernels.h by itself.
#pragma once

#include "variant.h"

namespace orochi::primitives {

/// Belongs to one context, and loads the code when it is first asked.
class PrecompiledSort {
public:
    /// The kernel that computes the same, with its symbol as its name. If that should be there and is not, says why.
    std::optional<StoredVariant> find(const Variant& wanted, std::string& problem);

    oroProgram program() const { return m_program; }

private:
    oroProgram m_program = nullptr;
    std::string m_problem;
};

} // namespace orochi::primitives
