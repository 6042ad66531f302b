// A request to compile, with all that is known of it before any header is read.
#pragma once

#include "options.h"

#include <memory>

namespace orochi::compile {

enum class Product {
    Executable,
    ExactTarget, ///< as Executable, but never PTX in place of a cubin
    Bitcode      ///< for orortcLink*
};

/// An oroProgramDesc that owns its text.
struct Description {
    std::shared_ptr<const std::string> source; ///< null if it is the file at `path`
    std::string path;
    bool hasName = true; ///< or else `path` is made up
    std::vector<std::string> options;
    std::vector<std::pair<std::string, std::string>> headers;
    std::vector<std::string> nameExpressions;
    unsigned flags = 0;
    std::string cacheDirectory;
    const void* scope = nullptr;
    std::string workingFolder; ///< empty until it is pinned
};

/// Refuses null and unknown members.
oroError_t copyDescription(Description& description, const oroProgramDesc& desc);

/// Makes relative paths keep the meaning that they have now. Asking again for a loaded program does without this.
void pinWorkingFolder(Description& description);

struct Job {
    Description description;
    Target target;
    Product product = Product::Executable;
    CompilerOptions options;
    std::shared_ptr<const std::string> source;    ///< the main source's bytes
    std::pair<uint64_t, uint64_t> sourceIdentity; ///< if it is a file
    std::vector<std::string> variableFolders;     ///< from CPATH and its kin
    std::vector<std::string> ccclFolders;
    std::vector<std::string> toolkitRoots; ///< from CUDA_HOME and its kin
    Probes probes;                         ///< of the main source and of what the options name

    bool hasFlag(unsigned flag) const { return (description.flags & flag) != 0; }
};

/// Sets the job's probes even if it fails.
oroError_t prepareJob(Job& job, Description description, const Target& target, Product product = Product::Executable);
oroError_t prepareJob(Job& job, const oroProgramDesc& desc, const Target& target,
                      Product product = Product::Executable);

/// All that decides a job's code, but for the files that it includes.
struct Manifest {
    std::string program;
    std::string lines; ///< each is "what<TAB>value"
};

/// The lines of a manifest that do not concern the compiler.
std::string describeInputs(const Job& job);

/// It does not load nvrtc.
oroError_t describeJob(Manifest& manifest, const Job& job);

} // namespace orochi::compile
