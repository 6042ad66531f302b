// What a shared library imports, read without loading it.
#include "elf.h"
#include "files.h"
#include "library.h"

namespace orochi::platform {
namespace {

constexpr uint64_t kMaxBinaryEntries = 256, kNowhere = uint64_t{1} << 63U;

BinaryInfo inspectElf(const Bytes& bytes) {
    struct Dynamic {
        uint64_t tag, value;
    };
    constexpr uint64_t kNeededTag = 1, kStringTableTag = 5;
    const elf::File file(bytes);
    if (file.header.wordClass != elf::Header::kClass64) return {false, {}};
    const uint64_t segments =
        file.header.segmentCount < kMaxBinaryEntries ? file.header.segmentCount : kMaxBinaryEntries;
    uint64_t table = kNowhere;
    for (uint64_t i = 0; i < segments; ++i)
        if (const elf::Segment segment = file.segment(i); segment.type == elf::Segment::kDynamic)
            table = segment.offset;
    const auto entry = [&](uint64_t i) {
        return i < kMaxBinaryEntries ? bytes.at<Dynamic>(table + i * 16) : Dynamic{};
    };
    uint64_t address = 0, strings = kNowhere;
    for (uint64_t i = 0; entry(i).tag != 0; ++i)
        if (entry(i).tag == kStringTableTag) address = entry(i).value;
    for (uint64_t i = 0; i < segments; ++i)
        if (const elf::Segment s = file.segment(i); s.type == elf::Segment::kLoad && address - s.address < s.fileSize)
            strings = address - s.address + s.offset;
    BinaryInfo info;
    for (uint64_t i = 0; entry(i).tag != 0; ++i)
        if (entry(i).tag == kNeededTag) info.imports.push_back(bytes.textAt(strings + entry(i).value));
    return info;
}

BinaryInfo inspectPe(const Bytes& bytes) {
    struct Section {
        uint32_t name[2], memorySize, address, size, offset, rest[4];
    };
    constexpr uint64_t kSignature = 0x4550, kMagic64 = 0x20b;
    const uint64_t header = bytes.at<uint32_t>(60), optional = header + 24;
    if (bytes.at<uint32_t>(header) != kSignature) return {};
    if (bytes.at<uint16_t>(optional) != kMagic64) return {false, {}};
    const auto offsetOf = [&](uint64_t address) {
        for (uint64_t i = 0; i < bytes.at<uint16_t>(header + 6) && i < kMaxBinaryEntries; ++i) {
            const auto section = bytes.at<Section>(optional + bytes.at<uint16_t>(header + 20) + i * sizeof(Section));
            if (address - section.address < section.size) return address - section.address + section.offset;
        }
        return kNowhere;
    };
    BinaryInfo info;
    const uint64_t table = offsetOf(bytes.at<uint32_t>(optional + 120));
    for (uint64_t i = 0; i < kMaxBinaryEntries; ++i) {
        const auto name = bytes.at<uint32_t>(table + i * 20 + 12);
        if (name == 0) break;
        info.imports.push_back(bytes.textAt(offsetOf(name)));
    }
    return info;
}

} // namespace

BinaryInfo inspectBinary(const std::string& path) {
    if (!isFile(path)) return {};
    const File file = openFile(path, "rb");
    const Bytes bytes(file.get());
    if (bytes.startsWith(elf::kMagic)) return inspectElf(bytes);
    return bytes.startsWith("MZ") ? inspectPe(bytes) : BinaryInfo();
}

} // namespace orochi::platform
