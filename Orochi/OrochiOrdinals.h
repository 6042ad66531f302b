// In HIP and CUDA a device is its ordinal. So after OrochiRuntime.h, which includes this, every call and structure has
// a device as its place in the order of oroDeviceGet, over both vendors. The calls still take handles too.
#pragma once

#include "Orochi.h"

#include <vector>

namespace Oro::detail::ported {

inline int deviceCount(oroApi api) {
    int count = 0;
    ::oroGetDeviceCount(&count, api);
    return count;
}

/// What is no device stays as it is, for the call to refuse or to take as the host.
inline oroDevice handleOf(int device) {
    oroDevice handle = device;
    if (device >= 0 && ::oroGetRawDevice(device) == device) ::oroDeviceGet(&handle, device);
    return handle;
}

/// The ordinal of the first device of the thread's vendor.
inline int firstOrdinal() { return ::oroGetCurAPI() == ORO_API_HIP ? 0 : deviceCount(ORO_API_HIP); }

inline oroError_t renumbered(oroError_t result, int* device) {
    return result != oroSuccess || *device < 0 ? result : ::oroDeviceGetIndex(device, *device);
}

/// With the vendor's own index. Another vendor's device becomes one that does not exist.
inline oroMemLocation toNative(oroMemLocation location) {
    if (location.type != oroMemLocationTypeDevice) return location;
    const oroDevice handle = handleOf(location.id);
    location.id =
        ::oroGetDeviceAPI(handle) == ::oroGetCurAPI() ? ::oroGetRawDevice(handle) : deviceCount(ORO_API_AUTOMATIC);
    return location;
}

inline void fromNative(oroMemLocation& location) {
    if (location.type == oroMemLocationTypeDevice) location.id += firstOrdinal();
}

/// A copy of an array of structures, in which each one's location is the vendor's.
template <class T>
class Native {
public:
    explicit Native(const T* given, size_t count = 1) : m_items(given, given ? given + count : given) {
        for (T& item : m_items) locationIn(item) = toNative(locationIn(item));
    }

    T* get() { return m_items.empty() ? nullptr : m_items.data(); }

private:
    static oroMemLocation& locationIn(oroMemLocation& location) { return location; }

    template <class Other>
    static oroMemLocation& locationIn(Other& item) {
        return item.location;
    }

