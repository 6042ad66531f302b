#include "prelude.h"

#include "../../platform/text.h"
#include "../builtin_headers.h"
#include "../sources/declarations.h"
#include "../sources/include_graph.h"
#include "name_index.h"

#include <algorithm>
#include <set>

namespace orochi::compile {
namespace {

using Names = std::unordered_set<std::string_view>;

class PreludeMaker {
public:
    PreludeMaker(const IncludeGraph& graph, const Job& job)
        : m_graph(graph), m_target(job.target), m_expressions(join(job.description.nameExpressions, " ")) {}

    Prelude run() {
        const Scan expressions = scanSource(m_expressions);
        readWords(expressions);
        for (const IncludeGraph::File& file : m_graph.files)
            if (file.isUsers() || isPublicDeviceHeader(file.location.path)) readWords(file.source->scan);
        for (const IncludeGraph::File& file : m_graph.files) {
            if (!file.isUsers()) continue;
            readDeclarations(file.source->scan.code);
            readDefaultMacros(*file.source);
        }
        // A class that the user only declares is ours.
        for (const std::string_view name : m_forward)
            if (m_renamed.count(name) != 0) m_out.ownDeclarations.emplace(name.data(), name);
        writeDialect();
        writeIncludes();
        return std::move(m_out);
    }

private:
    void writeDialect() {
        std::string& text = m_out.text;
        if (const Dialect dialect = m_graph.dialect.dialect; dialect != Dialect::Native)
            text += dialect == Dialect::Cuda ? "#define __ORO_CUDA 1\n" : "#define __ORO_HIP 1\n";
        const auto hasOwnInt64 = [](const IncludeGraph::File& file) {
            return (file.location.owner == Location::Owner::Toolkit ||
                    endsWith(file.location.path, "cuda/std/cstdint")) &&
                   file.source->scan.words.count("uint64_t") != 0;
        };
        if (std::any_of(m_graph.files.begin(), m_graph.files.end(), hasOwnInt64))
            text += "#define __ORO_TOOLKITS_INT64 1\n";
        if (m_graph.has(Location::Owner::Cccl)) text += "#define __ORO_HAS_CCCL 1\n";
        // The user's operator on a class would lose to ours on a vector that converts to it. To nvcc there is only
        // theirs.
        std::string vectors;
        for (const IncludeGraph::File& file : m_graph.files) {
            if (!file.isUsers() || m_graph.dialect.dialect != Dialect::Cuda) continue;
            for (const std::string_view type : typesThatConvertToOperands(file.source->scan.code))
                if (const BuiltInName* entry = findBuiltInName(type, m_target);
                    entry && startsWith(entry->header, "intrinsics/vector_") && isDigit(type.back()))
                    vectors += concat(", ", type);
        }
        if (!vectors.empty()) text += concat("#define __ORO_USERS_VECTORS ", vectors, '\n');
        text += "#include \"dialect.h\"\n";
    }

    void writeIncludes() {
        std::string& text = m_out.text;
        std::set<std::string_view> headers;
        for (const BuiltInName& entry : builtInNames(m_target)) {
            if (!isNeeded(entry)) continue;
            headers.insert(entry.header);
            if (m_target.api() != ORO_API_CUDA || entry.kind != NameKind::Function ||
                !startsWith(entry.header, "intrinsics/"))
                continue;
            // For __ORO_IF_USED. atomicOr_block is made of atomicOr.
            for (const std::string_view name : {entry.name, entry.name.substr(0, entry.name.find('_'))})
                text += concat("#define __ORO_USES_", name, " ,\n");
        }
        for (const std::string_view name : m_renamed) text += concat("#define ", name, " __oro_", name, '\n');
        // A vendor's header comes last, as the user's own copy of the toolkit may stand in for it.
        std::string vendors;
        for (const std::string_view header : headers)
            (startsWith(header, "include/") ? vendors : text) += concat("#include \"", header, "\"\n");
        for (const std::string_view name : m_renamed)
            if (findBuiltInName(concat("std::", name), m_target))
                text += concat("#undef ", name, "\nnamespace std { typedef __oro_", name, ' ', name, "; }\n#define ",
                               name, " __oro_", name, '\n');
        text += vendors;
        for (const std::string_view name : m_ownVariables) text += concat("#undef ", name, '\n');
    }

