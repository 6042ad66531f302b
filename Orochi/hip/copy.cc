#include "copy.h"

#include "../core/captures.h"
#include "../core/copies.h"
#include "../platform/text.h"

#include <algorithm>

namespace orochi::hip {
namespace {

// HIP 5 takes any number for a kind.
oroError_t checkKind(oroMemcpyKind kind) {
    const bool isKnown = kind >= oroMemcpyHostToHost && kind <= oroMemcpyDefault;
    return isKnown || !isHip5() ? oroSuccess : rejectCopyKind(kind);
}

bool isPlainHostMemory(const void* address) { return memoryTypeOf(address) == oroMemoryTypeUnregistered; }

// HIP finds the direction by itself, and so lets a copy with its pointers exchanged overwrite the source.
oroError_t checkDirection(const void* dst, const void* src, oroMemcpyKind kind) {
    ORO_TRY(checkKind(kind));
    const bool isOnDevice = kind == oroMemcpyDeviceToDevice;
    const bool isDstWrong = (isOnDevice || kind == oroMemcpyHostToDevice) && isPlainHostMemory(dst);
    if (!isDstWrong && !((isOnDevice || kind == oroMemcpyDeviceToHost) && isPlainHostMemory(src))) return oroSuccess;
    return fail(oroErrorInvalidValue, concat("the kind of the copy puts its ", isDstWrong ? "destination" : "source",
                                             " on the device, and that is host memory"));
}

bool isEmpty(const oroExtent& extent) { return extent.width == 0 || extent.height == 0 || extent.depth == 0; }

// HIP wants a pitch even for one row.
size_t pitchFor(size_t pitch, size_t width, size_t height) { return height == 1 ? (std::max)(pitch, width) : pitch; }

template <class Copy>
oroError_t copyLinearAsync(void* dst, const void* src, size_t size, oroMemcpyKind kind, oroStream_t stream, Copy copy) {
    if (size == 0) return oroSuccess; // which a capture would refuse
    ORO_TRY(copy());
    if (!ORO_LIKELY(!isAnyCaptureUnderway())) {
        const oroMemcpy3DParms linear = describeCopy(dst, src, size, kind);
        noteCapturedCopy(stream, &linear);
    }
    return oroSuccess;
}

// HIP captures some copies with arrays in the wrong units, and others not at all.
oroError_t copyVolumeAsync(const ORO_MEMCPY3D& copy, oroStream_t stream) {
    oroMemcpy3DParms params{};
    ORO_TRY(describeCopy(params, copy));
    return Memcpy3DAsync(&params, stream);
}

ORO_MEMCPY3D asVolume(const oro_Memcpy2D& c) {
    return {c.srcXInBytes,  c.srcY,   0, 0, c.srcMemoryType, c.srcHost, c.srcDevice, c.srcArray, c.srcPitch, 0,
            c.dstXInBytes,  c.dstY,   0, 0, c.dstMemoryType, c.dstHost, c.dstDevice, c.dstArray, c.dstPitch, 0,
            c.WidthInBytes, c.Height, 1};
}

oro_Memcpy2D withRuntimesTypes(oro_Memcpy2D copy) {
    copy.srcMemoryType = toRuntime(copy.srcMemoryType);
    copy.dstMemoryType = toRuntime(copy.dstMemoryType);
    return copy;
}

oroMemoryType typeBeside(oroMemcpyKind kind) {
    if (kind == oroMemcpyDefault) return oroMemoryTypeUnified;
    return kind == oroMemcpyDeviceToDevice ? oroMemoryTypeDevice : oroMemoryTypeHost;
}

oroError_t describeEnd(oroArray_t& array, oroPitchedPtr& memory, size_t& unit, oroMemoryType type, oroArray_t given,
                       const void* host, void* device) {
    unit = 1;
    if (type == oroMemoryTypeUnregistered || toRuntime(type) < 0)
        return fail(oroErrorInvalidValue, concat("a copy cannot have the memory type ", type));
    if (type != oroMemoryTypeArray) {
        memory.ptr = type == oroMemoryTypeHost ? const_cast<void*>(host) : device;
        return oroSuccess;
    }
    oroChannelFormatDesc channels{};
    ORO_TRY(ORO_HIP(GetChannelDesc)(&channels, given));
    array = given;
    memory = {};
    unit = (std::max)(elementSizeOf(channels), size_t{1});
    return oroSuccess;
}

oroMemcpyKind kindBetween(oroMemoryType dst, oroMemoryType src) {
    const auto isUnified = [](oroMemoryType t) { return t == oroMemoryTypeUnified || t == oroMemoryTypeManaged; };
    if (isUnified(dst) || isUnified(src)) return oroMemcpyDefault;
    if (src == oroMemoryTypeHost) return dst == oroMemoryTypeHost ? oroMemcpyHostToHost : oroMemcpyHostToDevice;
    return dst == oroMemoryTypeHost ? oroMemcpyDeviceToHost : oroMemcpyDeviceToDevice;
}

} // namespace

oroError_t describeCopy(oroMemcpy3DParms& params, const ORO_MEMCPY3D& copy) {
    const ORO_MEMCPY3D& c = copy;
    oroMemcpy3DParms p{};
    size_t srcUnit = 1;
    size_t dstUnit = 1;
    p.srcPtr = {nullptr, c.srcPitch, 0, c.srcHeight};
    p.dstPtr = {nullptr, c.dstPitch, 0, c.dstHeight};
    ORO_TRY(describeEnd(p.srcArray, p.srcPtr, srcUnit, c.srcMemoryType, c.srcArray, c.srcHost, c.srcDevice));
    ORO_TRY(describeEnd(p.dstArray, p.dstPtr, dstUnit, c.dstMemoryType, c.dstArray, c.dstHost, c.dstDevice));
    const size_t unit = (std::max)(srcUnit, dstUnit);
    if (c.srcXInBytes % srcUnit != 0 || c.dstXInBytes % dstUnit != 0 || c.WidthInBytes % unit != 0)
        return fail(oroErrorInvalidValue, concat("a copy must take whole elements of ", unit, " bytes from an array"));
    p.srcPos = {c.srcXInBytes / srcUnit, c.srcY, c.srcZ};
    p.dstPos = {c.dstXInBytes / dstUnit, c.dstY, c.dstZ};
    p.extent = {c.WidthInBytes / unit, c.Height, c.Depth};
    p.kind = kindBetween(c.dstMemoryType, c.srcMemoryType);
    if (p.srcPtr.ptr && c.srcPitch == 0) p.srcPtr.pitch = c.srcXInBytes + c.WidthInBytes;
    if (p.dstPtr.ptr && c.dstPitch == 0) p.dstPtr.pitch = c.dstXInBytes + c.WidthInBytes;
    params = p;
    return oroSuccess;
}

oroMemcpy3DParms describeCopy(void* dst, const void* src, size_t size, oroMemcpyKind kind) {
    return {nullptr, {}, {const_cast<void*>(src), size, 0, 1}, nullptr, {}, {dst, size, 0, 1}, {size, 1, 1}, kind};
}

oroMemcpy3DParms completed(oroMemcpy3DParms params) {
    const oroExtent& extent = params.extent;
    for (const auto& [memory, at] : {std::pair(&params.srcPtr, params.srcPos), {&params.dstPtr, params.dstPos}}) {
        if (!memory->ptr) continue;
        memory->xsize = 0;
        if (memory->ysize == 0) memory->ysize = at.y + extent.height;
        if (!params.srcArray && !params.dstArray && extent.depth == 1 && at.y == 0 && at.z == 0)
            memory->pitch = pitchFor(memory->pitch, at.x + extent.width, extent.height);
    }
    return params;
}

oroError_t Memcpy(void* dst, const void* src, size_t size, oroMemcpyKind kind) {
    ORO_TRY(checkDirection(dst, src, kind));
    return ORO_HIP(Memcpy)(dst, src, size, kind);
}

oroError_t MemcpyAsync(void* dst, const void* src, size_t size, oroMemcpyKind kind, oroStream_t stream) {
    // A graph's own memory is unknown to HIP until the graph runs.
    ORO_TRY(isAnyCaptureUnderway() ? checkKind(kind) : checkDirection(dst, src, kind));
    return copyLinearAsync(dst, src, size, kind, stream,
                           [&] { return ORO_HIP(MemcpyAsync)(dst, src, size, kind, stream); });
}

oroError_t MemcpyDtoDAsync(oroDeviceptr_t dst, oroDeviceptr_t src, size_t size, oroStream_t stream) {
    return copyLinearAsync(dst, src, size, oroMemcpyDeviceToDevice, stream,
                           [&] { return ORO_HIP(MemcpyDtoDAsync)(dst, src, size, stream); });
}

oroError_t MemcpyDtoHAsync(void* dst, oroDeviceptr_t src, size_t size, oroStream_t stream) {
    return copyLinearAsync(dst, src, size, oroMemcpyDeviceToHost, stream,
                           [&] { return ORO_HIP(MemcpyDtoHAsync)(dst, src, size, stream); });
}

oroError_t MemcpyHtoDAsync(oroDeviceptr_t dst, void* src, size_t size, oroStream_t stream) {
    return copyLinearAsync(dst, src, size, oroMemcpyHostToDevice, stream,
                           [&] { return ORO_HIP(MemcpyHtoDAsync)(dst, src, size, stream); });
}

oroError_t MemcpyPeerAsync(void* dst, int dstOrdinal, const void* src, int srcOrdinal, size_t size,
                           oroStream_t stream) {
    if (isCapturing(stream)) return MemcpyAsync(dst, src, size, oroMemcpyDeviceToDevice, stream);
    return ORO_HIP(MemcpyPeerAsync)(dst, dstOrdinal, src, srcOrdinal, size, stream);
}

oroError_t Memcpy2D(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width, size_t height,
                    oroMemcpyKind kind) {
    return ORO_HIP(Memcpy2D)(dst, pitchFor(dpitch, width, height), src, pitchFor(spitch, width, height), width, height,
                             kind);
}

oroError_t Memcpy2DAsync(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width, size_t height,
                         oroMemcpyKind kind, oroStream_t stream) {
    if (!isCapturing(stream))
        return ORO_HIP(Memcpy2DAsync)(dst, pitchFor(dpitch, width, height), src, pitchFor(spitch, width, height), width,
                                      height, kind, stream);
    const oroMemcpy3DParms params = {
        nullptr, {}, {const_cast<void*>(src), spitch, 0, 0}, nullptr, {}, {dst, dpitch, 0, 0}, {width, height, 1},
        kind};
    return Memcpy3DAsync(&params, stream);
}

oroError_t Memcpy2DFromArrayAsync(void* dst, size_t dpitch, oroArray_const_t src, size_t wOffset, size_t hOffset,
                                  size_t width, size_t height, oroMemcpyKind kind, oroStream_t stream) {
    if (!isCapturing(stream))
        return ORO_HIP(Memcpy2DFromArrayAsync)(dst, dpitch, src, wOffset, hOffset, width, height, kind, stream);
    return copyVolumeAsync(
        asVolume({wOffset, hOffset, oroMemoryTypeArray, nullptr, nullptr, const_cast<oroArray_t>(src), 0, 0, 0,
                  typeBeside(kind), dst, dst, nullptr, dpitch, width, height}),
        stream);
}

oroError_t Memcpy2DToArrayAsync(oroArray_t dst, size_t wOffset, size_t hOffset, const void* src, size_t spitch,
                                size_t width, size_t height, oroMemcpyKind kind, oroStream_t stream) {
    if (!isCapturing(stream))
        return ORO_HIP(Memcpy2DToArrayAsync)(dst, wOffset, hOffset, src, spitch, width, height, kind, stream);
    return copyVolumeAsync(asVolume({0, 0, typeBeside(kind), src, const_cast<void*>(src), nullptr, spitch, wOffset,
                                     hOffset, oroMemoryTypeArray, nullptr, nullptr, dst, 0, width, height}),
                           stream);
}

oroError_t DrvMemcpy2DUnaligned(const oro_Memcpy2D* copy) {
    const oro_Memcpy2D native = withRuntimesTypes(*copy);
    return ORO_HIP(DrvMemcpy2DUnaligned)(&native);
}

oroError_t MemcpyParam2D(const oro_Memcpy2D* copy) {
    const oro_Memcpy2D native = withRuntimesTypes(*copy);
    return ORO_HIP(MemcpyParam2D)(&native);
}

oroError_t MemcpyParam2DAsync(const oro_Memcpy2D* copy, oroStream_t stream) {
    if (isCapturing(stream)) return copyVolumeAsync(asVolume(*copy), stream);
    const oro_Memcpy2D native = withRuntimesTypes(*copy);
    return ORO_HIP(MemcpyParam2DAsync)(&native, stream);
}

oroError_t Memcpy3D(const oroMemcpy3DParms* params) {
    const oroMemcpy3DParms native = completed(*params);
    return isEmpty(native.extent) ? oroSuccess : ORO_HIP(Memcpy3D)(&native);
}

oroError_t Memcpy3DAsync(const oroMemcpy3DParms* params, oroStream_t stream) {
    const oroMemcpy3DParms native = completed(*params);
    if (isEmpty(native.extent)) return oroSuccess;
    ORO_TRY(ORO_HIP(Memcpy3DAsync)(&native, stream));
    if (isAnyCaptureUnderway()) noteCapturedCopy(stream, nullptr);
    return oroSuccess;
}

// HIP 5 lays this descriptor out differently.
oroError_t DrvMemcpy3D(const ORO_MEMCPY3D* copy) {
    if (!isHip5()) return ORO_HIP(DrvMemcpy3D)(copy);
    oroMemcpy3DParms params{};
    ORO_TRY(describeCopy(params, *copy));
    return Memcpy3D(&params);
}

oroError_t DrvMemcpy3DAsync(const ORO_MEMCPY3D* copy, oroStream_t stream) {
    return isHip5() || isCapturing(stream) ? copyVolumeAsync(*copy, stream) : ORO_HIP(DrvMemcpy3DAsync)(copy, stream);
}

} // namespace orochi::hip
