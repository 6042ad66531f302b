// Memory pools and stream-ordered allocation.
#include "../../Orochi/platform/immortal.h"
#include "../core/allocations.h"
#include "../core/capture.h"
#include "../core/device.h"
#include "../core/handles.h"
#include "../core/queues.h"
#include "../settings.h"
#include "usage.h"

#include <map>

using namespace orochi;
using namespace orochi::host;

struct ihipMemPoolHandle_t {
    hipMemPoolProps properties{};
    Usage usage;
    std::atomic<uint64_t> releaseThreshold{0};
    std::atomic<int> reuses[3] = {1, 1, 1};
    std::atomic<hipMemAccessFlags> access[kMostDevices] = {};
};

namespace {

using Pool = std::shared_ptr<ihipMemPoolHandle_t>;

struct Pools {
    Handles<ihipMemPoolHandle_t> all{"memory pool"};
    std::mutex mutex;
    hipMemPool_t defaults[kMostDevices] = {}, chosen[kMostDevices] = {};
};

Pools& pools() { return immortal<Pools>(); }

hipMemPool_t addPool(const hipMemPoolProps& properties) {
    hipMemPool_t pool = pools().all.add(std::make_shared<ihipMemPoolHandle_t>());
    pool->properties = properties;
    pool->access[properties.location.id] = hipMemAccessFlagsProtReadWrite;
    return pool;
}

bool isReuseSetting(hipMemPoolAttr attribute) {
    return attribute >= hipMemPoolReuseFollowEventDependencies && attribute <= hipMemPoolReuseAllowInternalDependencies;
}

hipError_t getFigure(Usage::Figure& figure, hipMemPoolAttr attribute) {
    constexpr Usage::Figure kFigures[] = {Usage::Reserved, Usage::ReservedHigh, Usage::Used, Usage::UsedHigh};
    if (attribute < hipMemPoolAttrReservedMemCurrent || attribute > hipMemPoolAttrUsedMemHigh)
        return failWith(hipErrorInvalidValue, concat("there is no pool attribute ", attribute));
    figure = kFigures[attribute - hipMemPoolAttrReservedMemCurrent];
    return hipSuccess;
}

} // namespace

hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t* pool, int ordinal) {
    ORO_TRY(checkDevice(ordinal));
    const std::lock_guard<std::mutex> lock(pools().mutex);
    hipMemPool_t& standard = pools().defaults[ordinal];
    if (!standard)
        standard = addPool(
            {hipMemAllocationTypePinned, hipMemHandleTypeNone, {hipMemLocationTypeDevice, ordinal}, nullptr, 0, {}});
    *pool = standard;
    return hipSuccess;
}

hipError_t hipDeviceGetMemPool(hipMemPool_t* pool, int ordinal) {
    if (hipDeviceGetDefaultMemPool(pool, ordinal) != hipSuccess) return hipErrorInvalidValue; // as cudart has it here
    const std::lock_guard<std::mutex> lock(pools().mutex);
    if (pools().chosen[ordinal]) *pool = pools().chosen[ordinal];
    return hipSuccess;
}

hipError_t hipDeviceSetMemPool(int ordinal, hipMemPool_t handle) {
    Pool pool;
    ORO_TRY(pools().all.get(pool, handle));
    if (pool->properties.location.id != ordinal)
        return failWith(hipErrorInvalidValue, concat("the pool is not on device ", ordinal));
    const std::lock_guard<std::mutex> lock(pools().mutex);
    pools().chosen[ordinal] = handle;
    return hipSuccess;
}

hipError_t hipMemPoolCreate(hipMemPool_t* pool, const hipMemPoolProps* properties) {
    ORO_TRY(checkLocation(properties->location));
    if (properties->allocType != hipMemAllocationTypePinned)
        return failWith(hipErrorInvalidValue, "a pool's allocation type must be Pinned");
    if (properties->handleTypes != hipMemHandleTypeNone)
        return failWith(hipErrorNotSupported, "the host device does not share pools between processes");
    *pool = addPool(*properties);
    return hipSuccess;
}

hipError_t hipMemPoolDestroy(hipMemPool_t handle) {
    Pool pool;
    ORO_TRY(pools().all.get(pool, handle));
    const int ordinal = pool->properties.location.id;
    const std::lock_guard<std::mutex> lock(pools().mutex);
    if (handle == pools().defaults[ordinal])
        return failWith(hipErrorInvalidValue, "a default pool cannot be destroyed");
    if (handle == pools().chosen[ordinal]) pools().chosen[ordinal] = nullptr;
    return pools().all.remove(handle);
}

hipError_t hipMemPoolTrimTo(hipMemPool_t handle, size_t /*bytesToKeep*/) {
    Pool pool;
    return pools().all.get(pool, handle);
}

