#include "../platform/text.h"
#include "backend.h"

#include <vector>

namespace orochi::cuda {

static AllocationProp toCuda(const oroMemAllocationProp& p) {
    return {p.type,
            p.requestedHandleType,
            p.location,
            p.win32HandleMetaData,
            {p.allocFlags.compressionType, p.allocFlags.gpuDirectRDMACapable, p.allocFlags.usage, {}}};
}

oroError_t MemCreate(oroMemGenericAllocationHandle_t* handle, size_t size, const oroMemAllocationProp* prop,
                     unsigned long long flags) {
    const AllocationProp native = toCuda(*prop);
    return ORO_CU(MemCreate)(handle, size, &native, flags);
}

oroError_t MemGetAllocationGranularity(size_t* granularity, const oroMemAllocationProp* prop,
                                       oroMemAllocationGranularity_flags option) {
    const AllocationProp native = toCuda(*prop);
    return ORO_CU(MemGetAllocationGranularity)(granularity, &native, option);
}

oroError_t MemGetAllocationPropertiesFromHandle(oroMemAllocationProp* prop, oroMemGenericAllocationHandle_t handle) {
    AllocationProp p{};
    ORO_TRY(ORO_CU(MemGetAllocationPropertiesFromHandle)(&p, handle));
    *prop = {p.type,
             p.requestedHandleTypes,
             p.location,
             p.win32HandleMetaData,
             {p.allocFlags.compressionType, p.allocFlags.gpuDirectRDMACapable, p.allocFlags.usage}};
    return oroSuccess;
}

oroError_t MemMapArrayAsync(oroArrayMapInfo* mapInfoList, unsigned int count, oroStream_t stream) {
    std::vector<ArrayMapInfo> native;
    for (unsigned i = 0; i < count; ++i) {
        const oroArrayMapInfo& m = mapInfoList[i];
        if (m.resourceType != oroResourceTypeArray)
            return fail(oroErrorNotSupported, concat("entry ", i,
                                                     " is not a plain array: HIP's structure has no place "
                                                     "for the handle of a mipmapped one"));
        native.push_back({m.resourceType,
                          m.resource.array,
                          m.subresourceType,
                          m.subresource,
                          m.memOperationType,
                          m.memHandleType,
                          m.memHandle.memHandle,
                          m.offset,
                          m.deviceBitMask,
                          m.flags,
                          {}});
    }
    return ORO_CU(MemMapArrayAsync)(native.data(), count, stream);
}

} // namespace orochi::cuda
