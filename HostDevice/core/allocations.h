// All memory is the process's own. A registry of allocations lets copies and kernels be checked.
#pragma once

#include "status.h"

#include <functional>
#include <memory>
#include <optional>

namespace orochi::host {

constexpr int kPoison = 0xa5;
constexpr size_t kAlignment = 256;

enum class Origin { Device, Managed, Pinned, Registered, Global, Mapped, Graph, KernelHeap };

struct Allocation {
    char* start = nullptr;
    size_t size = 0;
    Origin origin = Origin::Device;
    unsigned flags = 0;
    int device = 0;
    const void* parent = nullptr; ///< a global's module, or a pooled block's pool
    uint64_t id = 0;
    bool isReadOnly = false;
    bool synchronisesCopies = false;
    // A graph's memory keeps its address between launches. The first follows the calls, and the second the stream.
    bool awaitsFree = false, isDormant = false;

    bool isHost() const { return origin == Origin::Pinned || origin == Origin::Registered; }
    size_t bytesFrom(const void* address) const {
        return static_cast<size_t>(start + size - static_cast<const char*>(address));
    }
};

/// `companion` is kept until the memory is freed.
hipError_t allocate(void** address, size_t size, Origin origin, unsigned flags = 0,
                    std::shared_ptr<void> companion = nullptr);
void addAllocation(Allocation allocation, std::shared_ptr<void> owner = nullptr);
void removeAllocation(const void* start);
void removeAllocationsIf(const std::function<bool(const Allocation&)>& matches);

/// These take any address within an allocation.
std::optional<Allocation> findAllocation(const void* address);
hipError_t getAllocation(Allocation& allocation, const void* address);
void changeAllocation(const void* address, const std::function<void(Allocation&)>& change);

/// Fails if a range starts in an allocation and leaves it, or must be an allocation and is not.
hipError_t checkRange(const void* start, size_t size, bool mustBeKnown, bool isWritten = false);

} // namespace orochi::host
