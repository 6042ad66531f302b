// One run of hiprtc or nvrtc.
#pragma once

#include "bundle.h"
#include "sources.h"

namespace orochi::compile {

enum class Product {
    Executable,
    ExactTarget, ///< as Executable, but never PTX in place of a cubin
    Bitcode      ///< for orortcLink*
};

struct Job {
    Target target;
    Product product = Product::Executable;
    Sources sources; ///< its options are complete, but for the target
    std::vector<std::string> nameExpressions;
    std::string cacheDirectory;
    bool usesDisk = true;
};

oroError_t prepareJob(Job& job, const oroProgramDesc& desc, const Target& target,
                      Product product = Product::Executable);

/// Gives the compiled program, which the caller destroys. The log is set whether or not it compiles.
oroError_t runCompiler(orortcProgram& program, std::string& log, const Job& job);

oroError_t compileImage(Image& image, const Job& job);

} // namespace orochi::compile
