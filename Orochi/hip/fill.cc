// Fills of rows and slices.
#include "backend.h"

namespace orochi::hip {

// HIP compares the rows with those of one slice if the pitch is that of a 3D allocation. Twice the pitch is not.
template <class Fill>
static oroError_t fillRows(void* dst, size_t pitch, size_t width, size_t height, Fill fill) {
    if (width == 0 || height == 0) return oroSuccess;
    if (height == 1) return fill(dst, pitch < width ? width : pitch, 1);
    KeepLastFailure keep;
    oroError_t error = fill(dst, pitch, height);
    if (error == oroErrorInvalidValue && width <= pitch) {
        void* base = nullptr;
        size_t size = 0;
        char* const first = static_cast<char*>(dst);
        if (ORO_HIP(MemGetAddressRange)(&base, &size, dst) == oroSuccess && height - 1 <= size / pitch &&
            static_cast<size_t>(first - static_cast<char*>(base)) + (height - 1) * pitch + width <= size &&
            fill(first, 2 * pitch, (height + 1) / 2) == oroSuccess)
            error = fill(first + pitch, 2 * pitch, height / 2);
    }
    if (error != oroSuccess) keep.dismiss();
    return error;
}

// HIP 5 builds this node wrongly itself.
static oroError_t captureFill(oroStream_t stream, const oroMemsetParams& fill) {
    hipStreamCaptureStatus status{};
    hipGraph_t graph = nullptr;
    const hipGraphNode_t* before = nullptr;
    size_t count = 0;
    hipGraphNode_t node = nullptr;
    ORO_TRY(ORO_HIP(StreamGetCaptureInfo_v2)(stream, &status, nullptr, &graph, &before, &count));
    ORO_TRY(ORO_HIP(GraphAddMemsetNode)(&node, graph, before, count, &fill));
    return ORO_HIP(StreamUpdateCaptureDependencies)(stream, &node, 1, hipStreamSetCaptureDependencies);
}

oroError_t Memset2D(void* dst, size_t pitch, int value, size_t width, size_t height) {
    return fillRows(dst, pitch, width, height, [&](void* first, size_t step, size_t rows) {
        return ORO_HIP(Memset2D)(first, step, value, width, rows);
    });
}

oroError_t Memset2DAsync(void* dst, size_t pitch, int value, size_t width, size_t height, oroStream_t stream) {
    return fillRows(dst, pitch, width, height, [&](void* first, size_t step, size_t rows) {
        if (isHip5() && isCapturing(stream))
            return captureFill(stream, {first, 1, rows, step, static_cast<unsigned char>(value), width});
        return ORO_HIP(Memset2DAsync)(first, step, value, width, rows, stream);
    });
}

// Before HIP 7 a capture keeps only the first slice.
oroError_t Memset3DAsync(oroPitchedPtr pitchedPtr, int value, oroExtent extent, oroStream_t stream) {
    if (!isCapturing(stream)) return ORO_HIP(Memset3DAsync)(pitchedPtr, value, extent, stream);
    for (size_t z = 0; z < extent.depth; ++z)
        ORO_TRY(Memset2DAsync(static_cast<char*>(pitchedPtr.ptr) + z * pitchedPtr.pitch * pitchedPtr.ysize,
                              pitchedPtr.pitch, value, extent.width, extent.height, stream));
    return oroSuccess;
}

} // namespace orochi::hip
