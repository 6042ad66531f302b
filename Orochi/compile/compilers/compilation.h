// Compiles a job, with one call of the compiler.
#pragma once

#include "compiler_run.h"
#include "signatures.h"

namespace orochi::compile {

struct Compilation {
    CompiledProgram program;
    std::string log;
    Signatures signatures;
    Probes probes;
    std::string whyUncached; ///< empty unless the probes leave the code open
};

/// The log and the probes are set whether or not it compiles.
oroError_t compileJob(Compilation& compilation, const Job& job);

/// With no cache.
oroError_t compileImage(Image& image, const Job& job);

} // namespace orochi::compile
