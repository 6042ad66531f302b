// Finds a source's directives and words, in every branch of its conditionals.
#pragma once

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace orochi::compile {

struct Token {
    std::string text;
    bool followsBlank = false;
};

using Tokens = std::vector<Token>;

struct Span {
    size_t begin, end;
};

struct Directive {
    enum class Kind { Include, IncludeNext, Import, Embed, Define, Undefine, Condition, NameTest, PushMacro, PopMacro };
    Kind kind;
    Span span; ///< from the # to the end of its last line
    std::string keyword;
    Tokens tokens; ///< after the keyword; for a pragma, only the macro's name. <a.h> is one token
};

struct Scan {
    std::vector<Directive> directives;
    std::vector<Span> clockMacros;     ///< outside directives
    std::vector<Span> kernelTemplates; ///< from `template` to the { or ; of a kernel's declaration
    std::unordered_set<std::string> words;
};

Scan scanSource(std::string_view text);

bool isIdentifier(std::string_view text);

/// __DATE__ and its kin.
bool isClockMacro(std::string_view word);

inline bool isHeaderTest(std::string_view word) { return word == "__has_include" || word == "__has_include_next"; }

std::string spell(const Tokens& tokens, size_t first = 0);

struct HeaderName {
    std::string name; ///< empty if the tokens are no header's name
    bool isQuoted = false;
};

HeaderName readHeaderName(const Tokens& tokens);

} // namespace orochi::compile
