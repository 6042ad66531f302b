// Every kind of copy becomes a 3D one.
#include "copy.h"

#include "../../Orochi/abi/hip_versions.h"
#include "../core/box.h"
#include "../core/capture.h"
#include "../core/device.h"
#include "../core/guarded.h"
#include "../core/queues.h"
#include "../settings.h"
#include "../textures/array.h"

#include <cstring>

using namespace orochi;
using namespace orochi::host;

namespace {

// Unlike in hipMemcpy3DParms, x and the width always count bytes.
struct End {
    hipArray_t array;
    hipPitchedPtr memory;
    hipPos at;
};

End linear(const void* start, size_t pitch = 0) { return {nullptr, {const_cast<void*>(start), pitch, 0, 0}, {}}; }
End inArray(hipArray_const_t array, size_t x, size_t y) { return {const_cast<hipArray_t>(array), {}, {x, y, 0}}; }

hipError_t getUnit(size_t& unit, hipArray_t handle) {
    std::shared_ptr<hipArray> array;
    if (handle) ORO_TRY(arrays().get(array, handle));
    unit = array ? array->format.size() : 1;
    return hipSuccess;
}

hipError_t locate(Box& box, std::shared_ptr<hipArray>& array, const End& end, hipExtent size, bool isOnDevice,
                  bool isWritten) {
    if (!end.array == !end.memory.ptr)
        return failWith(hipErrorInvalidValue, "each end of the copy needs either a pointer or an array");
    if (end.array) ORO_TRY(arrays().get(array, end.array));
    box = array ? array->box() : Box{static_cast<char*>(end.memory.ptr), end.memory.pitch, end.memory.ysize};
    box.start = box.row(end.at.y, end.at.z) + end.at.x;
    if (!array) return box.check(size, isOnDevice, isWritten);
    const auto fits = [](size_t at, size_t count, size_t whole) { return at <= whole && count <= whole - at; };
    if (fits(end.at.x, size.width, box.pitch) && fits(end.at.y, size.height, box.rowsPerSlice) &&
        fits(end.at.z, size.depth, array->slices()))
        return hipSuccess;
    return failWith(hipErrorInvalidValue, concat("the copy leaves an array of ", array->extent.width, " x ",
                                                 box.rowsPerSlice, " x ", array->slices(), " elements"));
}

// A graph does this for each launch, since memory may be freed in between.
hipError_t plan(Work& work, const hipMemcpy3DParms& p) {
    if (p.kind < hipMemcpyHostToHost || p.kind > hipMemcpyDefault)
        return failWith(hipErrorInvalidMemcpyDirection, concat("the kind is ", p.kind));
    if (isEmpty(p.extent)) return hipSuccess;
    size_t toUnit = 1, fromUnit = 1;
    ORO_TRY(getUnit(toUnit, p.dstArray));
    ORO_TRY(getUnit(fromUnit, p.srcArray));
    if (p.dstArray && p.srcArray && toUnit != fromUnit)
        return failWith(hipErrorInvalidValue, "the two arrays have elements of different sizes");
    const auto bytes = [](size_t count, size_t unit) { return std::min(count, SIZE_MAX / unit) * unit; };
    const hipExtent size = {bytes(p.extent.width, std::max(toUnit, fromUnit)), p.extent.height, p.extent.depth};
    Box to, from;
    std::shared_ptr<hipArray> toArray, fromArray;
    ORO_TRY(locate(to, toArray, {p.dstArray, p.dstPtr, {bytes(p.dstPos.x, toUnit), p.dstPos.y, p.dstPos.z}}, size,
                   p.kind == hipMemcpyHostToDevice || p.kind == hipMemcpyDeviceToDevice, true));
    ORO_TRY(locate(from, fromArray, {p.srcArray, p.srcPtr, {bytes(p.srcPos.x, fromUnit), p.srcPos.y, p.srcPos.z}}, size,
                   p.kind == hipMemcpyDeviceToHost || p.kind == hipMemcpyDeviceToDevice, false));
    work = [to, from, size, held = std::pair(toArray, fromArray)] {
        openDeviceMemory(to.start);
        openDeviceMemory(from.start);
        for (size_t z = 0; z < size.depth; ++z)
            for (size_t y = 0; y < size.height; ++y) std::memmove(to.row(y, z), from.row(y, z), size.width);
        return Failure();
    };
    return hipSuccess;
}

enum class Wait { No, Yes };

hipError_t copy(const hipMemcpy3DParms& p, hipStream_t stream, Wait wait) {
    Operation operation;
    ORO_TRY(makeCopy(operation, p));
    if (isEmpty(p.extent)) return hipSuccess;
    if (wait == Wait::Yes) ORO_TRY(refuseInCapture(stream, "a copy that waits"));
    ORO_TRY(submit(stream, std::move(operation)));
    // As on a GPU, pageable memory may be reused as soon as the call returns.
    const auto isPageable = [](const hipPitchedPtr& memory) { return memory.ptr && !findAllocation(memory.ptr); };
    if (wait == Wait::No && (!(isPageable(p.dstPtr) || isPageable(p.srcPtr)) || isCapturing(stream))) return hipSuccess;
    return finishStream(stream);
}

hipError_t copy(End to, End from, hipExtent size, hipMemcpyKind kind, hipStream_t stream, Wait wait) {
    size_t toUnit = 1, fromUnit = 1;
    ORO_TRY(getUnit(toUnit, to.array));
    ORO_TRY(getUnit(fromUnit, from.array));
    const size_t unit = std::max(toUnit, fromUnit);
    if (to.at.x % toUnit != 0 || from.at.x % fromUnit != 0 || size.width % unit != 0)
        return failWith(hipErrorInvalidValue, concat("a copy must take whole elements of ", unit, " bytes"));
    to.at.x /= toUnit;
    from.at.x /= fromUnit;
    size.width /= unit;
    return copy({from.array, from.at, from.memory, to.array, to.at, to.memory, size, kind}, stream, wait);
}

hipError_t describe(End& end, hipMemoryType type, const void* host, void* device, size_t width) {
    const bool isOld = settings().hipMajor == 5;
    if (type == (isOld ? int{hipew5MemoryTypeArray} : int{hipMemoryTypeArray})) return end.memory = {}, hipSuccess;
    const bool isHost = type == (isOld ? int{hipew5MemoryTypeHost} : int{hipMemoryTypeHost});
    end.array = nullptr;
    end.memory.ptr = isHost ? const_cast<void*>(host) : device;
    if (end.memory.pitch == 0) end.memory.pitch = end.at.x + width;
    const bool isDevice = type == (isOld ? int{hipew5MemoryTypeDevice} : int{hipMemoryTypeDevice});
    return checkRange(end.memory.ptr, 0, isDevice);
}

hipError_t copy(const HIP_MEMCPY3D& c, hipStream_t stream, Wait wait) {
    const hipExtent size = {c.WidthInBytes, c.Height, c.Depth};
    End to = {
        c.dstArray, {nullptr, c.dstPitch, 0, c.dstHeight ? c.dstHeight : c.Height}, {c.dstXInBytes, c.dstY, c.dstZ}};
    End from = {
        c.srcArray, {nullptr, c.srcPitch, 0, c.srcHeight ? c.srcHeight : c.Height}, {c.srcXInBytes, c.srcY, c.srcZ}};
    if (isEmpty(size)) return hipSuccess;
    ORO_TRY(describe(to, c.dstMemoryType, c.dstHost, c.dstDevice, size.width));
    ORO_TRY(describe(from, c.srcMemoryType, c.srcHost, c.srcDevice, size.width));
    return copy(to, from, size, hipMemcpyDefault, stream, wait);
}

hipError_t copy(const hip_Memcpy2D& c, hipStream_t stream, Wait wait) {
    return copy(
        HIP_MEMCPY3D{c.srcXInBytes,  c.srcY,   0, 0, c.srcMemoryType, c.srcHost, c.srcDevice, c.srcArray, c.srcPitch, 0,
                     c.dstXInBytes,  c.dstY,   0, 0, c.dstMemoryType, c.dstHost, c.dstDevice, c.dstArray, c.dstPitch, 0,
                     c.WidthInBytes, c.Height, 1},
        stream, wait);
}

} // namespace

