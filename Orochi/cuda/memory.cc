// Linear, host and managed memory, with the runtime API's rules: size zero and null pointers are no errors.
#include "../platform/text.h"
#include "backend.h"
#include "copy.h"

#include <cstdint>

namespace orochi::cuda {

oroError_t Malloc(void** ptr, size_t size) {
    *ptr = nullptr;
    return size == 0 ? oroSuccess : ORO_CU(MemAlloc_v2)(ptr, size);
}

oroError_t MallocManaged(void** ptr, size_t size, unsigned int flags) {
    *ptr = nullptr;
    return size == 0 ? oroSuccess : ORO_CU(MemAllocManaged)(ptr, size, flags);
}

oroError_t Free(void* ptr) { return ptr ? ORO_CU(MemFree_v2)(ptr) : oroSuccess; }

oroError_t FreeAsync(void* ptr, oroStream_t stream) { return ptr ? ORO_CU(MemFreeAsync)(ptr, stream) : oroSuccess; }

oroError_t MemGetInfo(size_t* freeBytes, size_t* totalBytes) {
    size_t unwanted[2] = {};
    return ORO_CU(MemGetInfo_v2)(freeBytes ? freeBytes : unwanted, totalBytes ? totalBytes : unwanted + 1);
}

oroError_t MallocPitch(void** ptr, size_t* pitch, size_t width, size_t height) {
    constexpr unsigned kWidestAccess = 16;
    *ptr = nullptr;
    *pitch = 0;
    return width == 0 || height == 0 ? oroSuccess : ORO_CU(MemAllocPitch_v2)(ptr, pitch, width, height, kWidestAccess);
}

oroError_t Malloc3D(oroPitchedPtr* pitchedPtr, oroExtent extent) {
    *pitchedPtr = {nullptr, 0, extent.width, extent.height};
    if (extent.depth != 0 && extent.height > SIZE_MAX / extent.depth)
        return fail(oroErrorOutOfMemory, concat("no device holds ", extent.height, " x ", extent.depth, " rows"));
    return MallocPitch(&pitchedPtr->ptr, &pitchedPtr->pitch, extent.width, extent.height * extent.depth);
}

oroError_t HostMalloc(void** ptr, size_t size, unsigned int flags) {
    // Hints about placement and coherence, which CUDA decides by itself.
    constexpr unsigned kHipOnly =
        unsigned{oroHostMallocNumaUser} | unsigned{oroHostMallocCoherent} | oroHostMallocNonCoherent;
    *ptr = nullptr;
    return size == 0 ? oroSuccess : ORO_CU(MemHostAlloc)(ptr, size, flags & ~kHipOnly);
}

oroError_t HostAlloc(void** ptr, size_t size, unsigned int flags) { return HostMalloc(ptr, size, flags); }
oroError_t MallocHost(void** ptr, size_t size) { return HostMalloc(ptr, size, 0); }
oroError_t MemAllocHost(void** ptr, size_t size) { return HostMalloc(ptr, size, 0); }
oroError_t HostFree(void* ptr) { return ptr ? ORO_CU(MemFreeHost)(ptr) : oroSuccess; }
oroError_t FreeHost(void* ptr) { return HostFree(ptr); }

template <class Fill>
static oroError_t fillSlices(const oroPitchedPtr& memory, const oroExtent& extent, Fill fill) {
    if (extent.width == 0 || extent.height == 0 || extent.depth == 0) return oroSuccess;
    if (extent.depth > 1 && extent.height > memory.ysize)
        return fail(oroErrorInvalidValue,
                    concat("the extent has ", extent.height, " rows and a slice has ", memory.ysize));
    if (extent.height == memory.ysize) return fill(memory.ptr, extent.height * extent.depth);
    for (size_t z = 0; z < extent.depth; ++z)
        ORO_TRY(fill(static_cast<char*>(memory.ptr) + z * memory.pitch * memory.ysize, extent.height));
    return oroSuccess;
}

oroError_t Memset3D(oroPitchedPtr pitchedPtr, int value, oroExtent extent) {
    return fillSlices(pitchedPtr, extent, [&](void* first, size_t rows) {
        return ORO_CU(MemsetD2D8_v2)(first, pitchedPtr.pitch, static_cast<unsigned char>(value), extent.width, rows);
    });
}

oroError_t Memset3DAsync(oroPitchedPtr pitchedPtr, int value, oroExtent extent, oroStream_t stream) {
    return fillSlices(pitchedPtr, extent, [&](void* first, size_t rows) {
        return ORO_CU(MemsetD2D8Async)(first, pitchedPtr.pitch, static_cast<unsigned char>(value), extent.width, rows,
                                       stream);
    });
}

static void translateAnswer(oroPointer_attribute attribute, void* data) {
    if (attribute == ORO_POINTER_ATTRIBUTE_MEMORY_TYPE && data)
        *static_cast<oroMemoryType*>(data) = fromCudaMemoryType(*static_cast<oroMemoryType*>(data));
}

oroError_t PointerGetAttribute(void* data, oroPointer_attribute attribute, oroDeviceptr_t ptr) {
    ORO_TRY(ORO_CU(PointerGetAttribute)(data, attribute, ptr));
    translateAnswer(attribute, data);
    return oroSuccess;
}

oroError_t DrvPointerGetAttributes(unsigned int numAttributes, oroPointer_attribute* attributes, void** data,
                                   oroDeviceptr_t ptr) {
    ORO_TRY(ORO_CU(PointerGetAttributes)(numAttributes, attributes, data, ptr));
    for (unsigned i = 0; i < numAttributes; ++i) translateAnswer(attributes[i], data[i]);
    return oroSuccess;
}

oroError_t PointerGetAttributes(oroPointerAttribute_t* attributes, const void* ptr) {
    oroPointerAttribute_t found{};
    oroPointer_attribute questions[] = {ORO_POINTER_ATTRIBUTE_MEMORY_TYPE, ORO_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
                                        ORO_POINTER_ATTRIBUTE_DEVICE_POINTER, ORO_POINTER_ATTRIBUTE_HOST_POINTER,
                                        ORO_POINTER_ATTRIBUTE_IS_MANAGED};
    void* answers[] = {&found.type, &found.device, &found.devicePointer, &found.hostPointer, &found.isManaged};
    ORO_TRY(DrvPointerGetAttributes(std::extent_v<decltype(answers)>, questions, answers, const_cast<void*>(ptr)));
    if (found.isManaged != 0) found.type = oroMemoryTypeManaged;
    if (found.type == oroMemoryTypeUnregistered) found.device = oroInvalidDeviceId;
    if (found.type == oroMemoryTypeHost && driver.fnMemHostGetFlags)
        driver.fnMemHostGetFlags(&found.allocationFlags, found.hostPointer);
    *attributes = found;
    return oroSuccess;
}

oroError_t MemAdvise(const void* ptr, size_t count, oroMemoryAdvise advice, int ordinal) {
    // Coarse grain permits less coherence than CUDA's managed memory always has.
    if (advice == oroMemAdviseSetCoarseGrain || advice == oroMemAdviseUnsetCoarseGrain) return oroSuccess;
    return ORO_CU(MemAdvise)(ptr, count, advice, ordinal);
}

oroError_t MemRangeGetAttribute(void* data, size_t dataSize, oroMemRangeAttribute attribute, const void* ptr,
                                size_t count) {
    if (attribute != oroMemRangeAttributeCoherencyMode)
        return ORO_CU(MemRangeGetAttribute)(data, dataSize, attribute, ptr, count);
    // Asking for something else checks the range and the size.
    ORO_TRY(ORO_CU(MemRangeGetAttribute)(data, dataSize, oroMemRangeAttributeReadMostly, ptr, count));
    *static_cast<oroMemRangeCoherencyMode*>(data) = oroMemRangeCoherencyModeFineGrain;
    return oroSuccess;
}

} // namespace orochi::cuda
