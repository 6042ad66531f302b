#include "../../Orochi/abi/hip_versions.h"
#include "../../Orochi/platform/files.h"
#include "../core/device.h"
#include "../language/abi.h"
#include "../settings.h"
#include "../textures/array.h"

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstring>

using namespace orochi;
using namespace orochi::host;

namespace {

std::string processorName() {
    const platform::File file = platform::openFile("/proc/cpuinfo", "r");
    for (char line[256]; file && std::fgets(line, sizeof line, file.get());)
        if (const char* colon = std::strchr(line, ':'); colon && startsWith(line, "model name"))
            return concat(": ", trim(colon + 1));
    return "";
}

void describeTextureLimits(hipDeviceProp_t& p) {
    constexpr int kSide = kLargestTexture;
    p.textureAlignment = p.surfaceAlignment = kAlignment;
    p.texturePitchAlignment = kTexturePitchAlignment;
    p.maxTexture1D = p.maxTexture1DMipmap = p.maxTextureCubemap = p.maxSurface1D = p.maxSurfaceCubemap = kSide;
    p.maxTexture1DLinear = kLargestLinearTexture;
    for (int* plane : {p.maxTexture2D, p.maxTexture2DMipmap, p.maxTexture2DLinear, p.maxTexture2DGather, p.maxSurface2D,
                       p.maxTexture2DLayered, p.maxSurface2DLayered})
        plane[0] = plane[1] = kSide;
    for (int* volume : {p.maxTexture3D, p.maxTexture3DAlt, p.maxSurface3D}) std::fill_n(volume, 3, kLargestVolume);
    for (int* layered :
         {p.maxTexture1DLayered, p.maxTextureCubemapLayered, p.maxSurface1DLayered, p.maxSurfaceCubemapLayered})
        layered[0] = kSide, layered[1] = kMostLayers;
    p.maxTexture2DLayered[2] = p.maxSurface2DLayered[2] = kMostLayers;
    p.maxTexture2DLinear[2] = INT_MAX;
}

hipDeviceProp_t describeDevice(int ordinal) {
    static const std::string* const name = new std::string("Orochi host device (CPU" + processorName() + ')');
    hipDeviceProp_t p{};
    copyText(*name, p.name, sizeof p.name);
    copyText(settings().architecture(), p.gcnArchName, sizeof p.gcnArchName);
    copyText(concat("OrochiHost-", ordinal), p.uuid.bytes, sizeof p.uuid.bytes);
    p.pciDeviceID = ordinal;
    p.totalGlobalMem = totalMemory();
    p.sharedMemPerBlock = p.sharedMemPerBlockOptin = p.sharedMemPerMultiprocessor = p.maxSharedMemoryPerMultiProcessor =
        oro_host::kMaxSharedBytes;
    p.totalConstMem = p.memPitch = INT_MAX;
    p.warpSize = static_cast<int>(settings().waveSize);
    p.multiProcessorCount = static_cast<int>(settings().workerCount);
    p.maxThreadsPerBlock = p.maxThreadsPerMultiProcessor = oro_host::kMaxBlockSize;
    std::fill_n(p.maxThreadsDim, 3, oro_host::kMaxBlockSize);
    p.maxGridSize[0] = INT_MAX;
    p.maxGridSize[1] = p.maxGridSize[2] = USHRT_MAX;
    p.maxBlocksPerMultiProcessor = 1;
    p.integrated = p.canMapHostMemory = p.unifiedAddressing = p.managedMemory = p.concurrentManagedAccess = 1;
    p.cooperativeLaunch = p.hostRegisterSupported = p.hostNativeAtomicSupported = p.memoryPoolsSupported = 1;
    p.cooperativeMultiDeviceLaunch = p.concurrentKernels = p.deviceOverlap = p.asyncEngineCount = 1;
    p.pageableMemoryAccess = settings().checks ? 0 : 1;
    p.arch = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0}; // all but dynamic parallelism
    describeTextureLimits(p);
    return p;
}

