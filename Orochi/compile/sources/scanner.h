// Finds a source's directives and words, in every branch of its conditionals.
#pragma once

#include "code.h"

#include <unordered_set>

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
    Tokens tokens;              ///< after the keyword; for a pragma, only the macro's name. <a.h> is one token
    bool isConditional = false; ///< it stands under an #if that is no include guard
};

struct Scan {
    std::vector<Directive> directives;
    Code code;
    std::unordered_set<std::string> words;
};

/// The text must outlive the scan.
Scan scanSource(std::string_view text);

bool isIdentifier(std::string_view text);

inline bool isHeaderTest(std::string_view word) { return word == "__has_include" || word == "__has_include_next"; }

std::string spell(const Tokens& tokens, size_t first = 0);

struct HeaderName {
    std::string name; ///< empty if the tokens are no header's name
    bool isQuoted = false;
};

HeaderName readHeaderName(const Tokens& tokens);

} // namespace orochi::compile
