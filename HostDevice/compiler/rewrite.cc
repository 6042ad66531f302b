#include "rewrite.h"

#include "../../Orochi/platform/text.h"
#include "../language/abi.h"

#include <algorithm>
#include <map>
#include <vector>

namespace orochi::host {
namespace {

bool isWordCharacter(char c) {
    return isDigit(c) || c == '_' || c == '$' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
           static_cast<unsigned char>(c) > 127;
}

size_t endOfToken(std::string_view text, size_t at) {
    const auto after = [&](std::string_view closer, size_t from) {
        const size_t found = text.find(closer, from);
        return found == std::string_view::npos ? text.size() : found + closer.size();
    };
    size_t end = at + 1;
    if (text[at] == '#') return after("\n", at);
    if (text[at] == '"' || text[at] == '\'') {
        while (end < text.size() && text[end] != text[at] && text[end] != '\n') end += text[end] == '\\' ? 2 : 1;
        return std::min(end + 1, text.size());
    }
    if (!isWordCharacter(text[at])) return end;
    while (end < text.size() && (isWordCharacter(text[end]) || (isDigit(text[at]) && text[end] == '\''))) ++end;
    if (end == text.size() || text[end] != '"' || text[end - 1] != 'R') return end;
    const size_t open = after("(", end);
    return after(concat(')', text.substr(end + 1, open - end - 2), '"'), open); // a raw string
}

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

class Rewriter {
public:
    explicit Rewriter(std::string_view text) : m_text(text) {
        for (size_t at = 0, end = 0; at < text.size(); at = end) {
            end = endOfToken(text, at);
            if (static_cast<unsigned char>(text[at]) > ' ' && text[at] != '#')
                m_tokens.push_back(text.substr(at, end - at));
        }
    }

    std::string run() {
        markSites();
        for (size_t i = 0; i < m_tokens.size(); ++i) {
            if (token(i) == "__oro_global__") noteKernel(i);
            if (token(i) == "__oro_shared__") rewriteShared(i);
        }
        for (const Kernel& kernel : m_kernels) registerKernel(kernel);

        std::string result;
        const char* copied = m_text.data();
        for (const auto& [index, replacement] : m_edits) {
            result.append(copied, token(index).data()).append(replacement);
            copied = token(index).data() + token(index).size();
        }
        return result.append(copied, m_text.data() + m_text.size());
    }

private:
    struct Kernel {
        size_t name, bodyEnd;
    };

    // A branch or loop that is open at some token.
    struct Control {
        size_t last;
        bool isLoop;
    };

    std::string_view token(size_t i) const { return i < m_tokens.size() ? m_tokens[i] : ""; }

    void appendTo(size_t i, const std::string& text) { m_edits.try_emplace(i, token(i)).first->second += text; }

    size_t closerOf(size_t open) const {
        int depth = 0;
        for (size_t i = open; i < m_tokens.size(); ++i) {
            depth += isOneOf(token(i), {"(", "{", "["}) ? 1 : 0;
            if (isOneOf(token(i), {")", "}", "]"}) && --depth == 0) return i;
        }
        return m_tokens.size();
    }

    size_t startOfDeclaration(size_t i) const {
        while (i != 0 && !isOneOf(token(i - 1), {";", "{", "}"})) --i;
        return i;
    }

    // The last token of the statement that a control keyword governs.
    size_t endOfControl(size_t keyword) const {
        size_t i = keyword + 1;
        for (; i < m_tokens.size() && token(i) != ";"; ++i) {
            if (token(i) == "{") return closerOf(i);
            if (token(i) == "(") i = closerOf(i);
        }
        return i;
    }

