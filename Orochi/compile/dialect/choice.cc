#include "choice.h"

#include "../../platform/text.h"
#include "../builtin_headers.h"

#include <algorithm>
#include <set>

namespace orochi::compile {
namespace {

/// The dialects whose runtime headers the user's files include, anywhere or only outside every #if.
std::set<Dialect> runtimesIncluded(const IncludeGraph& graph, bool countsConditional) {
    std::set<Dialect> runtimes;
    std::set<size_t> seen = {IncludeGraph::kOptions, IncludeGraph::kMain};
    for (std::vector<size_t> pending(seen.begin(), seen.end()); !pending.empty();) {
        const IncludeGraph::File& file = graph.files[pending.back()];
        pending.pop_back();
        for (const auto& [index, branches] : file.branches) {
            const Directive& directive = file.source->scan.directives[index];
            if (directive.kind >= Directive::Kind::Embed || (directive.isConditional && !countsConditional)) continue;
            for (const IncludeGraph::Branch& branch : branches) {
                const std::string name = branch.text.substr(1, branch.text.size() - 2);
                if (name == "cuda_runtime.h" || name == "cuda_runtime_api.h")
                    runtimes.insert(Dialect::Cuda);
                else if (name == "hip/hip_runtime.h" || name == "hip/hip_runtime_api.h")
                    runtimes.insert(Dialect::Hip);
                else if (branch.file != IncludeGraph::kMissing && graph.files[branch.file].isUsers() &&
                         seen.insert(branch.file).second)
                    pending.push_back(branch.file);
            }
        }
    }
    return runtimes;
}

} // namespace

DialectChoice chooseDialect(const Job& job, const IncludeGraph& graph) {
    if (job.hasFlag(oroCompileNoAdditions)) return {Dialect::Native, "additions are off"};
    if (job.options.dialect) return {*job.options.dialect, "an option names it"};
    const std::string path = lowercase(job.description.path);
    if (endsWith(path, ".hip") || endsWith(path, ".hip.cpp")) return {Dialect::Hip, "of the file's extension"};
    if (runtimesIncluded(graph, true).size() == 2)
        return {Dialect::Native, "the source includes the runtime headers of both vendors"};
    if (const std::set<Dialect> runtimes = runtimesIncluded(graph, false); !runtimes.empty())
        return {*runtimes.begin(), "of the runtime header that the source includes"};
    if (!job.description.hasName) {
        const auto isOrochis = [](const IncludeGraph::File& file) { return isPublicDeviceHeader(file.location.path); };
        if (std::any_of(graph.files.begin(), graph.files.end(), isOrochis))
            return {Dialect::Native, "the source has no name and includes OrochiDevice.h"};
        return {Dialect::Cuda, "the source has no name"};
    }
    if (endsWith(path, ".cu") || endsWith(path, ".cuh")) return {Dialect::Cuda, "of the file's extension"};
    return {Dialect::Native, "nothing names another"};
}

} // namespace orochi::compile
