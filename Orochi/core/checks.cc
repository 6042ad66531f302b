// Arguments on which cudart, CUDA's driver and HIP's versions disagree. Every backend gets cudart's answer.
#include "checks.gen.h"

#include "../platform/text.h"
#include "copies.h"
#include "errors.h"

namespace orochi::check {
namespace {

Answer requireFlags(const char* what, unsigned flags, unsigned known) {
    if ((flags & ~known) == 0) return {};
    return fail(oroErrorInvalidValue, concat("the flags ", flags, " have bits that mean nothing for ", what));
}

// One row needs no pitch, and the driver refuses one that is given and too small.
Answer requirePitch(size_t pitch, size_t width, size_t height, oroError_t forRows = oroErrorInvalidPitchValue) {
    if (pitch >= width || (height == 1 && pitch == 0)) return {};
    return fail(height > 1 ? forRows : oroErrorInvalidValue,
                concat("a pitch of ", pitch, " is less than the row's ", width, " bytes"));
}

Answer checkArrayCopy(const char* function, oroArray_const_t array, size_t width, size_t height, oroMemcpyKind kind,
                      oroMemcpyKind withHost) {
    if (width == 0 || height == 0) return oroSuccess;
    if (!array) return rejectNull(oroErrorInvalidHandle, function, "the array");
    if (kind == withHost || kind == oroMemcpyDeviceToDevice || kind == oroMemcpyDefault) return {};
    return fail(oroErrorInvalidMemcpyDirection, concat("the kind ", kind, " does not have the array on the device"));
}

Answer checkArray(const oroChannelFormatDesc* desc, unsigned flags) {
    constexpr unsigned kKnown = 0xff; // CUDA has more than HIP names
    if (!desc) return {};
    const auto& [x, y, z, w, kind] = *desc;
    const bool hasEqualChannels = (y == 0 || y == x) && z == w && (z == 0 || (z == x && y == x));
    const bool isInteger = kind == oroChannelFormatKindSigned || kind == oroChannelFormatKindUnsigned;
    const bool hasWidth = x == 16 || x == 32 || (x == 8 && isInteger);
    if (hasEqualChannels && hasWidth && (isInteger || kind == oroChannelFormatKindFloat))
        return requireFlags("an array", flags, kKnown);
    return rejectChannels(*desc);
}

Answer requireLimit(oroLimit_t limit) {
    constexpr int kLastOfCuda = 6;
    if (limit >= oroLimitStackSize && limit <= oroLimitMallocHeapSize) return {};
    // The numbers after these mean something else on each vendor and in each version.
    const int number = limit;
    return fail(number > 0 && number <= kLastOfCuda ? oroErrorUnsupportedLimit : oroErrorInvalidValue,
                concat("there is no limit number ", limit));
}

Answer requireEvent(const char* function, oroEvent_t event) {
    return event ? Answer() : rejectNull(oroErrorInvalidValue, function, "event");
}

} // namespace

Answer Memcpy(void* /*dst*/, const void* /*src*/, size_t size, oroMemcpyKind /*kind*/) {
    return size == 0 ? Answer(oroSuccess) : Answer();
}

Answer MemcpyAsync(void* dst, const void* src, size_t size, oroMemcpyKind kind, oroStream_t /*stream*/) {
    return Memcpy(dst, src, size, kind);
}

Answer Memcpy2D(void* /*dst*/, size_t dpitch, const void* /*src*/, size_t spitch, size_t width, size_t height,
                oroMemcpyKind /*kind*/) {
    if (width == 0 || height == 0) return oroSuccess;
    const Answer answer = requirePitch(dpitch, width, height);
    return answer ? answer : requirePitch(spitch, width, height);
}

Answer Memcpy2DAsync(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width, size_t height,
                     oroMemcpyKind kind, oroStream_t /*stream*/) {
    return Memcpy2D(dst, dpitch, src, spitch, width, height, kind);
}

Answer Memcpy2DFromArray(void* /*dst*/, size_t /*dpitch*/, oroArray_const_t src, size_t /*wOffset*/, size_t /*hOffset*/,
                         size_t width, size_t height, oroMemcpyKind kind) {
    return checkArrayCopy("oroMemcpy2DFromArray", src, width, height, kind, oroMemcpyDeviceToHost);
}

Answer Memcpy2DFromArrayAsync(void* /*dst*/, size_t /*dpitch*/, oroArray_const_t src, size_t /*wOffset*/,
                              size_t /*hOffset*/, size_t width, size_t height, oroMemcpyKind kind,
                              oroStream_t /*stream*/) {
    return checkArrayCopy("oroMemcpy2DFromArrayAsync", src, width, height, kind, oroMemcpyDeviceToHost);
}

Answer Memcpy2DToArray(oroArray_t dst, size_t /*wOffset*/, size_t /*hOffset*/, const void* /*src*/, size_t /*spitch*/,
                       size_t width, size_t height, oroMemcpyKind kind) {
    return checkArrayCopy("oroMemcpy2DToArray", dst, width, height, kind, oroMemcpyHostToDevice);
}

Answer Memcpy2DToArrayAsync(oroArray_t dst, size_t /*wOffset*/, size_t /*hOffset*/, const void* /*src*/,
                            size_t /*spitch*/, size_t width, size_t height, oroMemcpyKind kind,
                            oroStream_t /*stream*/) {
    return checkArrayCopy("oroMemcpy2DToArrayAsync", dst, width, height, kind, oroMemcpyHostToDevice);
}

Answer Memcpy3D(const oroMemcpy3DParms* params) {
    // With an array, the width counts its elements.
    if (!params || params->srcArray || params->dstArray || !params->srcPtr.ptr || !params->dstPtr.ptr) return {};
    const auto& [width, height, depth] = params->extent;
    return Memcpy2D(nullptr, params->dstPtr.pitch, nullptr, params->srcPtr.pitch, width, height * depth, params->kind);
}

Answer Memcpy3DAsync(const oroMemcpy3DParms* params, oroStream_t /*stream*/) { return Memcpy3D(params); }

Answer Memset2D(void* /*dst*/, size_t pitch, int /*value*/, size_t width, size_t height) {
    return width == 0 || height == 0 ? oroSuccess : requirePitch(pitch, width, height, oroErrorInvalidValue);
}

Answer Memset2DAsync(void* dst, size_t pitch, int value, size_t width, size_t height, oroStream_t /*stream*/) {
    return Memset2D(dst, pitch, value, width, height);
}

Answer MallocArray(oroArray_t* /*array*/, const oroChannelFormatDesc* desc, size_t /*width*/, size_t /*height*/,
                   unsigned int flags) {
    return checkArray(desc, flags);
}

Answer Malloc3DArray(oroArray_t* /*array*/, const oroChannelFormatDesc* desc, oroExtent /*extent*/,
                     unsigned int flags) {
    return checkArray(desc, flags);
}

Answer MallocMipmappedArray(oroMipmappedArray_t* /*mipmappedArray*/, const oroChannelFormatDesc* desc,
                            oroExtent /*extent*/, unsigned int /*numLevels*/, unsigned int flags) {
    return checkArray(desc, flags);
}

Answer HostAlloc(void** /*ptr*/, size_t /*size*/, unsigned int flags) {
    constexpr unsigned kHipOnly = 0xff000000;
    return requireFlags("pinned memory", flags,
                        kHipOnly | oroHostMallocPortable | oroHostMallocMapped | oroHostMallocWriteCombined);
}

Answer HostMalloc(void** ptr, size_t size, unsigned int flags) { return HostAlloc(ptr, size, flags); }

Answer HostRegister(void* /*hostPtr*/, size_t /*size*/, unsigned int flags) {
    constexpr unsigned kHipOnly = 0xff000000, kKnown = 0xf;
    return requireFlags("registered memory", flags, kHipOnly | kKnown);
}

Answer HostGetDevicePointer(void** /*ptr*/, void* /*hostPtr*/, unsigned int flags) {
    return requireFlags("oroHostGetDevicePointer", flags, 0);
}

Answer MallocManaged(void** /*ptr*/, size_t /*size*/, unsigned int flags) {
    if (flags == oroMemAttachGlobal || flags == oroMemAttachHost) return {};
    return fail(oroErrorInvalidValue,
                concat("managed memory takes oroMemAttachGlobal or oroMemAttachHost, not ", flags));
}

Answer StreamWaitEvent(oroStream_t /*stream*/, oroEvent_t /*event*/, unsigned int flags) {
    return requireFlags("a wait", flags, oroEventWaitExternal);
}

Answer EventCreateWithFlags(oroEvent_t* /*event*/, unsigned int flags) {
    constexpr unsigned kHipOnly = 0xe0000000, kShared = oroEventInterprocess, kUntimed = oroEventDisableTiming;
    if ((flags & (kShared | kUntimed)) == kShared)
        return fail(oroErrorInvalidValue, "oroEventInterprocess needs oroEventDisableTiming");
    return requireFlags("an event", flags, kHipOnly | kShared | kUntimed | oroEventBlockingSync);
}

Answer GraphAddEventRecordNode(oroGraphNode_t* /*node*/, oroGraph_t /*graph*/, const oroGraphNode_t* /*dependencies*/,
                               size_t /*numDependencies*/, oroEvent_t event) {
    return requireEvent("oroGraphAddEventRecordNode", event);
}

Answer GraphAddEventWaitNode(oroGraphNode_t* /*node*/, oroGraph_t /*graph*/, const oroGraphNode_t* /*dependencies*/,
                             size_t /*numDependencies*/, oroEvent_t event) {
    return requireEvent("oroGraphAddEventWaitNode", event);
}

Answer GraphAddMemcpyNode1D(oroGraphNode_t* /*node*/, oroGraph_t /*graph*/, const oroGraphNode_t* /*dependencies*/,
                            size_t /*numDependencies*/, void* /*dst*/, const void* /*src*/, size_t count,
                            oroMemcpyKind /*kind*/) {
    return count != 0 ? Answer() : fail(oroErrorInvalidValue, "a graph's node cannot copy 0 bytes");
}

Answer DeviceGetLimit(size_t* /*value*/, oroLimit_t limit) { return requireLimit(limit); }
Answer DeviceSetLimit(oroLimit_t limit, size_t /*value*/) { return requireLimit(limit); }

Answer DeviceSetCacheConfig(oroFuncCache_t cacheConfig) {
    if (const int number = cacheConfig; number >= oroFuncCachePreferNone && number <= oroFuncCachePreferEqual)
        return {};
    return fail(oroErrorInvalidValue, concat(cacheConfig, " is not an oroFuncCache_t"));
}

Answer SetDeviceFlags(unsigned int flags) {
    constexpr unsigned kKnown = 0xff;
    if (const unsigned schedule = flags & unsigned{oroDeviceScheduleMask}; (schedule & (schedule - 1)) != 0)
        return fail(oroErrorInvalidValue, concat("the flags ", flags, " ask for two ways of waiting"));
    return requireFlags("a device", flags, kKnown);
}

} // namespace orochi::check
