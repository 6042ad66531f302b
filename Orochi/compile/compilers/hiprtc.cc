#include "../../platform/immortal.h"
#include "../dialect/flatten.h"
#include "../sources/declarations.h"
#include "compiler.h"

namespace orochi::compile {
namespace {

class Hiprtc final : public Compiler {
public:
    Options languageOptions(const Job& /*job*/, const IncludeGraph& graph,
                            const Respeller& /*respeller*/) const override {
        Options options = {"-imacros", std::string(kHiddenNamesFile), "-Wno-c++11-narrowing"};
        // This also lets a template call an overload that is declared after it, so it is not for every source.
        if (graph.anyUsersCode([](const Code& code) { return completesAClassAfterATemplate(code); }))
            options.emplace_back("-fdelayed-template-parsing");
        return options;
    }

    std::string architectureOption(const Job& job) const override { return "--offload-arch=" + job.target.name; }
    const char* relocatableOption() const override { return "-fgpu-rdc"; }

    // hiprtc runs clang more than once, and its driver would not pass these on.
    Options dependencyOptions(const std::string& file) const override {
        return {"-Xclang",          "-dependency-file", "-Xclang", file,      "-Xclang",
                "-sys-header-deps", "-Xclang",          "-MT",     "-Xclang", "code"};
    }

    const char* linkAdvice() const override {
        return ". hiprtc keeps its linker's log to itself unless AMD_COMGR_REDIRECT_LOGS is stderr";
    }
};

} // namespace

const Compiler& hiprtcCompiler() { return immortal<Hiprtc>(); }

} // namespace orochi::compile
