#include "lexer.h"

#include "../platform/text.h"

#include <algorithm>

namespace orochi {

bool isWordCharacter(char c) {
    return isDigit(c) || c == '_' || c == '$' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
           static_cast<unsigned char>(c) > 127;
}

// A backslash joins lines anywhere, even inside a word.
void Lexer::skipSplices() {
    while (peek() == '\\') {
        const size_t after = m_text.find_first_not_of(" \t", m_at + 1);
        if (after == std::string_view::npos || m_text[after] != '\n') return;
        m_at = after + 1;
    }
}

void Lexer::advance() {
    if (m_at < m_text.size()) ++m_at;
    skipSplices();
}

void Lexer::take() {
    m_token += peek();
    m_tokenEnd = (std::min)(m_at + 1, m_text.size());
    advance();
}

void Lexer::skipBlanks() {
    while (true) {
        while (peek() == ' ' || peek() == '\t' || peek() == '\f' || peek() == '\v') advance();
        if (peek() != '/') return;
        const size_t slash = m_at;
        advance();
        if (peek() == '/') {
            while (peek() != '\n') advance();
        } else if (peek() == '*') {
            advance();
            for (char before = ' '; m_at < m_text.size() && (before != '*' || peek() != '/'); advance())
                before = peek();
            advance();
        } else {
            m_at = slash;
            return;
        }
    }
}

void Lexer::takeDelimited(char closer, bool hasEscapes) {
    for (take(); peek() != closer && peek() != '\n';) {
        const bool escapes = hasEscapes && peek() == '\\';
        take();
        if (escapes && peek() != '\n') take();
    }
    if (peek() == closer) take();
}

void Lexer::takeRawString() {
    constexpr size_t kLongestDelimiter = 16;
    const size_t length = m_text.substr(m_at + 1, kLongestDelimiter + 1).find('(');
    if (length == std::string_view::npos) return;
    const std::string closer = concat(')', m_text.substr(m_at + 1, length), '"');
    const size_t found = m_text.find(closer, m_at + 1);
    const size_t end = found == std::string_view::npos ? m_text.size() : found + closer.size();
    m_token += m_text.substr(m_at, end - m_at);
    m_at = m_tokenEnd = end;
    skipSplices();
}

void Lexer::readToken() {
    m_token.clear();
    const char first = peek();
    if (first == '"' || first == '\'') return takeDelimited(first, true);
    take();
    if (first == '#' && peek() == '#') take();
    if (first == '%' && peek() == ':') {
        advance();
        m_token = "#";
    }
    if (!isWordCharacter(first)) return;
    while (isWordCharacter(peek()) || (peek() == '\'' && isDigit(first))) take();
    if (peek() == '"' && isAmong(m_token, " R LR uR UR u8R ")) takeRawString();
}

void Lexer::readHeaderName() {
    m_token.clear();
    takeDelimited(peek() == '<' ? '>' : '"', false);
}

} // namespace orochi
