// Splits C++ into tokens, before or after preprocessing.
#pragma once

#include <string>
#include <string_view>

namespace orochi {

bool isWordCharacter(char c);

/// A line's end is a token, and so is each mark of punctuation other than ##. The text must outlive the lexer.
class Lexer {
public:
    explicit Lexer(std::string_view text) : m_text(text) { skipSplices(); }

    size_t position() const { return m_at; }
    bool isAtEnd() const { return m_at >= m_text.size(); }
    char peek() const { return isAtEnd() ? '\n' : m_text[m_at]; }

    /// Also comments, but not a line's end.
    void skipBlanks();

    void readToken();

    /// A header's name in quotes or brackets, in which a backslash escapes nothing.
    void readHeaderName();

    /// The last one read, without the backslashes that join its lines.
    const std::string& token() const { return m_token; }

    /// The same as it is written, given where it began.
    std::string_view spelling(size_t begin) const { return m_text.substr(begin, m_tokenEnd - begin); }

private:
    void skipSplices();
    void advance();
    void take();
    void takeDelimited(char closer, bool hasEscapes);
    void takeRawString();

    std::string_view m_text;
    size_t m_at = 0, m_tokenEnd = 0;
    std::string m_token;
};

} // namespace orochi
