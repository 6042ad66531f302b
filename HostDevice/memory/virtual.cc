// Virtual memory: physical memory is a file in memory, which can be mapped anywhere and passed to another process.
#include "../../Orochi/platform/immortal.h"
#include "../core/allocations.h"
#include "../core/device.h"
#include "../core/guarded.h"
#include "../core/handles.h"
#include "../core/queues.h"
#include "../settings.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <iterator>
#include <map>

using namespace orochi;
using namespace orochi::host;

struct ihipMemGenericAllocationHandle {
    int file = -1;
    size_t size = 0;
    hipMemAllocationProp properties{};
    int retains = 0; ///< the references beyond the first; the address space's mutex guards it

    ~ihipMemGenericAllocationHandle() { close(file); }
};

namespace {

using Physical = std::shared_ptr<ihipMemGenericAllocationHandle>;

constexpr size_t kGranularity = size_t{1} << 16U;

struct Mapping {
    size_t size;
    Physical physical;
    std::map<int, hipMemAccessFlags> access;
};

struct AddressSpace {
    Handles<ihipMemGenericAllocationHandle> handles{"allocation handle"};
    std::mutex mutex;
    std::map<char*, size_t> reservations;
    std::map<char*, Mapping> mappings;

    bool hasMappingIn(char* start, size_t size) const {
        const auto after = mappings.lower_bound(start + size);
        return after != mappings.begin() && std::prev(after)->first + std::prev(after)->second.size > start;
    }

    hipError_t find(Mapping*& mapping, void* address) {
        if (!hasMappingIn(static_cast<char*>(address), 1))
            return failWith(hipErrorInvalidValue, "nothing is mapped at this address");
        mapping = &std::prev(mappings.upper_bound(static_cast<char*>(address)))->second;
        return hipSuccess;
    }

    hipError_t findWhole(Mapping*& mapping, void* address, size_t size) {
        ORO_TRY(find(mapping, address));
        if (mappings.count(static_cast<char*>(address)) != 0 && mapping->size == size) return hipSuccess;
        return failWith(hipErrorInvalidValue, "the range is not one whole mapping");
    }
};

AddressSpace& space() { return immortal<AddressSpace>(); }

hipError_t checkSize(size_t size) {
    if (size != 0 && size % kGranularity == 0) return hipSuccess;
    return failWith(hipErrorInvalidValue, concat("the size must be a multiple of ", kGranularity, ", not ", size));
}

hipError_t checkHandleType(hipMemAllocationHandleType type) {
    return type == hipMemHandleTypePosixFileDescriptor
               ? hipSuccess
               : failWith(hipErrorNotSupported, "memory is shared only through a file descriptor");
}

hipError_t failInSystem(hipError_t error, const char* call) {
    return failWith(error, concat(call, ": ", std::strerror(errno)));
}

} // namespace

hipError_t hipMemGetAllocationGranularity(size_t* granularity, const hipMemAllocationProp* properties,
                                          hipMemAllocationGranularity_flags /*option*/) {
    *granularity = kGranularity;
    return checkLocation(properties->location);
}

hipError_t hipMemAddressReserve(void** address, size_t size, size_t alignment, void* hint, unsigned long long flags) {
    ORO_TRY(checkSize(size));
    if (flags != 0 || (alignment & (alignment - 1)) != 0)
        return failWith(hipErrorInvalidValue, "the flags must be 0, and the alignment a power of two");
    alignment = std::max(alignment, kGranularity);
    // No padding first, so that a range can grow at its end.
    for (const size_t padding : {size_t{0}, alignment}) {
        void* const mapping =
            size + padding < size ? MAP_FAILED : mmap(hint, size + padding, PROT_NONE, kUnbacked, -1, 0);
        if (mapping == MAP_FAILED) break;
        const size_t skipped = -reinterpret_cast<uintptr_t>(mapping) % alignment;
        if (skipped > padding) {
            munmap(mapping, size);
            continue;
        }
        char* const start = static_cast<char*>(mapping) + skipped;
        munmap(mapping, skipped);
        munmap(start + size, padding - skipped);
        const std::lock_guard<std::mutex> lock(space().mutex);
        space().reservations[start] = size;
        *address = start;
        return hipSuccess;
    }
    return failWith(hipErrorOutOfMemory, concat("cannot reserve ", size, " bytes of addresses"));
}

