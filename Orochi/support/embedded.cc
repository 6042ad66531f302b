#include "embedded.h"

namespace orochi {

// A backquote starts a copy of earlier text: a digit for its length, and two for its distance. A length of 0 stands for
// the backquote itself. Digits count from '#', in base 92.
std::string EmbeddedFile::text() const {
    constexpr size_t kBase = 92, kLengthBias = 4;
    const auto digit = [](char c) { return static_cast<size_t>(c - '#'); };
    std::string text;
    for (const char* at = packed; *at != '\0'; ++at) {
        if (*at != '`') {
            text += *at;
        } else if (const size_t length = digit(*++at); length == 0) {
            text += '`';
        } else {
            text.append(text, text.size() - (digit(at[1]) * kBase + digit(at[2])), length + kLengthBias);
            at += 2;
        }
    }
    return text;
}

} // namespace orochi
