// Lines never move, so messages keep their numbers: a directive that needs more lines becomes an include of them.
#include "flatten.h"

#include "../../platform/text.h"
#include "../builtin_headers.h"
#include "prelude.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

namespace orochi::compile {
namespace {

// With these, clang takes functions that have no qualifier for device functions. Either may come twice in a row.
constexpr const char* kBeginOnDevice =
    "#ifndef __ORO_ON_DEVICE\n#define __ORO_ON_DEVICE\n#pragma clang force_cuda_host_device begin\n#endif\n";
constexpr const char* kEndOnDevice =
    "#ifdef __ORO_ON_DEVICE\n#undef __ORO_ON_DEVICE\n#pragma clang force_cuda_host_device end\n#endif\n";

class Flattener {
public:
    using Owner = Location::Owner;
    using Branch = IncludeGraph::Branch;
    using File = IncludeGraph::File;
    using Kind = Directive::Kind;

    Flattener(IncludeGraph& graph, const Respeller& respeller, const Target& target)
        : m_graph(graph), m_respeller(respeller), m_target(target) {}

    FlatSources run() {
        m_out.files.push_back({"oro_kernel.cu", ""});
        classifyMacros();
        for (size_t i = IncludeGraph::kMain + 1; i < m_graph.files.size(); ++i) {
            std::string text = rewrite(i);
            m_out.files.push_back({nameOf(i), std::move(text)});
        }
        std::string before, after;
        if (!isPlain()) before = rewrite(IncludeGraph::kPrelude);
        if (isForClang()) {
            auto [hide, show] = hideHiprtcsNames(m_target);
            m_out.files.push_back({std::string(kHiddenNamesFile), std::move(hide)});
            before = concat(includeOfHelper(std::move(show)), '\n', before, kBeginOnDevice);
            after = kEndOnDevice;
        }
        if (!m_graph.optionsText.text.empty()) before += rewrite(IncludeGraph::kOptions);
        const std::string main = rewrite(IncludeGraph::kMain);
        if (m_includesMain) m_out.files.push_back({nameOf(IncludeGraph::kMain), main});
        m_out.files.front().text = concat(before, main, after);
        return std::move(m_out);
    }

private:
    struct Edit {
        Span span;
        std::string text;
    };

    bool isPlain() const { return m_graph.headers == HeaderSet::Plain; }
    bool isForClang() const { return !isPlain() && m_target.kind == Target::Kind::Amd; }

    // hiprtc writes each header to a file of this name.
    static std::string nameOf(size_t index) { return concat("oro_header_", index, ".h"); }

    /// The macro that tells which of another's definitions is in force.
    static std::string markerOf(const std::string& macro) { return "__oro_macro_" + macro; }

    std::string includeOfHelper(std::string text) {
        const auto [known, isNew] =
            m_helpers.try_emplace(std::move(text), concat("oro_helper_", m_helpers.size(), ".h"));
        if (isNew) m_out.files.push_back({known->second, known->first});
        return concat("#include \"", known->second, '"');
    }

    // Libraries of the C++ standard defend themselves from users' macros with ugly names. Ours and the toolkit's do
    // not, so a macro that they would expand by accident is lifted while they are read.
    void classifyMacros() {
        std::set<std::string> ofUser, ofOrochi, ofOthers, knownToLibraries;
        for (const File& file : m_graph.files) {
            const Owner owner = file.location.owner;
            for (const Directive& directive : file.source->scan.directives) {
                const std::string& name = directive.tokens.front().text;
                if (directive.kind == Kind::Define) (owner == Owner::Orochi ? ofOrochi : ofOthers).insert(name);
                if (directive.kind == Kind::Define) (owner == Owner::User ? ofUser : knownToLibraries).insert(name);
                if (owner != Owner::User && (directive.kind == Kind::Condition || directive.kind == Kind::NameTest))
                    for (const Token& token : directive.tokens) knownToLibraries.insert(token.text);
            }
            for (const auto& [directive, branches] : file.branches)
                for (const Branch& branch : branches)
                    for (const auto& definition : branch.definitions) m_tracked.insert(definition.first);
        }
        std::set_intersection(ofOrochi.begin(), ofOrochi.end(), ofOthers.begin(), ofOthers.end(),
                              std::inserter(m_shared, m_shared.end()));
        std::set<std::string> lifted;
        for (const File& file : m_graph.files) {
            if (file.location.owner == Owner::User || ofUser.empty()) continue;
            for (const std::string& word : file.source->scan.words)
                if (ofUser.count(word) != 0 && knownToLibraries.count(word) == 0 && !endsWith(word, "__"))
                    lifted.insert(word);
        }
        std::string lift, restore;
        for (const std::string& name : lifted) {
            m_tracked.insert(name);
            lift += concat("#ifdef ", markerOf(name), "\n#undef ", name, "\n#endif\n");
            size_t number = 0;
            for (const Tokens* definition : m_graph.macros.definitionsOf(name))
                restore += concat("#if ", guardOf({{name, ++number}}), "\n#define ", spellDefinition(*definition),
                                  "\n#endif\n");
        }
        if (lifted.empty()) return;
        m_lift = includeOfHelper(lift);
        m_restore = includeOfHelper(restore);
    }

