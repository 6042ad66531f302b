// The calls that have ordinals inside their structs and their answers.
#include "../../Orochi/platform/text.h"
#include "adapters.h"
#include "devices.h"
#include "fields.h"

#include <vector>

namespace orochi::runtime {
namespace {

/// Gives a location the index that its vendor has for the device.
oroError_t toNative(oroMemLocation& location) {
    if (location.type != oroMemLocationTypeDevice) return oroSuccess;
    const int ordinal = location.id;
    ORO_TRY(toHandle(location.id));
    if (ordinal < 0 || oroGetDeviceAPI(location.id) != oroGetCurAPI())
        return fail(oroErrorInvalidDevice, concat("device ", ordinal, " is not one of the current device's vendor"));
    location.id = oroGetRawDevice(location.id);
    return oroSuccess;
}

template <class T>
oroError_t toNative(T& item) {
    return toNative(item.location);
}

/// Calls with a copy of an array, whose locations are the vendor's.
template <class T, class Call>
oroError_t withNative(const T* given, size_t count, Call call) {
    std::vector<T> items(given, given ? given + count : given);
    for (T& item : items) ORO_TRY(toNative(item));
    return call(items.empty() ? nullptr : items.data());
}

void fromNative(oroMemLocation& location) {
    if (location.type == oroMemLocationTypeDevice) location.id = ordinalOf(location.id);
}

void renumberRange(void* data, size_t size, oroMemRangeAttribute attribute) {
    if (attribute == oroMemRangeAttributeReadMostly || attribute == oroMemRangeAttributeCoherencyMode) return;
    for (size_t i = 0; i < size / sizeof(int); ++i) renumbered(oroSuccess, static_cast<int*>(data) + i);
}

oroError_t getDeviceAt(int& device, cudaMemLocation location) {
    const bool isDevice = location.type == cudaMemLocationTypeDevice;
    device = isDevice ? location.id : oroCpuDeviceId;
    if (isDevice || location.type == cudaMemLocationTypeHost) return toHandle(device);
    if (location.type == cudaMemLocationTypeInvalid) return fail(oroErrorInvalidValue, "the location has no type");
    return fail(oroErrorNotSupported, "a location must be a device or the host, and not one of the host's NUMA nodes");
}

} // namespace

oroError_t PointerGetAttributes(oroPointerAttribute_t* attributes, const void* ptr) {
    ORO_TRY(oroPointerGetAttributes(attributes, ptr));
    return renumbered(oroSuccess, &attributes->device);
}

oroError_t PointerGetAttribute(void* data, oroPointer_attribute attribute, oroDeviceptr_t ptr) {
    const oroError_t error = oroPointerGetAttribute(data, attribute, ptr);
    return attribute == ORO_POINTER_ATTRIBUTE_DEVICE_ORDINAL ? renumbered(error, static_cast<int*>(data)) : error;
}

oroError_t CudaPointerGetAttribute(void* data, oroPointer_attribute attribute, oroDeviceptr_t ptr) {
    if (attribute != ORO_POINTER_ATTRIBUTE_MEMORY_TYPE || !data) return PointerGetAttribute(data, attribute, ptr);
    oroMemoryType type{};
    ORO_TRY(oroPointerGetAttribute(&type, attribute, ptr));
    copyField(*static_cast<CUmemorytype*>(data), type);
    return oroSuccess;
}

oroError_t DrvPointerGetAttributes(unsigned int count, oroPointer_attribute* attributes, void** data,
                                   oroDeviceptr_t ptr) {
    ORO_TRY(oroDrvPointerGetAttributes(count, attributes, data, ptr));
    for (unsigned i = 0; i < count; ++i)
        if (attributes[i] == ORO_POINTER_ATTRIBUTE_DEVICE_ORDINAL) renumbered(oroSuccess, static_cast<int*>(data[i]));
    return oroSuccess;
}

oroError_t MemRangeGetAttribute(void* data, size_t dataSize, oroMemRangeAttribute attribute, const void* ptr,
                                size_t count) {
    ORO_TRY(oroMemRangeGetAttribute(data, dataSize, attribute, ptr, count));
    renumberRange(data, dataSize, attribute);
    return oroSuccess;
}

oroError_t MemRangeGetAttributes(void** data, size_t* dataSizes, oroMemRangeAttribute* attributes, size_t numAttributes,
                                 const void* ptr, size_t count) {
    ORO_TRY(oroMemRangeGetAttributes(data, dataSizes, attributes, numAttributes, ptr, count));
    for (size_t i = 0; i < numAttributes; ++i) renumberRange(data[i], dataSizes[i], attributes[i]);
    return oroSuccess;
}

oroError_t MemAdviseAt(const void* ptr, size_t count, oroMemoryAdvise advice, cudaMemLocation location) {
    const bool isPlaced = advice != oroMemAdviseSetReadMostly && advice != oroMemAdviseUnsetReadMostly &&
                          advice != oroMemAdviseUnsetPreferredLocation;
    int device = 0;
    if (isPlaced) ORO_TRY(getDeviceAt(device, location));
    return oroMemAdvise(ptr, count, advice, device);
}

oroError_t MemPrefetchTo(const void* ptr, size_t count, cudaMemLocation location, unsigned int flags,
                         oroStream_t stream) {
    if (flags != 0) return fail(oroErrorInvalidValue, "a prefetch has no flags");
    int device = 0;
    ORO_TRY(getDeviceAt(device, location));
    return oroMemPrefetchAsync(ptr, count, device, stream);
}

oroError_t MemPoolCreate(oroMemPool_t* memPool, const oroMemPoolProps* poolProps) {
    return withNative(poolProps, 1, [&](auto* native) { return oroMemPoolCreate(memPool, native); });
}

oroError_t MemPoolGetAccess(oroMemAccessFlags* flags, oroMemPool_t memPool, oroMemLocation* location) {
    return withNative(location, 1, [&](auto* native) { return oroMemPoolGetAccess(flags, memPool, native); });
}

oroError_t MemPoolSetAccess(oroMemPool_t memPool, const oroMemAccessDesc* descList, size_t count) {
    return withNative(descList, count, [&](auto* native) { return oroMemPoolSetAccess(memPool, native, count); });
}

oroError_t MemCreate(oroMemGenericAllocationHandle_t* handle, size_t size, const oroMemAllocationProp* prop,
                     unsigned long long flags) {
    return withNative(prop, 1, [&](auto* native) { return oroMemCreate(handle, size, native, flags); });
}

oroError_t MemGetAccess(unsigned long long* flags, const oroMemLocation* location, void* ptr) {
    return withNative(location, 1, [&](auto* native) { return oroMemGetAccess(flags, native, ptr); });
}

oroError_t MemSetAccess(void* ptr, size_t size, const oroMemAccessDesc* desc, size_t count) {
    return withNative(desc, count, [&](auto* native) { return oroMemSetAccess(ptr, size, native, count); });
}

oroError_t MemGetAllocationGranularity(size_t* granularity, const oroMemAllocationProp* prop,
                                       oroMemAllocationGranularity_flags option) {
    return withNative(prop, 1,
                      [&](auto* native) { return oroMemGetAllocationGranularity(granularity, native, option); });
}

oroError_t MemGetAllocationPropertiesFromHandle(oroMemAllocationProp* prop, oroMemGenericAllocationHandle_t handle) {
    ORO_TRY(oroMemGetAllocationPropertiesFromHandle(prop, handle));
    fromNative(prop->location);
    return oroSuccess;
}

oroError_t GraphAddMemAllocNode(oroGraphNode_t* node, oroGraph_t graph, const oroGraphNode_t* dependencies,
                                size_t numDependencies, oroMemAllocNodeParams* params) {
    if (!params) return oroGraphAddMemAllocNode(node, graph, dependencies, numDependencies, params);
    return withNative(params->accessDescs, params->accessDescCount, [&](const oroMemAccessDesc* access) {
        oroMemAllocNodeParams native = *params;
        native.accessDescs = access;
        ORO_TRY(toNative(native.poolProps));
        ORO_TRY(oroGraphAddMemAllocNode(node, graph, dependencies, numDependencies, &native));
        params->dptr = native.dptr;
        return oroSuccess;
    });
}

// The list of accesses lasts until the thread's next call of this.
oroError_t GraphMemAllocNodeGetParams(oroGraphNode_t node, oroMemAllocNodeParams* params) {
    static thread_local std::vector<oroMemAccessDesc> access;
    ORO_TRY(oroGraphMemAllocNodeGetParams(node, params));
    fromNative(params->poolProps.location);
    access.assign(params->accessDescs, params->accessDescs + params->accessDescCount);
    for (oroMemAccessDesc& each : access) fromNative(each.location);
    params->accessDescs = access.data();
    return oroSuccess;
}

} // namespace orochi::runtime
