// Memory that a graph's nodes allocate and free. Its address is fixed when the node is made.
#include "../../Orochi/platform/immortal.h"
#include "../core/allocations.h"
#include "../core/device.h"
#include "../core/operation.h"
#include "../core/queues.h"
#include "../memory/usage.h"

#include <map>

using namespace orochi;
using namespace orochi::host;

namespace {

struct GraphMemory;

struct GraphMemories {
    std::mutex mutex;
    std::map<const void*, std::weak_ptr<GraphMemory>> byAddress;
    Usage usage[kMostDevices];
};

GraphMemories& memories() { return immortal<GraphMemories>(); }

struct GraphMemory {
    hipMemAllocNodeParams parameters{};
    std::vector<hipMemAccessDesc> access;
    std::shared_ptr<GraphMemory> whileAllocated; ///< so that it can outlive the graph

    ~GraphMemory() {
        const std::lock_guard<std::mutex> lock(memories().mutex);
        memories().byAddress.erase(parameters.dptr);
        removeAllocation(parameters.dptr);
    }
};

hipError_t enqueueChange(hipStream_t stream, const std::shared_ptr<GraphMemory>& memory, bool allocates) {
    const hipMemAllocNodeParams& parameters = memory->parameters;
    changeAllocation(parameters.dptr, [&](Allocation& allocation) { allocation.awaitsFree = allocates; });
    return enqueue(stream, [memory, allocates, &parameters] {
        const std::lock_guard<std::mutex> lock(memories().mutex);
        if (allocates == (memory->whileAllocated != nullptr)) return Failure();
        Usage& usage = memories().usage[parameters.poolProps.location.id];
        allocates ? void(usage.add(parameters.bytesize)) : usage.subtract(parameters.bytesize);
        memory->whileAllocated = allocates ? memory : nullptr;
        changeAllocation(parameters.dptr, [&](Allocation& allocation) { allocation.isDormant = !allocates; });
        return Failure();
    });
}

hipError_t checkAttribute(int ordinal, hipGraphMemAttributeType attribute) {
    if (attribute >= hipGraphMemAttrUsedMemCurrent && attribute <= hipGraphMemAttrReservedMemHigh)
        return checkDevice(ordinal);
    return failWith(hipErrorInvalidValue, concat("there is no attribute ", attribute, " of graph memory"));
}

} // namespace

hipError_t orochi::host::makeAllocation(Operation& operation, hipMemAllocNodeParams& parameters) {
    ORO_TRY(checkLocation(parameters.poolProps.location));
    if (parameters.bytesize == 0) return failWith(hipErrorInvalidValue, "the size is 0");
    ORO_TRY(allocate(&parameters.dptr, parameters.bytesize, Origin::Graph));
    changeAllocation(parameters.dptr, [](Allocation& allocation) { allocation.isDormant = true; });
    const auto memory = std::make_shared<GraphMemory>();
    memory->access.assign(parameters.accessDescs, parameters.accessDescs + parameters.accessDescCount);
    memory->parameters = parameters;
    memory->parameters.accessDescs = memory->access.data();
    operation = {hipGraphNodeTypeMemAlloc, memory->parameters,
                 [memory](hipStream_t stream) { return enqueueChange(stream, memory, true); }};
    const std::lock_guard<std::mutex> lock(memories().mutex);
    memories().byAddress[parameters.dptr] = memory;
    return hipSuccess;
}

hipError_t orochi::host::makeFree(Operation& operation, void* address) {
    std::unique_lock<std::mutex> lock(memories().mutex);
    const auto found = memories().byAddress.find(address);
    const std::shared_ptr<GraphMemory> memory = found == memories().byAddress.end() ? nullptr : found->second.lock();
    lock.unlock();
    if (!memory) return failWith(hipErrorInvalidValue, "no graph allocates memory at this address");
    operation = {hipGraphNodeTypeMemFree, address,
                 [memory](hipStream_t stream) { return enqueueChange(stream, memory, false); }};
    return hipSuccess;
}

hipError_t hipDeviceGetGraphMemAttribute(int ordinal, hipGraphMemAttributeType attribute, void* value) {
    ORO_TRY(checkAttribute(ordinal, attribute));
    return memories().usage[ordinal].get(static_cast<Usage::Figure>(attribute), value);
}

hipError_t hipDeviceSetGraphMemAttribute(int ordinal, hipGraphMemAttributeType attribute, void* value) {
    ORO_TRY(checkAttribute(ordinal, attribute));
    return memories().usage[ordinal].set(static_cast<Usage::Figure>(attribute), value);
}

hipError_t hipDeviceGraphMemTrim(int ordinal) { return checkDevice(ordinal); }