hipError_t hipMemAddressFree(void* address, size_t size) {
    const std::lock_guard<std::mutex> lock(space().mutex);
    const auto found = space().reservations.find(static_cast<char*>(address));
    if (found == space().reservations.end() || found->second != size || space().hasMappingIn(found->first, size))
        return failWith(hipErrorInvalidValue, "the range must be one whole reservation, with nothing mapped in it");
    space().reservations.erase(found);
    munmap(address, size);
    return hipSuccess;
}

hipError_t hipMemCreate(hipMemGenericAllocationHandle_t* handle, size_t size, const hipMemAllocationProp* properties,
                        unsigned long long /*flags*/) {
    ORO_TRY(checkSize(size));
    ORO_TRY(checkLocation(properties->location));
    if (properties->requestedHandleType != hipMemHandleTypeNone)
        ORO_TRY(checkHandleType(properties->requestedHandleType));
    if (size > totalMemory()) return failWith(hipErrorOutOfMemory, concat("cannot allocate ", size, " bytes"));
    const Physical physical = std::make_shared<ihipMemGenericAllocationHandle>();
    physical->file = memfd_create("orochi-memory", MFD_CLOEXEC);
    physical->size = size;
    physical->properties = *properties;
    if (physical->file < 0 || ftruncate(physical->file, static_cast<off_t>(size)) != 0)
        return failInSystem(hipErrorOutOfMemory, "memfd_create");
    *handle = space().handles.add(physical);
    return hipSuccess;
}

hipError_t hipMemRelease(hipMemGenericAllocationHandle_t handle) {
    const std::lock_guard<std::mutex> lock(space().mutex);
    Physical physical;
    ORO_TRY(space().handles.get(physical, handle));
    if (physical->retains == 0) return space().handles.remove(handle);
    --physical->retains;
    return hipSuccess;
}

hipError_t hipMemGetAllocationPropertiesFromHandle(hipMemAllocationProp* properties,
                                                   hipMemGenericAllocationHandle_t handle) {
    Physical physical;
    ORO_TRY(space().handles.get(physical, handle));
    *properties = physical->properties;
    return hipSuccess;
}

hipError_t hipMemMap(void* address, size_t size, size_t offset, hipMemGenericAllocationHandle_t handle,
                     unsigned long long /*flags*/) {
    Physical physical;
    char* const start = static_cast<char*>(address);
    ORO_TRY(space().handles.get(physical, handle));
    ORO_TRY(checkSize(size));
    if (offset != 0 || size > physical->size)
        return failWith(hipErrorInvalidValue,
                        concat("a mapping has the offset 0 and at most ", physical->size, " bytes"));
    const std::lock_guard<std::mutex> lock(space().mutex);
    char* reserved = start;
    for (const auto& [first, length] : space().reservations)
        if (first <= reserved && reserved < first + length) reserved = first + length;
    if (reserved < start + size || space().hasMappingIn(start, size))
        return failWith(hipErrorInvalidValue, "the range must be reserved, and not mapped yet");
    if (mmap(start, size, PROT_NONE, MAP_SHARED | MAP_FIXED, physical->file, 0) == MAP_FAILED)
        return failInSystem(hipErrorInvalidValue, "mmap");
    space().mappings[start] = {size, physical, {}};
    return hipSuccess;
}

hipError_t hipMemUnmap(void* address, size_t size) {
    waitForAllDevices();
    const std::lock_guard<std::mutex> lock(space().mutex);
    Mapping* mapping = nullptr;
    ORO_TRY(space().findWhole(mapping, address, size));
    removeAllocation(address);
    space().mappings.erase(static_cast<char*>(address));
    if (mmap(address, size, PROT_NONE, kUnbacked | MAP_FIXED, -1, 0) != MAP_FAILED) return hipSuccess;
    return failInSystem(hipErrorOperatingSystem, "mmap");
}

