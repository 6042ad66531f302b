#include "../../contrib/hipew/include/hipew_versions.h"
#include "../platform/library.h"
#include "backend.h"

#include <cstring>

namespace orochi::hip {

static void upgrade(oroDeviceProp_t& now, const hipew5DeviceProp& old) {
#define ORO_COPY(member)                                                                                               \
    static_assert(std::is_same_v<decltype(now.member), decltype(old.member)>);                                         \
    std::memcpy(&now.member, &old.member, sizeof(decltype(now.member)))
    ORO_COPY(name);
    ORO_COPY(totalGlobalMem);
    ORO_COPY(sharedMemPerBlock);
    ORO_COPY(regsPerBlock);
    ORO_COPY(warpSize);
    ORO_COPY(maxThreadsPerBlock);
    ORO_COPY(maxThreadsDim);
    ORO_COPY(maxGridSize);
    ORO_COPY(clockRate);
    ORO_COPY(memoryClockRate);
    ORO_COPY(memoryBusWidth);
    ORO_COPY(totalConstMem);
    ORO_COPY(major);
    ORO_COPY(minor);
    ORO_COPY(multiProcessorCount);
    ORO_COPY(l2CacheSize);
    ORO_COPY(maxThreadsPerMultiProcessor);
    ORO_COPY(computeMode);
    ORO_COPY(clockInstructionRate);
    ORO_COPY(arch);
    ORO_COPY(concurrentKernels);
    ORO_COPY(pciDomainID);
    ORO_COPY(pciBusID);
    ORO_COPY(pciDeviceID);
    ORO_COPY(maxSharedMemoryPerMultiProcessor);
    ORO_COPY(isMultiGpuBoard);
    ORO_COPY(canMapHostMemory);
    ORO_COPY(gcnArchName);
    ORO_COPY(integrated);
    ORO_COPY(cooperativeLaunch);
    ORO_COPY(cooperativeMultiDeviceLaunch);
    ORO_COPY(maxTexture1DLinear);
    ORO_COPY(maxTexture1D);
    ORO_COPY(maxTexture2D);
    ORO_COPY(maxTexture3D);
    ORO_COPY(hdpMemFlushCntl);
    ORO_COPY(hdpRegFlushCntl);
    ORO_COPY(memPitch);
    ORO_COPY(textureAlignment);
    ORO_COPY(texturePitchAlignment);
    ORO_COPY(kernelExecTimeoutEnabled);
    ORO_COPY(ECCEnabled);
    ORO_COPY(tccDriver);
    ORO_COPY(cooperativeMultiDeviceUnmatchedFunc);
    ORO_COPY(cooperativeMultiDeviceUnmatchedGridDim);
    ORO_COPY(cooperativeMultiDeviceUnmatchedBlockDim);
    ORO_COPY(cooperativeMultiDeviceUnmatchedSharedMem);
    ORO_COPY(isLargeBar);
    ORO_COPY(asicRevision);
    ORO_COPY(managedMemory);
    ORO_COPY(directManagedMemAccessFromHost);
    ORO_COPY(concurrentManagedAccess);
    ORO_COPY(pageableMemoryAccess);
    ORO_COPY(pageableMemoryAccessUsesHostPageTables);
#undef ORO_COPY
    now.sharedMemPerBlockOptin = old.sharedMemPerBlock;
    now.sharedMemPerMultiprocessor = old.maxSharedMemoryPerMultiProcessor;
    now.unifiedAddressing = 1;
}

oroError_t GetDeviceProperties(oroDeviceProp_t* prop, oroDevice device) {
    if (!isHip5()) return ORO_HIP(GetDevicePropertiesR0600)(prop, device);
    // Not in hipew's table, where this name stands for the newer symbol.
    constexpr const char* kSymbol = "hipGetDeviceProperties";
    using Query = hipError_t (*)(hipew5DeviceProp*, int);
    const auto query = reinterpret_cast<Query>(platform::findSymbol(vendor().runtime()->handle, kSymbol));
    hipew5DeviceProp old{};
    ORO_TRY(nativeCall<RuntimePolicy>(query, kSymbol)(&old, device));
    *prop = {};
    upgrade(*prop, old);
    if (hipewRuntime.fnDeviceGetUuid) hipewRuntime.fnDeviceGetUuid(&prop->uuid, device);
    return oroSuccess;
}

} // namespace orochi::hip
