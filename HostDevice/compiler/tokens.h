// Preprocessed source as tokens, with edits that keep every token on its line.
#pragma once

#include "../../Orochi/platform/function_ref.h"

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace orochi::host {

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words);

/// A punctuator is one character, so `::` is two tokens. Past either end, tokens are empty.
class Tokens {
public:
    enum class Source : char { Prelude, BuiltIn, User };

    /// `sourceOfFile` is given each line marker.
    Tokens(std::string_view text, FunctionRef<Source(std::string_view)> sourceOfFile);

    size_t size() const { return m_tokens.size(); }
    std::string_view operator[](size_t i) const { return i < size() ? m_tokens[i].text : ""; }
    Source sourceOf(size_t i) const { return m_tokens[i].source; }
    bool isWord(size_t i) const;

    /// The other bracket of a pair, or size() if it is missing. Any other token is its own partner.
    size_t partnerOf(size_t i) const { return i < size() ? m_tokens[i].partner : size(); }

    /// The first of these from `i` on that is outside brackets. A closing bracket or the end stops the search too.
    size_t find(size_t i, std::initializer_list<std::string_view> wanted) const;

    /// The tokens from `first` to before `end`, on one line.
    std::string spell(size_t first, size_t end) const;

    void prepend(size_t i, const std::string& text);
    void append(size_t i, const std::string& text);
    void replace(size_t i, const std::string& text);
    void erase(size_t first, size_t end);
    void erasePragmasBefore(size_t i);

    std::string edited() const;

private:
    struct Token {
        std::string_view text;
        size_t partner;
        Source source;
    };

    struct Edit {
        size_t length;
        std::string before, text, after;
    };

    Edit& editOf(std::string_view token);

    std::string_view m_text;
    std::vector<Token> m_tokens;
    std::multimap<size_t, std::string_view> m_pragmas; ///< by the token that follows
    std::map<const char*, Edit> m_edits;
};

} // namespace orochi::host
