// Allocations and what is known of a pointer.
#include "../abi/hip_versions.h"
#include "copy.h"

#include <cstring>

namespace orochi::hip {
namespace {

constexpr std::pair<oroMemoryType, int> kHip5MemoryTypes[] = {{oroMemoryTypeHost, hipew5MemoryTypeHost},
                                                              {oroMemoryTypeDevice, hipew5MemoryTypeDevice},
                                                              {oroMemoryTypeArray, hipew5MemoryTypeArray},
                                                              {oroMemoryTypeUnified, hipew5MemoryTypeUnified},
                                                              {oroMemoryTypeManaged, hipew5MemoryTypeManaged}};

oroMemoryType fromRuntime(int type) {
    if (!isHip5()) return static_cast<oroMemoryType>(type);
    for (const auto& [now, old] : kHip5MemoryTypes)
        if (old == type) return now;
    return oroMemoryTypeUnregistered;
}

// As CUDA answers. HIP writes one byte for a flag and four for a size or a number, and leaves the rest.
size_t answerSize(oroPointer_attribute attribute) {
    switch (attribute) {
    case ORO_POINTER_ATTRIBUTE_CONTEXT:
    case ORO_POINTER_ATTRIBUTE_DEVICE_POINTER:
    case ORO_POINTER_ATTRIBUTE_HOST_POINTER:
    case ORO_POINTER_ATTRIBUTE_BUFFER_ID:
    case ORO_POINTER_ATTRIBUTE_RANGE_START_ADDR:
    case ORO_POINTER_ATTRIBUTE_RANGE_SIZE:
    case ORO_POINTER_ATTRIBUTE_MEMPOOL_HANDLE: return 8;
    default: return 4;
    }
}

} // namespace

oroMemoryType toRuntime(oroMemoryType type) {
    for (const auto& [now, old] : kHip5MemoryTypes)
        if (now == type) return isHip5() ? static_cast<oroMemoryType>(old) : now;
    return static_cast<oroMemoryType>(-1);
}

std::optional<oroMemoryType> memoryTypeOf(const void* address) {
    oroPointerAttribute_t attributes{};
    const KeepLastFailure keep;
    if (PointerGetAttributes(&attributes, address) != oroSuccess) return std::nullopt;
    return attributes.type;
}

// hipHostAlloc refuses the flags about coherence and placement.
oroError_t HostAlloc(void** ptr, size_t size, unsigned int flags) { return ORO_HIP(HostMalloc)(ptr, size, flags); }

oroError_t MallocManaged(void** ptr, size_t size, unsigned int flags) {
    *ptr = nullptr;
    return size == 0 ? oroSuccess : ORO_HIP(MallocManaged)(ptr, size, flags);
}

oroError_t StreamAttachMemAsync(oroStream_t stream, void* ptr, size_t length, unsigned int flags) {
    if (memoryTypeOf(ptr) == oroMemoryTypeDevice) return fail(oroErrorInvalidValue, "this memory is not managed");
    return ORO_HIP(StreamAttachMemAsync)(stream, ptr, length, flags);
}

// HIP would free device memory too.
oroError_t HostFree(void* ptr) {
    if (memoryTypeOf(ptr) == oroMemoryTypeDevice)
        return fail(oroErrorInvalidValue, "this is device memory: call oroFree");
    const auto lock = lockForSharedFree();
    return ORO_HIP(HostFree)(ptr);
}

oroError_t FreeHost(void* ptr) { return HostFree(ptr); }

// HIP frees the whole allocation for any address in it.
oroError_t Free(void* ptr) {
    void* base = nullptr;
    size_t size = 0;
    if (ptr && hipewRuntime.fnMemGetAddressRange &&
        hipewRuntime.fnMemGetAddressRange(&base, &size, ptr) == hipSuccess && base && base < ptr)
        return fail(oroErrorInvalidValue, "this address is inside an allocation, and not its start");
    if (!ptr || vendor().startedDeviceCount() < 2 || memoryTypeOf(ptr) == oroMemoryTypeDevice)
        return ORO_HIP(Free)(ptr);
    const auto lock = lockForSharedFree();
    return ORO_HIP(Free)(ptr);
}

oroError_t MallocPitch(void** ptr, size_t* pitch, size_t width, size_t height) {
    *ptr = nullptr;
    *pitch = 0;
    const auto lock = lockForAllocation();
    return width == 0 || height == 0 ? oroSuccess : ORO_HIP(MallocPitch)(ptr, pitch, width, height);
}

// HIP writes through both outputs of these two.

oroError_t MemGetInfo(size_t* freeBytes, size_t* totalBytes) {
    size_t unwanted[2] = {};
    return ORO_HIP(MemGetInfo)(freeBytes ? freeBytes : unwanted, totalBytes ? totalBytes : unwanted + 1);
}

oroError_t MemGetAddressRange(oroDeviceptr_t* base, size_t* size, oroDeviceptr_t ptr) {
    void* unwantedBase = nullptr;
    size_t unwantedSize = 0;
    return ORO_HIP(MemGetAddressRange)(base ? base : &unwantedBase, size ? size : &unwantedSize, ptr);
}

oroError_t PointerGetAttributes(oroPointerAttribute_t* attributes, const void* ptr) {
    KeepLastFailure keep;
    const oroError_t error = ptr ? ORO_HIP(PointerGetAttributes)(attributes, ptr) : oroErrorInvalidValue;
    if (error == oroErrorInvalidValue) { // HIP 5's answer for plain host memory
        *attributes = {oroMemoryTypeUnregistered, oroInvalidDeviceId, nullptr, nullptr, 0, 0};
        return oroSuccess;
    }
    if (error != oroSuccess) keep.dismiss();
    attributes->type = attributes->isManaged != 0 ? oroMemoryTypeManaged : fromRuntime(attributes->type);
    return error;
}

oroError_t PointerGetAttribute(void* data, oroPointer_attribute attribute, oroDeviceptr_t ptr) {
    // This size may pass 4 GiB.
    if (attribute == ORO_POINTER_ATTRIBUTE_RANGE_SIZE)
        return MemGetAddressRange(nullptr, static_cast<size_t*>(data), ptr);
    const bool isType = attribute == ORO_POINTER_ATTRIBUTE_MEMORY_TYPE;
    uint64_t answer[2] = {};
    uint64_t isManaged = 0;
    // This also refuses an unknown pointer, which HIP 5 would follow to find its type.
    if (isType) ORO_TRY(ORO_HIP(PointerGetAttribute)(&isManaged, ORO_POINTER_ATTRIBUTE_IS_MANAGED, ptr));
    ORO_TRY(ORO_HIP(PointerGetAttribute)(answer, attribute, ptr));
    if (isType) answer[0] = isManaged != 0 ? oroMemoryTypeDevice : fromRuntime(static_cast<int>(answer[0]));
    std::memcpy(data, answer, answerSize(attribute));
    return oroSuccess;
}

// An unknown pointer gets zeros. HIP's own would hide every other failure too.
oroError_t DrvPointerGetAttributes(unsigned int numAttributes, oroPointer_attribute* attributes, void** data,
                                   oroDeviceptr_t ptr) {
    for (unsigned i = 0; i < numAttributes; ++i) {
        if (!data[i]) return rejectNull(oroErrorInvalidValue, "oroDrvPointerGetAttributes", "an entry of data");
        KeepLastFailure keep;
        const oroError_t error = PointerGetAttribute(data[i], attributes[i], ptr);
        if (error == oroErrorInvalidValue || error == oroErrorNotFound) {
            std::memset(data[i], 0, answerSize(attributes[i]));
            if (attributes[i] == ORO_POINTER_ATTRIBUTE_DEVICE_ORDINAL) *static_cast<int*>(data[i]) = oroInvalidDeviceId;
        } else if (error != oroSuccess) {
            keep.dismiss();
            return error;
        }
    }
    return oroSuccess;
}

} // namespace orochi::hip
