#include "scanner.h"

#include "../../platform/text.h"
#include "../../support/lexer.h"

#include <algorithm>
#include <optional>

namespace orochi::compile {
namespace {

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

class Scanner : Lexer {
public:
    explicit Scanner(std::string_view text) : Lexer(text) {}

    Scan run() {
        size_t previousEnd = 0;
        for (bool startsLine = true; skipBlanks(), !isAtEnd();) {
            const size_t begin = position();
            readWord();
            const bool endsLine = token() == "\n";
            if (startsLine && token() == "#")
                readDirective(begin);
            else if (!endsLine)
                m_scan.code.add(spelling(begin), begin != previousEnd);
            if (!endsLine) previousEnd = position();
            startsLine = endsLine;
        }
        return std::move(m_scan);
    }

private:
    void readWord() {
        readToken();
        if (isIdentifier(token())) m_scan.words.insert(token());
    }

    // An #ifndef that is followed at once by the definition of its name is an include guard.
    void noteNesting(std::string_view keyword, const Tokens& tokens) {
        const bool opens = startsWith(keyword, "if"), closes = keyword == "endif", branches = startsWith(keyword, "el");
        m_scan.code.add(opens ? "#if" : closes ? "#endif" : branches ? "#else" : "#", true);
        const Directive* const last = m_scan.directives.empty() ? nullptr : &m_scan.directives.back();
        const auto isDefined = [&](const Token& other) { return other.text == tokens[0].text; };
        if (keyword == "define" && m_depth == 1 && last && !tokens.empty() &&
            m_scan.code[m_scan.code.size() - 2] == "#if" &&
            std::any_of(last->tokens.begin(), last->tokens.end(), isDefined))
            m_guardDepth = 1;
        m_depth += opens ? 1 : closes && m_depth > 0 ? -1 : 0;
        if (m_depth == 0 || (branches && m_depth == 1)) m_guardDepth = 0;
    }

    Tokens readLine(bool startsWithHeader) {
        Tokens tokens;
        for (size_t before = position(); skipBlanks(), peek() != '\n'; before = position()) {
            const bool followsBlank = position() != before;
            const size_t count = tokens.size();
            const bool expectsHeader =
                count == 0 ? startsWithHeader
                           : count > 1 && tokens[count - 1].text == "(" &&
                                 (isHeaderTest(tokens[count - 2].text) || tokens[count - 2].text == "__has_embed");
            if (expectsHeader && (peek() == '<' || peek() == '"'))
                Lexer::readHeaderName();
            else
                readWord();
            tokens.push_back({token(), followsBlank});
        }
        return tokens;
    }

    void readDirective(size_t begin) {
        using Kind = Directive::Kind;
        skipBlanks();
        if (peek() == '\n') return;
        readWord();
        const std::string keyword = token();
        std::optional<Kind> kind = kindOfDirective(keyword);
        Tokens tokens = readLine(kind && *kind <= Kind::Embed);
        if (keyword == "pragma" && tokens.size() == 4 && tokens[2].text.size() > 2 &&
            (tokens[0].text == "push_macro" || tokens[0].text == "pop_macro")) {
            kind = tokens[0].text == "push_macro" ? Kind::PushMacro : Kind::PopMacro;
            tokens = {{tokens[2].text.substr(1, tokens[2].text.size() - 2)}};
        }
        noteNesting(keyword, tokens);
        if (kind && !tokens.empty())
            m_scan.directives.push_back(
                {*kind, {begin, position()}, keyword, std::move(tokens), m_depth > m_guardDepth});
    }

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
