// What CUDA's APIs say of a device. Away from NVIDIA, CUDA's kernels see warps of 32 and compute capability 8.0.
#include "../../Orochi/core/routing.h"
#include "../../Orochi/cuda/properties.h"
#include "../../Orochi/platform/system.h"
#include "../../Orochi/platform/text.h"
#include "adapters.h"
#include "devices.h"
#include "nvidia.h"

namespace orochi::runtime {
namespace {

constexpr int kEmulatedMajor = 8, kEmulatedVersion = 80, kWarpSize = 32;

bool isNvidias(oroDevice device) { return device >= 0 && oroGetDeviceAPI(device) != ORO_API_HIP; }

// Numbers of the driver API, which the runtime API has no names for.
constexpr int kVirtualMemory = 102, kOwnHandles = platform::kWindows ? 104 : 103, kStreamOperations64 = 122;

oroError_t getAttributeWithoutProperty(int* value, int attribute, oroDevice device) {
    if (attribute <= 0 || attribute >= cudaDevAttrMax)
        return fail(oroErrorInvalidValue, concat("there is no device attribute ", attribute));
    // The rest tell of NVIDIA's features, and an older HIP refuses to be asked about these.
    *value = 0;
    const KeepLastFailure keep;
    if (attribute == kVirtualMemory || attribute == kOwnHandles)
        oroDeviceGetAttribute(value, oroDeviceAttributeVirtualMemoryManagementSupported, device);
    if (attribute == kStreamOperations64) oroDeviceGetAttribute(value, oroDeviceAttributeCanUseStreamWaitValue, device);
    return oroSuccess;
}

bool isNvidiasLimit(oroLimit_t limit) { return limit > oroLimitMallocHeapSize && isOnNvidia(); }

} // namespace

oroError_t CudaDriverGetVersion(int* version) {
    if (!hasAnyDevice()) return GiveVersion(version, 0);
    ORO_TRY(enter());
    return isOnNvidia() ? oroDriverGetVersion(version) : GiveVersion(version, kCudaVersion);
}

oroError_t CudaGetDeviceProperties(oroDeviceProp_t* prop, oroDevice device) {
    ORO_TRY(oroGetDeviceProperties(prop, device));
    if (isNvidias(device)) return oroSuccess;
    prop->major = kEmulatedMajor;
    prop->minor = 0;
    prop->warpSize = kWarpSize;
    // Versions of HIP leave these at 0, and programs divide by them or size their blocks with them.
    if (prop->sharedMemPerBlockOptin == 0) prop->sharedMemPerBlockOptin = prop->sharedMemPerBlock;
    if (prop->sharedMemPerMultiprocessor == 0) prop->sharedMemPerMultiprocessor = prop->sharedMemPerBlock;
    if (prop->regsPerMultiprocessor == 0) prop->regsPerMultiprocessor = prop->regsPerBlock;
    return oroSuccess;
}

oroError_t CudaDeviceGetAttribute(int* value, int attribute, oroDevice device) {
    if (!value) return fail(oroErrorInvalidValue, "the pointer for the attribute is null");
    const DeviceRoute route = routeDevice(device);
    if (!route.vendor) return lastFailure().error;
    if (isNvidias(device)) {
        using cuda::DriverPolicy;
        return ORO_CU(DeviceGetAttribute)(value, attribute, route.ordinal);
    }
    oroDeviceProp_t properties{};
    ORO_TRY(CudaGetDeviceProperties(&properties, device));
    bool isFound = false;
    cuda::forEachProperty(properties, [&](auto member, int number) {
        if (number != attribute) return;
        *value = static_cast<int>((std::min)(static_cast<long long>(member), static_cast<long long>(INT_MAX)));
        isFound = true;
    });
    return isFound ? oroSuccess : getAttributeWithoutProperty(value, attribute, device);
}

oroError_t CudaDeviceComputeCapability(int* major, int* minor, oroDevice device) {
    ORO_TRY(CudaDeviceGetAttribute(major, cudaDevAttrComputeCapabilityMajor, device));
    return CudaDeviceGetAttribute(minor, cudaDevAttrComputeCapabilityMinor, device);
}

oroError_t CudaDeviceGetP2PAttribute(int* value, int attribute, oroDevice device, oroDevice peer) {
    const int number = attribute - cudaDevP2PAttrPerformanceRank; // HIP has the same ones, from 0
    return DeviceGetP2PAttribute(value, static_cast<oroDeviceP2PAttr>(number), device, peer);
}

oroError_t CudaGetLimit(size_t* value, oroLimit_t limit) {
    if (!isNvidiasLimit(limit)) return oroDeviceGetLimit(value, limit);
    return callNvidia("cuCtxGetLimit", {Word(value), Word(limit)});
}

oroError_t CudaSetLimit(oroLimit_t limit, size_t value) {
    return isNvidiasLimit(limit) ? callNvidia("cuCtxSetLimit", {Word(limit), value}) : oroDeviceSetLimit(limit, value);
}

oroError_t CudaFuncGetAttribute(int* value, oroFunction_attribute attribute, oroFunction_t function) {
    ORO_TRY(oroFuncGetAttribute(value, attribute, function));
    const bool isVersion =
        attribute == ORO_FUNC_ATTRIBUTE_PTX_VERSION || attribute == ORO_FUNC_ATTRIBUTE_BINARY_VERSION;
    if (isVersion && !isOnNvidia()) *value = kEmulatedVersion;
    return oroSuccess;
}

oroError_t CudaFuncGetAttributes(oroFuncAttributes* attributes, const void* function) {
    ORO_TRY(oroFuncGetAttributes(attributes, function));
    if (!isOnNvidia()) attributes->ptxVersion = attributes->binaryVersion = kEmulatedVersion;
    return oroSuccess;
}

} // namespace orochi::runtime
