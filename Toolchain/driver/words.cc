#include "words.h"

#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/system.h"
#include "../../Orochi/platform/text.h"
#include "../jobs/plan.h"

#include <algorithm>
#include <cctype>

namespace orochi::toolchain {
namespace {

bool isBlank(char c) { return std::isspace(static_cast<unsigned char>(c)) != 0; }

bool startsMacro(std::string_view text) {
    const auto isLetter = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; };
    const std::string_view name = text.substr(0, text.find_first_of(",="));
    return !name.empty() && !isDigit(name.front()) && std::all_of(name.begin(), name.end(), isLetter);
}

/// Windows's paths are full of backslashes, which there escape only a quote or a comma.
bool isEscape(std::string_view text, size_t at, char quote) {
    if (text[at] != '\\' || at + 1 == text.size() || quote == '\'') return false;
    const char next = text[at + 1];
    if (platform::kWindows) return next == '"' || next == ',';
    return quote == 0 || next == '"' || next == '\\' || next == '$' || next == '`' || next == ',';
}

/// Removes quotes and escapes as a shell does. `parts` gets the word so far and the text from here on.
template <class Parts>
Arguments splitWords(std::string_view text, const std::string& origin, Parts parts) {
    Arguments words;
    std::string word;
    bool hasWord = false;
    char quote = 0;
    for (size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (quote == 0 && parts(word, text.substr(i))) {
            if (hasWord) words.push_back(word);
            word.clear();
            hasWord = false;
        } else if (isEscape(text, i, quote) && (text[i + 1] == '\n' || text[i + 1] == '\r')) {
            continue; // the line goes on
        } else {
            hasWord = true;
            if (isEscape(text, i, quote))
                word += text[++i];
            else if (c == quote)
                quote = 0;
            else if (quote == 0 && (c == '"' || (c == '\'' && !platform::kWindows)))
                quote = c;
            else
                word += c;
        }
    }
    if (quote != 0) throw Failure(concat("a quote is not closed in ", origin));
    if (hasWord) words.push_back(word);
    return words;
}

/// As MSBuild and PowerShell write files.
std::string fromUtf16(std::string_view bytes) {
    std::u16string units;
    for (size_t i = 0; i + 1 < bytes.size(); i += 2)
        units += static_cast<char16_t>(static_cast<uint8_t>(bytes[i]) | static_cast<uint8_t>(bytes[i + 1]) << 8U);
    return std::filesystem::path(units).u8string();
}

} // namespace

Arguments splitList(const std::string& text) { return split(text, ",; \"'\\[]"); }

Arguments splitPaths(const std::string& text) {
    if (platform::exists(text)) return {text};
    return split(withoutQuotes(text), ",");
}

Arguments splitMacros(const std::string& text) {
    Arguments macros(1);
    int depth = 0;
    bool isQuoted = false;
    for (size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '\\' && i + 1 < text.size()) {
            if (text[++i] != ',') macros.back() += c;
            macros.back() += text[i];
            continue;
        }
        if (c == '"') isQuoted = !isQuoted;
        if (!isQuoted && contains("([{<", {&c, 1})) ++depth;
        if (!isQuoted && contains(")]}>", {&c, 1})) --depth;
        if (c == ',' && depth == 0 && !isQuoted && startsMacro(std::string_view(text).substr(i + 1)))
            macros.emplace_back();
        else
            macros.back() += c;
    }
    return macros;
}

Arguments splitOptions(const std::string& text) {
    return splitWords(text, text, [](const std::string& word, std::string_view rest) {
        const std::string_view next = trim(rest.substr(1));
        const bool isOptionNext = next.empty() || next.front() == '-';
        // These lists are the host compiler's own.
        if (rest.front() == ',')
            return !startsWith(word, "-Wl") && !startsWith(word, "-Wa,") && word != "-Wa" &&
                   (isOptionNext || !contains(word, "sanitize="));
        // A path or a macro's value may have blanks.
        return isBlank(rest.front()) &&
               (isOptionNext || word.find_first_of("=/") == std::string::npos || next.front() == '/');
    });
}

Arguments readResponseFile(const std::string& path) {
    std::string text = readWholeFile(path);
    if (startsWith(text, "\xFF\xFE")) text = fromUtf16(text);
    if (startsWith(text, "\xEF\xBB\xBF")) text.erase(0, 3);
    if (text.find('\0') != std::string::npos) throw Failure(concat(path, " is not a text file of options"));
    return splitWords(text, path, [](const std::string&, std::string_view rest) { return isBlank(rest.front()); });
}

} // namespace orochi::toolchain
