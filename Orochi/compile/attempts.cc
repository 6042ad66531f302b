#include "attempts.h"

#include "../core/errors.h"
#include "../platform/log.h"
#include "../platform/text.h"
#include "additions.h"
#include "builtin_headers.h"
#include "dependency_file.h"
#include "explain.h"
#include "kernel_names.h"

#include <algorithm>

namespace orochi::compile {
namespace {

class Attempts {
public:
    Attempts(Compilation& compilation, const Job& job)
        : m_out(compilation), m_job(job), m_prober(job.description.workingFolder) {}

    oroError_t run() {
        const oroError_t error = tryWithAndWithoutClock();
        m_out.probes = m_job.probes;
        m_out.probes.insert(m_out.probes.end(), m_prober.probes().begin(), m_prober.probes().end());
        return error;
    }

private:
    using Owner = Location::Owner;

    struct Result {
        CompilerRun run;
        std::unique_ptr<IncludeGraph> graph;
        FlatSources sources;
        std::vector<std::string> options;
        std::string missingHeader;
        bool hidesHeaderTest = false;
    };

    oroError_t tryWithAndWithoutClock() {
        Setup setup;
        if (m_job.hasFlag(oroCompileNoAdditions)) setup.headers = HeaderSet::Plain;
        Result result;
        oroError_t error = tryEachSetup(result, setup);
        if (m_hidesClock &&
            (error != oroSuccess || contains(fetchCode(result.run.program.get(), m_job), kHiddenClock))) {
            setup.readsClock = true;
            m_out.whyUncached = "it expands __DATE__ or __TIME__";
            error = tryEachSetup(result, setup);
        }
        if (error == oroSuccess)
            m_out.signatures =
                readSignatures(result.run.program.get(), m_job, std::move(result.sources), result.options);
        m_out.program = std::move(result.run.program);
        m_out.log = std::move(result.run.log);
        if (error == oroSuccess || !result.graph) return error;
        m_out.log += adviseOn(m_out.log, result.missingHeader, *result.graph, m_job);
        return amendFailure(error, concat(", compiling ", m_job.description.path, " for ", m_job.target.name,
                                          m_out.log.empty() ? "" : ":\n", m_out.log));
    }

    std::vector<Setup> alternativesTo(const Setup& first, const Result& result) const {
        const IncludeGraph& graph = *result.graph;
        std::vector<Setup> setups;
        const auto add = [&]() -> Setup& { return setups.emplace_back(first); };
        if (result.hidesHeaderTest) add().followsPasting = true;
        if (first.headers == HeaderSet::Plain) return setups;
        if (graph.hidesHeaders) add().revealsHeaders = true;
        if (std::vector<std::string> macros = foreignMacrosFor(graph, m_job.target); !macros.empty())
            add().additions = std::move(macros);
        if (m_job.target.api() == ORO_API_CUDA && !graph.has(Owner::Toolkit) && hasVendorStandIn(graph))
            add().headers = HeaderSet::ToolkitFirst;
        if (graph.has(Owner::Toolkit) || hasStandIn(graph) || !result.missingHeader.empty() || readsSystemHeader(graph))
            add().headers = HeaderSet::Plain;
        return setups;
    }

    template <class Predicate>
    static bool hasFile(const IncludeGraph& graph, Predicate predicate) {
        return std::any_of(graph.files.begin() + IncludeGraph::kMain, graph.files.end(),
                           [&](const IncludeGraph::File& file) { return predicate(file.location); });
    }

    static bool hasStandIn(const IncludeGraph& graph) {
        return hasFile(graph,
                       [](const Location& l) { return l.owner == Owner::Orochi && !isPublicDeviceHeader(l.path); });
    }

    static bool hasVendorStandIn(const IncludeGraph& graph) {
        return hasFile(graph, [](const Location& l) {
            return l.owner == Owner::Orochi && !contains(l.path, "/std/") && !isPublicDeviceHeader(l.path) &&
                   !endsWith(l.path, "/base.h");
        });
    }

