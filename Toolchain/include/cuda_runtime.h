/* CUDA's runtime API with its C++ overloads. oroc++ includes it in each .cu file. */
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

#include "cuda_runtime_api.h"
#include "oro_runtime/launch.h"

#ifdef __cplusplus
extern "C++" {
#include <utility>

#define ORO_API(name) cuda##name
#include "oro_runtime/overloads.h"
#undef ORO_API

static inline cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags) {
    return ::cudaEventCreateWithFlags(event, flags);
}

template <class T>
static inline cudaError_t cudaFuncGetName(const char** name, T* kernel) {
    return ::cudaFuncGetName(name, (const void*)kernel);
}

template <class T>
static inline cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* sharedMem, T* kernel, int numBlocks,
                                                                    int blockSize) {
    return ::cudaOccupancyAvailableDynamicSMemPerBlock(sharedMem, (const void*)kernel, numBlocks, blockSize);
}

template <class T>
static inline cudaError_t cudaOccupancyMaxActiveClusters(int* count, T* kernel, const cudaLaunchConfig_t* config) {
    return ::cudaOccupancyMaxActiveClusters(count, (const void*)kernel, config);
}

template <class T>
static inline cudaError_t cudaOccupancyMaxPotentialClusterSize(int* size, T* kernel, const cudaLaunchConfig_t* config) {
    return ::cudaOccupancyMaxPotentialClusterSize(size, (const void*)kernel, config);
}

template <class... Parameters, class... Arguments>
static inline cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config, void (*kernel)(Parameters...),
                                             Arguments&&... arguments) {
    return [&](Parameters... converted) {
        void* addresses[] = {(void*)&converted..., nullptr};
        return ::cudaLaunchKernelExC(config, (const void*)kernel, addresses);
    }(std::forward<Arguments>(arguments)...);
}

// ---- As before CUDA 12 ----

static inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t* graphExec, cudaGraph_t graph,
                                               cudaGraphNode_t* errorNode, char* log, size_t logSize) {
    const cudaError_t error = ::cudaGraphInstantiateWithFlags(graphExec, graph, 0);
    if (errorNode) *errorNode = nullptr;
    if (log && logSize != 0) log[0] = '\0';
    return error;
}

static inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t graphExec, cudaGraph_t graph, cudaGraphNode_t* errorNode,
                                              cudaGraphExecUpdateResult* result) {
    cudaGraphExecUpdateResultInfo info = {cudaGraphExecUpdateError, nullptr, nullptr};
    const cudaError_t error = ::cudaGraphExecUpdate(graphExec, graph, &info);
    if (errorNode) *errorNode = info.errorNode;
    if (result) *result = info.result;
    return error;
}

// ---- As in CUDA 13 ----

static inline cudaError_t cudaMemAdvise(const void* ptr, size_t count, cudaMemoryAdvise advice,
                                        cudaMemLocation location) {
    return ::cudaMemAdvise_v2(ptr, count, advice, location);
}

static inline cudaError_t cudaMemPrefetchAsync(const void* ptr, size_t count, cudaMemLocation location, unsigned flags,
                                               cudaStream_t stream = 0) {
    return ::cudaMemPrefetchAsync_v2(ptr, count, location, flags, stream);
}

// Edges carry no data here, so these compile only with a null in its place.

static inline cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                                   const cudaGraphNode_t* to, decltype(nullptr), size_t count) {
    return ::cudaGraphAddDependencies(graph, from, to, count);
}

static inline cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                                      const cudaGraphNode_t* to, decltype(nullptr), size_t count) {
    return ::cudaGraphRemoveDependencies(graph, from, to, count);
}

static inline cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to,
                                            decltype(nullptr), size_t* count) {
    return ::cudaGraphGetEdges(graph, from, to, count);
}

static inline cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t* nodes, decltype(nullptr),
                                                       size_t* count) {
    return ::cudaGraphNodeGetDependencies(node, nodes, count);
}

static inline cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t* nodes,
                                                         decltype(nullptr), size_t* count) {
    return ::cudaGraphNodeGetDependentNodes(node, nodes, count);
}

static inline cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status,
                                                   unsigned long long* id, cudaGraph_t* graph,
                                                   const cudaGraphNode_t** nodes, decltype(nullptr), size_t* count) {
    return ::cudaStreamGetCaptureInfo_v2(stream, status, id, graph, nodes, count);
}

static inline cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t* nodes,
                                                              decltype(nullptr), size_t count, unsigned flags) {
    return ::cudaStreamUpdateCaptureDependencies(stream, nodes, count, flags);
}
}
#endif

#endif