hipError_t hipMemPoolGetAttribute(hipMemPool_t handle, hipMemPoolAttr attribute, void* value) {
    Pool pool;
    ORO_TRY(pools().all.get(pool, handle));
    if (isReuseSetting(attribute)) return *static_cast<int*>(value) = pool->reuses[attribute - 1], hipSuccess;
    if (attribute == hipMemPoolAttrReleaseThreshold)
        return *static_cast<uint64_t*>(value) = pool->releaseThreshold, hipSuccess;
    Usage::Figure figure{};
    ORO_TRY(getFigure(figure, attribute));
    return pool->usage.get(figure, value);
}

hipError_t hipMemPoolSetAttribute(hipMemPool_t handle, hipMemPoolAttr attribute, void* value) {
    Pool pool;
    ORO_TRY(pools().all.get(pool, handle));
    if (isReuseSetting(attribute)) return pool->reuses[attribute - 1] = *static_cast<int*>(value), hipSuccess;
    if (attribute == hipMemPoolAttrReleaseThreshold)
        return pool->releaseThreshold = *static_cast<uint64_t*>(value), hipSuccess;
    Usage::Figure figure{};
    ORO_TRY(getFigure(figure, attribute));
    return pool->usage.set(figure, value);
}

hipError_t hipMemPoolGetAccess(hipMemAccessFlags* flags, hipMemPool_t handle, hipMemLocation* location) {
    Pool pool;
    ORO_TRY(pools().all.get(pool, handle));
    ORO_TRY(checkLocation(*location));
    *flags = pool->access[location->id];
    return hipSuccess;
}

hipError_t hipMemPoolSetAccess(hipMemPool_t handle, const hipMemAccessDesc* descriptions, size_t count) {
    Pool pool;
    ORO_TRY(pools().all.get(pool, handle));
    for (size_t i = 0; i < count; ++i) {
        const auto [location, flags] = descriptions[i];
        ORO_TRY(checkLocation(location));
        if (location.id == pool->properties.location.id && flags != hipMemAccessFlagsProtReadWrite)
            return failWith(hipErrorInvalidDevice, "a pool's own device cannot lose its access");
        pool->access[location.id] = flags;
    }
    return hipSuccess;
}

hipError_t hipMallocFromPoolAsync(void** address, size_t size, hipMemPool_t handle, hipStream_t stream) {
    Pool pool;
    *address = nullptr;
    ORO_TRY(pools().all.get(pool, handle));
    if (size == 0) return hipSuccess;
    if (isCapturing(stream)) {
        hipMemAllocNodeParams parameters = {pool->properties, nullptr, 0, size, nullptr};
        Operation allocation;
        ORO_TRY(makeAllocation(allocation, parameters));
        ORO_TRY(submit(stream, std::move(allocation)));
        *address = parameters.dptr;
        return hipSuccess;
    }
    ORO_TRY(refuseInCapture(stream, "this allocation"));
    if (const size_t limit = pool->properties.maxSize; !pool->usage.add(size, limit != 0 ? limit : UINT64_MAX))
        return failWith(hipErrorOutOfMemory, concat(size, " more bytes do not fit in the pool"));
    ORO_TRY(allocate(address, size, Origin::Device, 0, {nullptr, [pool, size](void*) { pool->usage.subtract(size); }}));
    changeAllocation(*address, [&](Allocation& allocation) {
        allocation.parent = handle;
        allocation.device = pool->properties.location.id;
    });
    return hipSuccess;
}

hipError_t hipMallocAsync(void** address, size_t size, hipStream_t stream) {
    StreamInfo info;
    hipMemPool_t pool = nullptr;
    ORO_TRY(describeStream(info, stream));
    ORO_TRY(hipDeviceGetMemPool(&pool, info.device));
    return hipMallocFromPoolAsync(address, size, pool, stream);
}

hipError_t hipFreeAsync(void* address, hipStream_t stream) {
    if (!address && settings().hipMajor >= 7) return hipSuccess;
    const std::optional<Allocation> found = findAllocation(address);
    if (found && found->origin == Origin::Graph) {
        if (!found->awaitsFree && !isCapturing(stream))
            return failWith(hipErrorInvalidValue, "the graph's memory is not allocated now");
        Operation release;
        ORO_TRY(makeFree(release, address));
        return submit(stream, std::move(release));
    }
    if (!found || found->start != address || found->origin != Origin::Device || found->awaitsFree)
        return failWith(hipErrorInvalidValue, "the pointer is not the start of a live allocation of this kind");
    if (isCapturing(stream))
        return failWith(hipErrorInvalidValue, "a capture can free only memory that a graph allocates");
    ORO_TRY(refuseInCapture(stream, "this release"));
    changeAllocation(address, [](Allocation& allocation) { allocation.awaitsFree = true; });
    return enqueue(stream, [address] {
        removeAllocation(address);
        return Failure();
    });
}