    void markSites() {
        std::vector<Control> open;
        size_t functionEnd = 0;
        oro_host::Site site = {};
        for (size_t i = 0; i < m_tokens.size(); ++i) {
            const std::string_view word = token(i);
            while (!open.empty() && open.back().last < i) open.pop_back();
            if (word == "{" && i > functionEnd && isOneOf(token(i - 1), {")", "const", "noexcept"})) {
                functionEnd = closerOf(i);
                ++site.function;
            }
            if (const bool isLoop = isOneOf(word, {"for", "while", "do"});
                isLoop || isOneOf(word, {"if", "else", "switch"})) {
                const bool isOutermost =
                    std::none_of(open.begin(), open.end(), [](const Control& c) { return c.isLoop; });
                if (isLoop && isOutermost) ++site.region;
                if (token(i + 1) != "constexpr") open.push_back({endOfControl(i), isLoop});
            }
            if (i > functionEnd || token(i + 1) != "(" || !takesSite(word)) continue;
            oro_host::Site here = {++site.position, 0, 0, site.function};
            for (const Control& control : open) {
                here.nesting += control.isLoop ? 1 : 2; // a branch is the likelier to part the lanes
                if (control.isLoop) here.region = site.region;
            }
            appendTo(i, concat('<', here.pack(), "ULL>"));
        }
    }

    static bool takesSite(std::string_view word) {
        return startsWith(word, "__") &&
               isOneOf(word, {"__syncthreads", "__syncthreads_count", "__syncthreads_and", "__syncthreads_or", "__shfl",
                              "__shfl_up", "__shfl_down", "__shfl_xor", "__ballot", "__any", "__all", "__activemask",
                              "__match_any", "__match_all", "__builtin_amdgcn_wave_barrier"});
    }

    void noteKernel(size_t marker) {
        m_edits[marker] = "";
        // A template is registered through a name expression.
        for (size_t i = startOfDeclaration(marker); i < marker; ++i)
            if (token(i) == "template") return;
        if (token(startOfDeclaration(marker) - 1) == "}" && token(startOfDeclaration(marker)) == ">") return;
        size_t open = marker;
        while (open < m_tokens.size() && (token(open) != "(" || token(open - 1) == "__attribute__"))
            open = (token(open) == "(" ? closerOf(open) : open) + 1;
        size_t body = closerOf(open) + 1;
        while (body < m_tokens.size() && !isOneOf(token(body), {"{", ";"})) ++body;
        if (token(body) == "{" && closerOf(body) < m_tokens.size()) m_kernels.push_back({open - 1, closerOf(body)});
    }

    void registerKernel(const Kernel& kernel) {
        size_t first = kernel.name;
        while (token(first - 1) == ":" && token(first - 2) == ":") first -= 3;
        const auto spell = [this](size_t from, size_t to) {
            std::string text;
            for (size_t i = from; i <= to; ++i)
                text += concat(i != from && token(i - 1).end() != token(i).begin() ? " " : "", token(i));
            return text;
        };
        std::string address = '&' + spell(first, kernel.name);
        const auto isNamesake = [&](const Kernel& other) { return token(other.name) == token(kernel.name); };
        if (std::count_if(m_kernels.begin(), m_kernels.end(), isNamesake) > 1)
            address =
                concat("static_cast<void (*)", spell(kernel.name + 1, closerOf(kernel.name + 1)), ">(", address, ')');
        appendTo(kernel.bodyEnd,
                 concat(" static const ::oro_host::Registration<", address, "> oroHostKernel", kernel.name, "(\"\");"));
    }

    void rewriteShared(size_t marker) {
        size_t end = marker;
        while (end < m_tokens.size() && token(end) != ";") ++end;
        bool isExtern = false;
        for (size_t i = startOfDeclaration(marker); i < end; ++i) isExtern |= token(i) == "extern";
        m_edits[marker] = isExtern ? "" : "thread_local";
        if (!isExtern) return;
        // `extern __shared__ T name[]` becomes a reference to the one dynamic array.
        size_t name = marker;
        while (name < end && !(token(name + 1) == "[" && token(name + 2) == "]")) ++name;
        if (name == end) return;
        for (size_t i = startOfDeclaration(marker); i < end; ++i)
            if (token(i) == "extern") m_edits[i] = "static thread_local";
        m_edits[name] = concat("(&", token(name), ')');
        m_edits[end] = concat(" = reinterpret_cast<decltype(", token(name), ")>(::oroHostDynamicShared);");
    }

    std::string_view m_text;
    std::vector<std::string_view> m_tokens;
    std::map<size_t, std::string> m_edits;
    std::vector<Kernel> m_kernels;
};

} // namespace

std::string rewriteKernels(std::string_view preprocessed) { return Rewriter(preprocessed).run(); }

} // namespace orochi::host
