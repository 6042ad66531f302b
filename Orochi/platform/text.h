// Small string helpers. All text is UTF-8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace orochi {

template <class Part>
void appendPart(std::string& text, const Part& part) {
    if constexpr (std::is_enum_v<Part>)
        text += std::to_string(static_cast<long long>(part));
    else if constexpr (std::is_arithmetic_v<Part> && !std::is_same_v<Part, char>)
        text += std::to_string(part);
    else
        text += part;
}

/// Joins strings, characters and numbers.
template <class... Parts>
std::string concat(const Parts&... parts) {
    std::string text;
    (appendPart(text, parts), ...);
    return text;
}

inline bool startsWith(std::string_view text, std::string_view prefix) {
    return text.substr(0, prefix.size()) == prefix;
}

inline bool endsWith(std::string_view text, std::string_view suffix) {
    return text.size() >= suffix.size() && text.substr(text.size() - suffix.size()) == suffix;
}

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// The list has a blank before and after each word.
inline bool isAmong(std::string_view word, std::string_view list) { return contains(list, concat(' ', word, ' ')); }

inline bool isDigit(char c) { return c >= '0' && c <= '9'; }

inline std::string_view trim(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\r\n";
    const size_t first = text.find_first_not_of(kBlanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

/// Without the blanks and the pair of quotes that batch files leave around a value.
inline std::string withoutQuotes(std::string_view text) {
    text = trim(text);
    if (text.size() >= 2 && text.front() == '"' && text.back() == '"') text = text.substr(1, text.size() - 2);
    return std::string(text);
}

std::string lowercase(std::string_view text);
std::string hexadecimal(unsigned long long value, int minimumDigits = 1);

/// The trimmed, non-empty pieces between any of the separators.
std::vector<std::string> split(std::string_view text, std::string_view separators);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// Every run of digits, so that "libx.so.6.10" sorts after "libx.so.6.9".
std::vector<int> numbersIn(std::string_view text);

/// Text as a string literal of C, so that it stays text in generated source.
std::string quoteForC(std::string_view text);

/// Text as a JSON string. Bytes that are not UTF-8 are taken as Latin-1.
std::string quoteForJson(std::string_view text);

/// The length of the UTF-8 character at a place, or 0 if there is none.
size_t characterLength(std::string_view text, size_t at);

/// Copies as much as fits without cutting a character, terminates it, and returns the size that all of it needs.
size_t copyText(std::string_view text, char* buffer, size_t capacity);

} // namespace orochi
