#include "encoding.h"

#include "../core/errors.h"
#include "../platform/files.h"
#include "../platform/text.h"

#include <algorithm>
#include <system_error>

namespace orochi::compile {
namespace {

// Paths are C++17's one converter between the encodings of Unicode that is not deprecated.
template <class Unit>
std::string toUtf8(std::string_view bytes, bool isBigEndian) {
    std::basic_string<Unit> units(bytes.size() / sizeof(Unit), 0);
    char* const storage = reinterpret_cast<char*>(units.data());
    bytes.copy(storage, units.size() * sizeof(Unit));
    for (size_t i = 0; isBigEndian && i < units.size(); ++i)
        std::reverse(storage + i * sizeof(Unit), storage + (i + 1) * sizeof(Unit));
    const auto text = std::filesystem::path(units).u8string();
    return {text.begin(), text.end()};
}

std::string convertMarked(std::string_view bytes) {
    using namespace std::string_view_literals;
    if (startsWith(bytes, "\xFF\xFE\0\0"sv) || startsWith(bytes, "\0\0\xFE\xFF"sv))
        return toUtf8<char32_t>(bytes.substr(4), bytes[0] == '\0');
    if (startsWith(bytes, "\xFF\xFE") || startsWith(bytes, "\xFE\xFF"))
        return toUtf8<char16_t>(bytes.substr(2), bytes[0] == '\xFE');
    return std::string(bytes.substr(startsWith(bytes, "\xEF\xBB\xBF") ? 3 : 0));
}

} // namespace

oroError_t decodeSource(std::string& text, std::string_view bytes, const std::string& name) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        text = convertMarked(bytes);
    } catch (const std::system_error&) {
        return fail(oroErrorInvalidSource, name + " is not in the encoding that its byte-order mark names");
    }
#else
    text = convertMarked(bytes);
#endif
    while (!text.empty() && (text.back() == '\0' || text.back() == '\x1A')) text.pop_back();
    if (text.find('\0') != std::string::npos)
        return fail(oroErrorInvalidSource,
                    name + " is not text: it has a zero byte. UTF-16 needs its byte-order mark; or save it as UTF-8");
    size_t kept = (std::min)(text.find('\r'), text.size());
    for (size_t at = kept; at < text.size(); ++at)
        if (text[at] != '\r' || text[at + 1] != '\n') text[kept++] = text[at] == '\r' ? '\n' : text[at];
    text.resize(kept);
    return oroSuccess;
}

} // namespace orochi::compile