    void readWords(const Scan& scan) {
        m_words.insert(scan.words.begin(), scan.words.end());
        const Code& t = scan.code;
        for (size_t i = 0; i < t.size(); ++i) {
            if (t[i] == "std" && t[i + 1] == ":") m_inStd.insert(t[i + 3]);
            if (t[i] == "using" && t[i + 1] == "namespace") m_openedSpaces.insert(t[i + (t[i + 3] == ":" ? 5 : 2)]);
            if (t[i].size() <= 2 && isDigit(t[i][0])) m_numbers.insert(t[i]);
        }
        for (const Directive& directive : scan.directives) {
            const Tokens& tokens = directive.tokens;
            for (size_t i = 0; i < tokens.size(); ++i) {
                m_pastes |= tokens[i].text == "##";
                if (isDigit(tokens[i].text[0])) m_numbers.insert(tokens[i].text);
                if (tokens[i].text == "std" && i + 3 < tokens.size()) m_inStd.insert(tokens[i + 3].text);
            }
        }
    }

    // nvrtc's warpSize is a macro only so that it is constant.
    static bool isOwnableMacro(const BuiltInName* entry) {
        return entry && entry->kind == NameKind::Macro && entry->isOwnable && !startsWith(entry->name, "__") &&
               entry->name != "warpSize";
    }

    // In `#ifndef M_PI` and `#define M_PI`, the user's macro wins unless the source includes the header that has ours.
    void readDefaultMacros(const ScannedText& source) {
        const std::vector<Directive>& directives = source.scan.directives;
        for (size_t i = 1; i < directives.size(); ++i) {
            const Directive& test = directives[i - 1];
            const std::string& name = directives[i].tokens[0].text;
            if (directives[i].kind != Directive::Kind::Define || !startsWith(test.keyword, "if") ||
                std::none_of(test.tokens.begin(), test.tokens.end(),
                             [&](const Token& token) { return token.text == name; }))
                continue;
            const BuiltInName* entry = findBuiltInName(name, m_target);
            const auto hasIt = [&](const IncludeGraph::File& file) {
                return file.location.path == concat(kBuiltInFolder, entry->header);
            };
            if (isOwnableMacro(entry) && std::none_of(m_graph.files.begin(), m_graph.files.end(), hasIt))
                m_out.ownDeclarations.emplace(source.text.data() + test.span.begin, name);
        }
    }

    void readDeclarations(const Code& code) {
        for (const Declaration& declaration : findDeclarations(code)) {
            const std::string_view name = code[declaration.token];
            const bool isOuter = declaration.kind != Declaration::Kind::Inner;
            if (isOuter && declaration.space == "std") m_inStd.erase(name);
            if (isOuter && name == "new") m_words.erase("new"), m_words.erase("delete");
            const bool isGlobal = declaration.space.empty() || m_openedSpaces.count(declaration.space) != 0;
            if (declaration.kind == Declaration::Kind::Forward && isGlobal) m_forward.push_back(name);
            if (declaration.kind == Declaration::Kind::Forward || declaration.kind == Declaration::Kind::Function)
                continue;
            const BuiltInName* entry = findBuiltInName(name, m_target);
            if (isOwnableMacro(entry)) m_out.ownDeclarations.emplace(name.data(), name);
            if (!isOuter || !isGlobal || !entry || entry->kind == NameKind::Macro || !entry->isOwnable) continue;
            m_renamed.insert(name);
            if (declaration.kind == Declaration::Kind::Variable)
                m_ownVariables.insert(name);
            else
                m_out.ownDeclarations.emplace(name.data(), name);
        }
    }

    /// ## can join words into a name.
    bool canSpell(std::string_view name, int parts) const {
        if (m_words.count(name) != 0 || m_numbers.count(name) != 0) return true;
        for (size_t size = 1; parts > 1 && size < name.size(); ++size)
            if (canSpell(name.substr(0, size), 1) && canSpell(name.substr(size), parts - 1)) return true;
        return false;
    }

    bool isNeeded(const BuiltInName& entry) const {
        constexpr int kMostParts = 4;
        if (startsWith(entry.name, "std::")) return m_inStd.count(entry.name.substr(5)) != 0;
        return canSpell(entry.name, m_pastes ? kMostParts : 1);
    }

    const IncludeGraph& m_graph;
    const Target& m_target;
    const std::string m_expressions;
    Names m_words, m_numbers, m_inStd, m_openedSpaces;
    std::set<std::string_view> m_renamed, m_ownVariables;
    std::vector<std::string_view> m_forward;
    bool m_pastes = false;
    Prelude m_out;
};

} // namespace

Prelude makePrelude(const IncludeGraph& graph, const Job& job) { return PreludeMaker(graph, job).run(); }

std::pair<std::string, std::string> hideHiprtcsNames(const Target& target) {
    std::string before = *builtInText("workarounds/hiprtc_5_clock.h"), after;
    for (const BuiltInName& entry : builtInNames(target)) {
        if (entry.kind == NameKind::Macro || entry.kind == NameKind::Keyword || contains(entry.name, ":")) continue;
        before += concat("#define ", entry.name, " __oro_hiprtc_", entry.name, '\n');
        after += concat("#undef ", entry.name, '\n');
    }
    return {before, after};
}

} // namespace orochi::compile
