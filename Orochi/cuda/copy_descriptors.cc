#include "../platform/text.h"
#include "array.h"
#include "copy.h"

#include <algorithm>

namespace orochi::cuda {
namespace {

oroError_t toCudaMemoryType(int& native, oroMemoryType type) {
    switch (type) {
    case oroMemoryTypeHost: native = CU_MEMORYTYPE_HOST; break;
    case oroMemoryTypeDevice: native = CU_MEMORYTYPE_DEVICE; break;
    case oroMemoryTypeArray: native = CU_MEMORYTYPE_ARRAY; break;
    case oroMemoryTypeManaged:
    case oroMemoryTypeUnified: native = CU_MEMORYTYPE_UNIFIED; break;
    default: return fail(oroErrorInvalidValue, concat("a copy cannot have the memory type ", type));
    }
    return oroSuccess;
}

oroError_t memoryTypeOf(int& type, const CopyEnd& end, oroMemcpyKind kind, bool isOnHost) {
    if (end.array && isOnHost)
        return fail(oroErrorInvalidMemcpyDirection, concat("an array is on the device, so kind cannot be ", kind));
    if (end.array)
        type = CU_MEMORYTYPE_ARRAY;
    else if (kind == oroMemcpyDefault)
        type = CU_MEMORYTYPE_UNIFIED;
    else
        type = isOnHost ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE;
    return oroSuccess;
}

// Positions and widths count elements in an array, and bytes elsewhere.
oroError_t unitOf(size_t& bytes, oroArray_const_t array) {
    bytes = 1;
    if (!array) return oroSuccess;
    ORO_ARRAY3D_DESCRIPTOR layout{};
    ORO_TRY(getArrayLayout(layout, array));
    return getElementSize(bytes, layout);
}

} // namespace

oroMemoryType fromCudaMemoryType(int type) {
    switch (type) {
    case CU_MEMORYTYPE_HOST: return oroMemoryTypeHost;
    case CU_MEMORYTYPE_DEVICE: return oroMemoryTypeDevice;
    case CU_MEMORYTYPE_ARRAY: return oroMemoryTypeArray;
    case CU_MEMORYTYPE_UNIFIED: return oroMemoryTypeUnified;
    default: return oroMemoryTypeUnregistered;
    }
}

oroError_t describeCopy(Memcpy3DDesc& native, const CopyEnd& dst, const CopyEnd& src, oroExtent size,
                        oroMemcpyKind kind) {
    if (kind < oroMemcpyHostToHost || kind > oroMemcpyDefault) return rejectCopyKind(kind);
    for (const CopyEnd* end : {&dst, &src})
        if (!end->array && size.height > 1 && end->pitch < size.width)
            return fail(oroErrorInvalidPitchValue,
                        concat("a pitch of ", end->pitch, " is less than the width, ", size.width));
    native = {};
    ORO_TRY(
        memoryTypeOf(native.srcMemoryType, src, kind, kind == oroMemcpyHostToHost || kind == oroMemcpyHostToDevice));
    ORO_TRY(
        memoryTypeOf(native.dstMemoryType, dst, kind, kind == oroMemcpyHostToHost || kind == oroMemcpyDeviceToHost));
    (native.srcMemoryType == CU_MEMORYTYPE_HOST ? native.srcHost : native.srcDevice) = src.pointer;
    native.srcArray = src.array;
    native.srcXInBytes = src.x;
    native.srcY = src.y;
    native.srcZ = src.z;
    native.srcPitch = src.pitch;
    native.srcHeight = src.rowsPerSlice;
    (native.dstMemoryType == CU_MEMORYTYPE_HOST ? native.dstHost : native.dstDevice) = const_cast<void*>(dst.pointer);
    native.dstArray = const_cast<oroArray_t>(dst.array);
    native.dstXInBytes = dst.x;
    native.dstY = dst.y;
    native.dstZ = dst.z;
    native.dstPitch = dst.pitch;
    native.dstHeight = dst.rowsPerSlice;
    native.WidthInBytes = size.width;
    native.Height = size.height;
    native.Depth = size.depth;
    return oroSuccess;
}

oroError_t describeCopy(Memcpy3DDesc& native, void* dst, const void* src, size_t size, oroMemcpyKind kind) {
    return describeCopy(native, {dst, nullptr, 0}, {src, nullptr, 0}, {size, 1, 1}, kind);
}

oroError_t describeCopy(Memcpy3DDesc& native, const oroMemcpy3DParms& params) {
    const oroMemcpy3DParms& p = params;
    if (!p.srcArray == !p.srcPtr.ptr || !p.dstArray == !p.dstPtr.ptr)
        return fail(oroErrorInvalidValue, "each end of a 3D copy needs either an array or a pointer");
    size_t srcUnit = 1;
    size_t dstUnit = 1;
    ORO_TRY(unitOf(srcUnit, p.srcArray));
    ORO_TRY(unitOf(dstUnit, p.dstArray));
    if (p.srcArray && p.dstArray && srcUnit != dstUnit)
        return fail(oroErrorInvalidValue, concat("the arrays' elements have ", srcUnit, " and ", dstUnit, " bytes"));
    const CopyEnd src = {p.srcPtr.ptr, p.srcArray, p.srcPtr.pitch, p.srcPos.x * srcUnit,
                         p.srcPos.y,   p.srcPos.z, p.srcPtr.ysize};
    const CopyEnd dst = {p.dstPtr.ptr, p.dstArray, p.dstPtr.pitch, p.dstPos.x * dstUnit,
                         p.dstPos.y,   p.dstPos.z, p.dstPtr.ysize};
    const size_t width = p.extent.width * (std::max)(srcUnit, dstUnit);
    return describeCopy(native, dst, src, {width, p.extent.height, p.extent.depth}, p.kind);
}

oroError_t describeCopy(Memcpy3DDesc& native, const ORO_MEMCPY3D& copy) {
    const ORO_MEMCPY3D& c = copy;
    int srcType = 0;
    int dstType = 0;
    ORO_TRY(toCudaMemoryType(srcType, c.srcMemoryType));
    ORO_TRY(toCudaMemoryType(dstType, c.dstMemoryType));
    native = {c.srcXInBytes, c.srcY,         c.srcZ,     c.srcLOD,    srcType,       c.srcHost, c.srcDevice,
              c.srcArray,    nullptr,        c.srcPitch, c.srcHeight, c.dstXInBytes, c.dstY,    c.dstZ,
              c.dstLOD,      dstType,        c.dstHost,  c.dstDevice, c.dstArray,    nullptr,   c.dstPitch,
              c.dstHeight,   c.WidthInBytes, c.Height,   c.Depth};
    return oroSuccess;
}

oroError_t readCopy(oroMemcpy3DParms& params, const Memcpy3DDesc& native) {
    const Memcpy3DDesc& c = native;
    const bool fromHost = c.srcMemoryType == CU_MEMORYTYPE_HOST;
    const bool toHost = c.dstMemoryType == CU_MEMORYTYPE_HOST;
    oroMemcpy3DParms p{};
    if (c.srcMemoryType == CU_MEMORYTYPE_ARRAY)
        p.srcArray = const_cast<oroArray_t>(c.srcArray);
    else
        p.srcPtr = {const_cast<void*>(fromHost ? c.srcHost : c.srcDevice), c.srcPitch, 0, c.srcHeight};
    if (c.dstMemoryType == CU_MEMORYTYPE_ARRAY)
        p.dstArray = c.dstArray;
    else
        p.dstPtr = {toHost ? c.dstHost : c.dstDevice, c.dstPitch, 0, c.dstHeight};
    size_t srcUnit = 1;
    size_t dstUnit = 1;
    ORO_TRY(unitOf(srcUnit, p.srcArray));
    ORO_TRY(unitOf(dstUnit, p.dstArray));
    p.srcPos = {c.srcXInBytes / srcUnit, c.srcY, c.srcZ};
    p.dstPos = {c.dstXInBytes / dstUnit, c.dstY, c.dstZ};
    p.extent = {c.WidthInBytes / (std::max)(srcUnit, dstUnit), c.Height, c.Depth};
    if (c.srcMemoryType == CU_MEMORYTYPE_UNIFIED || c.dstMemoryType == CU_MEMORYTYPE_UNIFIED)
        p.kind = oroMemcpyDefault;
    else if (fromHost)
        p.kind = toHost ? oroMemcpyHostToHost : oroMemcpyHostToDevice;
    else
        p.kind = toHost ? oroMemcpyDeviceToHost : oroMemcpyDeviceToDevice;
    params = p;
    return oroSuccess;
}

} // namespace orochi::cuda
