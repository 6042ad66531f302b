#include "text.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

namespace orochi {

static void appendInteger(std::string& text, PartType type, const void* part) {
    uint64_t bits = 0;
    std::memcpy(&bits, part, type.size);
    const uint64_t sign = uint64_t{1} << (8U * type.size - 1);
    text += type.kind == PartKind::Signed ? std::to_string(static_cast<int64_t>((bits ^ sign) - sign))
                                          : std::to_string(bits);
}

std::string concatParts(const PartType* types, const void* const* parts) {
    std::string text;
    for (; types->kind != PartKind::End; ++types, ++parts) {
        switch (types->kind) {
        case PartKind::Array: text += static_cast<const char*>(*parts); break;
        case PartKind::Pointer: text += *static_cast<const char* const*>(*parts); break;
        case PartKind::String: text += *static_cast<const std::string*>(*parts); break;
        case PartKind::View: text += *static_cast<const std::string_view*>(*parts); break;
        case PartKind::Character: text += *static_cast<const char*>(*parts); break;
        case PartKind::Float: text += std::to_string(*static_cast<const float*>(*parts)); break;
        case PartKind::Double: text += std::to_string(*static_cast<const double*>(*parts)); break;
        default: appendInteger(text, *types, *parts);
        }
    }
    return text;
}

bool startsWith(std::string_view text, std::string_view prefix) { return text.substr(0, prefix.size()) == prefix; }

bool endsWith(std::string_view text, std::string_view suffix) {
    return text.size() >= suffix.size() && text.substr(text.size() - suffix.size()) == suffix;
}

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

bool isAmong(std::string_view word, std::string_view list) { return contains(list, concat(' ', word, ' ')); }

std::string_view trim(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\r\n";
    const size_t first = text.find_first_not_of(kBlanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

std::string withoutQuotes(std::string_view text) {
    text = trim(text);
    if (text.size() >= 2 && text.front() == '"' && text.back() == '"') text = text.substr(1, text.size() - 2);
    return std::string(text);
}

bool addOnce(std::vector<std::string>& list, std::string_view text) {
    for (const std::string& known : list)
        if (known == text) return false;
    list.push_back(std::string(text));
    return true;
}

std::string lowercase(std::string_view text) {
    std::string result(text);
    for (char& c : result)
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    return result;
}

std::string hexadecimal(unsigned long long value, int minimumDigits) {
    char digits[24];
    std::snprintf(digits, sizeof digits, "%0*llx", minimumDigits, value);
    return digits;
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
    std::vector<std::string> parts;
    for (size_t start = 0; start < text.size();) {
        const size_t end = (std::min)(text.find_first_of(separators, start), text.size());
        if (const std::string_view part = trim(text.substr(start, end - start)); !part.empty())
            parts.emplace_back(part);
        start = end + 1;
    }
    return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) text.append(&part == parts.data() ? "" : separator).append(part);
    return text;
}

std::vector<int> numbersIn(std::string_view text) {
    constexpr int kLargest = 100000000;
    std::vector<int> numbers;
    for (size_t i = 0; i < text.size(); ++i) {
        if (!isDigit(text[i])) continue;
        if (i == 0 || !isDigit(text[i - 1])) numbers.push_back(0);
        numbers.back() = (std::min)(numbers.back(), kLargest) * 10 + (text[i] - '0');
    }
    return numbers;
}

std::string quoteForC(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text) {
        const auto code = static_cast<unsigned char>(c);
        if (code < ' ' || c == '"' || c == '\\') quoted += '\\';
        if (code < ' ')
            quoted += concat('0', code / 8, code % 8);
        else
            quoted += c;
    }
    return quoted + '"';
}

size_t characterLength(std::string_view text, size_t at) {
    const auto byte = [&](size_t i) -> unsigned {
        return at + i < text.size() ? static_cast<unsigned char>(text[at + i]) : 0U;
    };
    if (byte(0) < 0x80) return 1;
    if (byte(0) < 0xC2 || byte(0) > 0xF4) return 0;
    const size_t length = size_t{2} + (byte(0) >= 0xE0 ? 1 : 0) + (byte(0) >= 0xF0 ? 1 : 0);
    for (size_t i = 1; i < length; ++i)
        if (byte(i) >> 6U != 2) return 0;
    return length;
}

std::string quoteForJson(std::string_view text) {
    std::string quoted = "\"";
    for (size_t at = 0, length = 0; at < text.size(); at += (std::max)(length, size_t{1})) {
        const auto code = static_cast<unsigned char>(text[at]);
        length = characterLength(text, at);
        if (length == 0 || code < ' ')
            quoted += "\\u" + hexadecimal(code, 4);
        else
            quoted += concat(code == '"' || code == '\\' ? "\\" : "", text.substr(at, length));
    }
    return quoted + '"';
}

size_t copyText(std::string_view text, char* buffer, size_t capacity) {
    if (buffer && capacity != 0) {
        size_t size = (std::min)(text.size(), capacity - 1);
        while (size != 0 && size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80) --size;
        std::char_traits<char>::move(buffer, text.data(), size); // the text may lie in the buffer
        buffer[size] = '\0';
    }
    return text.size() + 1;
}

} // namespace orochi
