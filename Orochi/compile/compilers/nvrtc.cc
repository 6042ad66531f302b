#include "../../core/vendor.h"
#include "../../platform/immortal.h"
#include "../../platform/system.h"
#include "../../platform/text.h"
#include "../sources/declarations.h"
#include "compiler.h"

#include <algorithm>

namespace orochi::compile {
namespace {

class Nvrtc final : public Compiler {
public:
    Options languageOptions(const Job& job, const IncludeGraph& graph, const Respeller& respeller) const override {
        Options options;
        // CUDA 13 deprecates double4 and its kin, which HIP's types derive from.
        if (graph.dialect.dialect == Dialect::Hip) options.emplace_back("--diag-suppress=1444");
        if (!job.options.has({"-default-device", "--device-as-default"})) options.emplace_back("-default-device");
        if (!platform::kWindows && !job.options.has({"--device-int128", "-device-int128"}) &&
            graph.userMentions({"__int128", "__int128_t", "__uint128_t"}))
            options.emplace_back("--device-int128");
        if (!job.options.has({"-rdc", "--relocatable-device-code", "-dc", "--device-c"}) &&
            graph.anyUsersCode([&](const Code& code) { return respeller.launchesKernels(code); }))
            options.emplace_back(relocatableOption());
        if (!job.options.namesStandard && graph.anyUsersCode([](const Code& code) { return hasDesignators(code); }))
            options.emplace_back("-std=c++20");
        return options;
    }

    // A cubin for the exact GPU needs no PTX compiler in the driver. A GPU newer than nvrtc gets the newest PTX.
    std::string architectureOption(const Job& job) const override {
        const std::vector<int> known = vendorOf(ORO_API_CUDA)->backend().compilerArchitectures();
        const auto newer = std::upper_bound(known.begin(), known.end(), job.target.number());
        if (job.product == Product::ExactTarget || newer == known.begin() || newer[-1] == job.target.number())
            return "--gpu-architecture=" + job.target.name;
        return concat("--gpu-architecture=compute_", newer[-1]);
    }

    const char* relocatableOption() const override { return "-rdc=true"; }
    Options dependencyOptions(const std::string& /*file*/) const override { return {}; }
};

} // namespace

const Compiler& nvrtcCompiler() { return immortal<Nvrtc>(); }

} // namespace orochi::compile
