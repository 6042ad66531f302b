#include "elf.h"

#include <algorithm>

namespace orochi::elf {

uint64_t File::declaredSize() const {
    uint64_t end = sizeof header;
    const auto add = [&end](uint64_t start, uint64_t size) { end = (std::max)(end, endOfPart(start, size)); };
    add(header.segmentsOffset, uint64_t{header.segmentSize} * header.segmentCount);
    add(header.sectionsOffset, uint64_t{header.sectionSize} * header.sectionCount);
    for (uint64_t i = 0; i < header.segmentCount; ++i) add(segment(i).offset, segment(i).fileSize);
    // NVIDIA has types of its own that take no room in the file either.
    for (uint64_t i = 0; i < header.sectionCount && header.machine != kCuda; ++i)
        if (const Section each = section(i); each.type != Section::kNoBits) add(each.offset, each.size);
    return end;
}

} // namespace orochi::elf
