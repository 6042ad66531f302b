// The calls of CUDA and HIP that are not just one of Orochi's. tools/generate.py reads these declarations, and an entry
// point takes a function from here before it takes oro's of the same name.
//
// It has already made each oroDevice a handle, each `function` an oroFunction_t and each `symbol` a device's address.
#pragma once

#include "types.h"

namespace orochi::runtime {

// devices.cc
oroError_t Init(unsigned int flags);
oroError_t GetDeviceCount(int* count);
oroError_t DeviceGet(int* index, oroDevice device);
oroError_t SetDevice(oroDevice device);
oroError_t InitDevice(oroDevice device, unsigned int deviceFlags, unsigned int flags);
oroError_t DeviceReset();
oroError_t DevicePrimaryCtxReset(oroDevice device);
oroError_t DeviceCanAccessPeer(int* canAccessPeer, oroDevice device, oroDevice peer);
oroError_t DeviceGetP2PAttribute(int* value, oroDeviceP2PAttr attribute, oroDevice device, oroDevice peer);
oroError_t DeviceGetByPCIBusId(int* index, const char* pciBusId);
oroError_t GLGetDevices(unsigned int* count, int* indexes, unsigned int capacity, oroGLDeviceList deviceList);
oroError_t GiveVersion(int* version, int value);
oroError_t HipDriverGetVersion(int* version);
oroError_t Profile(bool isOn);

// cuda_view.cc
oroError_t CudaDriverGetVersion(int* version);
oroError_t CudaGetDeviceProperties(oroDeviceProp_t* prop, oroDevice device);
oroError_t CudaDeviceGetAttribute(int* value, int attribute, oroDevice device);
oroError_t CudaDeviceComputeCapability(int* major, int* minor, oroDevice device);
oroError_t CudaDeviceGetP2PAttribute(int* value, int attribute, oroDevice device, oroDevice peer);
oroError_t CudaGetLimit(size_t* value, oroLimit_t limit);
oroError_t CudaSetLimit(oroLimit_t limit, size_t value);
oroError_t CudaFuncGetAttribute(int* value, oroFunction_attribute attribute, oroFunction_t function);
oroError_t CudaFuncGetAttributes(oroFuncAttributes* attributes, const void* function);

// contexts.cc
oroError_t CtxCreate(oroCtx_t* ctx, unsigned int flags, oroDevice device);
oroError_t CtxDestroy(oroCtx_t ctx);
oroError_t CtxGetCurrent(oroCtx_t* current);
oroError_t CtxSetCurrent(oroCtx_t ctx);
oroError_t CtxGetApiVersion(oroCtx_t ctx, int* version);
oroError_t DevicePrimaryCtxRetain(oroCtx_t* ctx, oroDevice device);

// locations.cc
oroError_t PointerGetAttributes(oroPointerAttribute_t* attributes, const void* ptr);
oroError_t PointerGetAttribute(void* data, oroPointer_attribute attribute, oroDeviceptr_t ptr);
oroError_t CudaPointerGetAttribute(void* data, oroPointer_attribute attribute, oroDeviceptr_t ptr);
oroError_t DrvPointerGetAttributes(unsigned int count, oroPointer_attribute* attributes, void** data,
                                   oroDeviceptr_t ptr);
oroError_t MemRangeGetAttribute(void* data, size_t dataSize, oroMemRangeAttribute attribute, const void* ptr,
                                size_t count);
oroError_t MemRangeGetAttributes(void** data, size_t* dataSizes, oroMemRangeAttribute* attributes, size_t numAttributes,
                                 const void* ptr, size_t count);
oroError_t MemAdviseAt(const void* ptr, size_t count, oroMemoryAdvise advice, cudaMemLocation location);
oroError_t MemPrefetchTo(const void* ptr, size_t count, cudaMemLocation location, unsigned int flags,
                         oroStream_t stream);
oroError_t MemPoolCreate(oroMemPool_t* memPool, const oroMemPoolProps* poolProps);
oroError_t MemPoolGetAccess(oroMemAccessFlags* flags, oroMemPool_t memPool, oroMemLocation* location);
oroError_t MemPoolSetAccess(oroMemPool_t memPool, const oroMemAccessDesc* descList, size_t count);
oroError_t MemCreate(oroMemGenericAllocationHandle_t* handle, size_t size, const oroMemAllocationProp* prop,
                     unsigned long long flags);
oroError_t MemGetAccess(unsigned long long* flags, const oroMemLocation* location, void* ptr);
oroError_t MemSetAccess(void* ptr, size_t size, const oroMemAccessDesc* desc, size_t count);
oroError_t MemGetAllocationGranularity(size_t* granularity, const oroMemAllocationProp* prop,
                                       oroMemAllocationGranularity_flags option);
oroError_t MemGetAllocationPropertiesFromHandle(oroMemAllocationProp* prop, oroMemGenericAllocationHandle_t handle);
oroError_t GraphAddMemAllocNode(oroGraphNode_t* node, oroGraph_t graph, const oroGraphNode_t* dependencies,
                                size_t numDependencies, oroMemAllocNodeParams* params);
oroError_t GraphMemAllocNodeGetParams(oroGraphNode_t node, oroMemAllocNodeParams* params);

// transfers.cc
oroError_t Memcpy(void* to, const void* from, size_t size, oroMemcpyKind kind);
oroError_t MemcpyAsync(void* to, const void* from, size_t size, oroMemcpyKind kind, oroStream_t stream = nullptr);
oroError_t MemcpyPeer(void* to, oroDevice toDevice, const void* from, oroDevice fromDevice, size_t size);
oroError_t MemcpyPeerAsync(void* to, oroDevice toDevice, const void* from, oroDevice fromDevice, size_t size,
                           oroStream_t stream = nullptr);
oroError_t Memcpy3DPeer(const cudaMemcpy3DPeerParms* params);
oroError_t Memcpy3DPeerAsync(const cudaMemcpy3DPeerParms* params, oroStream_t stream = nullptr);
oroError_t Memcpy2DArrayToArray(oroArray_t dst, size_t dstX, size_t dstY, oroArray_const_t src, size_t srcX,
                                size_t srcY, size_t width, size_t height, oroMemcpyKind kind = oroMemcpyDeviceToDevice);
oroError_t MemcpyToSymbol(const void* variable, const void* src, size_t size, size_t offset = 0,
                          oroMemcpyKind kind = oroMemcpyHostToDevice);
oroError_t MemcpyToSymbolAsync(const void* variable, const void* src, size_t size, size_t offset, oroMemcpyKind kind,
                               oroStream_t stream = nullptr);
oroError_t StreamWaitEvent(oroStream_t stream, oroEvent_t awaited, unsigned int flags = 0);
oroError_t EventRecordWithFlags(oroEvent_t event, oroStream_t stream = nullptr, unsigned int flags = 0);
oroError_t ExtMallocWithFlags(void** ptr, size_t size, unsigned int flags);
oroError_t HostFree(void* hostPtr);

// launch.cc
oroError_t LaunchKernel(const void* kernel, dim3 gridDim, dim3 blockDim, void** args, size_t sharedMem = 0,
                        oroStream_t stream = nullptr);
oroError_t LaunchCooperativeKernel(const void* kernel, dim3 gridDim, dim3 blockDim, void** args, size_t sharedMem,
                                   oroStream_t stream);
oroError_t LaunchKernelEx(const cudaLaunchConfig_t* config, const void* kernel, void** args, oroStream_t defaultStream);
oroError_t ExtLaunchKernel(const void* kernel, dim3 gridDim, dim3 blockDim, void** args, size_t sharedMem,
                           oroStream_t stream, oroEvent_t start, oroEvent_t stop, int flags);
oroError_t LaunchCooperativeKernelMultiDevice(oroLaunchParams* launches, int numDevices, unsigned int flags);
oroError_t OccupancyOfClusters(int* result, const void* function, const cudaLaunchConfig_t* config, const char* call);

// kernels.cc
oroError_t GetFuncBySymbol(oroFunction_t* result, const void* function);
oroError_t FuncGetName(const char** name, const void* kernel);
oroError_t FuncGetParamInfo(const void* function, size_t index, size_t* offset, size_t* size);
oroError_t SuggestBlockSizeFor(int* gridSize, int* blockSize, oroFunction_t function, SharedMemoryOfBlock sharedMemOf,
                               size_t sharedMem, int blockSizeLimit, unsigned int flags);
oroError_t OccupancySuggestBlockSize(int* gridSize, int* blockSize, const void* function, OroSharedMemoryOf sharedMemOf,
                                     void* context, size_t sharedMem, int blockSizeLimit, unsigned int flags);
oroError_t OccupancyAvailableDynamicSMemPerBlock(size_t* sharedMem, const void* function, int numBlocks, int blockSize);
oroError_t GraphAddKernelNode(oroGraphNode_t* node, oroGraph_t graph, const oroGraphNode_t* dependencies,
                              size_t numDependencies, const oroKernelNodeParams* params);
oroError_t GraphKernelNodeGetParams(oroGraphNode_t node, oroKernelNodeParams* params);
oroError_t GraphKernelNodeSetParams(oroGraphNode_t node, const oroKernelNodeParams* params);
oroError_t GraphExecKernelNodeSetParams(oroGraphExec_t graphExec, oroGraphNode_t node,
                                        const oroKernelNodeParams* params);
oroError_t GraphExecUpdateWithInfo(oroGraphExec_t graphExec, oroGraph_t graph, cudaGraphExecUpdateResultInfo* info);

// modules.cc
oroError_t ModuleLoad(oroModule_t* module, const char* path);
oroError_t ModuleLoadData(oroModule_t* module, const void* image);
oroError_t ModuleLoadDataEx(oroModule_t* module, const void* image, unsigned int numOptions, oroJitOption* options,
                            void** optionValues);
oroError_t ModuleGetFunction(oroFunction_t* function, oroModule_t module, const char* name);

} // namespace orochi::runtime
