#include "redact.h"

#include <Orochi/platform/files.h>
#include <Orochi/platform/system.h>
#include <Orochi/platform/text.h>

#include <algorithm>
#include <cctype>

using namespace orochi;

namespace {

// Windows spells one path in several ways. This keeps every character in its place.
std::string comparable(std::string_view text) {
    std::string folded = lowercase(text);
    std::replace(folded.begin(), folded.end(), '\\', '/');
    return folded;
}

std::string replaceWord(const std::string& text, const std::string& word, std::string_view replacement) {
    const std::string haystack = comparable(text), needle = comparable(word);
    const auto isLetter = [&](size_t at) {
        return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
    };
    std::string result;
    size_t done = 0;
    for (size_t at = haystack.find(needle); at != std::string::npos; at = haystack.find(needle, at + 1)) {
        if (at < done || (isLetter(at) && isLetter(at - 1)) || isLetter(at + needle.size())) continue;
        result.append(text, done, at - done).append(replacement);
        done = at + needle.size();
    }
    return result.append(text, done);
}

} // namespace

std::string redact(std::string text) {
    std::vector<std::string> names;
    for (const char* variable : {"HOME", "USERPROFILE"}) {
        std::string home = platform::variable(variable);
        home.erase(home.find_last_not_of("/\\") + 1);
        if (home.empty()) continue;
        for (const std::string& spelling : {platform::realPath(home), home}) text = replaceWord(text, spelling, "~");
        names.push_back(platform::fileNameOf(home));
    }
    for (const char* variable : {"USER", "LOGNAME", "USERNAME", "SUDO_USER"})
        names.push_back(platform::variable(variable));
    for (const std::string& name : names)
        if (!name.empty()) text = replaceWord(text, name, "<user>");
    return text;
}