// The devices share one set of pages, which gets the most that any of them may do.
hipError_t hipMemSetAccess(void* address, size_t size, const hipMemAccessDesc* descriptions, size_t count) {
    const std::lock_guard<std::mutex> lock(space().mutex);
    Mapping* mapping = nullptr;
    ORO_TRY(space().findWhole(mapping, address, size));
    for (size_t i = 0; i < count; ++i) {
        ORO_TRY(checkLocation(descriptions[i].location));
        mapping->access[descriptions[i].location.id] = descriptions[i].flags;
    }
    hipMemAccessFlags most = hipMemAccessFlagsProtNone;
    for (const auto& [ordinal, flags] : mapping->access) most = std::max(most, flags);
    Allocation allocation = {static_cast<char*>(address), size, Origin::Mapped, 0,
                             mapping->physical->properties.location.id};
    allocation.isReadOnly = most == hipMemAccessFlagsProtRead;
    removeAllocation(address);
    if (most != hipMemAccessFlagsProtNone) addAllocation(allocation);
    const int access =
        most == hipMemAccessFlagsProtNone ? PROT_NONE : PROT_READ | (allocation.isReadOnly ? 0 : PROT_WRITE);
    return mprotect(address, size, access) == 0 ? hipSuccess : failInSystem(hipErrorOperatingSystem, "mprotect");
}

hipError_t hipMemGetAccess(unsigned long long* flags, const hipMemLocation* location, void* address) {
    const std::lock_guard<std::mutex> lock(space().mutex);
    Mapping* mapping = nullptr;
    ORO_TRY(checkLocation(*location));
    ORO_TRY(space().find(mapping, address));
    *flags = mapping->access[location->id];
    return hipSuccess;
}

// As in HIP, this reference is counted only from 7.12.
hipError_t hipMemRetainAllocationHandle(hipMemGenericAllocationHandle_t* handle, void* address) {
    const std::lock_guard<std::mutex> lock(space().mutex);
    Mapping* mapping = nullptr;
    ORO_TRY(space().find(mapping, address));
    *handle = mapping->physical.get();
    if (settings().hipMajor < 7) return hipSuccess;
    if (space().handles.find(*handle))
        ++mapping->physical->retains;
    else
        space().handles.add(mapping->physical); // only the mapping held it
    return hipSuccess;
}

hipError_t hipMemExportToShareableHandle(void* shared, hipMemGenericAllocationHandle_t handle,
                                         hipMemAllocationHandleType type, unsigned long long /*flags*/) {
    Physical physical;
    ORO_TRY(space().handles.get(physical, handle));
    ORO_TRY(checkHandleType(type));
    if (physical->properties.requestedHandleType != type)
        return failWith(hipErrorInvalidValue, "the memory was not created to be shared");
    const int file = *static_cast<int*>(shared) = fcntl(physical->file, F_DUPFD_CLOEXEC, 0);
    return file >= 0 ? hipSuccess : failInSystem(hipErrorOperatingSystem, "fcntl");
}

hipError_t hipMemImportFromShareableHandle(hipMemGenericAllocationHandle_t* handle, void* shared,
                                           hipMemAllocationHandleType type) {
    ORO_TRY(checkHandleType(type));
    // Before HIP 7.1 this is the address of the descriptor.
    const int file =
        settings().hipMajor < 7 ? *static_cast<int*>(shared) : static_cast<int>(reinterpret_cast<intptr_t>(shared));
    const Physical physical = std::make_shared<ihipMemGenericAllocationHandle>();
    physical->file = fcntl(file, F_DUPFD_CLOEXEC, 0);
    struct stat status {};
    if (fstat(physical->file, &status) != 0) return failInSystem(hipErrorInvalidValue, "fstat");
    physical->size = static_cast<size_t>(status.st_size);
    physical->properties = {hipMemAllocationTypePinned, type, {hipMemLocationTypeDevice, currentDevice()}, nullptr, {}};
    *handle = space().handles.add(physical);
    return hipSuccess;
}
