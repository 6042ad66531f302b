#include "copy.h"

#include <optional>

namespace orochi::cuda {
namespace {

// A stream, or none for a synchronous copy.
using Queue = std::optional<oroStream_t>;
constexpr Queue kSynchronous = std::nullopt;

bool isEmpty(const Memcpy3DDesc& c) { return c.WidthInBytes == 0 || c.Height == 0 || c.Depth == 0; }

template <class Description>
oroError_t copyVolume(const Description& description, Queue queue) {
    Memcpy3DDesc c{};
    ORO_TRY(describeCopy(c, description));
    if (isEmpty(c)) return oroSuccess;
    return queue ? ORO_CU(Memcpy3DAsync_v2)(&c, *queue) : ORO_CU(Memcpy3D_v2)(&c);
}

oroError_t copyPlane(const Memcpy3DDesc& c, Queue queue) {
    if (isEmpty(c)) return oroSuccess;
    const Memcpy2DDesc plane = {c.srcXInBytes, c.srcY,          c.srcMemoryType, c.srcHost,
                                c.srcDevice,   c.srcArray,      c.srcPitch,      c.dstXInBytes,
                                c.dstY,        c.dstMemoryType, c.dstHost,       c.dstDevice,
                                c.dstArray,    c.dstPitch,      c.WidthInBytes,  c.Height};
    return queue ? ORO_CU(Memcpy2DAsync_v2)(&plane, *queue) : ORO_CU(Memcpy2DUnaligned_v2)(&plane);
}

oroError_t copyPlane(const CopyEnd& dst, const CopyEnd& src, size_t width, size_t height, oroMemcpyKind kind,
                     Queue queue) {
    Memcpy3DDesc native{};
    ORO_TRY(describeCopy(native, dst, src, {width, height, 1}, kind));
    return copyPlane(native, queue);
}

oroError_t copyPlane(const oro_Memcpy2D& c, Queue queue) {
    const ORO_MEMCPY3D volume = {
        c.srcXInBytes,  c.srcY,   0, 0, c.srcMemoryType, c.srcHost, c.srcDevice, c.srcArray, c.srcPitch, 0,
        c.dstXInBytes,  c.dstY,   0, 0, c.dstMemoryType, c.dstHost, c.dstDevice, c.dstArray, c.dstPitch, 0,
        c.WidthInBytes, c.Height, 1};
    Memcpy3DDesc native{};
    ORO_TRY(describeCopy(native, volume));
    return copyPlane(native, queue);
}

} // namespace

oroError_t Memcpy(void* dst, const void* src, size_t size, oroMemcpyKind kind) {
    if (kind < oroMemcpyHostToHost || kind > oroMemcpyDefault) return rejectCopyKind(kind);
    if (size == 0) return oroSuccess;
    switch (kind) {
    case oroMemcpyHostToDevice: return ORO_CU(MemcpyHtoD_v2)(dst, src, size);
    case oroMemcpyDeviceToHost: return ORO_CU(MemcpyDtoH_v2)(dst, src, size);
    case oroMemcpyDeviceToDevice: return ORO_CU(MemcpyDtoD_v2)(dst, src, size);
    default: return ORO_CU(Memcpy)(dst, src, size);
    }
}

oroError_t MemcpyAsync(void* dst, const void* src, size_t size, oroMemcpyKind kind, oroStream_t stream) {
    if (kind < oroMemcpyHostToHost || kind > oroMemcpyDefault) return rejectCopyKind(kind);
    if (size == 0) return oroSuccess;
    switch (kind) {
    case oroMemcpyHostToDevice: return ORO_CU(MemcpyHtoDAsync_v2)(dst, src, size, stream);
    case oroMemcpyDeviceToHost: return ORO_CU(MemcpyDtoHAsync_v2)(dst, src, size, stream);
    case oroMemcpyDeviceToDevice: return ORO_CU(MemcpyDtoDAsync_v2)(dst, src, size, stream);
    default: return ORO_CU(MemcpyAsync)(dst, src, size, stream);
    }
}

oroError_t MemcpyWithStream(void* dst, const void* src, size_t size, oroMemcpyKind kind, oroStream_t stream) {
    ORO_TRY(MemcpyAsync(dst, src, size, kind, stream));
    return ORO_CU(StreamSynchronize)(stream);
}

oroError_t Memcpy2D(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width, size_t height,
                    oroMemcpyKind kind) {
    return copyPlane({dst, nullptr, dpitch}, {src, nullptr, spitch}, width, height, kind, kSynchronous);
}

oroError_t Memcpy2DAsync(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width, size_t height,
                         oroMemcpyKind kind, oroStream_t stream) {
    return copyPlane({dst, nullptr, dpitch}, {src, nullptr, spitch}, width, height, kind, stream);
}

oroError_t Memcpy2DFromArray(void* dst, size_t dpitch, oroArray_const_t src, size_t wOffset, size_t hOffset,
                             size_t width, size_t height, oroMemcpyKind kind) {
    return copyPlane({dst, nullptr, dpitch}, {nullptr, src, 0, wOffset, hOffset}, width, height, kind, kSynchronous);
}

oroError_t Memcpy2DFromArrayAsync(void* dst, size_t dpitch, oroArray_const_t src, size_t wOffset, size_t hOffset,
                                  size_t width, size_t height, oroMemcpyKind kind, oroStream_t stream) {
    return copyPlane({dst, nullptr, dpitch}, {nullptr, src, 0, wOffset, hOffset}, width, height, kind, stream);
}

oroError_t Memcpy2DToArray(oroArray_t dst, size_t wOffset, size_t hOffset, const void* src, size_t spitch, size_t width,
                           size_t height, oroMemcpyKind kind) {
    return copyPlane({nullptr, dst, 0, wOffset, hOffset}, {src, nullptr, spitch}, width, height, kind, kSynchronous);
}

oroError_t Memcpy2DToArrayAsync(oroArray_t dst, size_t wOffset, size_t hOffset, const void* src, size_t spitch,
                                size_t width, size_t height, oroMemcpyKind kind, oroStream_t stream) {
    return copyPlane({nullptr, dst, 0, wOffset, hOffset}, {src, nullptr, spitch}, width, height, kind, stream);
}

oroError_t MemcpyParam2D(const oro_Memcpy2D* copy) { return copyPlane(*copy, kSynchronous); }
oroError_t MemcpyParam2DAsync(const oro_Memcpy2D* copy, oroStream_t stream) { return copyPlane(*copy, stream); }
oroError_t DrvMemcpy2DUnaligned(const oro_Memcpy2D* copy) { return copyPlane(*copy, kSynchronous); }
oroError_t Memcpy3D(const oroMemcpy3DParms* params) { return copyVolume(*params, kSynchronous); }
oroError_t Memcpy3DAsync(const oroMemcpy3DParms* params, oroStream_t stream) { return copyVolume(*params, stream); }
oroError_t DrvMemcpy3D(const ORO_MEMCPY3D* copy) { return copyVolume(*copy, kSynchronous); }
oroError_t DrvMemcpy3DAsync(const ORO_MEMCPY3D* copy, oroStream_t stream) { return copyVolume(*copy, stream); }

} // namespace orochi::cuda
