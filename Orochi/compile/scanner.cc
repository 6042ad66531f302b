#include "scanner.h"

#include "../platform/text.h"

namespace orochi::compile {
namespace {

class Scanner {
public:
    explicit Scanner(std::string_view text) : m_text(text) { skipSplices(); }

    Scan run() {
        for (bool startsLine = true; skipBlanks(), m_at < m_text.size();) {
            const char c = peek();
            if (isWordCharacter(c)) {
                readToken();
            } else if (c == '"' || c == '\'') {
                skipLiteral();
            } else {
                advance();
                const bool isDigraph = c == '%' && peek() == ':';
                if (isDigraph) advance();
                if (startsLine && (c == '#' || isDigraph)) readDirective();
            }
            startsLine = c == '\n';
        }
        return std::move(m_scan);
    }

private:
    static bool isWordCharacter(char c) {
        return isDigit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
               static_cast<unsigned char>(c) > 127;
    }

    char peek() const { return m_at < m_text.size() ? m_text[m_at] : '\n'; }

    // A backslash joins lines anywhere, even inside a word.
    void skipSplices() {
        while (peek() == '\\') {
            const size_t after = m_text.find_first_not_of(" \t", m_at + 1);
            if (after == std::string_view::npos || m_text[after] != '\n') return;
            m_at = after + 1;
        }
    }

    void advance() {
        if (m_at < m_text.size()) ++m_at;
        skipSplices();
    }

    void skipBlanks() {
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

    void skipLiteral() {
        const char quote = peek();
        for (advance(); peek() != quote && peek() != '\n'; advance())
            if (peek() == '\\') advance();
        if (peek() == quote) advance();
    }

    void skipRawString() {
        constexpr size_t kLongestDelimiter = 16;
        const size_t length = m_text.substr(m_at + 1, kLongestDelimiter + 1).find('(');
        if (length == std::string_view::npos) return;
        const std::string closer = concat(')', m_text.substr(m_at + 1, length), '"');
        const size_t end = m_text.find(closer, m_at + 1);
        m_at = end == std::string_view::npos ? m_text.size() : end + closer.size();
        skipSplices();
    }

    const std::string& readWord() {
        m_word.clear();
        for (; isWordCharacter(peek()) || (peek() == '\'' && !m_word.empty() && isDigit(m_word[0])); advance())
            m_word += peek();
        return m_word;
    }

    void readToken() {
        const std::string& word = readWord();
        if (peek() == '"' && (word == "R" || word == "LR" || word == "uR" || word == "UR" || word == "u8R"))
            skipRawString();
        if (!startsWith(word, "__")) return;
        if (word == "__TIME__" || word == "__DATE__" || word == "__TIMESTAMP__" || word == "__has_embed")
            doubt("it uses " + word);
        if (!startsWith(word, "__has_include")) return;
        skipBlanks();
        if (peek() != '(') return; // as in defined(__has_include)
        if (word != "__has_include") doubt("it uses " + word);
        advance();
        readHeaderName();
    }

    void readDirective() {
        skipBlanks();
        const std::string& word = readWord();
        if (word == "include")
            readHeaderName();
        else if (word == "include_next" || word == "import" || word == "embed")
            doubt("it uses #" + word);
    }

    void readHeaderName() {
        skipBlanks();
        if (peek() != '"' && peek() != '<') {
            if (isWordCharacter(peek())) doubt("it includes the macro " + readWord());
            return;
        }
        Include include = {m_at, 0, "", peek() == '"'};
        const char closer = include.isQuoted ? '"' : '>';
        for (advance(); peek() != closer && peek() != '\n'; advance()) include.name += peek();
        if (peek() != closer) return;
        include.end = m_at + 1;
        advance();
        m_scan.includes.push_back(std::move(include));
    }

    void doubt(const std::string& reason) {
        if (m_scan.uncertainty.empty()) m_scan.uncertainty = reason;
    }

    std::string_view m_text;
    size_t m_at = 0;
    std::string m_word;
    Scan m_scan;
};

} // namespace

Scan scanIncludes(std::string_view text) { return Scanner(text).run(); }

} // namespace orochi::compile
