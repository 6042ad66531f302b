#include "include_graph.h"

#include "../../core/errors.h"
#include "../../platform/immortal.h"
#include "../../platform/text.h"
#include "../builtin_headers.h"
#include "../encoding.h"

#include <algorithm>
#include <mutex>

namespace orochi::compile {
namespace {

const ScannedText& scannedBuiltIn(std::string_view text) {
    struct Scans {
        std::mutex mutex;
        std::map<const char*, std::unique_ptr<ScannedText>> byText;
    };
    const std::lock_guard<std::mutex> lock(immortal<Scans>().mutex);
    std::unique_ptr<ScannedText>& known = immortal<Scans>().byText[text.data()];
    if (!known) {
        auto source = std::make_unique<ScannedText>(ScannedText{std::string(text), {}});
        source->scan = scanSource(source->text);
        known = std::move(source);
    }
    return *known;
}

class GraphBuilder {
public:
    using Owner = Location::Owner;
    using Branch = IncludeGraph::Branch;
    using File = IncludeGraph::File;
    using Kind = Directive::Kind;

    GraphBuilder(IncludeGraph& graph, const Job& job, Prober& prober)
        : m_graph(graph), m_job(job), m_prober(prober), m_search(job, graph.headers, prober) {}

    oroError_t addSources() {
        const std::string& path = m_job.description.path;
        m_graph.compilerReadsFiles = m_job.options.compilerReadsFiles;
        m_graph.macros.predefine("ORO_WAVE_SIZE", concat(m_job.target.waveSize()));
        if (m_job.target.api() == ORO_API_CUDA)
            m_graph.macros.predefine("__CUDA_ARCH__", concat(m_job.target.number() * 10));
        addMadeUp(m_graph.preludeText, "", Owner::Orochi, concat(kBuiltInFolder, "prelude"));
        addMadeUp(m_graph.optionsText, m_job.options.macros + m_job.options.forcedIncludes, Owner::User, path);
        size_t main = 0;
        ORO_TRY(add(main, {Owner::User, path, *m_job.source, m_job.sourceIdentity, 0}, 0));
        return followFrom(0);
    }

    oroError_t addPrelude(Prelude prelude) {
        if (prelude.text.empty()) return oroSuccess;
        m_graph.ownDeclarations = std::move(prelude.ownDeclarations);
        m_graph.preludeText.text = std::move(prelude.text);
        m_graph.preludeText.scan = scanSource(m_graph.preludeText.text);
        const size_t known = m_graph.files.size();
        ORO_TRY(followPlainIncludes(m_graph.files[IncludeGraph::kPrelude]));
        return followFrom(known);
    }

private:
    // A header that a macro names may define more macros, so those lines are worked out until nothing is new.
    oroError_t followFrom(size_t first) {
        for (size_t done = first; done != m_graph.files.size();) {
            // Breadth first, so that depth is the length of the shortest chain.
            for (; done < m_graph.files.size(); ++done) ORO_TRY(followPlainIncludes(m_graph.files[done]));
            if (first == 0 && canPasteHeaderTest()) m_graph.macros.followPasting();
            for (size_t i = first; i < done; ++i) ORO_TRY(followMacros(m_graph.files[i]));
        }
        return oroSuccess;
    }

    // Whether a macro that tests for a header is named nowhere, while both halves of its name are.
    bool canPasteHeaderTest() const {
        std::vector<const Token*> testers;
        std::unordered_set<std::string_view> used;
        for (const File& file : m_graph.files)
            for (const Directive& directive : file.source->scan.directives)
                for (size_t i = directive.kind == Kind::Define ? 1 : 0; file.isUsers() && i < directive.tokens.size();
                     ++i) {
                    used.insert(directive.tokens[i].text);
                    if (directive.kind == Kind::Define && isHeaderTest(directive.tokens[i].text))
                        testers.push_back(directive.tokens.data());
                }
        for (const Token* tester : testers) {
            const std::string_view name = tester->text;
            for (size_t size = 1; size < name.size() && used.count(name) == 0; ++size)
                if (used.count(name.substr(0, size)) != 0 && used.count(name.substr(size)) != 0) return true;
        }
        return false;
    }

