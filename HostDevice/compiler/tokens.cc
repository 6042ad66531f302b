#include "tokens.h"

#include "../../Orochi/platform/text.h"
#include "../image.h"

#include <algorithm>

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

} // namespace

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

Tokens::Tokens(std::string_view text) : m_text(text) {
    std::vector<size_t> open;
    Source source = Source::Prelude;
    for (size_t at = 0, end = 0; at < text.size(); at = end) {
        end = endOfToken(text, at);
        const std::string_view piece = text.substr(at, end - at);
        if (startsWith(piece, "#pragma")) m_pragmas.emplace(size(), piece.substr(0, piece.find('\n')));
        if (startsWith(piece, "# "))
            source = contains(piece, kPreludeFolder)   ? Source::Prelude
                     : contains(piece, kBuiltInFolder) ? Source::BuiltIn
                                                       : Source::User;
        if (static_cast<unsigned char>(piece[0]) <= ' ' || piece[0] == '#') continue;
        const size_t index = size();
        m_tokens.push_back({piece, index, source});
        if (isOneOf(piece, {"(", "[", "{"})) open.push_back(index);
        if (!isOneOf(piece, {")", "]", "}"}) || open.empty()) continue;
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

Tokens::Edit& Tokens::editOf(std::string_view piece) {
    return m_edits.try_emplace(piece.data(), Edit{piece.size(), "", std::string(piece), ""}).first->second;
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
    for (size_t i = first; i < std::min(end, size()); ++i) replace(i, "");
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
