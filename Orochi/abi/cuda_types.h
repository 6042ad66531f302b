// CUDA driver structures that have no twin in HIP. Members keep CUDA's names; enumerations are plain ints.
#ifndef CUEW_TYPES_H
#define CUEW_TYPES_H

#include "hip_types.h"

namespace cuew {

static_assert(sizeof(void*) == 8, "device addresses are passed as pointers, so Orochi needs a 64-bit target");

using StreamCallback = void (*)(hipStream_t stream, int status, void* userData);
using SharedSizeCallback = size_t (*)(int blockSize);

/// CUDA_MEMCPY2D
struct Memcpy2DDesc {
    size_t srcXInBytes, srcY;
    int srcMemoryType;
    const void* srcHost;
    const void* srcDevice;
    hipArray_const_t srcArray;
    size_t srcPitch;
    size_t dstXInBytes, dstY;
    int dstMemoryType;
    void* dstHost;
    void* dstDevice;
    hipArray_t dstArray;
    size_t dstPitch;
    size_t WidthInBytes, Height;
};

/// CUDA_MEMCPY3D
struct Memcpy3DDesc {
    size_t srcXInBytes, srcY, srcZ, srcLOD;
    int srcMemoryType;
    const void* srcHost;
    const void* srcDevice;
    hipArray_const_t srcArray;
    void* reserved0;
    size_t srcPitch, srcHeight;
    size_t dstXInBytes, dstY, dstZ, dstLOD;
    int dstMemoryType;
    void* dstHost;
    void* dstDevice;
    hipArray_t dstArray;
    void* reserved1;
    size_t dstPitch, dstHeight;
    size_t WidthInBytes, Height, Depth;
};

/// CUDA_KERNEL_NODE_PARAMS_v1
struct KernelNodeParams {
    hipFunction_t func;
    unsigned int gridDimX, gridDimY, gridDimZ;
    unsigned int blockDimX, blockDimY, blockDimZ;
    unsigned int sharedMemBytes;
    void** kernelParams;
    void** extra;
};

/// CUaccessPolicyWindow
struct AccessPolicyWindow {
    void* base_ptr;
    size_t num_bytes;
    float hitRatio;
    hipAccessProperty hitProp, missProp;
};

/// CUkernelNodeAttrValue
union KernelNodeAttribute {
    char pad[64];
    AccessPolicyWindow accessPolicyWindow;
    int cooperative;
    int priority;
};

/// CUmemAllocationProp
struct AllocationProp {
    hipMemAllocationType type;
    hipMemAllocationHandleType requestedHandleTypes;
    hipMemLocation location;
    void* win32HandleMetaData;
    struct {
        unsigned char compressionType, gpuDirectRDMACapable;
        unsigned short usage;
        unsigned char reserved[4];
    } allocFlags;
};

/// CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC
struct ExternalMipmapDesc {
    unsigned long long offset;
    HIP_ARRAY3D_DESCRIPTOR arrayDesc;
    unsigned int numLevels;
    unsigned int reserved[16];
};

/// CUarrayMapInfo
struct ArrayMapInfo {
    hipResourceType resourceType;
    void* resource;
    hipArraySparseSubresourceType subresourceType;
    decltype(hipArrayMapInfo::subresource) subresource;
    hipMemOperationType memOperationType;
    hipMemHandleType memHandleType;
    hipMemGenericAllocationHandle_t memHandle;
    unsigned long long offset;
    unsigned int deviceBitMask, flags;
    unsigned int reserved[2];
};

} // namespace cuew

#endif