    void addMadeUp(ScannedText& source, std::string text, Owner owner, const std::string& path) {
        source.text = std::move(text);
        source.scan = scanSource(source.text);
        m_graph.files.push_back({{owner, path, source.text, {}, 0}, &source, 0, {}});
    }

    oroError_t add(size_t& index, const Location& location, size_t depth) {
        // One file under two names must stay one, for #pragma once.
        const auto [known, isNew] = m_indexes.try_emplace(
            location.isFile()
                ? location.identity
                : std::pair<uint64_t, uint64_t>(~uint64_t{0}, reinterpret_cast<uintptr_t>(location.bytes.data())),
            m_graph.files.size());
        index = known->second;
        if (!isNew) return oroSuccess;
        m_totalBytes += location.bytes.size();
        if (location.bytes.size() > kMaxSourceBytes || m_totalBytes > kMaxTotalSourceBytes)
            return fail(oroErrorInvalidSource,
                        concat(location.path, " passes the limit of 64 MiB a file or 256 MiB a program"));
        if (index > kMaxHeaderCount + IncludeGraph::kMain || depth > kMaxIncludeDepth)
            return fail(oroErrorInvalidSource, concat(location.path, " passes the limit of ", kMaxHeaderCount,
                                                      " headers, nested ", kMaxIncludeDepth, " deep"));
        if (location.owner == Owner::Orochi) {
            m_graph.files.push_back({location, &scannedBuiltIn(location.bytes), depth, {}});
            return oroSuccess;
        }
        ScannedText& source = m_graph.texts[{location.bytes.data(), location.bytes.size()}];
        if (source.text.empty()) {
            std::string text;
            ORO_TRY(decodeSource(text, location.bytes, location.path));
            source.text = std::move(text);
            source.scan = scanSource(source.text);
        }
        m_graph.files.push_back({location, &source, depth, {}});
        return oroSuccess;
    }

    static std::string delimited(const HeaderName& header) {
        return concat(header.isQuoted ? '"' : '<', header.name, header.isQuoted ? '"' : '>');
    }

    oroError_t follow(Branch& branch, const HeaderName& header, const File& includer, Kind kind) {
        std::optional<Location> found;
        branch.text = delimited(header);
        if (kind == Kind::Embed) return findEmbedded(branch.text, header, includer);
        ORO_TRY(m_search.find(found, header, includer.location, kind == Kind::IncludeNext));
        m_graph.compilerReadsFiles |= !found && m_graph.headers == HeaderSet::Plain;
        return found ? add(branch.file, *found, includer.depth + 1) : oroSuccess;
    }

    // Bytes cannot be handed over in memory, so the compiler gets their full path.
    oroError_t findEmbedded(std::string& text, const HeaderName& header, const File& includer) {
        std::optional<Location> found;
        ORO_TRY(m_search.find(found, header, includer.location, false));
        if (found && found->isFile()) text = concat('"', inFolder(m_prober.workingFolder(), found->path), '"');
        m_graph.compilerReadsFiles |= !found;
        return oroSuccess;
    }

    oroError_t followPlainIncludes(File& file) {
        const std::vector<Directive>& directives = file.source->scan.directives;
        for (size_t i = 0; i < directives.size(); ++i) {
            const Directive& directive = directives[i];
            if (directive.kind == Kind::Define) m_graph.macros.define(directive.tokens);
            if (directive.kind > Kind::Embed) continue;
            if (const HeaderName header = readHeaderName({directive.tokens.front()}); !header.name.empty())
                ORO_TRY(follow(file.branches[i].emplace_back(), header, file, directive.kind));
        }
        return oroSuccess;
    }

    std::string testHeader(const HeaderName& header, bool isNext, const File& asker) {
        std::optional<Location> found;
        if (m_search.find(found, header, asker.location, isNext) != oroSuccess) return "1"; // but it cannot be read
        if (!found) return m_graph.headers == HeaderSet::Plain ? concat("__has_include(", delimited(header), ')') : "0";
        if (found->owner != Owner::Orochi) return "1";
        return asker.location.owner == Owner::Toolkit || endsWith(found->path, "/host_only.h") ? "0" : "1";
    }

