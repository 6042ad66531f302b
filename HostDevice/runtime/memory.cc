#include "memory.h"

#include "../../Orochi/platform/immortal.h"
#include "../settings.h"
#include "device.h"
#include "stream.h"

#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>

using namespace orochi;
using namespace orochi::host;

namespace {

constexpr size_t kAlignment = 256;

enum class Origin { Device, Managed, Pinned, Registered, Global };

struct Allocation {
    char* start;
    size_t size;
    Origin origin;
    unsigned flags;
    int device;
    hipModule_t module;

    bool isOwned() const { return origin != Origin::Registered && origin != Origin::Global; }
    bool isHost() const { return origin == Origin::Pinned || origin == Origin::Registered; }
};

class Allocations {
public:
    void add(const Allocation& allocation) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        m_byStart[allocation.start] = allocation;
    }

    std::optional<Allocation> find(const void* address) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        const auto after = m_byStart.upper_bound(address);
        if (after == m_byStart.begin()) return std::nullopt;
        const Allocation& found = std::prev(after)->second;
        return std::less<const void*>()(address, found.start + found.size) ? std::optional(found) : std::nullopt;
    }

    template <class Matches>
    void removeIf(Matches matches) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        for (auto entry = m_byStart.begin(); entry != m_byStart.end();)
            entry = matches(entry->second) ? erase(entry) : std::next(entry);
    }

    void remove(const void* start) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        if (const auto entry = m_byStart.find(start); entry != m_byStart.end()) erase(entry);
    }

private:
    using Map = std::map<const void*, Allocation>;

    Map::iterator erase(Map::iterator entry) {
        if (entry->second.isOwned()) std::free(entry->second.start);
        return m_byStart.erase(entry);
    }

    std::mutex m_mutex;
    Map m_byStart;
};

Allocations& allocations() { return immortal<Allocations>(); }

hipError_t allocate(void** address, size_t size, Origin origin, unsigned flags = 0) {
    *address = nullptr;
    if (size == 0) return hipSuccess;
    if (size > totalMemory() || posix_memalign(address, kAlignment, size) != 0)
        return failWith(hipErrorOutOfMemory, concat("cannot allocate ", size, " bytes"));
    if (settings().hostileSeed) std::memset(*address, kPoison, size);
    allocations().add({static_cast<char*>(*address), size, origin, flags, currentDevice(), nullptr});
    return hipSuccess;
}

hipError_t checkStart(const void* address, Origin origin, Origin otherOrigin) {
    const std::optional<Allocation> found = allocations().find(address);
    if (found && found->start == address && (found->origin == origin || found->origin == otherOrigin))
        return hipSuccess;
    return failWith(hipErrorInvalidValue, "the pointer is not the start of a live allocation of this kind");
}

hipError_t release(void* address, Origin origin, Origin otherOrigin) {
    if (!address) return hipSuccess;
    ORO_TRY(checkStart(address, origin, otherOrigin));
    waitForAllDevices();
    allocations().remove(address);
    return hipSuccess;
}

hipError_t lookUp(Allocation& allocation, const void* address, bool mustBeHost = false) {
    const std::optional<Allocation> found = allocations().find(address);
    if (!found || (mustBeHost && !found->isHost()))
        return failWith(hipErrorInvalidValue,
                        mustBeHost ? "the pointer is not pinned memory" : "the pointer is not in an allocation");
    allocation = *found;
    return hipSuccess;
}

} // namespace

hipError_t orochi::host::checkRange(const void* start, size_t size, bool mustBeKnown) {
    if (!mustBeKnown && !isKnownMemory(start)) return hipSuccess;
    Allocation found{};
    ORO_TRY(lookUp(found, start));
    const auto left = static_cast<size_t>(found.start + found.size - static_cast<const char*>(start));
    return size <= left ? hipSuccess
                        : failWith(hipErrorInvalidValue,
                                   concat(size, " bytes do not fit in the ", left, " left of an allocation"));
}

bool orochi::host::isKnownMemory(const void* address) { return allocations().find(address).has_value(); }

void orochi::host::freeAllocationsOf(int device) {
    allocations().removeIf([device](const Allocation& a) { return a.device == device && a.origin != Origin::Global; });
}

