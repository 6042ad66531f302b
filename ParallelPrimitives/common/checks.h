// Checking a call's arguments. Nothing is written before all have passed.
#pragma once

#include "../../Orochi/platform/status.h"
#include "../../Orochi/platform/text.h"
#include "variant.h"

#include <cstring>

namespace orochi::primitives {

/// More than any device holds, and few enough that no size overflows.
constexpr uint64_t kMostItems = uint64_t{1} << 38U;

/// For items that are only moved or tested, for inputs that are transformed, and for what is held in registers.
constexpr size_t kMostMovedBytes = 16384, kMostInputBytes = 1024, kMostResultBytes = 256;

template <class... Parts>
oroError_t reject(const Parts&... parts) {
    return oroSetLastError(oroErrorInvalidValue, concat(parts...).c_str());
}

/// Takes a description of its full size, or of the size of the plain one that it starts with.
template <class Full, class Plain>
oroError_t readDesc(Full& full, const Plain* desc) {
    if (!desc) return reject("desc is null");
    const size_t sizes[] = {sizeof *desc, sizeof full};
    if (desc->structSize != sizes[0] && desc->structSize != sizes[1])
        return reject("structSize is ", desc->structSize, ", not ", sizeof *desc,
                      sizes[1] != sizes[0] ? concat(" or ", sizeof full) : "");
    full = {};
    std::memcpy(&full, desc, desc->structSize);
    return oroSuccess;
}

oroError_t readType(Type& type, oroDataType number);

/// `described` if there is one, and otherwise the number.
oroError_t readType(Type& type, const oroItemType* described, oroDataType number, const char* role, size_t mostBytes);

oroError_t readCount(Count& count, uint64_t capacity, const oroDeviceCount& onDevice);
oroError_t readSegments(Segments& segments, const oroSegments* described);
oroError_t readExpression(std::string_view& text, const char* expression, const char* role);
oroError_t checkNamed(const Type& type, const char* role);

/// Numbers of `size` bytes must be able to hold `most`.
oroError_t checkIndexSize(size_t size, const char* name, uint64_t most = 0);

/// A buffer of a call. A written one may overlap only its twin, and only exactly.
struct Range {
    const char* name;
    const void* start;
    uint64_t size;
    size_t alignment;
    bool isWritten = false;
    const char* twin = "";

    static Range of(const char* name, const void* start, uint64_t count, const Type& type) {
        return {name, start, count * type.size, type.alignment};
    }
    static Range of(const char* name, const Count& count) {
        return {name, count.onDevice.start, count.onDevice.size, maxOf(count.onDevice.size, 1U)};
    }
    static Range offsetsOf(const Segments& segments) {
        const Indices& offsets = segments.offsets;
        return {"offsets", offsets.start,
                segments.count.capacity != 0 ? (segments.count.capacity + 1) * offsets.size : 0,
                maxOf(offsets.size, 1U)};
    }
    /// A count that the call gives, if the caller wants it. It may replace the count that the call reads.
    static Range ofResultCount(const char* name, const uint64_t* start) {
        return {name, start, start ? sizeof *start : 0, sizeof *start, true, "count"};
    }

    /// Whether there is memory to check.
    bool isMemory() const { return size != 0 && reinterpret_cast<uintptr_t>(start) != kIteratorAddress; }

    Range written(const char* mayBe = "") const { return {name, start, size, alignment, true, mayBe}; }
};

using Ranges = std::initializer_list<Range>;

oroError_t checkRanges(Ranges ranges, const Range& scratch);

} // namespace orochi::primitives