    static std::string guardOf(const std::map<std::string, size_t>& definitions) {
        std::string guard = "1";
        for (const auto& [name, number] : definitions)
            guard +=
                number == 0 ? concat(" && !defined ", markerOf(name)) : concat(" && ", markerOf(name), " == ", number);
        return guard;
    }

    std::string spellDefinition(Tokens tokens, bool isUsers = true) const {
        Code code;
        for (const Token& token : tokens) code.add(token.text, token.followsBlank);
        for (auto& [index, change] : isUsers && !isPlain() ? m_respeller.respell(code) : std::map<size_t, Respelling>())
            if (change.text) tokens[index].text = std::move(*change.text);
        for (size_t i = 1; i < tokens.size(); ++i) {
            const bool isOperand = tokens[i - 1].text == "defined" || (i > 1 && tokens[i - 2].text == "defined");
            if (isHeaderTest(tokens[i].text) && !isOperand) tokens[i].text = kHiddenHeaderTest;
        }
        return spell(tokens);
    }

    std::string includeOf(const Branch& branch, const Directive& directive, const File& includer) {
        if (directive.kind == Kind::Embed)
            return concat("#embed ", branch.text, ' ', branch.definitions.empty() ? spell(directive.tokens, 1) : "");
        const char* const keyword = directive.kind == Kind::Import ? "#import " : "#include ";
        if (branch.file == IncludeGraph::kMissing) {
            if (isPlain()) return keyword + branch.text;
            const std::string name = concat("oro_missing_", m_out.missing.size(), ".h");
            m_out.missing[name] = branch.text.substr(1, branch.text.size() - 2);
            return concat(keyword, '"', name, '"');
        }
        m_includesMain |= branch.file == IncludeGraph::kMain;
        std::string include = concat(keyword, '"', nameOf(branch.file), '"');
        const Owner owner = m_graph.files[branch.file].location.owner;
        if (owner == Owner::Toolkit && includer.location.owner != owner && m_graph.dialect.dialect == Dialect::Hip)
            include = includeOfHelper(
                concat(*builtInText("target/show_cuda.h"), include, '\n', *builtInText("target/hide_cuda.h")));
        if (!includer.isUsers() || owner == Owner::User) return include;
        if (isForClang()) include = includeOfHelper(concat(kEndOnDevice, include, '\n', kBeginOnDevice));
        return m_lift.empty() ? include : includeOfHelper(concat(m_lift, '\n', include, '\n', m_restore, '\n'));
    }

    std::string rewriteBranches(const std::vector<Branch>& branches, const Directive& directive, const File& file,
                                const std::string& lineMarker) {
        std::string text;
        if (directive.kind == Kind::Condition) {
            for (const Branch& branch : branches)
                text += concat(guardOf(branch.definitions), " ? (", branch.text, ") : ");
            return concat('#', directive.keyword, ' ', text, '0');
        }
        if (branches.size() == 1 && branches[0].definitions.empty()) return includeOf(branches[0], directive, file);
        for (const Branch& branch : branches)
            text += concat("#elif ", guardOf(branch.definitions), '\n', lineMarker, includeOf(branch, directive, file),
                           '\n');
        return includeOfHelper(concat("#if 0\n", text, "#else\n", lineMarker, "#error ",
                                      quoteForC(spell(directive.tokens) + " does not expand to the name of a header"),
                                      "\n#endif\n"));
    }

    std::string rewriteDefinition(const Directive& directive, const File& file, const std::string& lineMarker) {
        const std::string& name = directive.tokens.front().text;
        const bool isTracked = m_tracked.count(name) != 0;
        const bool isShared = m_shared.count(name) != 0;
        if (!isTracked && !isShared && !file.isUsers() &&
            std::none_of(directive.tokens.begin(), directive.tokens.end(),
                         [](const Token& token) { return isHeaderTest(token.text); }))
            return "";
        std::string text = spellDefinition(directive.tokens, file.isUsers());
        if (!isTracked && !isShared && text == spell(directive.tokens)) return "";
        text.insert(0, "#define ");
        if (!isTracked && !isShared && !contains(text, "\n")) return text;
        text = concat(isShared ? concat("#undef ", name, '\n') : "", lineMarker, text, '\n');
        if (isTracked)
            text += concat("#undef ", markerOf(name), "\n#define ", markerOf(name), ' ',
                           m_graph.macros.define(directive.tokens), '\n');
        return includeOfHelper(text);
    }

