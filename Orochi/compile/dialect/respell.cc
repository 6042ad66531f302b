#include "respell.h"

#include "../../platform/text.h"
#include "ptx.h"

namespace orochi::compile {
namespace {

// ({ ...; value; }) becomes a lambda, unless it jumps out.
void respellStatementExpression(std::map<size_t, Respelling>& out, const Code& t, size_t brace) {
    const size_t close = t.closerOf(brace);
    if (t[close - 1] != ";" || t[close + 1] != ")") return;
    for (size_t i = brace; i < close; ++i)
        if (t[i] == "return") return;
    size_t last = brace + 1;
    for (size_t i = last; i + 1 < close; ++i) {
        const bool isBlock = t[i] == "{";
        if (t.is(i, {"(", "[", "{"})) i = t.closerOf(i);
        if (i + 1 < close && (t[i] == ";" || (isBlock && (t.isWord(i + 1) || t[i + 1] == "(")))) last = i + 1;
    }
    out[brace].text = "[&] {";
    out[close].text = "}()";
    if (!t.is(last, {"if", "else", "for", "while", "do", "switch"})) out[last].text = concat("return ", t[last]);
}

// No constructor runs for shared memory. clang lets an array's type have one only if it is told so.
void respellSharedArrays(std::map<size_t, Respelling>& out, const Code& t, size_t keyword) {
    size_t i = keyword;
    while (t.isWord(i - 1)) --i;
    bool isStatic = false, isInTemplate = false;
    for (; t[i] != ";"; ++i) {
        isStatic |= t[i] == "static";
        isInTemplate = t[i] == "<" || (isInTemplate && t[i] != ">");
        if (t.is(i, {"", "extern", "=", ")", "}", "#if", "#else", "#endif"}) || (t[i] == "[" && t[i + 1] == "]") ||
            (t[i] == "," && t[i - 1] != "]" && !isInTemplate))
            return;
        if (t.is(i, {"(", "[", "{"})) i = t.closerOf(i);
    }
    if (t[i - 1] == "]")
        out[keyword].text = concat(isStatic ? "" : "static ", "__attribute__((loader_uninitialized)) __shared__");
}

} // namespace

size_t respellAssembly(std::map<size_t, Respelling>& out, const Code& t, size_t i, const Target& target) {
    const size_t open = i + (t.is(i + 1, {"volatile", "__volatile", "__volatile__"}) ? 2 : 1);
    // An empty statement only hides a value from the optimiser, in whatever register suits the target.
    for (size_t k = open + 2; t[open + 1] == "\"\"" && t[open + 2] == ":" && k < t.closerOf(open); ++k)
        if (const size_t size = t[k].size();
            t[k + 1] == "(" && t[k][0] == '"' && size > 2 && contains("rlhfd", t[k].substr(size - 2, 1)))
            out[k].text = concat(t[k].substr(0, size - 2), target.kind == Target::Kind::Amd ? "v\"" : "r\"");
    std::string translated = t[open] == "(" ? translatePtx(t, open, target) : "";
    if (translated.empty()) return i;
    out[i].text = std::move(translated);
    while (i < t.closerOf(open)) out[++i].text = "";
    return i;
}

Respeller::Respeller(const IncludeGraph& graph, const Target& target) : m_target(target) {
    for (const IncludeGraph::File& file : graph.files)
        for (const Directive& directive : file.source->scan.directives)
            for (size_t i = 1;
                 file.isUsers() && directive.kind == Directive::Kind::Define && i < directive.tokens.size(); ++i)
                m_usedIn.emplace(directive.tokens[i].text, directive.tokens[0].text);
    m_kernelWords = leadingTo({"__global__"});
    m_deviceWords = leadingTo({"__device__"});
    m_bodyWords = leadingTo({"{", ";"});
}

Respeller::Words Respeller::leadingTo(Words words) const {
    for (std::vector<std::string_view> pending(words.begin(), words.end()); !pending.empty();) {
        auto [use, end] = m_usedIn.equal_range(pending.back());
        for (pending.pop_back(); use != end; ++use)
            if (words.insert(use->second).second) pending.push_back(use->second);
    }
    return words;
}

// A directive cannot stand among a macro's arguments, so the marks keep outside all parentheses.
void Respeller::markKernels(Respellings& out, const Code& t) const {
    bool isInKernel = false;
    for (size_t i = 0; i < t.size(); ++i) {
        const size_t first = i,
                     last = t.isWord(i) && t[i + 1] == "(" && t.closerOf(i + 1) < t.size() ? t.closerOf(i + 1) : i;
        bool hasKernelWord = false;
        for (; i <= last; ++i) hasKernelWord |= m_kernelWords.count(t[i]) != 0;
        i = last;
        isInKernel |= hasKernelWord;
        if (hasKernelWord) out[first].mark = Respelling::Mark::KernelStarts;
        if (!isInKernel || m_bodyWords.count(t[first]) == 0 || (hasKernelWord && first == last)) continue;
        out[last].mark = Respelling::Mark::KernelEnds;
        isInKernel = t[last + 1] == "#else";
    }
}

// nvrtc refuses a qualifier on a lambda, and has none of GNU's extensions.
void Respeller::respellForNvrtc(Respellings& out, const Code& t, size_t i) const {
    // After a name, the parenthesis may open a macro's arguments.
    if (t[i] == "(" && t[i + 1] == "{" &&
        (!t.isWord(i - 1) || t.is(i - 1, {"__extension__", "return", "else"}) || (i == 1 && t.isSpaced(i))))
        respellStatementExpression(out, t, i + 1);
    if (t[i] != "]" || t[i - 1] == "]") return;
    size_t end = i + 1;
    while (t[end] == "__host__" || m_deviceWords.count(t[end]) != 0) ++end;
    const bool isLambda = t.is(end, {"(", "{", ""}) && (end == i + 1 || m_bodyWords.count(t[end - 1]) == 0);
    for (size_t word = i + 1; isLambda && word < end; ++word) out[word].text = "";
}

std::map<size_t, Respelling> Respeller::respell(const Code& code) const {
    const Code& t = code;
    Respellings out;
    const bool isNvidia = m_target.api() == ORO_API_CUDA;
    if (m_target.kind == Target::Kind::Amd) markKernels(out, t);
    for (size_t i = 0; i < t.size(); ++i) {
        if (isNvidia) respellForNvrtc(out, t, i);
        // Only clang lets `inline` come twice.
        if (t[i] == "inline" && m_target.kind != Target::Kind::Amd)
            for (const size_t near : {i - 2, i - 1, i + 1, i + 2})
                if (t[near] == "__forceinline__" && t.isWord((i + near) / 2)) out[i].text = "";
        if (isNvidia) continue;
        if (t[i] == "__noinline__" && t.is(i - 1, {"(", ",", ":"}) && t.is(i + 1, {")", ",", "]"}) &&
            t[i - 2] != "defined")
            out[i].text = "noinline";
        if (t[i] == "__shared__" && m_target.kind == Target::Kind::Amd) respellSharedArrays(out, t, i);
        if (t[i] == "alignas" && t.is(i - 1, {"__shared__", "static", "extern"})) out[i].text = "__ORO_ALIGNAS";
        if (t.is(i, {"asm", "__asm", "__asm__"})) i = respellAssembly(out, t, i, m_target);
    }
    return out;
}

bool Respeller::launchesKernels(const Code& code) const {
    const Code& t = code;
    bool isOnDevice = false;
    for (size_t i = 0; i < t.size(); ++i) {
        isOnDevice = t[i] != ";" && (isOnDevice || m_kernelWords.count(t[i]) != 0 || m_deviceWords.count(t[i]) != 0);
        if (t[i] != "{" || !isOnDevice) continue;
        for (const size_t end = t.closerOf(i); i < end; ++i)
            if ((t[i] == "<" && t.spell(i, i + 3) == "<<<" && t[i - 1] != "operator") ||
                startsWith(t[i], "cudaLaunchDevice"))
                return true;
        isOnDevice = false;
    }
    return false;
}

bool hasDesignators(const Code& code) {
    for (size_t i = 0; i < code.size(); ++i)
        if (code[i] == "{" && code[i + 1] == "." && code.isWord(i + 2)) return true;
    return false;
}

} // namespace orochi::compile
