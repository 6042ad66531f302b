#include "allocations.h"

#include "../../Orochi/platform/immortal.h"
#include "../settings.h"
#include "device.h"
#include "guarded.h"

#include <cstdlib>
#include <cstring>
#include <iterator>
#include <map>
#include <mutex>
#include <shared_mutex>
#include <stdlib.h> // for what POSIX adds
#include <vector>

namespace orochi::host {
namespace {

struct Record {
    Allocation allocation;
    std::shared_ptr<void> owner;
};

struct Registry {
    std::shared_mutex mutex;
    std::map<const void*, Record> byStart;
    uint64_t added = 0;

    Allocation* find(const void* address) {
        const auto after = byStart.upper_bound(address);
        if (after == byStart.begin()) return nullptr;
        Allocation& found = std::prev(after)->second.allocation;
        return std::less<const void*>()(address, found.start + found.size) ? &found : nullptr;
    }
};

Registry& registry() { return immortal<Registry>(); }

void* obtainBytes(size_t size, Origin origin) {
    if (size > totalMemory()) return nullptr;
    if (settings().checks) return mapGuarded(size, origin == Origin::Device || origin == Origin::Graph);
    void* bytes = nullptr;
    if (posix_memalign(&bytes, kAlignment, size) != 0) return nullptr;
    return settings().hostileSeed ? std::memset(bytes, kPoison, size) : bytes;
}

} // namespace

hipError_t allocate(void** address, size_t size, Origin origin, unsigned flags, std::shared_ptr<void> companion) {
    *address = size == 0 ? nullptr : obtainBytes(size, origin);
    if (size == 0) return hipSuccess;
    if (!*address) return failWith(hipErrorOutOfMemory, concat("cannot allocate ", size, " bytes"));
    markDeviceUsed();
    const auto release = [companion = std::move(companion)](void* bytes) {
        settings().checks ? unmapGuarded(bytes) : std::free(bytes);
    };
    addAllocation({static_cast<char*>(*address), size, origin, flags, currentDevice()}, {*address, release});
    return hipSuccess;
}

void addAllocation(Allocation allocation, std::shared_ptr<void> owner) {
    const std::lock_guard<std::shared_mutex> lock(registry().mutex);
    allocation.id = ++registry().added;
    registry().byStart.try_emplace(allocation.start, Record{allocation, std::move(owner)});
}

void removeAllocation(const void* start) {
    std::unique_lock<std::shared_mutex> lock(registry().mutex);
    const auto removed = registry().byStart.extract(start);
    lock.unlock();
}

void removeAllocationsIf(const std::function<bool(const Allocation&)>& matches) {
    std::vector<const void*> starts;
    std::shared_lock<std::shared_mutex> lock(registry().mutex);
    for (const auto& [start, record] : registry().byStart)
        if (matches(record.allocation)) starts.push_back(start);
    lock.unlock();
    for (const void* start : starts) removeAllocation(start);
}

std::optional<Allocation> findAllocation(const void* address) {
    const std::shared_lock<std::shared_mutex> lock(registry().mutex);
    const Allocation* found = registry().find(address);
    return found ? std::optional(*found) : std::nullopt;
}

hipError_t getAllocation(Allocation& allocation, const void* address) {
    const std::optional<Allocation> found = findAllocation(address);
    if (!found) return failWith(hipErrorInvalidValue, "the pointer is not in an allocation");
    allocation = *found;
    return hipSuccess;
}

void changeAllocation(const void* address, const std::function<void(Allocation&)>& change) {
    const std::lock_guard<std::shared_mutex> lock(registry().mutex);
    if (Allocation* found = registry().find(address)) change(*found);
}

hipError_t checkRange(const void* start, size_t size, bool mustBeKnown, bool isWritten) {
    std::optional<Allocation> found = findAllocation(start);
    if (!found) {
        const std::string stray = describeStrayAddress(start);
        if (!mustBeKnown && stray.empty()) return hipSuccess;
        return failWith(hipErrorInvalidValue, "the pointer is " + (stray.empty() ? "not in an allocation" : stray));
    }
    while (true) {
        if (isWritten && found->isReadOnly) return failWith(hipErrorInvalidValue, "the memory is mapped read-only");
        const size_t left = found->bytesFrom(start);
        if (size <= left) return hipSuccess;
        // Mappings that touch form one range.
        found = found->origin == Origin::Mapped ? findAllocation(found->start + found->size) : std::nullopt;
        if (!found || found->origin != Origin::Mapped)
            return failWith(hipErrorInvalidValue,
                            concat(size, " bytes do not fit in the ", left, " left of an allocation"));
    }
}

} // namespace orochi::host
