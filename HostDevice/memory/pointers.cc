// What is known of a pointer.
#include "../../Orochi/abi/hip_versions.h"
#include "../core/allocations.h"
#include "../settings.h"

#include <cstring>

using namespace orochi;
using namespace orochi::host;

namespace {

hipMemoryType typeOf(const Allocation& allocation) {
    const bool isManaged = allocation.origin == Origin::Managed;
    if (settings().hipMajor != 5)
        return isManaged ? hipMemoryTypeManaged : allocation.isHost() ? hipMemoryTypeHost : hipMemoryTypeDevice;
    return static_cast<hipMemoryType>(isManaged             ? hipew5MemoryTypeManaged
                                      : allocation.isHost() ? hipew5MemoryTypeHost
                                                            : hipew5MemoryTypeDevice);
}

bool isOpenToHost(const Allocation& allocation) { return allocation.isHost() || allocation.origin == Origin::Managed; }

template <class T>
hipError_t give(void* place, T value) {
    std::memcpy(place, &value, sizeof(T));
    return hipSuccess;
}

} // namespace

hipError_t hipMemGetAddressRange(hipDeviceptr_t* start, size_t* size, hipDeviceptr_t address) {
    Allocation found;
    ORO_TRY(getAllocation(found, address));
    *start = found.start;
    *size = found.size;
    return hipSuccess;
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* address) {
    void* const same = const_cast<void*>(address);
    const std::optional<Allocation> found = findAllocation(address);
    if (settings().hipMajor == 5 ? !found : settings().hipMajor == 6 && !address)
        return failWith(hipErrorInvalidValue, "the pointer is not in an allocation");
    if (found)
        *attributes = {typeOf(*found),
                       found->device,
                       same,
                       isOpenToHost(*found) ? same : nullptr,
                       found->origin == Origin::Managed ? 1 : 0,
                       found->flags};
    else
        *attributes = {hipMemoryTypeUnregistered, hipInvalidDeviceId, nullptr, nullptr, 0, 0};
    return hipSuccess;
}

// As in HIP, a flag takes one byte and a size four.
hipError_t hipPointerGetAttribute(void* place, hipPointer_attribute attribute, hipDeviceptr_t address) {
    Allocation found;
    ORO_TRY(getAllocation(found, address));
    switch (attribute) {
    case HIP_POINTER_ATTRIBUTE_CONTEXT: return hipDevicePrimaryCtxRetain(static_cast<hipCtx_t*>(place), found.device);
    case HIP_POINTER_ATTRIBUTE_MEMORY_TYPE: return give(place, typeOf(found));
    case HIP_POINTER_ATTRIBUTE_DEVICE_POINTER: return give(place, address);
    case HIP_POINTER_ATTRIBUTE_HOST_POINTER:
        return isOpenToHost(found) ? give(place, address) : failWith(hipErrorInvalidValue, "this is device memory");
    case HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS: return give(place, found.synchronisesCopies);
    case HIP_POINTER_ATTRIBUTE_BUFFER_ID: return give(place, static_cast<uint32_t>(found.id));
    case HIP_POINTER_ATTRIBUTE_IS_MANAGED: return give(place, found.origin == Origin::Managed);
    case HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL: return give(place, found.device);
    case HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR: return give(place, found.start);
    case HIP_POINTER_ATTRIBUTE_RANGE_SIZE: return give(place, static_cast<uint32_t>(found.size));
    case HIP_POINTER_ATTRIBUTE_MAPPED: return give(place, true);
    case HIP_POINTER_ATTRIBUTE_ACCESS_FLAGS:
        return give(place, found.isReadOnly ? hipMemAccessFlagsProtRead : hipMemAccessFlagsProtReadWrite);
    case HIP_POINTER_ATTRIBUTE_MEMPOOL_HANDLE:
        return give(place, found.origin == Origin::Device ? found.parent : nullptr);
    case HIP_POINTER_ATTRIBUTE_IS_LEGACY_HIP_IPC_CAPABLE:
    case HIP_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE:
    case HIP_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES: return give(place, false);
    case HIP_POINTER_ATTRIBUTE_P2P_TOKENS: return failWith(hipErrorNotSupported, "there are no peer tokens");
    }
    return failWith(hipErrorInvalidValue, concat("there is no pointer attribute ", attribute));
}

hipError_t hipPointerSetAttribute(const void* value, hipPointer_attribute attribute, hipDeviceptr_t address) {
    if (attribute != HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS)
        return failWith(hipErrorInvalidValue, concat("pointer attribute ", attribute, " cannot be set"));
    ORO_TRY(checkRange(address, 1, true));
    changeAllocation(address, [&](Allocation& a) { a.synchronisesCopies = *static_cast<const int*>(value) != 0; });
    return hipSuccess;
}
