#include "bytes.h"

#include <climits>
#include <cstring>

namespace orochi {

void Bytes::read(uint64_t offset, void* field, size_t size) const {
    if (endOfPart(offset, size) > m_size) return;
    if (!m_file)
        std::memcpy(field, m_memory + offset, size);
    else if (offset > LONG_MAX || std::fseek(m_file, static_cast<long>(offset), SEEK_SET) != 0 ||
             std::fread(field, size, 1, m_file) != 1)
        std::memset(field, 0, size);
}

std::string Bytes::textAt(uint64_t offset) const {
    std::string text;
    while (const char c = at<char>(offset + text.size())) text += c;
    return text;
}

bool Bytes::startsWith(std::string_view magic) const {
    for (size_t i = 0; i < magic.size(); ++i)
        if (at<char>(i) != magic[i]) return false;
    return true;
}

} // namespace orochi
