// The tokens of a file outside its directives, or of one macro's definition.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace orochi::compile {

/// Each mark of punctuation is a token, and so is each directive: "#if", "#else", "#endif" or "#".
class Code {
public:
    /// The text must outlive this.
    void add(std::string_view token, bool followsBlank);

    size_t size() const { return m_tokens.size(); }

    /// Empty outside the code, also before its start.
    std::string_view operator[](size_t i) const { return i < size() ? m_tokens[i].text : ""; }

    bool isSpaced(size_t i) const { return i < size() && m_tokens[i].followsBlank; }
    bool isWord(size_t i) const;
    bool is(size_t i, std::initializer_list<std::string_view> choices) const;

    /// The bracket that closes one, or size() if none does.
    size_t closerOf(size_t i) const { return i < size() && m_tokens[i].closer != 0 ? m_tokens[i].closer : size(); }

    std::string spell(size_t begin, size_t end) const;

private:
    struct Item {
        std::string_view text;
        unsigned closer;
        bool followsBlank;
    };

    std::vector<Item> m_tokens;
    std::vector<size_t> m_open;
};

} // namespace orochi::compile