    oroError_t followEmbedTests(File& file, size_t index) {
        Tokens tokens = file.source->scan.directives[index].tokens;
        bool hasTest = false;
        for (size_t i = 2; i < tokens.size(); ++i) {
            const HeaderName header = tokens[i - 2].text == "__has_embed" ? readHeaderName({tokens[i]}) : HeaderName();
            if (!header.name.empty()) ORO_TRY(findEmbedded(tokens[i].text, header, file));
            hasTest |= !header.name.empty();
        }
        if (hasTest) file.branches[index] = {{{}, IncludeGraph::kMissing, spell(tokens)}};
        return oroSuccess;
    }

    oroError_t followMacros(File& file) {
        Macros& macros = m_graph.macros;
        const auto test = [&](const HeaderName& header, bool isNext) {
            const KeepLastFailure keep;
            return testHeader(header, isNext, file);
        };
        const std::vector<Directive>& directives = file.source->scan.directives;
        for (size_t i = 0; i < directives.size(); ++i) {
            const Directive& directive = directives[i];
            const bool isCondition = directive.kind == Kind::Condition;
            if (isCondition && file.source->scan.words.count("__has_embed") != 0) ORO_TRY(followEmbedTests(file, i));
            if (isCondition ? !macros.testsHeaders(directive.tokens)
                            : directive.kind > Kind::Embed || !isIdentifier(directive.tokens.front().text))
                continue;
            macros.predefine("__FILE__", concat('"', inFolder(m_prober.workingFolder(), file.location.path), '"'));
            auto outcomes =
                isCondition ? macros.expandCondition(directive.tokens, test) : macros.expandInclude(directive.tokens);
            if (!outcomes)
                return fail(oroErrorInvalidSource,
                            concat(file.location.path, ": #", directive.keyword, ' ', spell(directive.tokens),
                                   " passes the limit of 4096 ways to expand, or of a million tokens"));
            std::vector<Branch>& branches = file.branches[i] = {};
            for (Macros::Outcome& outcome : *outcomes) {
                const HeaderName header = isCondition ? HeaderName() : readHeaderName(outcome.tokens);
                if (!isCondition && header.name.empty()) continue;
                branches.push_back({std::move(outcome.definitions), IncludeGraph::kMissing, spell(outcome.tokens)});
                if (!isCondition) ORO_TRY(follow(branches.back(), header, file, directive.kind));
            }
        }
        return oroSuccess;
    }

    IncludeGraph& m_graph;
    const Job& m_job;
    Prober& m_prober;
    HeaderSearch m_search;
    std::map<std::pair<uint64_t, uint64_t>, size_t> m_indexes;
    size_t m_totalBytes = 0;
};

} // namespace

bool IncludeGraph::has(Location::Owner owner) const {
    return std::any_of(files.begin() + kMain, files.end(),
                       [&](const File& file) { return file.location.owner == owner; });
}

bool IncludeGraph::anyUsersCode(FunctionRef<bool(const Code&)> test) const {
    for (const File& file : files)
        if (file.isUsers() && test(file.source->scan.code)) return true;
    return false;
}

bool IncludeGraph::userMentions(std::initializer_list<const char*> words) const {
    for (const File& file : files)
        for (const char* word : words)
            if (file.isUsers() && file.source->scan.words.count(word) != 0) return true;
    return false;
}

oroError_t buildIncludeGraph(IncludeGraph& graph, const Job& job, Prober& prober, FunctionRef<Prelude()> makePrelude) {
    if (job.hasFlag(oroCompileNoAdditions)) graph.headers = HeaderSet::Plain;
    std::optional<GraphBuilder> builder(std::in_place, graph, job, prober);
    ORO_TRY(builder->addSources());
    // The toolkit's libraries need its own half type, so the two must not meet.
    if (graph.headers == HeaderSet::BuiltInFirst && graph.has(Location::Owner::Toolkit)) {
        graph.headers = HeaderSet::ToolkitFirst;
        graph.files.clear();
        graph.macros = {};
        ORO_TRY(builder.emplace(graph, job, prober).addSources());
    }
    return builder->addPrelude(makePrelude());
}

} // namespace orochi::compile