void orochi::host::noteGlobal(hipModule_t module, void* address, size_t size) {
    allocations().add({static_cast<char*>(address), size, Origin::Global, 0, currentDevice(), module});
}

void orochi::host::forgetGlobals(hipModule_t module) {
    allocations().removeIf([module](const Allocation& a) { return a.module == module; });
}

hipError_t hipMalloc(void** address, size_t size) { return allocate(address, size, Origin::Device); }
hipError_t hipMallocManaged(void** address, size_t size, unsigned flags) {
    return allocate(address, size, Origin::Managed, flags);
}
hipError_t hipHostMalloc(void** address, size_t size, unsigned flags) {
    return allocate(address, size, Origin::Pinned, flags);
}
hipError_t hipHostAlloc(void** address, size_t size, unsigned flags) { return hipHostMalloc(address, size, flags); }
hipError_t hipMallocHost(void** address, size_t size) { return hipHostMalloc(address, size, 0); }
hipError_t hipMemAllocHost(void** address, size_t size) { return hipHostMalloc(address, size, 0); }
hipError_t hipFree(void* address) { return release(address, Origin::Device, Origin::Managed); }
hipError_t hipHostFree(void* address) { return release(address, Origin::Pinned, Origin::Pinned); }
hipError_t hipFreeHost(void* address) { return hipHostFree(address); }
hipError_t hipMallocAsync(void** address, size_t size, hipStream_t /*stream*/) { return hipMalloc(address, size); }

hipError_t hipFreeAsync(void* address, hipStream_t stream) {
    if (!address) return hipSuccess;
    ORO_TRY(checkStart(address, Origin::Device, Origin::Device));
    return enqueue(stream, [address] {
        allocations().remove(address);
        return Failure();
    });
}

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
    if (isKnownMemory(address))
        return failWith(hipErrorHostMemoryAlreadyRegistered, "the memory is registered or allocated");
    allocations().add({static_cast<char*>(address), size, Origin::Registered, flags, currentDevice(), nullptr});
    return hipSuccess;
}

hipError_t hipHostUnregister(void* address) {
    if (release(address, Origin::Registered, Origin::Registered) == hipSuccess) return hipSuccess;
    return failWith(hipErrorHostMemoryNotRegistered, "no registered memory starts at this address");
}

hipError_t hipHostGetDevicePointer(void** address, void* host, unsigned /*flags*/) {
    Allocation found{};
    *address = host;
    return lookUp(found, host, true);
}

hipError_t hipHostGetFlags(unsigned* flags, void* host) {
    Allocation found{};
    ORO_TRY(lookUp(found, host, true));
    *flags = found.flags;
    return hipSuccess;
}

hipError_t hipMemGetAddressRange(hipDeviceptr_t* start, size_t* size, hipDeviceptr_t address) {
    Allocation found{};
    ORO_TRY(lookUp(found, address));
    if (start) *start = found.start;
    if (size) *size = found.size;
    return hipSuccess;
}

hipError_t hipMemGetInfo(size_t* available, size_t* total) {
    *available = static_cast<size_t>(sysconf(_SC_AVPHYS_PAGES)) * static_cast<size_t>(getpagesize());
    *total = totalMemory();
    return hipSuccess;
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* address) {
    void* const same = const_cast<void*>(address);
    const std::optional<Allocation> found = allocations().find(address);
    if (!found)
        *attributes = {hipMemoryTypeUnregistered, hipInvalidDeviceId, nullptr, nullptr, 0, 0};
    else if (found->origin == Origin::Managed)
        *attributes = {hipMemoryTypeManaged, found->device, same, same, 1, found->flags};
    else if (found->isHost())
        *attributes = {hipMemoryTypeHost, found->device, same, same, 0, found->flags};
    else
        *attributes = {hipMemoryTypeDevice, found->device, same, nullptr, 0, 0};
    return hipSuccess;
}

// Managed memory has nowhere else to be, so these hints are only checked.
hipError_t hipMemPrefetchAsync(const void* address, size_t size, int /*ordinal*/, hipStream_t /*stream*/) {
    return checkRange(address, size, true);
}
hipError_t hipMemAdvise(const void* address, size_t size, hipMemoryAdvise /*advice*/, int /*ordinal*/) {
    return checkRange(address, size, true);
}
