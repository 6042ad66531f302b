#include "declarations.h"

#include <unordered_set>

namespace orochi::compile {
namespace {

class DeclarationFinder {
public:
    explicit DeclarationFinder(const Code& code) : t(code) {}

    std::vector<Declaration> run() {
        // Each branch of a conditional starts from the same place, since both may open one brace.
        std::vector<State> conditionals;
        for (size_t i = 0; i < t.size(); ++i) {
            if (t[i] == "#if") conditionals.push_back(m_state);
            if (t[i] == "#else" && !conditionals.empty()) m_state = conditionals.back();
            if (t[i] == "#endif" && !conditionals.empty()) conditionals.pop_back();
            m_state.bodyDepth == 0 ? readOuter(i) : readInner(i);
        }
        return std::move(m_found);
    }

private:
    using Kind = Declaration::Kind;

    /// What has been seen of the declaration at hand.
    struct Head {
        std::string_view first;
        int brackets = 0, angles = 0;
        bool isPastName = false, isKernel = false, isEnum = false;
    };

    struct Scope {
        size_t outer;
        std::string_view space;
        bool isEnum;
    };

    struct State {
        size_t scope = 0, bodyDepth = 0;
        Head head;
    };

    void note(size_t i, Kind kind) { m_found.push_back({i, kind, m_scopes[m_state.scope].space}); }

    void readInner(size_t i) {
        if (t[i] == "{") ++m_state.bodyDepth;
        // A typedef's name, or a variable's, may follow a class.
        if (t[i] == "}" && --m_state.bodyDepth == 0 && m_state.head.brackets == 0 && m_state.head.first != "typedef")
            m_state.head = {};
        if (t[i + 1] == "=" && t[i + 2] != "=" && t.isWord(i) && t.isWord(i - 1)) note(i, Kind::Inner);
    }

    void openScope(size_t i) {
        const Head head = m_state.head;
        const bool isNamespace = t[i - 1] == "namespace" || (head.first == "namespace" && t.isWord(i - 1));
        if (!isNamespace && !head.isEnum && t[i - 1] != "\"C\"" && t[i - 1] != "\"C++\"") {
            m_state.bodyDepth = 1;
            return;
        }
        const bool hasName = isNamespace && t[i - 1] != "namespace";
        m_scopes.push_back({m_state.scope, hasName ? t[i - 1] : m_scopes[m_state.scope].space, head.isEnum});
        m_state = {m_scopes.size() - 1, 0, {}};
    }

    void readOuter(size_t i) {
        Head& head = m_state.head;
        const std::string_view token = t[i];
        if (head.first.empty() && t.isWord(i)) head.first = token;
        if (t.is(i, {"namespace", "typedef", "using"})) head.first = token; // after a macro with no semicolon
        if (token == "{") return openScope(i);
        if (token == "}") m_state.scope = m_scopes[m_state.scope].outer;
        if (token == ";" || token == "}") head = {};
        head.brackets += t.is(i, {"(", "["}) ? 1 : t.is(i, {")", "]"}) && head.brackets > 0 ? -1 : 0;
        if (head.brackets != 0) return;
        if (token == "<" && t.isWord(i - 1) && t[i - 1] != "operator") ++head.angles;
        if (token == ">" && head.angles > 0) --head.angles;
        if (head.angles != 0) return;
        if (token == "=" || (token == "-" && t[i + 1] == ">")) head.isPastName = true;
        if (token == ",") head.isPastName = false;
        head.isKernel |= token == "__global__";
        head.isEnum |= token == "enum" && !t.is(i + 1, {"class", "struct"});
        if (!head.isPastName && head.first != "namespace" && t.isWord(i) && t[i - 1] != ":") readName(i);
    }

    void readName(size_t i) {
        const Head& head = m_state.head;
        if (t[i + 1] == "(") return note(i, head.isKernel ? Kind::Variable : Kind::Function);
        const bool followsKey = t.is(i - 1, {"struct", "class", "union", "enum"});
        const bool isClass =
            (t[i + 1] == "{" || (t[i + 1] == ":" && t[i + 2] != ":")) && (followsKey || t[i - 1] == ")");
        if (t[i + 1] == ";" && followsKey) return note(i, Kind::Forward);
        const bool isEnumerator = m_scopes[m_state.scope].isEnum && t.is(i + 1, {",", "=", "}"});
        const bool isDeclarator =
            t[i + 1] == "=" || (t.is(i + 1, {";", ",", "["}) && !followsKey && head.first != "using");
        const bool isType = isClass || head.first == "typedef" || head.first == "using";
        if (isClass || isEnumerator || isDeclarator)
            note(i, t[i - 1] == "operator" ? Kind::Function : isType ? Kind::Type : Kind::Variable);
    }

    const Code& t;
    std::vector<Scope> m_scopes = {{0, "", false}};
    State m_state;
    std::vector<Declaration> m_found;
};

} // namespace

std::vector<Declaration> findDeclarations(const Code& code) { return DeclarationFinder(code).run(); }

std::vector<std::string_view> typesThatConvertToOperands(const Code& code) {
    std::unordered_set<std::string_view> classes, operands;
    for (size_t i = 0; i < code.size(); ++i) {
        if (code.is(i - 1, {"struct", "class"})) classes.insert(code[i]);
        const size_t open = i + (code[i + 2] == "(" ? 2 : 3), type = open + (code[open + 1] == "const" ? 2 : 1);
        if (code[i] == "operator" && code[open] == "(" && code[code.closerOf(open) - 1] != "(")
            operands.insert(code[type]);
    }
    std::vector<std::string_view> types;
    for (size_t i = 0; i < code.size(); ++i) {
        if (code[i + 1] != "(" || classes.count(code[i]) == 0 || operands.count(code[i]) == 0) continue;
        const size_t type = i + (code[i + 2] == "const" ? 3 : 2), name = type + (code[type + 1] == "&" ? 2 : 1);
        const bool isExplicit = code[i - 1] == "explicit" || code[i - 2] == "explicit" || code[i - 3] == "explicit";
        if (code.isWord(name) && code[name + 1] == ")" && !isExplicit) types.push_back(code[type]);
    }
    return types;
}

bool completesAClassAfterATemplate(const Code& code) {
    std::unordered_set<std::string_view> declared, awaited;
    for (size_t i = 0; i < code.size(); ++i) {
        if (code[i] == "template") awaited.merge(declared);
        if (code.is(i - 1, {"struct", "class"}) && code[i + 1] == ";" && code[i - 2] != ">") declared.insert(code[i]);
        if (code.is(i + 1, {"{", ":"}) && code[i + 2] != ":" && awaited.count(code[i]) != 0) return true;
    }
    return false;
}

} // namespace orochi::compile