hipMemcpy3DParms orochi::host::linearCopy(void* to, const void* from, size_t size, hipMemcpyKind kind) {
    return {nullptr, {}, {const_cast<void*>(from), size, 0, 1}, nullptr, {}, {to, size, 0, 1}, {size, 1, 1}, kind};
}

hipError_t orochi::host::makeCopy(Operation& operation, const hipMemcpy3DParms& parameters) {
    Work unused;
    operation = {hipGraphNodeTypeMemcpy, parameters, [parameters](hipStream_t stream) {
                     Work work;
                     ORO_TRY(plan(work, parameters));
                     return enqueue(stream, std::move(work));
                 }};
    return plan(unused, parameters);
}

hipError_t hipMemcpyAsync(void* to, const void* from, size_t size, hipMemcpyKind kind, hipStream_t stream) {
    return copy(linearCopy(to, from, size, kind), stream, Wait::No);
}
hipError_t hipMemcpyWithStream(void* to, const void* from, size_t size, hipMemcpyKind kind, hipStream_t stream) {
    return copy(linearCopy(to, from, size, kind), stream, Wait::Yes);
}
hipError_t hipMemcpy(void* to, const void* from, size_t size, hipMemcpyKind kind) {
    return hipMemcpyWithStream(to, from, size, kind, nullptr);
}
hipError_t hipMemcpyHtoD(void* to, void* from, size_t size) { return hipMemcpy(to, from, size, hipMemcpyHostToDevice); }
hipError_t hipMemcpyDtoH(void* to, void* from, size_t size) { return hipMemcpy(to, from, size, hipMemcpyDeviceToHost); }
hipError_t hipMemcpyDtoD(void* to, void* from, size_t size) {
    return hipMemcpy(to, from, size, hipMemcpyDeviceToDevice);
}
hipError_t hipMemcpyHtoDAsync(void* to, void* from, size_t size, hipStream_t stream) {
    return hipMemcpyAsync(to, from, size, hipMemcpyHostToDevice, stream);
}
hipError_t hipMemcpyDtoHAsync(void* to, void* from, size_t size, hipStream_t stream) {
    return hipMemcpyAsync(to, from, size, hipMemcpyDeviceToHost, stream);
}
hipError_t hipMemcpyDtoDAsync(void* to, void* from, size_t size, hipStream_t stream) {
    return hipMemcpyAsync(to, from, size, hipMemcpyDeviceToDevice, stream);
}

