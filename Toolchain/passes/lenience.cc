#include "lenience.h"

#include "../../Orochi/platform/text.h"

#include <cctype>
#include <set>

namespace orochi::toolchain {
namespace {

using host::isOneOf;
using host::Tokens;

/// The prelude spells a qualifier `__attribute__((__device__))`, and `i` is the first of those tokens.
bool isQualifier(const Tokens& t, size_t i, std::string_view name) {
    return t[i] == "__attribute__" && t[i + 3] == name;
}

bool isThree(const Tokens& t, size_t i, std::string_view mark) {
    return t[i] == mark && t[i + 1] == mark && t[i + 2] == mark;
}

size_t startOfDeclaration(const Tokens& t, size_t i) {
    while (i != 0 && !isOneOf(t[i - 1], {";", "{", "}", "("}) &&
           !(t[i - 1] == ":" && isOneOf(t[i - 2], {"public", "protected", "private"})))
        i = std::min(i - 1, t.partnerOf(i - 1));
    return i;
}

// Editors part the brackets, as in `<< <grid, block >> >`, and a size may be a braced list.
void mendLaunch(Tokens& t, size_t open) {
    size_t close = open + 3;
    while (close < t.size() && t[close] != ";" && !(isThree(t, close, ">") && t[close + 3] == "("))
        close = std::max(close, t.partnerOf(close)) + 1;
    if (t[close] != ">") return;
    for (const size_t first : {open, close}) {
        t.replace(first, std::string(3, t[first][0]));
        t.erase(first + 1, first + 3);
    }
    for (const size_t size : {open + 3, t.find(open + 3, {","}) + 1})
        if (t[size] == "{") t.prepend(size, "dim3");
}

// No constructor runs for shared memory. clang can be told so only of an array, so a single object becomes one.
void mendShared(Tokens& t, size_t qualifier) {
    const size_t start = startOfDeclaration(t, qualifier), end = t.find(qualifier, {";"});
    if (t[end] != ";" || t.find(start, {"extern", "=", "{", ";"}) != end) return;
    std::vector<size_t> single;
    int angles = 0;
    bool isClass = true;
    for (size_t i = start; i < end; i = t.partnerOf(i) + 1) {
        angles += int(t[i] == "<") - int(t[i] == ">");
        isClass &=
            angles != 0 || !isOneOf(t[i], {"*", "bool", "char", "short", "int", "long", "unsigned", "float", "double"});
        if (angles == 0 && t.isWord(i) && isOneOf(t[i + 1], {",", ";"})) single.push_back(i);
    }
    if (!isClass) return;
    if (t.find(start, {"static", ";"}) == end) t.prepend(qualifier, "static ");
    t.append(qualifier, "((loader_uninitialized)) __attribute__");
    for (const size_t name : single) {
        t.replace(name, concat("__oro_", t[name], "[1]"));
        t.append(end, concat(" static constexpr auto& ", t[name], " = *__oro_", t[name], ';'));
    }
}

// clang takes alignas only at the start of a declaration.
void mendAlignment(Tokens& t, size_t keyword) {
    t.replace(keyword, "__attribute__((aligned(__oro::alignmentOf<");
    t.replace(keyword + 1, "");
    t.replace(t.partnerOf(keyword + 1), ">())))");
}

/// The word before a list of parameters or a `::`, past template arguments or the marks of an operator.
size_t nameBefore(const Tokens& t, size_t start, size_t end) {
    const size_t keyword = t.find(start, {"operator", "{", ";"});
    if (keyword < end) return keyword;
    size_t i = end - 1;
    for (int angles = 0; i > start && (angles != 0 || !t.isWord(i)); --i) angles += int(t[i] == ">") - int(t[i] == "<");
    return i;
}

/// Its words without its name, and without the qualifiers that a declaration may leave out.
std::string typeOfParameter(const Tokens& t, size_t first, size_t end) {
    std::string type;
    for (size_t i = first; i < end; ++i) {
        const bool isName = t.isWord(i) && !type.empty() && t[i - 1] != ":" && (i + 1 == end || t[i + 1] == "[") &&
                            !isOneOf(t[i], {"char", "short", "int", "long", "double"});
        if (!isName && !isOneOf(t[i], {"const", "__restrict__", "__restrict"})) type += concat(t[i], ' ');
    }
    return type;
}

/// What a brace outside all functions opens.
std::string scopeOf(const Tokens& t, size_t brace) {
    std::string scope;
    size_t i = startOfDeclaration(t, brace), name = 0;
    if (t.find(i, {"namespace", "{"}) != brace) {
        for (i = t.find(i, {"namespace"}) + 1; i < brace; ++i) scope += t.isWord(i) ? concat(t[i], "::") : "";
        return scope;
    }
    for (int angles = 0; i < brace && (angles != 0 || t[i] != ":"); i = t.partnerOf(i) + 1) {
        angles += int(t[i] == "<") - int(t[i] == ">");
        if (angles == 0 && t.isWord(i) && t[i + 1] != "(" && !isOneOf(t[i], {"final", "extern"})) name = i;
    }
    return name == 0 ? "" : concat(t[name], "::");
}

struct Function {
    size_t start, name, parameters, body; ///< the body is a brace, or else a semicolon
    bool isForHost = false, isForDevice = false, isKernel = false, needsBody = false;

