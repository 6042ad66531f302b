#include "tokens.h"

#include "../../Orochi/platform/text.h"
#include "../../Orochi/support/lexer.h"

#include <algorithm>

namespace orochi::host {

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

Tokens::Tokens(std::string_view text, FunctionRef<Source(std::string_view)> sourceOfFile) : m_text(text) {
    std::vector<size_t> open;
    Source source = Source::Prelude;
    for (Lexer lexer(text); lexer.skipBlanks(), !lexer.isAtEnd();) {
        const size_t begin = lexer.position();
        const bool isDirective = lexer.peek() == '#';
        do lexer.readToken();
        while (isDirective && lexer.peek() != '\n');
        const std::string_view token = lexer.spelling(begin);
        if (startsWith(token, "#pragma")) m_pragmas.emplace(size(), token);
        if (startsWith(token, "# ")) source = sourceOfFile(token);
        if (static_cast<unsigned char>(token[0]) <= ' ' || isDirective) continue;
        const size_t index = size();
        m_tokens.push_back({token, index, source});
        if (isOneOf(token, {"(", "[", "{"})) open.push_back(index);
        if (!isOneOf(token, {")", "]", "}"}) || open.empty()) continue;
        std::swap(m_tokens[open.back()].partner, m_tokens[index].partner);
        open.pop_back();
    }
    for (const size_t unclosed : open) m_tokens[unclosed].partner = size();
}

bool Tokens::isWord(size_t i) const { return i < size() && isWordCharacter((*this)[i][0]); }

size_t Tokens::find(size_t i, std::initializer_list<std::string_view> wanted) const {
    while (i < size() && !isOneOf((*this)[i], wanted) && partnerOf(i) >= i) i = partnerOf(i) + 1;
    return std::min(i, size());
}

std::string Tokens::spell(size_t first, size_t end) const {
    std::string text;
    for (size_t i = first; i < std::min(end, size()); ++i)
        text += concat(i != first && (*this)[i - 1].end() != (*this)[i].begin() ? " " : "", (*this)[i]);
    return text;
}

Tokens::Edit& Tokens::editOf(std::string_view token) {
    return m_edits.try_emplace(token.data(), Edit{token.size(), "", std::string(token), ""}).first->second;
}

// Later edits are for inner statements, and go inside.
void Tokens::prepend(size_t i, const std::string& text) {
    if (i < size()) editOf((*this)[i]).before += text;
}

void Tokens::append(size_t i, const std::string& text) {
    if (i < size()) editOf((*this)[i]).after.insert(0, text);
}

void Tokens::replace(size_t i, const std::string& text) {
    if (i < size()) editOf((*this)[i]).text = text;
}

void Tokens::erase(size_t first, size_t end) {
    for (size_t i = first; i < std::min(end, size()); ++i) editOf((*this)[i]) = {(*this)[i].size(), "", "", ""};
}

void Tokens::erasePragmasBefore(size_t i) {
    for (auto [pragma, end] = m_pragmas.equal_range(i); pragma != end; ++pragma)
        if (!contains(pragma->second, "diagnostic")) editOf(pragma->second).text.clear();
}

std::string Tokens::edited() const {
    std::string result;
    const char* copied = m_text.data();
    for (const auto& [start, edit] : m_edits) {
        result.append(copied, start).append(edit.before).append(edit.text).append(edit.after);
        copied = start + edit.length;
    }
    return result.append(copied, m_text.data() + m_text.size());
}

} // namespace orochi::host
