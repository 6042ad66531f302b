// Small string helpers. All text is UTF-8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace orochi {

/// How concat reads a part.
enum class PartKind : char { End, Array, Pointer, String, View, Character, Float, Double, Signed, Unsigned };

struct PartType {
    PartKind kind;
    uint8_t size;
};

template <class Part>
constexpr PartKind partKindOf() {
    if constexpr (std::is_array_v<Part>) {
        static_assert(std::is_convertible_v<Part, const char*>);
        return PartKind::Array;
    } else if constexpr (std::is_same_v<Part, std::string>) {
        return PartKind::String;
    } else if constexpr (std::is_same_v<Part, std::string_view>) {
        return PartKind::View;
    } else if constexpr (std::is_same_v<Part, char>) {
        return PartKind::Character;
    } else if constexpr (std::is_same_v<Part, float> || std::is_same_v<Part, double>) {
        return std::is_same_v<Part, float> ? PartKind::Float : PartKind::Double;
    } else if constexpr (std::is_integral_v<Part> || std::is_enum_v<Part>) {
        return std::is_unsigned_v<Part> ? PartKind::Unsigned : PartKind::Signed;
    } else {
        static_assert(std::is_same_v<Part, const char*> || std::is_same_v<Part, char*>, "concat cannot show this type");
        return PartKind::Pointer;
    }
}

std::string concatParts(const PartType* types, const void* const* parts);

/// Joins strings, characters and numbers. It has hundreds of callers, so each only lists its parts.
template <class... Parts>
std::string concat(const Parts&... parts) {
    static constexpr PartType kTypes[] = {{partKindOf<Parts>(), static_cast<uint8_t>(sizeof(Parts))}..., {}};
    const void* const addresses[] = {&parts..., nullptr};
    return concatParts(kTypes, addresses);
}

bool startsWith(std::string_view text, std::string_view prefix);
bool endsWith(std::string_view text, std::string_view suffix);
bool contains(std::string_view text, std::string_view part);

/// The list has a blank before and after each word.
bool isAmong(std::string_view word, std::string_view list);

inline bool isDigit(char c) { return c >= '0' && c <= '9'; }

std::string_view trim(std::string_view text);

/// Without the blanks and the pair of quotes that batch files leave around a value.
std::string withoutQuotes(std::string_view text);

/// Adds a text to a short list, unless that has it already. True if it is new.
bool addOnce(std::vector<std::string>& list, std::string_view text);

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
