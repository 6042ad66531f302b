#include "../../platform/immortal.h"
#include "compiler.h"

namespace orochi::compile {
namespace {

class HostCompiler final : public Compiler {
public:
    Options languageOptions(const Job& /*job*/, const IncludeGraph& /*graph*/,
                            const Respeller& /*respeller*/) const override {
        return {"-nogpuinc"};
    }

    std::string architectureOption(const Job& job) const override { return "--offload-arch=" + job.target.name; }
    const char* relocatableOption() const override { return "-fgpu-rdc"; }
    Options dependencyOptions(const std::string& file) const override { return {"-MF", file}; }
};

} // namespace

const Compiler& hostCompiler() { return immortal<HostCompiler>(); }

} // namespace orochi::compile
