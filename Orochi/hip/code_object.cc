#include "code_object.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace orochi::hip {
namespace {

template <class Field>
size_t fieldAt(const char* image, size_t offset) {
    Field value{};
    std::memcpy(&value, image + offset, sizeof value);
    return value;
}

// The section table, and each section that takes room in the file.
size_t elfSize(const char* image) {
    constexpr size_t kNoBits = 8, kSectionBytes = 64;
    const size_t table = fieldAt<uint64_t>(image, 40);
    const size_t count = fieldAt<uint16_t>(image, 60);
    size_t end = table + count * kSectionBytes;
    for (size_t at = table; at < table + count * kSectionBytes; at += kSectionBytes)
        if (fieldAt<uint32_t>(image, at + 4) != kNoBits)
            end = (std::max)(end, fieldAt<uint64_t>(image, at + 24) + fieldAt<uint64_t>(image, at + 32));
    return end;
}

// Each entry has an offset, a size and a name.
size_t bundleSize(const char* image) {
    size_t at = 32;
    size_t end = 0;
    for (size_t left = fieldAt<uint64_t>(image, 24); left > 0; --left) {
        end = (std::max)(end, fieldAt<uint64_t>(image, at) + fieldAt<uint64_t>(image, at + 8));
        at += 24 + fieldAt<uint64_t>(image, at + 16);
    }
    return (std::max)(end, at);
}

} // namespace

size_t codeObjectSize(const void* image) {
    const char* const bytes = static_cast<const char*>(image);
    const auto startsWithMagic = [&](const char* magic) { return std::strncmp(bytes, magic, std::strlen(magic)) == 0; };
    constexpr size_t kAmdGpu = 224;
    if (startsWithMagic("\177ELF\2") && fieldAt<uint16_t>(bytes, 18) == kAmdGpu) return elfSize(bytes);
    if (startsWithMagic("__CLANG_OFFLOAD_BUNDLE__")) return bundleSize(bytes);
    if (startsWithMagic("CCOB\2")) return fieldAt<uint32_t>(bytes, 8); // compressed
    return startsWithMagic("CCOB\3") ? fieldAt<uint64_t>(bytes, 8) : 0;
}

} // namespace orochi::hip
