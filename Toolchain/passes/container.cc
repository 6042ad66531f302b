#include "container.h"

#include "../../Orochi/platform/text.h"
#include "../abi/device_code.h"
#include "../jobs/plan.h"

#include <cstring>

namespace orochi::toolchain {

std::string Container::bytes() const {
    CodeHeader header;
    header.imageCount = static_cast<uint32_t>(entries.size());
    std::string bytes(sizeof header + entries.size() * sizeof(ImageEntry), '\0');
    header.sourceName = bytes.size();
    header.hostDeviceFolder = (bytes += sourceName + '\0').size();
    bytes += hostDeviceFolder + '\0';
    for (size_t i = 0; i < entries.size(); ++i) {
        ImageEntry entry;
        copyText(entries[i].first, entry.target, sizeof entry.target);
        entry.offset = (bytes.size() + kImageAlignment - 1) / kImageAlignment * kImageAlignment;
        entry.size = entries[i].second.size();
        bytes.resize(entry.offset);
        bytes += entries[i].second;
        std::memcpy(&bytes[sizeof header + i * sizeof entry], &entry, sizeof entry);
    }
    header.size = bytes.size();
    std::memcpy(bytes.data(), &header, sizeof header);
    return bytes;
}

const std::string* Container::find(std::string_view name) const {
    for (const auto& [key, value] : entries)
        if (key == name) return &value;
    return nullptr;
}

std::vector<Container> findContainers(std::string_view file, std::string_view marker, const std::string& path) {
    const auto partOf = [&](std::string_view whole, uint64_t offset, uint64_t size) {
        if (offset > whole.size() || size > whole.size() - offset)
            throw Failure(concat(path, " is damaged: its device code is cut short"));
        return whole.substr(offset, size);
    };
    const auto textOf = [](std::string_view bytes) { return std::string(bytes.substr(0, bytes.find('\0'))); };
    std::vector<Container> containers;
    const std::string start = concat(marker, CodeHeader().magic);
    for (size_t at = 0; (at = file.find(start, at)) != std::string_view::npos;) {
        CodeHeader header;
        std::memcpy(&header, partOf(file, at += marker.size(), sizeof header).data(), sizeof header);
        if (header.version != kCodeVersion)
            throw Failure(concat(path, " is from another release of oroc++: compile its source again"));
        const std::string_view whole = partOf(file, at, header.size);
        Container& container = containers.emplace_back();
        container.sourceName = textOf(partOf(whole, header.sourceName, header.size - header.sourceName));
        for (size_t i = 0; i < header.imageCount; ++i) {
            ImageEntry entry;
            std::memcpy(&entry, partOf(whole, sizeof header + i * sizeof entry, sizeof entry).data(), sizeof entry);
            container.entries.emplace_back(textOf({entry.target, sizeof entry.target}),
                                           partOf(whole, entry.offset, entry.size));
        }
        at += whole.size();
    }
    return containers;
}

} // namespace orochi::toolchain
