#include "files.h"
#include "library.h"

#include <climits>
#include <cstdint>

namespace orochi::platform {
namespace {

// Reads little-endian fields. Whatever lies outside the file reads as zero, which ends every list.
class BinaryReader {
public:
    explicit BinaryReader(const std::string& path) : m_file(openFile(path, "rb")) {}

    uint64_t number(uint64_t offset, size_t size) {
        unsigned char bytes[8] = {};
        if (!read(offset, bytes, size)) return 0;
        uint64_t value = 0;
        while (size-- != 0) value = value << 8U | bytes[size];
        return value;
    }

    std::string text(uint64_t offset) {
        char name[256] = {};
        return read(offset, name, sizeof name - 1) ? name : "";
    }

    void addSection(uint64_t address, uint64_t size, uint64_t offset) { m_sections.push_back({address, size, offset}); }

    uint64_t offsetOf(uint64_t address) const {
        for (const Section& section : m_sections)
            if (address - section.address < section.size) return address - section.address + section.offset;
        return kNowhere;
    }

private:
    struct Section {
        uint64_t address, size, offset;
    };
    static constexpr uint64_t kNowhere = uint64_t{1} << 63U;

    bool read(uint64_t offset, void* bytes, size_t size) {
        return m_file && offset <= LONG_MAX && std::fseek(m_file.get(), static_cast<long>(offset), SEEK_SET) == 0 &&
               std::fread(bytes, 1, size, m_file.get()) != 0;
    }

    File m_file;
    std::vector<Section> m_sections;
};

constexpr uint64_t kMaxBinaryEntries = 256;

BinaryInfo inspectElf(BinaryReader& file) {
    constexpr uint64_t kClass64 = 2, kLoadSegment = 1, kDynamicSegment = 2, kNeededTag = 1, kStringTableTag = 5;
    if (file.number(4, 1) != kClass64) return {false, {}};
    uint64_t dynamic = 0;
    for (uint64_t i = 0; i < file.number(56, 2) && i < kMaxBinaryEntries; ++i) {
        const uint64_t segment = file.number(32, 8) + i * 56;
        const uint64_t type = file.number(segment, 4);
        if (type == kDynamicSegment) dynamic = file.number(segment + 8, 8);
        if (type == kLoadSegment)
            file.addSection(file.number(segment + 16, 8), file.number(segment + 32, 8), file.number(segment + 8, 8));
    }
    std::vector<uint64_t> names;
    uint64_t strings = 0;
    for (uint64_t i = 0; dynamic != 0 && i < kMaxBinaryEntries; ++i) {
        const uint64_t tag = file.number(dynamic + i * 16, 8);
        if (tag == 0) break;
        if (tag == kNeededTag) names.push_back(file.number(dynamic + i * 16 + 8, 8));
        if (tag == kStringTableTag) strings = file.number(dynamic + i * 16 + 8, 8);
    }
    BinaryInfo info;
    for (const uint64_t name : names) info.imports.push_back(file.text(file.offsetOf(strings + name)));
    return info;
}

BinaryInfo inspectPe(BinaryReader& file) {
    constexpr uint64_t kSignature = 0x4550, kMagic64 = 0x20b;
    const uint64_t header = file.number(60, 4);
    const uint64_t optional = header + 24;
    if (file.number(header, 4) != kSignature) return {};
    if (file.number(optional, 2) != kMagic64) return {false, {}};
    for (uint64_t i = 0; i < file.number(header + 6, 2) && i < kMaxBinaryEntries; ++i) {
        const uint64_t section = optional + file.number(header + 20, 2) + i * 40;
        file.addSection(file.number(section + 12, 4), file.number(section + 16, 4), file.number(section + 20, 4));
    }
    BinaryInfo info;
    const uint64_t table = file.offsetOf(file.number(optional + 120, 4));
    for (uint64_t i = 0; i < kMaxBinaryEntries; ++i) {
        const uint64_t name = file.number(table + i * 20 + 12, 4);
        if (name == 0) break;
        info.imports.push_back(file.text(file.offsetOf(name)));
    }
    return info;
}

} // namespace

BinaryInfo inspectBinary(const std::string& path) {
    constexpr uint64_t kElfMagic = 0x464c457f, kDosMagic = 0x5a4d;
    if (!isFile(path)) return {};
    BinaryReader file(path);
    if (file.number(0, 4) == kElfMagic) return inspectElf(file);
    if (file.number(0, 2) == kDosMagic) return inspectPe(file);
    return {};
}

} // namespace orochi::platform