    static bool needsCxx17(const Location& l) {
        return l.owner == Owner::Orochi && !isPublicDeviceHeader(l.path) && !endsWith(l.path, "runtime.h") &&
               !endsWith(l.path, "/driver.h");
    }

    static bool readsSystemHeader(const IncludeGraph& graph) {
        return hasFile(graph, [](const Location& l) { return startsWith(l.path, "/usr/include/"); });
    }

    // All of a source's kernels may stand behind a test for the other vendor's compiler.
    bool hasLostItsKernels(const Result& result) const {
        if (m_job.hasFlag(oroCompileNoAdditions) || m_job.product == Product::Bitcode ||
            !m_job.description.nameExpressions.empty() || !result.graph->userMentions({"__global__"}) ||
            foreignMacrosFor(*result.graph, m_job.target).empty())
            return false;
        const auto symbols = listSymbols(fetchCode(result.run.program.get(), m_job));
        return symbols && std::none_of(symbols->begin(), symbols->end(), [](const Symbol& s) { return s.isKernel; });
    }

    oroError_t tryEachSetup(Result& best, const Setup& first) {
        const oroError_t error = tryWithAdditions(best, first);
        if (error == oroSuccess ? !hasLostItsKernels(best) : !best.run.hasBadSource) return error;
        for (const Setup& setup : alternativesTo(first, best)) {
            const KeepLastFailure keep;
            Result other;
            if (tryWithAdditions(other, setup) == oroSuccess) {
                if (error == oroSuccess && setup.additions.empty()) continue;
                best = std::move(other);
                return oroSuccess;
            }
            if (error != oroSuccess && other.run.hasBadSource && explainsBetter(other, setup, best))
                best = std::move(other);
        }
        return error;
    }

    // A missing header ends a compile at once, so its one error says nothing of how far that attempt would have got.
    static bool explainsBetter(const Result& other, const Setup& setup, const Result& best) {
        if (!best.missingHeader.empty())
            return !contains(other.run.log, best.missingHeader) && other.missingHeader.empty() &&
                   !contains(other.run.log, "fatal error") && !contains(other.run.log, "catastrophic");
        return setup.headers == HeaderSet::BuiltInFirst && other.missingHeader.empty() &&
               countErrors(other.run.log) < countErrors(best.run.log);
    }

    oroError_t tryWithAdditions(Result& result, const Setup& setup) {
        m_isCorrected = false;
        const oroError_t error = tryUntilComplete(result, setup, setup.headers != HeaderSet::Plain);
        return error != oroSuccess && m_isCorrected ? tryUntilComplete(result, setup, false) : error;
    }

    oroError_t tryUntilComplete(Result& result, Setup setup, bool mayCorrect) {
        constexpr int kMaxRounds = 24;
        for (int round = 1;; ++round) {
            const oroError_t error = tryOnce(result, setup, mayCorrect);
            if (error == oroSuccess || !result.run.hasBadSource || !result.missingHeader.empty() ||
                round == kMaxRounds || setup.headers == HeaderSet::Plain ||
                !addWhatIsMissing(setup, result.run.log, *result.graph, m_job))
                return error;
        }
    }