hipError_t hipMemcpyPeerAsync(void* to, int toDevice, const void* from, int fromDevice, size_t size,
                              hipStream_t stream) {
    ORO_TRY(checkDevice(toDevice));
    ORO_TRY(checkDevice(fromDevice));
    return hipMemcpyAsync(to, from, size, hipMemcpyDeviceToDevice, stream);
}

hipError_t hipMemcpyPeer(void* to, int toDevice, const void* from, int fromDevice, size_t size) {
    waitForAllDevices();
    ORO_TRY(hipMemcpyPeerAsync(to, toDevice, from, fromDevice, size, nullptr));
    return finishStream(nullptr);
}

hipError_t hipMemcpy2D(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
                       hipMemcpyKind kind) {
    return copy(linear(to, toPitch), linear(from, fromPitch), {width, height, 1}, kind, nullptr, Wait::Yes);
}

hipError_t hipMemcpy2DAsync(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
                            hipMemcpyKind kind, hipStream_t stream) {
    return copy(linear(to, toPitch), linear(from, fromPitch), {width, height, 1}, kind, stream, Wait::No);
}

hipError_t hipMemcpy3D(const hipMemcpy3DParms* params) { return copy(*params, nullptr, Wait::Yes); }
hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms* params, hipStream_t stream) {
    return copy(*params, stream, Wait::No);
}

hipError_t hipMemcpy2DToArray(hipArray_t to, size_t x, size_t y, const void* from, size_t pitch, size_t width,
                              size_t height, hipMemcpyKind kind) {
    return copy(inArray(to, x, y), linear(from, pitch), {width, height, 1}, kind, nullptr, Wait::Yes);
}
hipError_t hipMemcpy2DToArrayAsync(hipArray_t to, size_t x, size_t y, const void* from, size_t pitch, size_t width,
                                   size_t height, hipMemcpyKind kind, hipStream_t stream) {
    return copy(inArray(to, x, y), linear(from, pitch), {width, height, 1}, kind, stream, Wait::No);
}
hipError_t hipMemcpy2DFromArray(void* to, size_t pitch, hipArray_const_t from, size_t x, size_t y, size_t width,
                                size_t height, hipMemcpyKind kind) {
    return copy(linear(to, pitch), inArray(from, x, y), {width, height, 1}, kind, nullptr, Wait::Yes);
}
hipError_t hipMemcpy2DFromArrayAsync(void* to, size_t pitch, hipArray_const_t from, size_t x, size_t y, size_t width,
                                     size_t height, hipMemcpyKind kind, hipStream_t stream) {
    return copy(linear(to, pitch), inArray(from, x, y), {width, height, 1}, kind, stream, Wait::No);
}
hipError_t hipMemcpyHtoA(hipArray_t to, size_t offset, const void* from, size_t size) {
    return hipMemcpy2DToArray(to, offset, 0, from, size, size, 1, hipMemcpyHostToDevice);
}
hipError_t hipMemcpyAtoH(void* to, hipArray_t from, size_t offset, size_t size) {
    return hipMemcpy2DFromArray(to, size, from, offset, 0, size, 1, hipMemcpyDeviceToHost);
}

hipError_t hipMemcpyParam2D(const hip_Memcpy2D* params) { return copy(*params, nullptr, Wait::Yes); }
hipError_t hipMemcpyParam2DAsync(const hip_Memcpy2D* params, hipStream_t stream) {
    return copy(*params, stream, Wait::No);
}
hipError_t hipDrvMemcpy2DUnaligned(const hip_Memcpy2D* params) { return hipMemcpyParam2D(params); }
hipError_t hipDrvMemcpy3D(const HIP_MEMCPY3D* params) { return copy(*params, nullptr, Wait::Yes); }
hipError_t hipDrvMemcpy3DAsync(const HIP_MEMCPY3D* params, hipStream_t stream) {
    return copy(*params, stream, Wait::No);
}
