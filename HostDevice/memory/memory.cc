// Allocating and freeing linear memory.
#include "../core/allocations.h"
#include "../core/capture.h"
#include "../core/device.h"
#include "../core/queues.h"
#include "../settings.h"

#include <unistd.h>

#include <algorithm>

using namespace orochi;
using namespace orochi::host;

namespace {

hipError_t allocateNow(void** address, size_t size, Origin origin, unsigned flags = 0) {
    *address = nullptr;
    ORO_TRY(refuseIfUnsafe("allocating memory"));
    return allocate(address, size, origin, flags);
}

hipError_t release(void* address, std::initializer_list<Origin> origins) {
    if (!address) return hipSuccess;
    const std::optional<Allocation> found = findAllocation(address);
    if (!found || found->start != address || std::count(origins.begin(), origins.end(), found->origin) == 0)
        return failWith(hipErrorInvalidValue, "the pointer is not the start of a live allocation of this kind");
    ORO_TRY(refuseIfUnsafe("freeing memory"));
    waitForAllDevices();
    if (found->origin == Origin::Graph) return hipFreeAsync(address, nullptr);
    removeAllocation(address);
    return hipSuccess;
}

hipError_t getPinned(Allocation& allocation, const void* address) {
    if (getAllocation(allocation, address) == hipSuccess && allocation.isHost()) return hipSuccess;
    return failWith(hipErrorInvalidValue, "the pointer is not pinned memory");
}

} // namespace

hipError_t hipMalloc(void** address, size_t size) { return allocateNow(address, size, Origin::Device); }
hipError_t hipMallocManaged(void** address, size_t size, unsigned flags) {
    if (size == 0) return failWith(hipErrorInvalidValue, "the size is 0");
    return allocateNow(address, size, Origin::Managed, flags);
}
hipError_t hipHostMalloc(void** address, size_t size, unsigned flags) {
    return allocateNow(address, size, Origin::Pinned, flags);
}
hipError_t hipHostAlloc(void** address, size_t size, unsigned flags) {
    if (flags > 7) return failWith(hipErrorInvalidValue, "hipHostAlloc has only three flags");
    return hipHostMalloc(address, size, flags);
}
hipError_t hipMallocHost(void** address, size_t size) { return hipHostMalloc(address, size, 0); }
hipError_t hipMemAllocHost(void** address, size_t size) { return hipHostMalloc(address, size, 0); }
hipError_t hipFree(void* address) { return release(address, {Origin::Device, Origin::Managed, Origin::Graph}); }
hipError_t hipHostFree(void* address) { return release(address, {Origin::Pinned}); }
hipError_t hipFreeHost(void* address) { return hipHostFree(address); }

hipError_t hipMallocPitch(void** address, size_t* pitch, size_t width, size_t height) {
    size_t size = 0;
    *pitch = (width + kAlignment - 1) / kAlignment * kAlignment;
    return hipMalloc(address, *pitch < width || __builtin_mul_overflow(*pitch, height, &size) ? SIZE_MAX : size);
}

hipError_t hipMemAllocPitch(hipDeviceptr_t* address, size_t* pitch, size_t width, size_t height,
                            unsigned /*elementSize*/) {
    return hipMallocPitch(address, pitch, width, height);
}

hipError_t hipMalloc3D(hipPitchedPtr* memory, hipExtent extent) {
    size_t rows = 0;
    *memory = {nullptr, 0, extent.width, extent.height};
    return hipMallocPitch(&memory->ptr, &memory->pitch, extent.width,
                          __builtin_mul_overflow(extent.height, extent.depth, &rows) ? SIZE_MAX : rows);
}

hipError_t hipHostRegister(void* address, size_t size, unsigned flags) {
    if (size == 0) return failWith(hipErrorInvalidValue, "the size is 0");
    if (findAllocation(address))
        return failWith(hipErrorHostMemoryAlreadyRegistered, "the memory is registered or allocated");
    addAllocation({static_cast<char*>(address), size, Origin::Registered, flags, currentDevice()});
    return hipSuccess;
}

hipError_t hipHostUnregister(void* address) {
    const hipError_t error = release(address, {Origin::Registered});
    if (error != hipErrorInvalidValue) return error;
    return failWith(hipErrorHostMemoryNotRegistered, "no registered memory starts at this address");
}

hipError_t hipHostGetDevicePointer(void** address, void* host, unsigned /*flags*/) {
    Allocation found;
    *address = host;
    return getPinned(found, host);
}

hipError_t hipHostGetFlags(unsigned* flags, void* host) {
    Allocation found;
    ORO_TRY(getPinned(found, host));
    *flags = found.flags;
    return hipSuccess;
}

hipError_t hipMemGetInfo(size_t* available, size_t* total) {
    *available = static_cast<size_t>(sysconf(_SC_AVPHYS_PAGES)) * static_cast<size_t>(getpagesize());
    *total = totalMemory();
    return hipSuccess;
}
