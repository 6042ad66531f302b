#include "copies.h"

#include "../platform/text.h"
#include "common.gen.h"
#include "routing.h"

#include <algorithm>

namespace orochi {

oroError_t rejectCopyKind(oroMemcpyKind kind) {
    return fail(oroErrorInvalidMemcpyDirection, concat(kind, " is not an oroMemcpyKind"));
}

oroError_t rejectChannels(const oroChannelFormatDesc& channels) {
    const oroChannelFormatDesc& c = channels;
    return fail(oroErrorInvalidChannelDescriptor,
                concat("no format has channels of ", c.x, ", ", c.y, ", ", c.z, " and ", c.w, " bits of kind ", c.f,
                       ": use 1, 2 or 4 equal channels of 8, 16 or 32 bits"));
}

// A run of bytes in an array wraps from row to row: at most a part row, whole rows and another part row.
template <class Copy>
static oroError_t forEachPartOfRun(oroArray_const_t array, size_t x, size_t y, size_t count, Copy copy) {
    oroChannelFormatDesc channels{};
    oroExtent extent{};
    ORO_TRY(oroArrayGetInfo(&channels, &extent, nullptr, const_cast<oroArray_t>(array)));
    const size_t rowSize = extent.width * elementSizeOf(channels);
    const size_t rows = (std::max)(extent.height, size_t{1});
    if (x >= rowSize || y >= rows || count > (rows - y) * rowSize - x)
        return fail(oroErrorInvalidValue, concat(count, " bytes from column ", x, " of row ", y, " leave the array"));
    for (size_t done = 0; done < count; x = 0) {
        const size_t width = (std::min)(rowSize - x, count - done);
        const size_t height = width == rowSize ? (count - done) / rowSize : 1;
        ORO_TRY(copy(x, y, done, width, height));
        done += width * height;
        y += height;
    }
    return oroSuccess;
}

oroError_t common::MemcpyFromArray(void* dst, oroArray_const_t srcArray, size_t wOffset, size_t hOffset, size_t count,
                                   oroMemcpyKind kind) {
    const auto copy = [&](size_t x, size_t y, size_t done, size_t width, size_t height) {
        return oroMemcpy2DFromArray(static_cast<char*>(dst) + done, width, srcArray, x, y, width, height, kind);
    };
    return forEachPartOfRun(srcArray, wOffset, hOffset, count, copy);
}

oroError_t common::MemcpyToArray(oroArray_t dst, size_t wOffset, size_t hOffset, const void* src, size_t count,
                                 oroMemcpyKind kind) {
    const auto copy = [&](size_t x, size_t y, size_t done, size_t width, size_t height) {
        return oroMemcpy2DToArray(dst, x, y, static_cast<const char*>(src) + done, width, width, height, kind);
    };
    return forEachPartOfRun(dst, wOffset, hOffset, count, copy);
}

// HIP's own takes the first size for the number of outputs, and reads past their array.
oroError_t common::MemRangeGetAttributes(void** data, size_t* dataSizes, oroMemRangeAttribute* attributes,
                                         size_t numAttributes, const void* ptr, size_t count) {
    for (size_t i = 0; i < numAttributes; ++i)
        ORO_TRY(oroMemRangeGetAttribute(data[i], dataSizes[i], attributes[i], ptr, count));
    return oroSuccess;
}

} // namespace orochi
