/* What HIP 5 and HIP 7 lay out differently from HIP 6. Only the HIP backend and its tests include this. */
#ifndef HIPEW_VERSIONS_H
#define HIPEW_VERSIONS_H

#include "hip_types.h"

/** hipDeviceProp_t from 5.2 to 5.7, which the plain symbol hipGetDeviceProperties fills in every version. */
typedef struct hipew5DeviceProp {
    char name[256];
    size_t totalGlobalMem;
    size_t sharedMemPerBlock;
    int regsPerBlock;
    int warpSize;
    int maxThreadsPerBlock;
    int maxThreadsDim[3];
    int maxGridSize[3];
    int clockRate;
    int memoryClockRate;
    int memoryBusWidth;
    size_t totalConstMem;
    int major;
    int minor;
    int multiProcessorCount;
    int l2CacheSize;
    int maxThreadsPerMultiProcessor;
    int computeMode;
    int clockInstructionRate;
    hipDeviceArch_t arch;
    int concurrentKernels;
    int pciDomainID;
    int pciBusID;
    int pciDeviceID;
    size_t maxSharedMemoryPerMultiProcessor;
    int isMultiGpuBoard;
    int canMapHostMemory;
    int gcnArch;
    char gcnArchName[256];
    int integrated;
    int cooperativeLaunch;
    int cooperativeMultiDeviceLaunch;
    int maxTexture1DLinear;
    int maxTexture1D;
    int maxTexture2D[2];
    int maxTexture3D[3];
    unsigned int* hdpMemFlushCntl;
    unsigned int* hdpRegFlushCntl;
    size_t memPitch;
    size_t textureAlignment;
    size_t texturePitchAlignment;
    int kernelExecTimeoutEnabled;
    int ECCEnabled;
    int tccDriver;
    int cooperativeMultiDeviceUnmatchedFunc;
    int cooperativeMultiDeviceUnmatchedGridDim;
    int cooperativeMultiDeviceUnmatchedBlockDim;
    int cooperativeMultiDeviceUnmatchedSharedMem;
    int isLargeBar;
    int asicRevision;
    int managedMemory;
    int directManagedMemAccessFromHost;
    int concurrentManagedAccess;
    int pageableMemoryAccess;
    int pageableMemoryAccessUsesHostPageTables;
} hipew5DeviceProp;

/** The members that it shares with today's hipDeviceProp_t. */
/* clang-format off */
#define HIPEW5_DEVICE_PROPERTIES(X) \
    X(name) X(totalGlobalMem) X(sharedMemPerBlock) X(regsPerBlock) X(warpSize) X(maxThreadsPerBlock) \
    X(maxThreadsDim) X(maxGridSize) X(clockRate) X(memoryClockRate) X(memoryBusWidth) X(totalConstMem) X(major) \
    X(minor) X(multiProcessorCount) X(l2CacheSize) X(maxThreadsPerMultiProcessor) X(computeMode) \
    X(clockInstructionRate) X(arch) X(concurrentKernels) X(pciDomainID) X(pciBusID) X(pciDeviceID) \
    X(maxSharedMemoryPerMultiProcessor) X(isMultiGpuBoard) X(canMapHostMemory) X(gcnArchName) X(integrated) \
    X(cooperativeLaunch) X(cooperativeMultiDeviceLaunch) X(maxTexture1DLinear) X(maxTexture1D) X(maxTexture2D) \
    X(maxTexture3D) X(hdpMemFlushCntl) X(hdpRegFlushCntl) X(memPitch) X(textureAlignment) X(texturePitchAlignment) \
    X(kernelExecTimeoutEnabled) X(ECCEnabled) X(tccDriver) X(cooperativeMultiDeviceUnmatchedFunc) \
    X(cooperativeMultiDeviceUnmatchedGridDim) X(cooperativeMultiDeviceUnmatchedBlockDim) \
    X(cooperativeMultiDeviceUnmatchedSharedMem) X(isLargeBar) X(asicRevision) X(managedMemory) \
    X(directManagedMemAccessFromHost) X(concurrentManagedAccess) X(pageableMemoryAccess) \
    X(pageableMemoryAccessUsesHostPageTables)
/* clang-format on */

/** hipMemoryType before 6.0. */
enum hipew5MemoryType {
    hipew5MemoryTypeHost = 0,
    hipew5MemoryTypeDevice = 1,
    hipew5MemoryTypeArray = 2,
    hipew5MemoryTypeUnified = 3,
    hipew5MemoryTypeManaged = 4
};

/** hipKernelNodeAttrValue with the padding that it has since 7.0, and room for every earlier version. */
typedef union hipew7KernelNodeAttrValue {
    char padding[64];
    hipKernelNodeAttrValue value;
} hipew7KernelNodeAttrValue;

#endif
