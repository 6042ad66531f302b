// Little-endian fields of a binary, in memory or in a file.
#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

namespace orochi {

/// Whatever lies outside reads as zero, which ends every list.
class Bytes {
public:
    explicit Bytes(std::string_view bytes) : m_memory(bytes.data()), m_size(bytes.size()) {}

    /// The file must stay open. Null is an empty one.
    explicit Bytes(std::FILE* file) : m_file(file), m_size(file ? INT64_MAX : 0) {}

    /// For an image whose own header says where it ends.
    static Bytes unbounded(const void* memory) {
        Bytes bytes(nullptr);
        bytes.m_memory = static_cast<const char*>(memory);
        bytes.m_size = INT64_MAX;
        return bytes;
    }

    template <class Field>
    Field at(uint64_t offset) const {
        Field field{};
        read(offset, &field, sizeof field);
        return field;
    }

    /// Up to a null.
    std::string textAt(uint64_t offset) const;

    bool startsWith(std::string_view magic) const;
    uint64_t size() const { return m_size; }

private:
    void read(uint64_t offset, void* field, size_t size) const;

    const char* m_memory = nullptr;
    std::FILE* m_file = nullptr;
    uint64_t m_size;
};

/// Where a part ends. A sum that is too large stays too large.
inline uint64_t endOfPart(uint64_t start, uint64_t size) { return start + size < start ? UINT64_MAX : start + size; }

} // namespace orochi
