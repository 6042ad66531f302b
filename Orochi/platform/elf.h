// 64-bit ELF: shared libraries, both vendors' code objects, and the host device's. Windows has no <elf.h>.
#pragma once

#include "bytes.h"

namespace orochi::elf {

constexpr std::string_view kMagic = "\177ELF";

enum Machine : uint16_t { kX64 = 62, kArm64 = 183, kCuda = 190, kAmdGpu = 224 };

struct Header {
    static constexpr uint8_t kClass64 = 2;
    static constexpr uint16_t kRelocatable = 1;

    uint8_t magic[4], wordClass, encoding, identVersion, osAbi, abiVersion, padding[7];
    uint16_t type, machine;
    uint32_t version;
    uint64_t entry, segmentsOffset, sectionsOffset;
    uint32_t flags;
    uint16_t size, segmentSize, segmentCount, sectionSize, sectionCount, sectionNames;
};

struct Segment {
    static constexpr uint32_t kLoad = 1, kDynamic = 2;
    static constexpr uint32_t kExecutable = 1, kWritable = 2;

    uint32_t type, flags;
    uint64_t offset, address, physicalAddress, fileSize, memorySize, alignment;
};

struct Section {
    static constexpr uint32_t kSymbols = 2, kRelocations = 4, kNoBits = 8, kDynamicSymbols = 11;
    static constexpr uint64_t kAllocated = 2, kThreadLocal = 0x400;

    uint32_t name, type;
    uint64_t flags, address, offset, size;
    uint32_t link, info;
    uint64_t alignment, rowSize;
};

struct Symbol {
    static constexpr unsigned kObject = 1, kFunction = 2, kThreadLocal = 6;

    uint32_t name;
    uint8_t info, other;
    uint16_t section; ///< 0 if it is not defined here
    uint64_t value, size;

    unsigned type() const { return info & 0xFU; }
};

struct Relocation {
    uint64_t offset;
    uint32_t type, symbol;
    int64_t addend;
};

class File {
public:
    explicit File(Bytes bytes) : header(bytes.at<Header>(0)), m_bytes(bytes) {}

    const Header header;

    Segment segment(uint64_t index) const {
        return m_bytes.at<Segment>(header.segmentsOffset + index * sizeof(Segment));
    }
    Section section(uint64_t index) const {
        return m_bytes.at<Section>(header.sectionsOffset + index * sizeof(Section));
    }

    /// No more than the file can hold.
    template <class Row>
    uint64_t rowCount(const Section& table) const {
        return (table.size < m_bytes.size() ? table.size : m_bytes.size()) / sizeof(Row);
    }

    template <class Row>
    Row row(const Section& table, uint64_t index) const {
        return m_bytes.at<Row>(table.offset + index * sizeof(Row));
    }

    std::string nameOf(const Section& named) const { return textIn(header.sectionNames, named.name); }
    std::string nameOf(const Symbol& symbol, const Section& table) const { return textIn(table.link, symbol.name); }

    /// Where its tables and their contents end.
    uint64_t declaredSize() const;

private:
    std::string textIn(uint64_t strings, uint64_t offset) const {
        return m_bytes.textAt(section(strings).offset + offset);
    }

    Bytes m_bytes;
};

} // namespace orochi::elf
