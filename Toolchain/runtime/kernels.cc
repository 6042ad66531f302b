// The calls that ask about a kernel, or put one into a graph.
#include "../../Orochi/platform/text.h"
#include "adapters.h"
#include "devices.h"
#include "loading.h"
#include "nvidia.h"
#include "registry.h"

#include <algorithm>

namespace orochi::runtime {
namespace {

oroFunction_t handleOf(const void* function) { return static_cast<oroFunction_t>(const_cast<void*>(function)); }

template <class Call>
oroError_t withFunction(const oroKernelNodeParams* params, Call call) {
    if (!params) return call(params);
    oroKernelNodeParams resolved = *params;
    oroFunction_t function = nullptr;
    ORO_TRY(findFunction(function, params->func));
    resolved.func = function;
    return call(&resolved);
}

oroError_t getDeviceAttribute(int& value, oroDeviceAttribute_t attribute) {
    oroDevice device = 0;
    ORO_TRY(getCurrentDevice(device));
    return oroDeviceGetAttribute(&value, attribute, device);
}

} // namespace

oroError_t GetFuncBySymbol(oroFunction_t* result, const void* function) {
    if (!result) return fail(oroErrorInvalidValue, "the pointer for the function is null");
    *result = handleOf(function);
    return oroSuccess;
}

oroError_t FuncGetName(const char** name, const void* kernel) {
    if (!name) return fail(oroErrorInvalidValue, "the pointer for the name is null");
    const std::lock_guard<std::mutex> lock(registry().mutex);
    const auto found = registry().kernels.find(kernel);
    if (found == registry().kernels.end()) return fail(oroErrorInvalidDeviceFunction, "the function is no kernel");
    *name = found->second.front().name;
    return oroSuccess;
}

oroError_t FuncGetParamInfo(const void* function, size_t index, size_t* offset, size_t* size) {
    size_t foundSize = 0;
    ORO_TRY(oroFuncGetParamInfo(handleOf(function), index, offset, &foundSize));
    if (size) *size = foundSize;
    return foundSize != 0 ? oroSuccess : fail(oroErrorInvalidValue, concat("the kernel has no parameter ", index));
}

oroError_t OccupancySuggestBlockSize(int* gridSize, int* blockSize, const void* function, OroSharedMemoryOf sharedMemOf,
                                     void* context, size_t sharedMem, int blockSizeLimit, unsigned int flags) {
    if (!sharedMemOf || !gridSize || !blockSize)
        return oroModuleOccupancyMaxPotentialBlockSizeWithFlags(gridSize, blockSize, handleOf(function), sharedMem,
                                                                blockSizeLimit, flags);
    int largest = 0, waveSize = 0, processors = 0, mostThreads = 0;
    ORO_TRY(oroFuncGetAttribute(&largest, ORO_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, handleOf(function)));
    ORO_TRY(getDeviceAttribute(waveSize, oroDeviceAttributeWarpSize));
    ORO_TRY(getDeviceAttribute(processors, oroDeviceAttributeMultiprocessorCount));
    if (blockSizeLimit > 0) largest = (std::min)(largest, blockSizeLimit);
    *gridSize = *blockSize = 0;
    // The largest of the sizes that keep the most threads on a multiprocessor.
    for (int size = largest; size > 0; size = (size - 1) / waveSize * waveSize) {
        int blocks = 0;
        ORO_TRY(oroOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, function, size,
                                                                      sharedMemOf(context, size), flags));
        if (blocks * size <= mostThreads) continue;
        mostThreads = blocks * size;
        *gridSize = blocks * processors;
        *blockSize = size;
    }
    return oroSuccess;
}

oroError_t SuggestBlockSizeFor(int* gridSize, int* blockSize, oroFunction_t function, SharedMemoryOfBlock sharedMemOf,
                               size_t sharedMem, int blockSizeLimit, unsigned int flags) {
    const OroSharedMemoryOf ask = [](void* held, int size) { return (*static_cast<SharedMemoryOfBlock*>(held))(size); };
    return OccupancySuggestBlockSize(gridSize, blockSize, function, sharedMemOf ? ask : nullptr,
                                     static_cast<void*>(&sharedMemOf), sharedMem, blockSizeLimit, flags);
}

oroError_t OccupancyAvailableDynamicSMemPerBlock(size_t* sharedMem, const void* function, int numBlocks,
                                                 int blockSize) {
    if (!sharedMem || numBlocks <= 0)
        return fail(oroErrorInvalidValue, "there must be a result, and at least one block");
    if (isOnNvidia())
        return callNvidia("cuOccupancyAvailableDynamicSMemPerBlock",
                          {Word(sharedMem), Word(function), Word(numBlocks), Word(blockSize)});
    int low = 0, high = 0;
    ORO_TRY(oroFuncGetAttribute(&high, ORO_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, handleOf(function)));
    while (low < high) {
        const int middle = high - (high - low) / 2;
        int blocks = 0;
        ORO_TRY(
            oroOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, function, blockSize, static_cast<size_t>(middle)));
        if (blocks >= numBlocks)
            low = middle;
        else
            high = middle - 1;
    }
    *sharedMem = static_cast<size_t>(low);
    return oroSuccess;
}

oroError_t GraphAddKernelNode(oroGraphNode_t* node, oroGraph_t graph, const oroGraphNode_t* dependencies,
                              size_t numDependencies, const oroKernelNodeParams* params) {
    return withFunction(params, [&](const oroKernelNodeParams* resolved) {
        return oroGraphAddKernelNode(node, graph, dependencies, numDependencies, resolved);
    });
}

oroError_t GraphKernelNodeGetParams(oroGraphNode_t node, oroKernelNodeParams* params) {
    ORO_TRY(oroGraphKernelNodeGetParams(node, params));
    params->func = const_cast<void*>(kernelOf(handleOf(params->func)));
    return oroSuccess;
}

oroError_t GraphKernelNodeSetParams(oroGraphNode_t node, const oroKernelNodeParams* params) {
    return withFunction(
        params, [&](const oroKernelNodeParams* resolved) { return oroGraphKernelNodeSetParams(node, resolved); });
}

oroError_t GraphExecKernelNodeSetParams(oroGraphExec_t graphExec, oroGraphNode_t node,
                                        const oroKernelNodeParams* params) {
    return withFunction(params, [&](const oroKernelNodeParams* resolved) {
        return oroGraphExecKernelNodeSetParams(graphExec, node, resolved);
    });
}

oroError_t GraphExecUpdateWithInfo(oroGraphExec_t graphExec, oroGraph_t graph, cudaGraphExecUpdateResultInfo* info) {
    if (!info) return fail(oroErrorInvalidValue, "the pointer for the update's result is null");
    oroGraphExecUpdateResult result = oroGraphExecUpdateError;
    *info = {};
    const oroError_t error = oroGraphExecUpdate(graphExec, graph, &info->errorNode, &result);
    info->result = static_cast<cudaGraphExecUpdateResult>(result);
    return error;
}

} // namespace orochi::runtime