// What the device lacks is zero.
size_t attributeOf(const hipDeviceProp_t& p, hipDeviceAttribute_t attribute) {
    switch (attribute) {
    case hipDeviceAttributeWarpSize: return settings().waveSize;
    case hipDeviceAttributeMultiprocessorCount:
    case hipDeviceAttributePhysicalMultiProcessorCount: return settings().workerCount;
    case hipDeviceAttributeMaxThreadsPerBlock:
    case hipDeviceAttributeMaxThreadsPerMultiProcessor:
    case hipDeviceAttributeMaxThreadsDim:
    case hipDeviceAttributeMaxBlockDimX:
    case hipDeviceAttributeMaxBlockDimY:
    case hipDeviceAttributeMaxBlockDimZ: return oro_host::kMaxBlockSize;
    case hipDeviceAttributeMaxGridDimX:
    case hipDeviceAttributeMaxPitch:
    case hipDeviceAttributeTotalConstantMemory: return INT_MAX;
    case hipDeviceAttributeMaxGridDimY:
    case hipDeviceAttributeMaxGridDimZ: return USHRT_MAX;
    case hipDeviceAttributeMaxSharedMemoryPerBlock:
    case hipDeviceAttributeSharedMemPerBlockOptin:
    case hipDeviceAttributeSharedMemPerMultiprocessor:
    case hipDeviceAttributeMaxSharedMemoryPerMultiprocessor: return p.sharedMemPerBlock;
    case hipDeviceAttributeTotalGlobalMem: return p.totalGlobalMem;
    case hipDeviceAttributePciDeviceId: return static_cast<size_t>(p.pciDeviceID);
    case hipDeviceAttributePageableMemoryAccess: return static_cast<size_t>(p.pageableMemoryAccess);
    case hipDeviceAttributeTextureAlignment:
    case hipDeviceAttributeSurfaceAlignment: return kAlignment;
    case hipDeviceAttributeTexturePitchAlignment: return kTexturePitchAlignment;
    case hipDeviceAttributeMaxTexture1DLinear: return kLargestLinearTexture;
    case hipDeviceAttributeMaxSurface3D:
    case hipDeviceAttributeMaxTexture3DWidth:
    case hipDeviceAttributeMaxTexture3DHeight:
    case hipDeviceAttributeMaxTexture3DDepth:
    case hipDeviceAttributeMaxTexture3DAlt: return kLargestVolume;
    case hipDeviceAttributeMaxSurface1D:
    case hipDeviceAttributeMaxSurface1DLayered:
    case hipDeviceAttributeMaxSurface2D:
    case hipDeviceAttributeMaxSurface2DLayered:
    case hipDeviceAttributeMaxSurfaceCubemap:
    case hipDeviceAttributeMaxSurfaceCubemapLayered:
    case hipDeviceAttributeMaxTexture1DWidth:
    case hipDeviceAttributeMaxTexture1DLayered:
    case hipDeviceAttributeMaxTexture1DMipmap:
    case hipDeviceAttributeMaxTexture2DWidth:
    case hipDeviceAttributeMaxTexture2DHeight:
    case hipDeviceAttributeMaxTexture2DGather:
    case hipDeviceAttributeMaxTexture2DLayered:
    case hipDeviceAttributeMaxTexture2DLinear:
    case hipDeviceAttributeMaxTexture2DMipmap:
    case hipDeviceAttributeMaxTextureCubemap:
    case hipDeviceAttributeMaxTextureCubemapLayered: return kLargestTexture;
    case hipDeviceAttributeMaxBlocksPerMultiProcessor:
    case hipDeviceAttributeIntegrated:
    case hipDeviceAttributeCanMapHostMemory:
    case hipDeviceAttributeUnifiedAddressing:
    case hipDeviceAttributeManagedMemory:
    case hipDeviceAttributeConcurrentManagedAccess:
    case hipDeviceAttributeCooperativeMultiDeviceLaunch:
    case hipDeviceAttributeConcurrentKernels:
    case hipDeviceAttributeDeviceOverlap:
    case hipDeviceAttributeAsyncEngineCount:
    case hipDeviceAttributeMemoryPoolsSupported:
    case hipDeviceAttributeVirtualMemoryManagementSupported:
    case hipDeviceAttributeCanUseStreamWaitValue:
    case hipDeviceAttributeImageSupport:
    case hipDeviceAttributeCooperativeLaunch:
    case hipDeviceAttributeHostRegisterSupported:
    case hipDeviceAttributeHostNativeAtomicSupported: return 1;
    default: return 0;
    }
}

