#include "scanner.h"

#include "../platform/text.h"

#include <algorithm>
#include <optional>

namespace orochi::compile {
namespace {

bool isWordCharacter(char c) {
    return isDigit(c) || c == '_' || c == '$' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
           static_cast<unsigned char>(c) > 127;
}

std::optional<Directive::Kind> kindOfDirective(std::string_view keyword) {
    using Kind = Directive::Kind;
    constexpr std::pair<std::string_view, Kind> kKinds[] = {
        {"include", Kind::Include},  {"include_next", Kind::IncludeNext},
        {"import", Kind::Import},    {"embed", Kind::Embed},
        {"define", Kind::Define},    {"undef", Kind::Undefine},
        {"if", Kind::Condition},     {"elif", Kind::Condition},
        {"ifdef", Kind::NameTest},   {"ifndef", Kind::NameTest},
        {"elifdef", Kind::NameTest}, {"elifndef", Kind::NameTest}};
    for (const auto& [spelling, kind] : kKinds)
        if (spelling == keyword) return kind;
    return std::nullopt;
}

class Scanner {
public:
    explicit Scanner(std::string_view text) : m_text(text) { skipSplices(); }

    Scan run() {
        for (bool startsLine = true; skipBlanks(), m_at < m_text.size();) {
            const size_t begin = m_at;
            readToken();
            if (startsLine && m_token == "#")
                readDirective(begin);
            else if (m_token != "\n")
                m_scan.code.add(m_text.substr(begin, m_tokenEnd - begin), begin != m_previousEnd);
            if (m_token != "\n") m_previousEnd = m_at;
            startsLine = m_token == "\n";
        }
        return std::move(m_scan);
    }

private:
    static constexpr size_t kNowhere = std::string_view::npos;

    char peek() const { return m_at < m_text.size() ? m_text[m_at] : '\n'; }

    // A backslash joins lines anywhere, even inside a word.
    void skipSplices() {
        while (peek() == '\\') {
            const size_t after = m_text.find_first_not_of(" \t", m_at + 1);
            if (after == kNowhere || m_text[after] != '\n') return;
            m_at = after + 1;
        }
    }

    void advance() {
        if (m_at < m_text.size()) ++m_at;
        skipSplices();
    }

    void take() {
        m_token += peek();
        m_tokenEnd = (std::min)(m_at + 1, m_text.size());
        advance();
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

    void takeDelimited(char closer, bool hasEscapes) {
        for (take(); peek() != closer && peek() != '\n';) {
            const bool escapes = hasEscapes && peek() == '\\';
            take();
            if (escapes && peek() != '\n') take();
        }
        if (peek() == closer) take();
    }

    void takeRawString() {
        constexpr size_t kLongestDelimiter = 16;
        const size_t length = m_text.substr(m_at + 1, kLongestDelimiter + 1).find('(');
        if (length == kNowhere) return;
        const std::string closer = concat(')', m_text.substr(m_at + 1, length), '"');
        const size_t found = m_text.find(closer, m_at + 1);
        const size_t end = found == kNowhere ? m_text.size() : found + closer.size();
        m_token += m_text.substr(m_at, end - m_at);
        m_at = m_tokenEnd = end;
        skipSplices();
    }

    void readToken() {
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
        if (peek() == '"' && contains(" R LR uR UR u8R ", concat(' ', m_token, ' '))) return takeRawString();
        if (!isDigit(first)) m_scan.words.insert(m_token);
    }

    // An #ifndef that is followed at once by the definition of its name is an include guard.
    void noteNesting(std::string_view keyword, const Tokens& tokens) {
        const bool opens = startsWith(keyword, "if"), closes = keyword == "endif", branches = startsWith(keyword, "el");
        m_scan.code.add(opens ? "#if" : closes ? "#endif" : branches ? "#else" : "#", true);
        const Directive* const last = m_scan.directives.empty() ? nullptr : &m_scan.directives.back();
        const auto isDefined = [&](const Token& token) { return token.text == tokens[0].text; };
        if (keyword == "define" && m_depth == 1 && last && !tokens.empty() &&
            m_scan.code[m_scan.code.size() - 2] == "#if" &&
            std::any_of(last->tokens.begin(), last->tokens.end(), isDefined))
            m_guardDepth = 1;
        m_depth += opens ? 1 : closes && m_depth > 0 ? -1 : 0;
        if (m_depth == 0 || (branches && m_depth == 1)) m_guardDepth = 0;
    }

    Tokens readLine(bool startsWithHeader) {
        Tokens tokens;
        for (size_t before = m_at; skipBlanks(), peek() != '\n'; before = m_at) {
            const bool followsBlank = m_at != before;
            const size_t count = tokens.size();
            const bool expectsHeader =
                count == 0 ? startsWithHeader
                           : count > 1 && tokens[count - 1].text == "(" &&
                                 (isHeaderTest(tokens[count - 2].text) || tokens[count - 2].text == "__has_embed");
            m_token.clear();
            if (expectsHeader && (peek() == '<' || peek() == '"'))
                takeDelimited(peek() == '<' ? '>' : '"', false);
            else
                readToken();
            tokens.push_back({m_token, followsBlank});
        }
        return tokens;
    }

    void readDirective(size_t begin) {
        using Kind = Directive::Kind;
        skipBlanks();
        if (peek() == '\n') return;
        readToken();
        const std::string keyword = m_token;
        std::optional<Kind> kind = kindOfDirective(keyword);
        Tokens tokens = readLine(kind && *kind <= Kind::Embed);
        if (keyword == "pragma" && tokens.size() == 4 && tokens[2].text.size() > 2 &&
            (tokens[0].text == "push_macro" || tokens[0].text == "pop_macro")) {
            kind = tokens[0].text == "push_macro" ? Kind::PushMacro : Kind::PopMacro;
            tokens = {{tokens[2].text.substr(1, tokens[2].text.size() - 2)}};
        }
        noteNesting(keyword, tokens);
        if (kind && !tokens.empty())
            m_scan.directives.push_back({*kind, {begin, m_at}, keyword, std::move(tokens), m_depth > m_guardDepth});
        m_token.clear();
    }

    std::string_view m_text;
    size_t m_at = 0;
    std::string m_token;
    size_t m_tokenEnd = 0, m_previousEnd = 0;
    int m_depth = 0, m_guardDepth = 0;
    Scan m_scan;
};

} // namespace

Scan scanSource(std::string_view text) { return Scanner(text).run(); }

bool isIdentifier(std::string_view text) {
    return !text.empty() && !isDigit(text[0]) && std::all_of(text.begin(), text.end(), isWordCharacter);
}

std::string spell(const Tokens& tokens, size_t first) {
    std::string text;
    for (size_t i = first; i < tokens.size(); ++i)
        text.append(i != first && tokens[i].followsBlank ? " " : "").append(tokens[i].text);
    return text;
}

HeaderName readHeaderName(const Tokens& tokens) {
    const std::string text = spell(tokens);
    const bool isQuoted = startsWith(text, "\"");
    const size_t end = text.find(isQuoted ? '"' : '>', 1);
    if (end == std::string::npos || (!isQuoted && text[0] != '<')) return {};
    std::string name = text.substr(1, end - 1);
    std::replace(name.begin(), name.end(), '\\', '/'); // as written on Windows
    return {name, isQuoted};
}

} // namespace orochi::compile
