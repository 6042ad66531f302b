#include "compilation.h"

#include "../core/errors.h"
#include "../core/vendor.h"
#include "../platform/log.h"
#include "../platform/system.h"
#include "../platform/text.h"
#include "builtin_headers.h"
#include "declarations.h"
#include "dependency_file.h"
#include "explain.h"
#include "respell.h"

#include <algorithm>

namespace orochi::compile {
namespace {

template <class Predicate>
bool anyUsersFile(const IncludeGraph& graph, Predicate predicate) {
    return std::any_of(graph.files.begin(), graph.files.end(),
                       [&](const IncludeGraph::File& file) { return file.isUsers() && predicate(file.source->scan); });
}

/// What makes a compiler take the language that nvcc and hipcc take.
std::vector<std::string> languageOptions(const Job& job, const IncludeGraph& graph, const Respeller& respeller) {
    std::vector<std::string> options;
    if (job.options.asksForOldStandard()) options.emplace_back("-std=c++17");
    if (job.target.kind == Target::Kind::Host) options.emplace_back("-nogpuinc");
    if (job.target.kind == Target::Kind::Amd)
        options.insert(options.end(), {"-imacros", std::string(kHiddenNamesFile), "-Wno-c++11-narrowing"});
    // This also lets a template call an overload that is declared after it, so it is not for every source.
    if (job.target.kind == Target::Kind::Amd &&
        anyUsersFile(graph, [](const Scan& scan) { return completesAClassAfterATemplate(scan.code); }))
        options.emplace_back("-fdelayed-template-parsing");
    if (job.target.api() != ORO_API_CUDA) return options;
    // CUDA 13 deprecates double4 and its kin, which HIP's types derive from.
    if (graph.dialect.dialect == Dialect::Hip) options.emplace_back("--diag-suppress=1444");
    if (!job.options.has({"-default-device", "--device-as-default"})) options.emplace_back("-default-device");
    if (!platform::kWindows && !job.options.has({"--device-int128", "-device-int128"}) &&
        graph.userMentions({"__int128", "__int128_t", "__uint128_t"}))
        options.emplace_back("--device-int128");
    if (!job.options.has({"-rdc", "--relocatable-device-code", "-dc", "--device-c"}) &&
        anyUsersFile(graph, [&](const Scan& scan) { return respeller.launchesKernels(scan.code); }))
        options.emplace_back("-rdc=true");
    if (!job.options.namesStandard && anyUsersFile(graph, [](const Scan& scan) { return hasDesignators(scan.code); }))
        options.emplace_back("-std=c++20");
    return options;
}

oroError_t compileGraph(Compilation& out, const Job& job, IncludeGraph& graph, Prober& prober) {
    const std::string how =
        concat(job.description.path, " for ", job.target.name, " in the dialect ", nameOf(graph.dialect.dialect));
    logLine(Log::Cache, concat("compiling ", how, ", because ", graph.dialect.reason));
    const Respeller respeller(graph, job.target);
    const bool isPlain = graph.headers == HeaderSet::Plain;
    std::vector<std::string> options = isPlain ? std::vector<std::string>() : languageOptions(job, graph, respeller);
    FlatSources sources = flatten(graph, respeller, job.target);
    if (!options.empty() && options.back() == "-std=c++20")
        sources.files.front().text.insert(0, "#undef __cplusplus\n#define __cplusplus 201703L\n");
    for (size_t i = 0; graph.compilerReadsFiles && i < job.options.folders.size(); ++i)
        options.push_back("-I" + inFolder(prober.workingFolder(), job.options.folders[i]));
    std::vector<std::string> allOptions = options;
    std::optional<DependencyFile> dependencies;
    if (graph.compilerReadsFiles && job.target.api() == ORO_API_HIP)
        for (std::string& option : dependencies.emplace().optionsFor(job.target))
            allOptions.push_back(std::move(option));

    CompilerRun run;
    const oroError_t error = runCompiler(run, job, sources, allOptions);
    if (dependencies && !dependencies->watchListedFiles(prober))
        out.whyUncached = "the compiler did not list the files that it read";
    if (graph.userMentions({"__DATE__", "__TIME__", "__TIMESTAMP__"})) out.whyUncached = "it has __DATE__ or __TIME__";
    out.log = restoreNames(run.log, sources);
    if (error != oroSuccess) {
        out.log += adviseOn(out.log, missingHeaderIn(run.log, sources), graph, job);
        return amendFailure(error, concat(", compiling ", how, ":\n", out.log));
    }
    out.signatures = readSignatures(run.program.get(), job, graph, std::move(sources), options);
    out.program = std::move(run.program);
    return oroSuccess;
}

} // namespace

oroError_t compileJob(Compilation& compilation, const Job& job) {
    Prober prober(job.description.workingFolder);
    IncludeGraph graph;
    oroError_t error = buildIncludeGraph(graph, job, prober);
    if (error == oroSuccess) error = compileGraph(compilation, job, graph, prober);
    compilation.probes = job.probes;
    compilation.probes.insert(compilation.probes.end(), prober.probes().begin(), prober.probes().end());
    return error;
}

oroError_t compileImage(Image& image, const Job& job) {
    Compilation compilation;
    const oroError_t error = compileJob(compilation, job);
    image.log = std::move(compilation.log);
    image.loweredNames = std::move(compilation.signatures);
    return error != oroSuccess ? error : readImage(image, compilation.program.get(), job);
}

} // namespace orochi::compile