    std::vector<T> m_items;
};

inline void renumberRange(void* data, size_t size, oroMemRangeAttribute attribute) {
    if (attribute == oroMemRangeAttributeReadMostly || attribute == oroMemRangeAttributeCoherencyMode) return;
    for (size_t i = 0; i < size / sizeof(int); ++i) renumbered(oroSuccess, static_cast<int*>(data) + i);
}

// NOLINTBEGIN(readability-identifier-naming): these stand for the C API's functions

inline oroError_t oroDeviceCanAccessPeer(int* canAccessPeer, int device, int peer) {
    const oroDevice own = handleOf(device), other = handleOf(peer);
    const bool areStrangers = own != device && other != peer && ::oroGetDeviceAPI(own) != ::oroGetDeviceAPI(other);
    if (!areStrangers || !canAccessPeer) return ::oroDeviceCanAccessPeer(canAccessPeer, own, other);
    *canAccessPeer = 0;
    return oroSuccess;
}

inline oroError_t oroCtxCreate(oroCtx* context, unsigned flags, oroDevice device) {
    return ::oroCtxCreate(context, flags, handleOf(device));
}

/// With the vendor's own handle, as in HIP.
inline oroError_t oroCtxCreate(oroCtx_t* context, unsigned flags, oroDevice device) {
    oroCtx made = nullptr;
    const oroError_t error = ::oroCtxCreate(context ? &made : nullptr, flags, handleOf(device));
    if (error == oroSuccess) *context = static_cast<oroCtx_t>(oroGetRawCtx(made));
    return error;
}

inline oroError_t oroGLGetDevices(unsigned* count, int* ordinals, unsigned capacity, oroGLDeviceList list) {
    const oroError_t error = ::oroGLGetDevices(count, ordinals, capacity, list);
    for (unsigned i = 0; error == oroSuccess && i < *count && i < capacity; ++i) renumbered(error, ordinals + i);
    return error;
}

inline oroError_t oroPointerGetAttributes(oroPointerAttribute_t* attributes, const void* ptr) {
    const oroError_t error = ::oroPointerGetAttributes(attributes, ptr);
    return error == oroSuccess ? renumbered(error, &attributes->device) : error;
}

inline oroError_t oroPointerGetAttribute(void* data, oroPointer_attribute attribute, oroDeviceptr_t ptr) {
    const oroError_t error = ::oroPointerGetAttribute(data, attribute, ptr);
    return attribute == ORO_POINTER_ATTRIBUTE_DEVICE_ORDINAL ? renumbered(error, static_cast<int*>(data)) : error;
}

inline oroError_t oroDrvPointerGetAttributes(unsigned count, oroPointer_attribute* attributes, void** data,
                                             oroDeviceptr_t ptr) {
    const oroError_t error = ::oroDrvPointerGetAttributes(count, attributes, data, ptr);
    for (unsigned i = 0; error == oroSuccess && i < count; ++i)
        if (attributes[i] == ORO_POINTER_ATTRIBUTE_DEVICE_ORDINAL) renumbered(error, static_cast<int*>(data[i]));
    return error;
}

inline oroError_t oroMemRangeGetAttribute(void* data, size_t size, oroMemRangeAttribute attribute, const void* ptr,
                                          size_t count) {
    const oroError_t error = ::oroMemRangeGetAttribute(data, size, attribute, ptr, count);
    if (error == oroSuccess) renumberRange(data, size, attribute);
    return error;
}

inline oroError_t oroMemRangeGetAttributes(void** data, size_t* sizes, oroMemRangeAttribute* attributes,
                                           size_t attributeCount, const void* ptr, size_t count) {
    const oroError_t error = ::oroMemRangeGetAttributes(data, sizes, attributes, attributeCount, ptr, count);
    for (size_t i = 0; error == oroSuccess && i < attributeCount; ++i) renumberRange(data[i], sizes[i], attributes[i]);
    return error;
}

inline oroError_t oroMemPoolCreate(oroMemPool_t* pool, const oroMemPoolProps* properties) {
    return ::oroMemPoolCreate(pool, Native(properties).get());
}

inline oroError_t oroMemPoolGetAccess(oroMemAccessFlags* flags, oroMemPool_t pool, oroMemLocation* location) {
    return ::oroMemPoolGetAccess(flags, pool, Native<oroMemLocation>(location).get());
}

inline oroError_t oroMemPoolSetAccess(oroMemPool_t pool, const oroMemAccessDesc* descs, size_t count) {
    return ::oroMemPoolSetAccess(pool, Native(descs, count).get(), count);
}

inline oroError_t oroMemCreate(oroMemGenericAllocationHandle_t* handle, size_t size, const oroMemAllocationProp* prop,
                               unsigned long long flags) {
    return ::oroMemCreate(handle, size, Native(prop).get(), flags);
}

inline oroError_t oroMemGetAccess(unsigned long long* flags, const oroMemLocation* location, void* ptr) {
    return ::oroMemGetAccess(flags, Native(location).get(), ptr);
}

inline oroError_t oroMemSetAccess(void* ptr, size_t size, const oroMemAccessDesc* descs, size_t count) {
    return ::oroMemSetAccess(ptr, size, Native(descs, count).get(), count);
}

inline oroError_t oroMemGetAllocationGranularity(size_t* granularity, const oroMemAllocationProp* prop,
                                                 oroMemAllocationGranularity_flags option) {
    return ::oroMemGetAllocationGranularity(granularity, Native(prop).get(), option);
}

inline oroError_t oroMemGetAllocationPropertiesFromHandle(oroMemAllocationProp* prop,
                                                          oroMemGenericAllocationHandle_t handle) {
    const oroError_t error = ::oroMemGetAllocationPropertiesFromHandle(prop, handle);
    if (error == oroSuccess) fromNative(prop->location);
    return error;
}

inline oroError_t oroGraphAddMemAllocNode(oroGraphNode_t* node, oroGraph_t graph, const oroGraphNode_t* dependencies,
                                          size_t count, oroMemAllocNodeParams* params) {
    if (!params) return ::oroGraphAddMemAllocNode(node, graph, dependencies, count, params);
    Native access(params->accessDescs, params->accessDescCount);
    oroMemAllocNodeParams native = *params;
    native.poolProps.location = toNative(native.poolProps.location);
    native.accessDescs = access.get();
    const oroError_t error = ::oroGraphAddMemAllocNode(node, graph, dependencies, count, &native);
    params->dptr = native.dptr;
    return error;
}

/// The list of accesses lasts until the thread's next call of this.
inline oroError_t oroGraphMemAllocNodeGetParams(oroGraphNode_t node, oroMemAllocNodeParams* params) {
    static thread_local std::vector<oroMemAccessDesc> access;
    const oroError_t error = ::oroGraphMemAllocNodeGetParams(node, params);
    if (error != oroSuccess || firstOrdinal() == 0) return error;
    fromNative(params->poolProps.location);
    access.assign(params->accessDescs, params->accessDescs + params->accessDescCount);
    for (oroMemAccessDesc& each : access) fromNative(each.location);
    params->accessDescs = access.data();
    return error;
}

// NOLINTEND(readability-identifier-naming)

} // namespace Oro::detail::ported

#include "OrochiOrdinals.gen.h"
