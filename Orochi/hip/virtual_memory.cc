// CUDA takes a range of several mappings at once. HIP acts on the first alone, so each mapping is remembered.
#include "../platform/handle_map.h"
#include "backend.h"

namespace orochi::hip {
namespace {

struct Mappings {
    std::mutex mutex;
    HandleMap<void*, size_t> sizes;
    HandleMap<oroMemGenericAllocationHandle_t, size_t> retained;
};

template <class Action>
oroError_t forEachMapping(void* start, size_t size, Action action) {
    Mappings& mappings = immortal<Mappings>();
    const std::lock_guard<std::mutex> lock(mappings.mutex);
    for (char* at = static_cast<char*>(start);;) {
        const size_t* const mapped = mappings.sizes.find(at);
        const size_t part = mapped && *mapped < size ? *mapped : size;
        ORO_TRY(action(at, part));
        if (part == size) return oroSuccess;
        at += part;
        size -= part;
    }
}

} // namespace

oroError_t MemMap(void* ptr, size_t size, size_t offset, oroMemGenericAllocationHandle_t handle,
                  unsigned long long flags) {
    const auto allocating = lockForAllocation();
    ORO_TRY(ORO_HIP(MemMap)(ptr, size, offset, handle, flags));
    const std::lock_guard<std::mutex> lock(immortal<Mappings>().mutex);
    immortal<Mappings>().sizes[ptr] = size;
    return oroSuccess;
}

oroError_t MemUnmap(void* ptr, size_t size) {
    return forEachMapping(ptr, size, [](void* at, size_t part) {
        const oroError_t error = ORO_HIP(MemUnmap)(at, part);
        if (error == oroSuccess) immortal<Mappings>().sizes.erase(at);
        return error;
    });
}

oroError_t MemSetAccess(void* ptr, size_t size, const oroMemAccessDesc* desc, size_t count) {
    return forEachMapping(ptr, size,
                          [&](void* at, size_t part) { return ORO_HIP(MemSetAccess)(at, part, desc, count); });
}

// Before 7.12 HIP does not count this reference, so its release must not reach HIP either.
oroError_t MemRetainAllocationHandle(oroMemGenericAllocationHandle_t* handle, void* addr) {
    ORO_TRY(ORO_HIP(MemRetainAllocationHandle)(handle, addr));
    if (!isBefore(7, 12)) return oroSuccess;
    const std::lock_guard<std::mutex> lock(immortal<Mappings>().mutex);
    ++immortal<Mappings>().retained[*handle];
    return oroSuccess;
}

oroError_t MemRelease(oroMemGenericAllocationHandle_t handle) {
    const std::lock_guard<std::mutex> lock(immortal<Mappings>().mutex);
    size_t* const retained = immortal<Mappings>().retained.find(handle);
    if (!retained) return ORO_HIP(MemRelease)(handle);
    if (--*retained == 0) immortal<Mappings>().retained.erase(handle);
    return oroSuccess;
}

// Before 7.1 HIP wants the address of a file descriptor. Programs that pass one already keep working.
oroError_t MemImportFromShareableHandle(oroMemGenericAllocationHandle_t* handle, void* osHandle,
                                        oroMemAllocationHandleType handleType) {
    const auto value = reinterpret_cast<uintptr_t>(osHandle);
    constexpr uintptr_t kMostDescriptors = 1U << 20U;
    int descriptor = static_cast<int>(value);
    const bool needsAddress =
        handleType == oroMemHandleTypePosixFileDescriptor && isBefore(7, 1) && value <= kMostDescriptors;
    return ORO_HIP(MemImportFromShareableHandle)(handle, needsAddress ? &descriptor : osHandle, handleType);
}

} // namespace orochi::hip
