// What sets nvrtc, hiprtc and the host device's compiler apart.
#pragma once

#include "../dialect/respell.h"

namespace orochi::compile {

class Compiler {
public:
    using Options = std::vector<std::string>;

    /// What makes it take the language that nvcc and hipcc take.
    virtual Options languageOptions(const Job& job, const IncludeGraph& graph, const Respeller& respeller) const = 0;

    virtual std::string architectureOption(const Job& job) const = 0;
    virtual const char* relocatableOption() const = 0;

    /// What has it list the files that it reads by itself. Empty if it cannot.
    virtual Options dependencyOptions(const std::string& file) const = 0;

    /// For the end of the message of a link that failed.
    virtual const char* linkAdvice() const { return ""; }

protected:
    ~Compiler() = default;
};

const Compiler& nvrtcCompiler();
const Compiler& hiprtcCompiler();
const Compiler& hostCompiler();

inline const Compiler& compilerFor(const Target& target) {
    if (target.api() == ORO_API_CUDA) return nvrtcCompiler();
    return target.kind == Target::Kind::Host ? hostCompiler() : hiprtcCompiler();
}

} // namespace orochi::compile
