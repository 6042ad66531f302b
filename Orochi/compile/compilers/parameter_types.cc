#include "parameter_types.h"

#include "../../platform/text.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#if __has_include(<cxxabi.h>) && !defined(_MSC_VER)
#include <cxxabi.h>
#define ORO_CAN_DEMANGLE
#endif

namespace orochi::compile {
namespace {

using Spelling = DeclaredTypes::Spelling;

struct NamedNumber {
    std::string_view names;
    ValueType type;
};

constexpr NamedNumber kNamedNumbers[] = {
    {" bool ", {1, TypeKind::Bool}},
    {" int8_t ", {1, TypeKind::Signed}},
    {" uint8_t uchar ", {1, TypeKind::Unsigned}},
    {" int16_t ", {2, TypeKind::Signed}},
    {" uint16_t ushort ", {2, TypeKind::Unsigned}},
    {" int32_t ", {4, TypeKind::Signed}},
    {" uint32_t uint ", {4, TypeKind::Unsigned}},
    {" int64_t ptrdiff_t intptr_t longlong ", {8, TypeKind::Signed}},
    {" uint64_t size_t uintptr_t ulonglong ", {8, TypeKind::Unsigned}},
    {" ulong ", {sizeof(long), TypeKind::Unsigned}},
    {" half __half ", {2, TypeKind::Float}},
    {" nv_bfloat16 __nv_bfloat16 __nv_bfloat162 hip_bfloat16 __hip_bfloat16 ", {2, TypeKind::Bfloat16}},
    {" float ", {4, TypeKind::Float}},
    {" double ", {8, TypeKind::Float}}};

bool isIntegerKeyword(std::string_view word) { return isAmong(word, " char short int long signed unsigned "); }

bool isFloat(const ValueType& number) { return number.kind == TypeKind::Float || number.kind == TypeKind::Bfloat16; }

bool isSameType(const ValueType& a, const ValueType& b) {
    return a.size == b.size && a.kind == b.kind && a.pointee == b.pointee && a.pointeeSize == b.pointeeSize;
}

ValueType integerOf(const Spelling& keywords) {
    const auto count = [&](const char* word) { return std::count(keywords.begin(), keywords.end(), word); };
    const size_t size = count("char") != 0    ? 1
                        : count("short") != 0 ? 2
                        : count("long") == 0  ? 4
                        : count("long") == 1  ? sizeof(long)
                                              : 8;
    return {static_cast<unsigned>(size), count("unsigned") != 0 ? TypeKind::Unsigned : TypeKind::Signed};
}

ValueType numberNamed(std::string_view name) {
    for (const NamedNumber& number : kNamedNumbers)
        if (isAmong(name, number.names)) return number.type;
    return isIntegerKeyword(name) ? integerOf({name}) : ValueType();
}

// A vector or a half has no size here, as it is no number, but a pointer to it points to its components.
ValueType madeOf(const ValueType& number) {
    if (number.size < 2 || number.kind == TypeKind::Pointer) return {};
    return {0, TypeKind::Other, isFloat(number) ? number.kind : TypeKind::Integer,
            static_cast<unsigned char>(number.size)};
}

ValueType pointerTo(const ValueType& target) {
    const ValueType numbers = target.size == 0 ? target : madeOf(target);
    return {sizeof(void*), TypeKind::Pointer, numbers.pointee, numbers.pointeeSize};
}

ValueType builtInNamed(std::string_view name) {
    if (const ValueType number = numberNamed(name); number.size != 0)
        return isFloat(number) && number.size == 2 ? madeOf(number) : number;
    if (startsWith(name, "__oro_")) name.remove_prefix(6);
    if (endsWith(name, "_16a") || endsWith(name, "_32a")) name.remove_suffix(4);
    return name.back() >= '1' && name.back() <= '4' ? madeOf(numberNamed(name.substr(0, name.size() - 1)))
                                                    : ValueType();
}

ValueType typeOf(const Spelling& declaration, const DeclaredTypes* declared, int depth = 0);

ValueType typeNamed(std::string_view name, const DeclaredTypes* declared, int depth) {
    constexpr int kMostAliases = 8;
    const std::vector<Spelling> meanings = declared ? declared->meaningsOf(name) : std::vector<Spelling>();
    if (meanings.empty()) return builtInNamed(name);
    depth += static_cast<int>(meanings.size()); // which bounds the work for a name with many meanings too
    if (depth > kMostAliases) return {};
    const ValueType first = typeOf(meanings[0], declared, depth);
    for (size_t i = 1; i < meanings.size(); ++i)
        if (!isSameType(first, typeOf(meanings[i], declared, depth))) return {};
    return first;
}

ValueType baseTypeOf(const Spelling& words, const DeclaredTypes* declared, int depth) {
    if (words.size() > 2 && words.front() == "HIP_vector_type")
        return madeOf(typeOf({words.begin() + 2, std::find(words.begin(), words.end(), ",")}, declared, depth));
    const auto rest = std::find_if_not(words.begin(), words.end(), isIntegerKeyword);
    if (rest != words.begin() && rest == words.end()) return integerOf(words);
    return words.size() == 1 ? typeNamed(words.front(), declared, depth) : ValueType();
}

// A parameter's declaration, with or without its name.
ValueType typeOf(const Spelling& declaration, const DeclaredTypes* declared, int depth) {
    Spelling words;
    int pointers = 0, brackets = 0, angles = 0;
    for (auto word = declaration.begin(); word != declaration.end() && *word != "="; ++word) {
        if (isAmong(*word, " & ( { ")) return {};
        angles += *word == "<" ? 1 : *word == ">" ? -1 : 0;
        pointers += angles == 0 && *word == "*" ? 1 : 0;
        brackets += angles == 0 && *word == "[" ? 1 : 0;
        if (pointers + brackets == 0 && !isAmong(*word, " const volatile __grid_constant__ ")) words.push_back(*word);
    }
    while (!words.empty() && isAmong(words.front(), " std cuda oro : ")) words.erase(words.begin());
    const bool endsInName = declared && depth == 0 && pointers == 0 && words.size() > 1 &&
                            !isIntegerKeyword(words.back()) && words[words.size() - 2] != ":" &&
                            declared->meaningsOf(words.back()).empty();
    if (endsInName) words.pop_back();
    ValueType type = baseTypeOf(words, declared, depth);
    for (int i = 0; i < pointers + (std::min)(brackets, 1); ++i) type = pointerTo(type);
    return type;
}

ParameterTypes typesInList(const Spelling& list, const DeclaredTypes* declared) {
    ParameterTypes types;
    Spelling parameter;
    int depth = 0;
    for (const std::string_view word : list) {
        depth += isAmong(word, " ( < [ { ") ? 1 : isAmong(word, " ) > ] } ") ? -1 : 0;
        if (word[0] == '#') return {};
        if (word == "," && depth == 0)
            types.push_back(typeOf(std::exchange(parameter, {}), declared));
        else
            parameter.push_back(word);
    }
    if (!parameter.empty() && parameter != Spelling{"void"}) types.push_back(typeOf(parameter, declared));
    return types;
}

Spelling wordsIn(const Code& code, size_t begin, size_t end) {
    Spelling words;
    for (size_t i = begin; i < end; ++i) words.push_back(code[i]);
    return words;
}

size_t endOfStatement(const Code& code, size_t i) {
    while (i < code.size() && code[i] != ";") i = code[i] == "{" ? code.closerOf(i) : i + 1;
    return i;
}

} // namespace

ParameterTypes typesInPrototype(std::string_view prototype) {
    const Code code = scanSource(prototype).code;
    size_t open = code.size();
    for (size_t i = 0; i < code.size(); ++i)
        if (code[i] == "(") i = code.closerOf(open = i);
    return open == code.size() ? ParameterTypes() : typesInList(wordsIn(code, open + 1, code.closerOf(open)), nullptr);
}

std::optional<ParameterTypes> typesInSymbol([[maybe_unused]] std::string_view symbol) {
#ifdef ORO_CAN_DEMANGLE
    // nvrtc puts a prefix before a static name in relocatable code.
    if (startsWith(symbol, "__nv_static_")) symbol.remove_prefix((std::min)(symbol.find("_Z"), symbol.size()));
    if (!startsWith(symbol, "_Z")) return std::nullopt;
    const std::unique_ptr<char, void (*)(void*)> text(
        abi::__cxa_demangle(std::string(symbol).c_str(), nullptr, nullptr, nullptr), std::free);
    if (text) return typesInPrototype(text.get());
#endif
    return std::nullopt;
}

void refine(ParameterTypes& compiled, const ParameterTypes& declared) {
    for (size_t i = 0; i < compiled.size() && compiled.size() == declared.size(); ++i)
        if (declared[i].size == compiled[i].size) compiled[i] = declared[i];
}

DeclaredTypes::DeclaredTypes(const IncludeGraph& graph) : m_macros(graph.macros) {
    for (const IncludeGraph::File& file : graph.files) {
        const Code& t = file.source->scan.code;
        for (size_t i = 0; file.isUsers() && i < t.size(); ++i) {
            if (t[i] == "typedef") {
                const size_t end = endOfStatement(t, i);
                m_aliases.emplace(t[end - 1], wordsIn(t, i + 1, end - 1));
            } else if (t[i] == "using" && t[i + 2] == "=") {
                m_aliases.emplace(t[i + 1], wordsIn(t, i + 3, endOfStatement(t, i)));
            } else if (t.is(i, {"struct", "class", "union", "enum", "typename"})) {
                m_aliases.emplace(t[i + 1], Spelling());
            } else if (t.isWord(i) && t[i + 1] == "(" && t[i + 3] == ")" && t[i + 4] == "(") {
                m_functions.emplace(t[i + 2], wordsIn(t, i + 5, t.closerOf(i + 4))); // as in KERNEL(name)(...)
            } else if (t.is(i - 1, {"void", ")", "__global__"}) && t.isWord(i) && t[i + 1] == "(") {
                m_functions.emplace(t[i], wordsIn(t, i + 2, t.closerOf(i + 1)));
            }
        }
    }
}

std::vector<Spelling> DeclaredTypes::meaningsOf(std::string_view name) const {
    std::vector<Spelling> meanings;
    for (auto [alias, end] = m_aliases.equal_range(name); alias != end; ++alias) meanings.push_back(alias->second);
    for (const Tokens* definition : m_macros.definitionsOf(std::string(name))) {
        Spelling& words = meanings.emplace_back();
        for (size_t i = 1; i < definition->size(); ++i) words.push_back((*definition)[i].text);
    }
    std::sort(meanings.begin(), meanings.end());
    meanings.erase(std::unique(meanings.begin(), meanings.end()), meanings.end());
    return meanings;
}

ParameterTypes DeclaredTypes::of(std::string_view kernel) const {
    std::optional<ParameterTypes> common;
    for (auto [function, end] = m_functions.equal_range(kernel); function != end; ++function) {
        const ParameterTypes types = typesInList(function->second, this);
        if (common && common->size() != types.size()) return {};
        if (!common) common = types;
        for (size_t i = 0; i < types.size(); ++i)
            if (!isSameType((*common)[i], types[i])) (*common)[i] = {};
    }
    return common.value_or(ParameterTypes());
}

} // namespace orochi::compile