hipError_t giveText(const std::string& text, char* buffer, int capacity, int ordinal) {
    if (capacity <= 0) return failWith(hipErrorInvalidValue, concat("the length is ", capacity));
    copyText(text, buffer, static_cast<size_t>(capacity));
    return checkDevice(ordinal);
}

std::string busIdOf(int ordinal) { return concat("0000:00:", hexadecimal(static_cast<unsigned>(ordinal), 2), ".0"); }

} // namespace

hipError_t hipGetDevicePropertiesR0600(hipDeviceProp_t* properties, int ordinal) {
    ORO_TRY(checkDevice(ordinal));
    *properties = describeDevice(ordinal);
    return hipSuccess;
}

// Under this name every version fills HIP 5's layout.
extern "C" __attribute__((visibility("default"))) hipError_t
oldProperties(hipew5DeviceProp* old, int ordinal) __asm__("hipGetDeviceProperties");

hipError_t oldProperties(hipew5DeviceProp* old, int ordinal) {
    ORO_TRY(checkDevice(ordinal));
    const hipDeviceProp_t now = describeDevice(ordinal);
    *old = {};
#define ORO_COPY(member) std::memcpy(&old->member, &now.member, sizeof(decltype(now.member)));
    HIPEW5_DEVICE_PROPERTIES(ORO_COPY)
#undef ORO_COPY
    return hipSuccess;
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int ordinal) {
    const bool isKnown =
        (attribute >= 0 && attribute <= hipDeviceAttributeHostRegisterSupported) ||
        (attribute >= hipDeviceAttributeAmdSpecificBegin && attribute <= hipDeviceAttributeWallClockRate);
    if (!isKnown) return failWith(hipErrorInvalidValue, concat("there is no device attribute ", attribute));
    *value = static_cast<int>(std::min<size_t>(attributeOf(describeDevice(ordinal), attribute), INT_MAX));
    return checkDevice(ordinal);
}

hipError_t hipDeviceGetName(char* name, int capacity, hipDevice_t ordinal) {
    return giveText(describeDevice(ordinal).name, name, capacity, ordinal);
}

hipError_t hipDeviceGetPCIBusId(char* id, int capacity, int ordinal) {
    return giveText(busIdOf(ordinal), id, capacity, ordinal);
}

hipError_t hipDeviceGetByPCIBusId(int* ordinal, const char* id) {
    for (*ordinal = 0; *ordinal < settings().deviceCount; ++*ordinal)
        if (busIdOf(*ordinal) == lowercase(id)) return hipSuccess;
    return failWith(hipErrorInvalidDevice, concat("no device has the address ", id));
}

hipError_t hipDeviceGetUuid(hipUUID* uuid, hipDevice_t ordinal) {
    *uuid = describeDevice(ordinal).uuid;
    return checkDevice(ordinal);
}

hipError_t hipDeviceTotalMem(size_t* bytes, hipDevice_t ordinal) {
    *bytes = totalMemory();
    return checkDevice(ordinal);
}

hipError_t hipDeviceComputeCapability(int* major, int* minor, hipDevice_t ordinal) {
    *major = *minor = 0;
    return checkDevice(ordinal);
}