    std::string scope = {}; ///< the namespaces and classes around it, such as a::b::

    /// Equal for a declaration and its definition.
    std::string key(const Tokens& t) const {
        size_t first = name - (t[name - 1] == "~" ? 1 : 0);
        std::string text = t.spell(first, parameters);
        while (t[first - 1] == ":" && t[first - 2] == ":") {
            first = nameBefore(t, start, first - 2);
            text = concat(t[first], "::", text);
        }
        for (size_t i = parameters + 1, end = 0; i < t.partnerOf(parameters); i = t.find(end, {","}) + 1)
            text += concat(',', typeOfParameter(t, i, end = t.find(i, {",", "="})));
        return concat(scope, text.substr(0, endsWith(text, ",void ") ? text.size() - 6 : text.size()));
    }
};

/// The user's functions at the scope of a namespace or a class.
std::vector<Function> functionsOf(const Tokens& t) {
    std::vector<Function> functions;
    std::vector<std::pair<size_t, std::string>> scopes = {{t.size(), ""}};
    for (size_t i = 0; i < t.size(); ++i) {
        while (scopes.back().first < i) scopes.pop_back();
        if (t.sourceOf(i) != Tokens::Source::User) continue;
        if (t[i] == "{") scopes.emplace_back(t.partnerOf(i), scopes.back().second + scopeOf(t, i));
        if (t[i] != "(") continue;
        const size_t start = startOfDeclaration(t, i);
        Function function = {start, nameBefore(t, start, i), i, t.find(i, {"{", ";"})};
        i = t.partnerOf(i);
        if (!isOneOf(t[function.body], {"{", ";"})) continue; // a call within a list or an index
        if (isOneOf(t[function.name], {"__attribute__", "alignas", "decltype", "__declspec"})) continue;
        // After `=` comes a variable's value, unless it is a template's default.
        if (t[start] != "template" && t.find(start, {"=", "{", ";"}) < function.name) continue;
        for (size_t k = start; k < function.body; k = t.partnerOf(k) + 1) {
            function.isForHost |= isQualifier(t, k, "__host__");
            function.isForDevice |= isQualifier(t, k, "__device__");
            function.isKernel |= isQualifier(t, k, "__global__");
            function.needsBody |= isOneOf(t[k], {"auto", "constexpr", "consteval"}) || (k > i && t[k] == ":");
        }
        function.scope = scopes.back().second;
        functions.push_back(function);
        i = t.partnerOf(function.body);
    }
    return functions;
}

// nvcc knows `object.name<` for a template even where the object's type is not yet known.
void addTemplateKeywords(Tokens& t, const std::vector<Function>& functions) {
    std::set<std::string_view> templates;
    std::set<size_t> declared;
    for (const Function& function : functions) {
        if (t[function.start] == "template") templates.insert(t[function.name]);
        declared.insert(function.name);
    }
    for (size_t i = 0; i < t.size(); ++i) {
        const bool isMember = t[i - 1] == "." || (t[i - 1] == ">" && t[i - 2] == "-") ||
                              (t[i - 1] == ":" && t[i - 2] == ":" && t[i - 3] == ">");
        if (!isMember || t[i + 1] != "<" || templates.count(t[i]) == 0) continue;
        const size_t close = t.find(i, {">", ";"});
        if (t[close] == ">" && isOneOf(t[close + 1], {"(", ">"}) && declared.count(i) == 0) t.prepend(i, "template ");
    }
}

void mendFunctions(Tokens& t, const std::vector<Function>& functions, bool isHostPass) {
    std::map<std::string, Function> declared;
    std::set<std::string> ofHost;
    for (const Function& function : functions) {
        const bool isQualified = function.isForHost || function.isForDevice || function.isKernel;
        if (t[function.body] == ";" && isQualified) declared.emplace(function.key(t), function);
        if (t[function.body] == ";" && !isQualified) ofHost.insert(function.key(t));
        if (t[function.body] != "{") continue;
        // nvcc gives a definition the qualifiers of its declaration, where clang sees an overload.
        const auto earlier = declared.find(function.key(t));
        if (!isQualified && earlier != declared.end() && ofHost.count(earlier->first) == 0) {
            const Function& first = earlier->second;
            size_t at = function.start;
            for (int angles = 0; at < function.name && (t[at] == "template" || angles != 0 || t[at] == "<");
                 at = t.partnerOf(at) + 1)
                angles += int(t[at] == "<") - int(t[at] == ">");
            if (t[at] == "extern" && t[at + 1][0] == '"') at += 2;
            t.prepend(at, concat(first.isForHost ? "__attribute__((host)) " : "",
                                 first.isForDevice ? "__attribute__((device)) " : "",
                                 first.isKernel ? "__attribute__((global)) " : ""));
        }
        // nvcc does not check device code in the host's pass, where __CUDA_ARCH__ is missing.
        if (isHostPass && (function.isKernel || (function.isForDevice && !function.isForHost)) && !function.needsBody) {
            for (size_t i = function.body + 1; i <= t.partnerOf(function.body); ++i) t.erasePragmasBefore(i);
            t.erase(function.body + 1, t.partnerOf(function.body));
        }
    }
}

// nvcc takes `%laneid` for `%%laneid` in a statement with operands.
void mendAssembly(Tokens& t, size_t keyword) {
    const size_t open = t.find(keyword, {"(", ";"}), operands = t.find(open + 1, {":"});
    for (size_t i = open + 1; t[operands] == ":" && i < operands; ++i) {
        std::string text(t[i]);
        for (size_t at = 0; (at = text.find('%', at)) != std::string::npos && at + 2 < text.size(); at += 2)
            if (std::islower(static_cast<unsigned char>(text[at + 1])) &&
                std::islower(static_cast<unsigned char>(text[at + 2])))
                text.insert(at, "%");
        t.replace(i, text);
    }
}

} // namespace

void acceptWhatNvccDoes(Tokens& t, bool isHostPass) {
    for (size_t i = 0; i < t.size(); ++i) {
        if (t.sourceOf(i) != Tokens::Source::User) continue;
        if (isThree(t, i, "<") && t[i - 1] != "operator" && t[i - 1] != "<") mendLaunch(t, i);
        if (isQualifier(t, i, "__shared__")) mendShared(t, i);
        if (isOneOf(t[i], {"asm", "__asm", "__asm__"})) mendAssembly(t, i);
        if (t[i] == "alignas" && (isOneOf(t[i - 1], {"static", "extern"}) || t[i - 3] == "__shared__"))
            mendAlignment(t, i);
    }
    const std::vector<Function> functions = functionsOf(t);
    addTemplateKeywords(t, functions);
    mendFunctions(t, functions, isHostPass);
}

} // namespace orochi::toolchain