    oroError_t gather(std::unique_ptr<IncludeGraph>& result, Setup& setup, bool mayCorrect) {
        while (true) {
            auto graph = std::make_unique<IncludeGraph>();
            ORO_TRY(buildIncludeGraph(*graph, m_job, setup, m_prober, m_texts));
            // The toolkit's libraries need its own half type, so the two must not meet.
            if (setup.headers == HeaderSet::BuiltInFirst && graph->has(Owner::Toolkit)) {
                setup.headers = HeaderSet::ToolkitFirst;
                if (hasVendorStandIn(*graph)) continue;
            }
            // These sources compile as they are, and compute something else than on NVIDIA.
            if (mayCorrect && !m_isCorrected) {
                const size_t before = setup.additions.size();
                if (needsNarrowWaves(*graph, m_job)) setup.additions.emplace_back(kNarrowWaves);
                for (std::string& line : correctionsFor(*graph, m_job.target))
                    setup.additions.push_back(std::move(line));
                setup.posesAsCuda = asksOnlyForCuda(*graph, m_job.target) && before == 0;
                m_isCorrected = setup.posesAsCuda || setup.additions.size() != before;
                if (m_isCorrected) continue;
            }
            result = std::move(graph);
            return oroSuccess;
        }
    }

    oroError_t tryOnce(Result& result, Setup& setup, bool mayCorrect) {
        result = {};
        ORO_TRY(gather(result.graph, setup, mayCorrect));
        const FlatSources& sources = result.sources = flatten(*result.graph, setup, m_job.target);
        m_hidesClock |= sources.hidesClock;
        std::vector<std::string> options = setup.options;
        if (setup.runsAllOnDevice && m_job.target.api() == ORO_API_CUDA) options.emplace_back("-default-device");
        if (hasFile(*result.graph, needsCxx17) && m_job.options.asksForOldStandard())
            options.emplace_back("-std=c++17");
        if (m_attempts++ != 0 && isLogged(Log::Cache)) logLine(Log::Cache, describe(setup, options));
        for (size_t i = 0; result.graph->compilerReadsFiles && i < m_job.options.folders.size(); ++i)
            options.push_back("-I" + inFolder(m_prober.workingFolder(), m_job.options.folders[i]));
        result.options = options;
        std::optional<DependencyFile> dependencies;
        if (result.graph->compilerReadsFiles && m_job.target.api() == ORO_API_HIP)
            for (std::string& option : dependencies.emplace().optionsFor(m_job.target))
                options.push_back(std::move(option));

        const oroError_t error = runCompiler(result.run, m_job, sources, options);
        if (dependencies && !dependencies->watchListedFiles(m_prober) && error == oroSuccess)
            m_out.whyUncached = "the compiler did not list the files that it read";
        result.missingHeader = error == oroSuccess ? "" : missingHeaderIn(result.run.log, sources);
        result.hidesHeaderTest = sources.hidesUsersHeaderTest || contains(result.run.log, kHiddenHeaderTest);
        result.run.log = restoreNames(std::move(result.run.log), sources);
        return error;
    }

    std::string describe(const Setup& setup, std::vector<std::string> parts) const {
        parts.insert(parts.end(), setup.additions.begin(), setup.additions.end());
        if (setup.headers == HeaderSet::Plain) parts.emplace_back("the compiler's own headers");
        if (setup.headers == HeaderSet::ToolkitFirst) parts.emplace_back("the toolkit's headers");
        if (setup.revealsHeaders) parts.emplace_back("all headers shown to __has_include");
        if (setup.runsAllOnDevice) parts.emplace_back("every function on the device");
        if (setup.prefersOwnFunctions) parts.emplace_back("its own overloads before the compiler's");
        if (setup.posesAsCuda) parts.emplace_back("CUDA's macros");
        if (setup.readsClock) parts.emplace_back("the clock");
        return concat(m_job.description.path, ": trying again", parts.empty() ? "" : " with ", join(parts, ", "));
    }

    Compilation& m_out;
    const Job& m_job;
    Prober m_prober;
    ScannedTexts m_texts;
    int m_attempts = 0;
    bool m_hidesClock = false, m_isCorrected = false;
};

} // namespace

oroError_t compileJob(Compilation& compilation, const Job& job) {
    // An attempt that fails on the way to success is no failure of the caller's.
    KeepLastFailure keep;
    const oroError_t error = Attempts(compilation, job).run();
    if (error != oroSuccess) keep.dismiss();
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
