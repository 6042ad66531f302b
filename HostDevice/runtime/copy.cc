// Copies and fills, all as boxes of rows.
#include "device.h"
#include "memory.h"
#include "stream.h"

#include <algorithm>
#include <cstring>

using namespace orochi;
using namespace orochi::host;

namespace {

struct Box {
    char* start;
    size_t pitch, rowsPerSlice;

    Box(const void* first, size_t rowPitch, size_t rows = 0)
        : start(static_cast<char*>(const_cast<void*>(first))), pitch(rowPitch), rowsPerSlice(rows) {}
    Box(const hipPitchedPtr& memory, hipPos at) : Box(memory.ptr, memory.pitch, memory.ysize) {
        start = row(at.y, at.z) + at.x;
    }

    char* row(size_t y, size_t z) const { return start + (z * rowsPerSlice + y) * pitch; }

    hipError_t check(hipExtent size, bool isOnDevice) const {
        if ((size.height > 1 || size.depth > 1) && pitch < size.width)
            return failWith(hipErrorInvalidPitchValue,
                            concat("a pitch of ", pitch, " is less than the width, ", size.width));
        return checkRange(start, static_cast<size_t>(row(size.height - 1, size.depth - 1) - start) + size.width,
                          isOnDevice);
    }
};

enum class Wait { No, Yes };

bool isEmpty(hipExtent size) { return size.width == 0 || size.height == 0 || size.depth == 0; }

template <class Action>
hipError_t forEachRow(hipExtent size, hipStream_t stream, Wait wait, Action action) {
    ORO_TRY(enqueue(stream, [size, action] {
        for (size_t z = 0; z < size.depth; ++z)
            for (size_t y = 0; y < size.height; ++y) action(y, z);
        return Failure();
    }));
    return wait == Wait::Yes ? hipStreamSynchronize(stream) : hipSuccess;
}

hipError_t copy(Box to, Box from, hipExtent size, hipMemcpyKind kind, hipStream_t stream, Wait wait) {
    if (kind < hipMemcpyHostToHost || kind > hipMemcpyDefault)
        return failWith(hipErrorInvalidMemcpyDirection, concat("the kind is ", kind));
    if (isEmpty(size)) return hipSuccess;
    ORO_TRY(to.check(size, kind == hipMemcpyHostToDevice || kind == hipMemcpyDeviceToDevice));
    ORO_TRY(from.check(size, kind == hipMemcpyDeviceToHost || kind == hipMemcpyDeviceToDevice));
    // As on a GPU, pageable memory may be reused as soon as the call returns.
    if (!isKnownMemory(to.start) || !isKnownMemory(from.start)) wait = Wait::Yes;
    return forEachRow(size, stream, wait,
                      [=](size_t y, size_t z) { std::memmove(to.row(y, z), from.row(y, z), size.width); });
}

hipError_t copy(const hipMemcpy3DParms& p, hipStream_t stream, Wait wait) {
    if (p.srcArray || p.dstArray) return failWith(hipErrorNotSupported, "the host device has no arrays");
    if (!p.srcPtr.ptr || !p.dstPtr.ptr) return failWith(hipErrorInvalidValue, "each end of the copy needs a pointer");
    return copy({p.dstPtr, p.dstPos}, {p.srcPtr, p.srcPos}, p.extent, p.kind, stream, wait);
}

template <class T>
hipError_t fill(Box box, T value, hipExtent count, hipStream_t stream, Wait wait) {
    if (isEmpty(count)) return hipSuccess;
    ORO_TRY(
        box.check({std::min(count.width, SIZE_MAX / sizeof value) * sizeof value, count.height, count.depth}, true));
    if (reinterpret_cast<uintptr_t>(box.start) % sizeof value != 0)
        return failWith(hipErrorInvalidValue, "the pointer is misaligned");
    return forEachRow(count, stream, wait, [=](size_t y, size_t z) {
        std::fill_n(reinterpret_cast<T*>(box.row(y, z)), count.width, value);
    });
}

unsigned char lowByte(int value) { return static_cast<unsigned char>(value); }

} // namespace

hipError_t hipMemcpyAsync(void* to, const void* from, size_t size, hipMemcpyKind kind, hipStream_t stream) {
    return copy({to, 0}, {from, 0}, {size, 1, 1}, kind, stream, Wait::No);
}
hipError_t hipMemcpyWithStream(void* to, const void* from, size_t size, hipMemcpyKind kind, hipStream_t stream) {
    return copy({to, 0}, {from, 0}, {size, 1, 1}, kind, stream, Wait::Yes);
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
    return hipStreamSynchronize(nullptr);
}

hipError_t hipMemcpy2D(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
                       hipMemcpyKind kind) {
    return copy({to, toPitch}, {from, fromPitch}, {width, height, 1}, kind, nullptr, Wait::Yes);
}

hipError_t hipMemcpy2DAsync(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
                            hipMemcpyKind kind, hipStream_t stream) {
    return copy({to, toPitch}, {from, fromPitch}, {width, height, 1}, kind, stream, Wait::No);
}

hipError_t hipMemcpy3D(const hipMemcpy3DParms* params) { return copy(*params, nullptr, Wait::Yes); }
hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms* params, hipStream_t stream) {
    return copy(*params, stream, Wait::No);
}

hipError_t hipMemset(void* to, int value, size_t size) {
    return fill({to, 0}, lowByte(value), {size, 1, 1}, nullptr, Wait::Yes);
}
hipError_t hipMemsetAsync(void* to, int value, size_t size, hipStream_t stream) {
    return fill({to, 0}, lowByte(value), {size, 1, 1}, stream, Wait::No);
}
hipError_t hipMemsetD8(void* to, unsigned char value, size_t count) { return hipMemset(to, value, count); }
hipError_t hipMemsetD8Async(void* to, unsigned char value, size_t count, hipStream_t stream) {
    return hipMemsetAsync(to, value, count, stream);
}
hipError_t hipMemsetD16(void* to, unsigned short value, size_t count) {
    return fill({to, 0}, value, {count, 1, 1}, nullptr, Wait::Yes);
}
hipError_t hipMemsetD16Async(void* to, unsigned short value, size_t count, hipStream_t stream) {
    return fill({to, 0}, value, {count, 1, 1}, stream, Wait::No);
}
hipError_t hipMemsetD32(void* to, int value, size_t count) {
    return fill({to, 0}, value, {count, 1, 1}, nullptr, Wait::Yes);
}
hipError_t hipMemsetD32Async(void* to, int value, size_t count, hipStream_t stream) {
    return fill({to, 0}, value, {count, 1, 1}, stream, Wait::No);
}
hipError_t hipMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
    return fill({to, pitch}, lowByte(value), {width, height, 1}, nullptr, Wait::Yes);
}
hipError_t hipMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height, hipStream_t stream) {
    return fill({to, pitch}, lowByte(value), {width, height, 1}, stream, Wait::No);
}
hipError_t hipMemset3D(hipPitchedPtr to, int value, hipExtent size) {
    return fill({to, hipPos{}}, lowByte(value), size, nullptr, Wait::Yes);
}
hipError_t hipMemset3DAsync(hipPitchedPtr to, int value, hipExtent size, hipStream_t stream) {
    return fill({to, hipPos{}}, lowByte(value), size, stream, Wait::No);
}
