// Rows and slices of memory, the common form of what copies and fills work on.
#pragma once

#include "allocations.h"

namespace orochi::host {

struct Box {
    char* start = nullptr;
    size_t pitch = 0, rowsPerSlice = 0;

    char* row(size_t y, size_t z) const { return start + (z * rowsPerSlice + y) * pitch; }

    /// For a box in linear memory. The width counts bytes.
    hipError_t check(hipExtent size, bool isOnDevice, bool isWritten) const {
        if ((size.height > 1 || size.depth > 1) && pitch < size.width)
            return failWith(hipErrorInvalidPitchValue,
                            concat("a pitch of ", pitch, " is less than the width, ", size.width));
        size_t span = 0;
        const bool overflows = __builtin_mul_overflow(size.depth - 1, rowsPerSlice, &span) ||
                               __builtin_add_overflow(span, size.height - 1, &span) ||
                               __builtin_mul_overflow(span, pitch, &span) ||
                               __builtin_add_overflow(span, size.width, &span);
        return checkRange(start, overflows ? SIZE_MAX : span, isOnDevice, isWritten);
    }
};

inline bool isEmpty(hipExtent size) { return size.width == 0 || size.height == 0 || size.depth == 0; }

} // namespace orochi::host
