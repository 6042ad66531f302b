#include "encoding.h"

#include "../platform/text.h"

namespace orochi::compile {
namespace {

unsigned byteAt(std::string_view bytes, size_t i) {
    return i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0;
}

void appendCodePoint(std::string& text, unsigned code) {
    constexpr unsigned kLeads[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned following = (code >= 0x80 ? 1U : 0U) + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
    text += static_cast<char>(kLeads[following] | code >> 6 * following);
    while (following-- != 0) text += static_cast<char>(0x80U | (code >> 6 * following & 0x3FU));
}

std::string fromUtf16(std::string_view bytes, bool isBigEndian) {
    const auto unit = [&](size_t i) {
        return byteAt(bytes, isBigEndian ? i : i + 1) << 8U | byteAt(bytes, isBigEndian ? i + 1 : i);
    };
    std::string text;
    for (size_t i = 0; i + 1 < bytes.size(); i += 2) {
        unsigned code = unit(i);
        if (code >> 10U == 0x36 && unit(i + 2) >> 10U == 0x37) {
            i += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10U | (unit(i) & 0x3FFU));
        }
        appendCodePoint(text, code >> 11U == 0x1B ? 0xFFFD : code);
    }
    return text;
}

} // namespace

std::optional<std::string> decodeSource(std::string_view bytes) {
    // Without a mark, UTF-16 shows in the zero half of its first character.
    const bool isWide = bytes.size() >= 4 && bytes.size() % 2 == 0 && (bytes[0] == '\0') != (bytes[1] == '\0');
    const bool isBigEndian = startsWith(bytes, "\xFE\xFF") || (isWide && bytes[0] == '\0');
    std::string converted;
    if (isWide || isBigEndian || startsWith(bytes, "\xFF\xFE")) bytes = converted = fromUtf16(bytes, isBigEndian);
    if (startsWith(bytes, "\xEF\xBB\xBF")) bytes.remove_prefix(3);
    while (!bytes.empty() && (bytes.back() == '\0' || bytes.back() == '\x1A')) bytes.remove_suffix(1);
    if (bytes.find('\0') != std::string_view::npos) return std::nullopt;

    std::string text;
    text.reserve(bytes.size());
    size_t copied = 0;
    for (size_t at = 0; at < bytes.size();) {
        const size_t length = bytes[at] == '\r' ? 0 : characterLength(bytes, at);
        at += length;
        if (length != 0) continue;
        text += bytes.substr(copied, at - copied);
        if (bytes[at] != '\r')
            appendCodePoint(text, byteAt(bytes, at));
        else if (byteAt(bytes, at + 1) != '\n')
            text += '\n';
        copied = ++at;
    }
    return text += bytes.substr(copied);
}

} // namespace orochi::compile
