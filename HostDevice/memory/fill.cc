#include "../core/box.h"
#include "../core/capture.h"
#include "../core/guarded.h"
#include "../core/queues.h"

#include <algorithm>

using namespace orochi;
using namespace orochi::host;

namespace {

hipError_t check(const hipMemsetParams& p) {
    if (p.elementSize != 1 && p.elementSize != 2 && p.elementSize != 4)
        return failWith(hipErrorInvalidValue, concat("a fill's element has 1, 2 or 4 bytes, not ", p.elementSize));
    if (p.width == 0 || p.height == 0) return hipSuccess;
    if ((reinterpret_cast<uintptr_t>(p.dst) | (p.height > 1 ? p.pitch : 0)) % p.elementSize != 0)
        return failWith(hipErrorInvalidValue, "the pointer or the pitch is misaligned");
    const size_t width = std::min(p.width, SIZE_MAX / p.elementSize) * p.elementSize;
    return Box{static_cast<char*>(p.dst), p.pitch, 0}.check({width, p.height, 1}, true, true);
}

template <class T>
void fillRows(const hipMemsetParams& p) {
    for (size_t y = 0; y < p.height; ++y)
        std::fill_n(reinterpret_cast<T*>(static_cast<char*>(p.dst) + y * p.pitch), p.width, static_cast<T>(p.value));
}

template <class T>
hipError_t fill(void* to, size_t pitch, T value, size_t width, size_t height, hipStream_t stream) {
    Operation operation;
    ORO_TRY(makeFill(operation, {to, sizeof value, height, pitch, value, width}));
    return width == 0 || height == 0 ? hipSuccess : submit(stream, std::move(operation));
}

hipError_t thenWait(hipError_t error) { return error == hipSuccess ? finishStream(nullptr) : error; }

} // namespace

hipError_t orochi::host::makeFill(Operation& operation, const hipMemsetParams& p) {
    operation = {hipGraphNodeTypeMemset, p, [p](hipStream_t stream) {
                     ORO_TRY(check(p));
                     return enqueue(stream, [p] {
                         openDeviceMemory(p.dst);
                         p.elementSize == 1   ? fillRows<uint8_t>(p)
                         : p.elementSize == 2 ? fillRows<uint16_t>(p)
                                              : fillRows<uint32_t>(p);
                         return Failure();
                     });
                 }};
    return check(p);
}

hipError_t hipMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height, hipStream_t stream) {
    return fill(to, pitch, static_cast<uint8_t>(value), width, height, stream);
}
hipError_t hipMemsetAsync(void* to, int value, size_t size, hipStream_t stream) {
    return hipMemset2DAsync(to, 0, value, size, 1, stream);
}
hipError_t hipMemsetD8Async(void* to, unsigned char value, size_t count, hipStream_t stream) {
    return fill(to, 0, value, count, 1, stream);
}
hipError_t hipMemsetD16Async(void* to, unsigned short value, size_t count, hipStream_t stream) {
    return fill(to, 0, value, count, 1, stream);
}
hipError_t hipMemsetD32Async(void* to, int value, size_t count, hipStream_t stream) {
    return fill(to, 0, static_cast<uint32_t>(value), count, 1, stream);
}

hipError_t hipMemset3DAsync(hipPitchedPtr to, int value, hipExtent size, hipStream_t stream) {
    if (isEmpty(size)) return hipSuccess;
    const Box box = {static_cast<char*>(to.ptr), to.pitch, to.ysize};
    ORO_TRY(box.check(size, true, true));
    for (size_t z = 0; z < size.depth; ++z)
        ORO_TRY(hipMemset2DAsync(box.row(0, z), to.pitch, value, size.width, size.height, stream));
    return hipSuccess;
}

hipError_t hipMemset(void* to, int value, size_t size) { return thenWait(hipMemsetAsync(to, value, size, nullptr)); }
hipError_t hipMemsetD8(void* to, unsigned char value, size_t count) { return hipMemset(to, value, count); }
hipError_t hipMemsetD16(void* to, unsigned short value, size_t count) {
    return thenWait(hipMemsetD16Async(to, value, count, nullptr));
}
hipError_t hipMemsetD32(void* to, int value, size_t count) {
    return thenWait(hipMemsetD32Async(to, value, count, nullptr));
}
hipError_t hipMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
    return thenWait(hipMemset2DAsync(to, pitch, value, width, height, nullptr));
}
hipError_t hipMemset3D(hipPitchedPtr to, int value, hipExtent size) {
    return thenWait(hipMemset3DAsync(to, value, size, nullptr));
}