    /// Empty if it stays as it is.
    std::string rewriteDirective(const File& file, size_t index, const std::string& lineMarker) {
        const Directive& directive = file.source->scan.directives[index];
        if (const auto found = file.branches.find(index); found != file.branches.end())
            return rewriteBranches(found->second, directive, file, lineMarker);
        if (directive.kind == Kind::Define) return rewriteDefinition(directive, file, lineMarker);
        const std::string& name = directive.tokens.front().text;
        if (directive.kind < Kind::Define || directive.kind == Kind::Condition || directive.kind == Kind::NameTest ||
            m_tracked.count(name) == 0)
            return "";
        std::string text;
        for (const std::string& macro : {name, markerOf(name)})
            text += directive.kind == Kind::Undefine
                        ? concat("#undef ", macro, '\n')
                        : concat("#pragma ", directive.kind == Kind::PushMacro ? "push" : "pop", "_macro(\"", macro,
                                 "\")\n");
        return includeOfHelper(text);
    }

    void editCode(std::vector<Edit>& edits, const File& file, const std::string& shownName) {
        const Code& code = file.source->scan.code;
        const std::string_view source = file.source->text;
        std::map<size_t, Respelling> changes = m_respeller.respell(code);
        const auto isOwn = [&](size_t i) { return m_graph.ownDeclarations.count(code[i].data()) != 0; };
        for (size_t i = 0; i < code.size() && !m_graph.ownDeclarations.empty(); ++i)
            if (isOwn(i)) changes[i];
        size_t line = 1, counted = 0;
        for (const auto& [i, change] : changes) {
            if (code[i][0] == '#') continue;
            const auto begin = static_cast<size_t>(code[i].data() - source.data());
            line += static_cast<size_t>(
                std::count(source.begin() + std::exchange(counted, begin), source.begin() + begin, '\n'));
            const auto between = [&](const std::string& directive) {
                return concat('\n', directive, "\n#line ", line, ' ', shownName, '\n');
            };
            std::string text = change.text.value_or(std::string(code[i]));
            if (change.text) text.append(static_cast<size_t>(std::count(code[i].begin(), code[i].end(), '\n')), '\n');
            if (isOwn(i)) text.insert(0, between(concat("#undef ", code[i])));
            if (change.mark == Respelling::Mark::KernelStarts) text.insert(0, between(includeOfHelper(kEndOnDevice)));
            if (change.mark == Respelling::Mark::KernelEnds) text += between(includeOfHelper(kBeginOnDevice));
            edits.push_back({{begin, begin + code[i].size()}, std::move(text)});
        }
    }

    std::string rewrite(size_t index) {
        const File& file = m_graph.files[index];
        const std::string_view source = file.source->text;
        const Scan& scan = file.source->scan;
        const std::string shownName = quoteForC(index == IncludeGraph::kOptions ? "<options>" : file.location.path);
        const auto linesIn = [&](size_t begin, size_t end) {
            return static_cast<size_t>(std::count(source.begin() + begin, source.begin() + end, '\n'));
        };
        std::vector<Edit> edits;
        for (size_t i = 0, line = 1, counted = 0; i < scan.directives.size(); ++i) {
            const Span span = scan.directives[i].span;
            line += linesIn(std::exchange(counted, span.begin), span.begin);
            if (const auto own = m_graph.ownDeclarations.find(source.data() + span.begin);
                own != m_graph.ownDeclarations.end())
                edits.push_back(
                    {{span.begin, span.begin}, concat("#undef ", own->second, "\n#line ", line, ' ', shownName, '\n')});
            if (std::string text = rewriteDirective(file, i, concat("#line ", line, ' ', shownName, '\n'));
                !text.empty())
                edits.push_back({span, text + std::string(linesIn(span.begin, span.end), '\n')});
        }
        if (file.isUsers() && !isPlain()) editCode(edits, file, shownName);
        std::stable_sort(edits.begin(), edits.end(),
                         [](const Edit& a, const Edit& b) { return a.span.begin < b.span.begin; });
        std::string text = concat("#line 1 ", shownName, '\n');
        size_t copied = 0;
        for (const Edit& edit : edits) {
            text.append(source.substr(copied, edit.span.begin - copied)).append(edit.text);
            copied = edit.span.end;
        }
        return text.append(source.substr(copied)).append("\n\n");
    }

    IncludeGraph& m_graph;
    const Respeller& m_respeller;
    const Target& m_target;
    FlatSources m_out;
    std::set<std::string> m_tracked; // macros that have a marker
    std::set<std::string> m_shared;  // macros that a built-in header and another file both define
    std::map<std::string, std::string> m_helpers;
    std::string m_lift, m_restore;
    bool m_includesMain = false;
};

} // namespace

FlatSources flatten(IncludeGraph& graph, const Respeller& respeller, const Target& target) {
    return Flattener(graph, respeller, target).run();
}

} // namespace orochi::compile
