#include "embedded.h"

namespace orochi {

// A byte above 127 starts a copy of earlier text. With the next byte it gives the distance and one of eight lengths,
// and a third byte adds to the longest of those. No byte is zero, so those two count from 1.
std::string EmbeddedFile::text() const {
    constexpr size_t kFirstCopy = 128, kBase = 255, kShortest = 3, kLengths = 8;
    const char* at = packed;
    const auto next = [&] { return size_t{static_cast<unsigned char>(*at++)}; };
    std::string text;
    while (const size_t first = next()) {
        if (first < kFirstCopy) {
            text += static_cast<char>(first);
            continue;
        }
        const size_t copy = (first - kFirstCopy) * kBase + next() - 1;
        size_t length = kShortest + copy % kLengths;
        if (copy % kLengths == kLengths - 1) length += next() - 1;
        text.append(text, text.size() - 1 - copy / kLengths, length);
    }
    return text;
}

} // namespace orochi
