#include "compilation.h"

#include "../../core/errors.h"
#include "../../platform/log.h"
#include "../../platform/text.h"
#include "../builtin_headers.h"
#include "../dialect/choice.h"
#include "../dialect/prelude.h"
#include "../dialect/respell.h"
#include "compiler.h"
#include "dependency_file.h"
#include "explain.h"

namespace orochi::compile {
namespace {

oroError_t compileGraph(Compilation& out, const Job& job, IncludeGraph& graph, Prober& prober) {
    const std::string how =
        concat(job.description.path, " for ", job.target.name, " in the dialect ", nameOf(graph.dialect.dialect));
    logLine(Log::Cache, concat("compiling ", how, ", because ", graph.dialect.reason));
    const Respeller respeller(graph, job.target);
    const bool isPlain = graph.headers == HeaderSet::Plain;
    const Compiler& compiler = compilerFor(job.target);
    Compiler::Options options = isPlain ? Compiler::Options() : compiler.languageOptions(job, graph, respeller);
    if (!isPlain && job.options.asksForOldStandard()) options.insert(options.begin(), "-std=c++17");
    FlatSources sources = flatten(graph, respeller, job.target);
    if (!options.empty() && options.back() == "-std=c++20")
        sources.files.front().text.insert(0, "#undef __cplusplus\n#define __cplusplus 201703L\n");
    for (size_t i = 0; graph.compilerReadsFiles && i < job.options.folders.size(); ++i)
        options.push_back("-I" + inFolder(prober.workingFolder(), job.options.folders[i]));
    std::vector<std::string> allOptions = options;
    std::optional<DependencyFile> dependencies;
    if (graph.compilerReadsFiles) {
        const Compiler::Options listing = compiler.dependencyOptions(dependencies.emplace().path());
        allOptions.insert(allOptions.end(), listing.begin(), listing.end());
        if (listing.empty()) dependencies.reset();
    }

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
    oroError_t error = buildIncludeGraph(graph, job, prober, [&] {
        graph.dialect = chooseDialect(job, graph);
        return graph.headers == HeaderSet::Plain ? Prelude() : makePrelude(graph, job);
    });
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
