#include "../../Orochi/platform/text.h"
#include "rewrite.h"

#include <set>
#include <utility>

namespace orochi::host {
namespace {

class Declarations {
public:
    Declarations(Tokens& tokens, bool checks) : t(tokens), m_checks(checks) {}

    void run() {
        for (size_t i = 0; i < t.size(); ++i) {
            while (m_scopes.back().end < i) m_scopes.pop_back();
            if (t[i] == "{") openScope(i);
            if (t[i] == "__oro_global__") rewriteKernel(i);
            if (t[i] == "__oro_shared__") rewriteShared(i);
            if (t[i] == "__oro_launch_bounds__") t.erase(i, t.partnerOf(i + 1) + 1);
        }
    }

private:
    struct Scope {
        size_t end;
        std::string name; ///< such as "a::b::"; a number stands for what is not a namespace
        bool isNamespace;
    };

    size_t startOfDeclaration(size_t i) const {
        for (; i != 0 && !isOneOf(t[i - 1], {";", "{"}); i = std::min(i - 1, t.partnerOf(i - 1)))
            if (t[i - 1] == "}" && (t.isWord(i) || isOneOf(t[i], {"[", ":"}))) break; // else it is in an expression
        return i;
    }

    // Past any number of attributes.
    size_t skipAttributes(size_t i) const {
        while (true) {
            if (isOneOf(t[i], {"__attribute__", "__attribute", "alignas", "__oro_launch_bounds__", "decltype"}))
                i = t.partnerOf(i + 1) + 1;
            else if (t[i] == "[" && t[i + 1] == "[")
                i = t.partnerOf(i) + 1;
            else
                return i;
        }
    }

    void openScope(size_t brace) {
        const Scope outer = m_scopes.back();
        Scope scope = {t.partnerOf(brace), concat(outer.name, brace, ' '), false};
        size_t i = outer.isNamespace ? startOfDeclaration(brace) : brace;
        if (t[i] == "inline") ++i;
        if (t[i] == "namespace" || (t[i] == "extern" && i + 2 == brace)) scope = {scope.end, outer.name, true};
        for (const bool isNamed = t[i] == "namespace"; isNamed && (i = skipAttributes(i + 1)) < brace;) {
            if (!t.isWord(i) || t[i] == "inline") continue;
            scope.name += concat(t[i], "::");
            m_namespaces.insert(t[i]);
        }
        m_scopes.push_back(scope);
    }

    void rewriteKernel(size_t marker) {
        t.replace(marker, "");
        const size_t start = startOfDeclaration(marker);
        size_t open = marker + 1;
        while ((open = skipAttributes(open)) < t.size() && !isOneOf(t[open], {"(", ";", "{"})) ++open;
        size_t name = open - 1;
        if (const size_t close = t.partnerOf(open); t[close + 1] == "(") name = close - 1, open = close + 1;
        const size_t body = t.find(open, {"{", ";"});

        // The bounds may stand on an earlier declaration.
        std::string& bounds = m_bounds[concat(m_scopes.back().name, t[name])];
        for (size_t i = start; i < body; ++i)
            if (t[i] == "__oro_launch_bounds__") bounds = t.spell(i + 1, t.partnerOf(i + 1) + 1);
        if (t[body] != "{" || t.partnerOf(body) == t.size()) return;
        if (!bounds.empty())
            t.append(body, concat(" ::oro_host::declareBounds<::oro_host::firstOf", std::exchange(bounds, ""), ">();"));

        // A template or a member is registered through a name expression.
        const bool isTemplate =
            t.find(start, {"template", "__oro_global__"}) < marker || t[t.find(open + 1, {"auto"})] == "auto";
        if (!isTemplate && m_scopes.back().isNamespace) registerKernel(name, open, t.partnerOf(body));
    }

    void registerKernel(size_t name, size_t parameters, size_t bodyEnd) {
        size_t first = name;
        while (t[first - 1] == ":" && t[first - 2] == ":" && t.isWord(first - 3) && t[first - 3] != "void") first -= 3;
        std::string qualifier;
        for (size_t i = first; i < name; ++i) qualifier += t[i];
        // Orochi finds this text in the code, and so learns the kernel's name.
        const std::string entry =
            quoteForC(concat("oroHostKernel#", name, ' ', m_scopes.back().name, qualifier, t[name]));
        const auto registration = [&](const std::string& address) {
            return concat(" static const ::oro_host::Registration<", address, "> oroHostKernel", name, '(', entry,
                          ");");
        };
        if (first != name && m_namespaces.count(t[name - 3]) == 0)
            return t.append(bodyEnd, registration(concat('&', qualifier, t[name])));
        // A declaration with the same parameters picks the kernel among its overloads.
        const std::string twin = concat("oroHostSignature", name);
        std::string text = concat(" void ", twin, t.spell(parameters, t.partnerOf(parameters) + 1), ';',
                                  registration(concat("static_cast<decltype(&", twin, ")>(&", t[name], ')')));
        if (first != name) text = concat(" namespace ", qualifier.substr(0, qualifier.size() - 2), " {", text, '}');
        t.append(bodyEnd, text);
    }

    void rewriteShared(size_t marker) {
        const size_t start = startOfDeclaration(marker), end = t.find(marker, {";"});
        const size_t keyword = t.find(start, {"extern", "static", ";"});
        std::vector<size_t> unsized;
        for (size_t i = marker; t[keyword] == "extern" && i < end; ++i)
            if (t[i + 1] == "[" && t[i + 2] == "]") unsized.push_back(i);
        if (!unsized.empty()) return rewriteDynamic(marker, keyword, unsized, end);
        // The optimiser would take a variable that is never written for zeros, and hide its use from the checks.
        const bool isLocal = !m_scopes.back().isNamespace && keyword >= end;
        t.replace(marker, concat(isLocal ? "static " : "", "thread_local",
                                 m_checks && t[keyword] != "extern" ? " __attribute__((used))" : ""));
    }

    // Each `extern __shared__ T name[]` becomes a reference to the one dynamic array.
    void rewriteDynamic(size_t marker, size_t keyword, const std::vector<size_t>& names, size_t end) {
        t.replace(marker, "");
        t.replace(keyword, "static thread_local");
        if (startsWith(t[keyword + 1], "\"")) t.replace(keyword + 1, "");
        for (const size_t name : names) {
            const bool isRepeated = !m_dynamicArrays.insert(concat(m_scopes.back().name, t[name])).second;
            const std::string unique = isRepeated ? concat("oroHostRepeated", name) : std::string(t[name]);
            t.replace(name, concat("(&", unique, ')'));
            t.prepend(t.find(name, {",", ";"}),
                      concat(" = reinterpret_cast<decltype(", unique, ")>(::oroHostDynamicShared)"));
        }
        if (!m_scopes.back().isNamespace) return;
        // The name of this namespace tells the references from shared variables.
        t.prepend(startOfDeclaration(marker), "extern \"C++\" { inline namespace oro_host_dynamic { ");
        t.append(end, " } }");
    }

    Tokens& t;
    const bool m_checks;
    std::vector<Scope> m_scopes = {{SIZE_MAX, "", true}};
    std::set<std::string_view> m_namespaces;
    std::set<std::string> m_dynamicArrays;
    std::map<std::string, std::string> m_bounds;
};

} // namespace

void rewriteDeclarations(Tokens& tokens, bool checks) { Declarations(tokens, checks).run(); }

} // namespace orochi::host
