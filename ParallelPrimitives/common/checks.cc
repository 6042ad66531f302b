#include "checks.h"

namespace orochi::primitives {
namespace {

bool overlap(const Range& a, const Range& b) {
    const auto first = reinterpret_cast<uintptr_t>(a.start), second = reinterpret_cast<uintptr_t>(b.start);
    return (a.isWritten || b.isWritten) && a.isMemory() && b.isMemory() && first < second + b.size &&
           second < first + a.size;
}

} // namespace

oroError_t readType(Type& type, oroDataType number) {
    if (number == oroDataTypeUser) return reject("oroDataTypeUser needs an oroItemType, where the call takes one");
    if (static_cast<size_t>(number) >= std::size(kNumbers)) return reject(number, " is not an oroDataType");
    type = kNumbers[number];
    return oroSuccess;
}

oroError_t readType(Type& type, const oroItemType* described, oroDataType number, const char* role, size_t mostBytes) {
    if (!described || described->type != oroDataTypeUser) return readType(type, described ? described->type : number);
    const size_t size = described->size, alignment = described->alignment;
    if (size == 0 || size > mostBytes)
        return reject("the ", role, " type has ", size, " bytes; it may have from 1 to ", mostBytes);
    if (alignment == 0 || (alignment & (alignment - 1)) != 0 || size % alignment != 0)
        return reject("the ", role, " type of ", size, " bytes cannot be aligned to ", alignment);
    type = {Type::User, static_cast<unsigned>(size), static_cast<unsigned>(minOf<size_t>(alignment, 16)),
            described->name ? described->name : ""};
    return oroSuccess;
}

oroError_t readCount(Count& count, uint64_t capacity, const oroDeviceCount& onDevice) {
    if (capacity > kMostItems) return reject(capacity, " items are more than the limit of 2^38");
    if (!onDevice.pointer) {
        count = {{}, capacity};
        return oroSuccess;
    }
    count = {{const_cast<void*>(onDevice.pointer), static_cast<u32>(onDevice.size)}, capacity};
    return checkIndexSize(onDevice.size, "a count on the device");
}

oroError_t readSegments(Segments& segments, const oroSegments* described) {
    if (!described) return reject("segments is null");
    segments.offsets = {const_cast<void*>(described->offsets), static_cast<u32>(described->offsetSize)};
    ORO_TRY(checkIndexSize(described->offsetSize, "an offset"));
    return readCount(segments.count, described->count, described->deviceCount);
}

oroError_t readExpression(std::string_view& text, const char* expression, const char* role) {
    if (!expression) return oroSuccess;
    text = expression;
    return text.find_first_not_of(" \t\r\n") != std::string_view::npos ? oroSuccess : reject("the ", role, " is empty");
}

oroError_t checkNamed(const Type& type, const char* role) {
    return type.name.empty()
               ? reject("the ", role, " type needs its name in device code, from Expression or oroItemType")
               : oroSuccess;
}

oroError_t checkIndexSize(size_t size, const char* name, uint64_t most) {
    if (size != 4 && size != 8) return reject(name, " has ", size, " bytes; it must have 4 or 8");
    return size == 4 && most > UINT32_MAX ? reject(name, " of 4 bytes cannot hold ", most) : oroSuccess;
}

oroError_t checkRanges(Ranges ranges, const Range& scratch) {
    for (const Range& range : ranges) {
        if (!range.isMemory()) continue;
        if (!range.start) return reject(range.name, " is null");
        if (reinterpret_cast<uintptr_t>(range.start) % range.alignment != 0)
            return reject(range.name, " is not aligned to ", range.alignment, " bytes");
        if (overlap(range, scratch)) return reject(range.name, " overlaps the scratch");
        for (const Range* earlier = ranges.begin(); earlier != &range; ++earlier)
            if (overlap(range, *earlier) &&
                (std::strcmp(earlier->name, range.twin) != 0 || earlier->start != range.start))
                return reject(range.name, " overlaps ", earlier->name);
    }
    return oroSuccess;
}

} // namespace orochi::primitives
