// The kernels of cuBLAS and cuRAND, which a link compiles for its own targets and keeps in the user's cache.
#pragma once

#include "../passes/passes.h"
#include "request.h"

namespace orochi::toolchain {

class LibraryKernels {
public:
    LibraryKernels(Plan& plan, const Request& request, const Installation& installation);

    /// Plans an object for each such library that the command names, and adds the jobs that make it.
    Arguments planObjects(Plan::Ids& jobs);

private:
    std::string planCode(const std::string& name, Plan::Ids& jobs);

    Plan& m_plan;
    const Request& m_request;
    const Installation& m_installation;
    Options m_options; ///< with none of the user's macros or fast maths
    Passes m_passes;
};

} // namespace orochi::toolchain
