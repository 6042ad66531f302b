// Calls that take a host function in HIP take an oroFunction here, and so become the module calls.
#include "launch.h"

#include "../platform/text.h"
#include "common.gen.h"
#include "routing.h"

#include <climits>
#include <vector>

namespace orochi {

static oroError_t checkSharedSize(size_t bytes) {
    if (bytes <= UINT_MAX) return oroSuccess;
    return fail(oroErrorInvalidValue, concat("no device has ", bytes, " bytes of shared memory"));
}

oroError_t LaunchExtra::assign(oroLaunchArguments extra, void* terminator) {
    size_t count = 0;
    for (; extra[count] && extra[count] != ORO_LAUNCH_PARAM_END; count += 2) {
        const bool isKey =
            extra[count] == ORO_LAUNCH_PARAM_BUFFER_POINTER || extra[count] == ORO_LAUNCH_PARAM_BUFFER_SIZE;
        if (!isKey || count == 4 || !extra[count + 1])
            return fail(oroErrorInvalidValue, "extra must hold ORO_LAUNCH_PARAM_BUFFER_POINTER and _BUFFER_SIZE, each "
                                              "with its pointer, and then ORO_LAUNCH_PARAM_END");
    }
    if (count == 0) return oroSuccess;
    if (count != 4 || extra[0] == extra[2]) return fail(oroErrorInvalidValue, "extra needs both a buffer and its size");
    // HIP takes the two only in this order.
    const size_t buffer = extra[0] == ORO_LAUNCH_PARAM_BUFFER_POINTER ? 1 : 3;
    m_entries[0] = ORO_LAUNCH_PARAM_BUFFER_POINTER;
    m_entries[1] = const_cast<void*>(extra[buffer]);
    m_entries[2] = ORO_LAUNCH_PARAM_BUFFER_SIZE;
    m_entries[3] = const_cast<void*>(extra[4 - buffer]);
    m_entries[4] = terminator;
    m_isSet = true;
    return oroSuccess;
}

namespace common {

oroError_t LaunchKernel(const void* function, dim3 gridDim, dim3 blockDim, void** kernelParams, size_t sharedMemBytes,
                        oroStream_t stream) {
    ORO_TRY(checkSharedSize(sharedMemBytes));
    return oroModuleLaunchKernel(asFunction(function), gridDim.x, gridDim.y, gridDim.z, blockDim.x, blockDim.y,
                                 blockDim.z, static_cast<unsigned>(sharedMemBytes), stream, kernelParams, nullptr);
}

oroError_t LaunchCooperativeKernel(const void* function, dim3 gridDim, dim3 blockDim, void** kernelParams,
                                   unsigned int sharedMemBytes, oroStream_t stream) {
    return oroModuleLaunchCooperativeKernel(asFunction(function), gridDim.x, gridDim.y, gridDim.z, blockDim.x,
                                            blockDim.y, blockDim.z, sharedMemBytes, stream, kernelParams);
}

oroError_t LaunchCooperativeKernelMultiDevice(oroLaunchParams* launchParamsList, int numDevices, unsigned int flags) {
    if (numDevices <= 0) return fail(oroErrorInvalidValue, concat("numDevices is ", numDevices));
    std::vector<oroFunctionLaunchParams> launches;
    for (int i = 0; i < numDevices; ++i) {
        const oroLaunchParams& p = launchParamsList[i];
        ORO_TRY(checkSharedSize(p.sharedMem));
        launches.push_back({asFunction(p.func), p.gridDim.x, p.gridDim.y, p.gridDim.z, p.blockDim.x, p.blockDim.y,
                            p.blockDim.z, static_cast<unsigned>(p.sharedMem), p.stream, p.args});
    }
    return oroModuleLaunchCooperativeKernelMultiDevice(launches.data(), static_cast<unsigned>(numDevices), flags);
}

oroError_t OccupancyMaxActiveBlocksPerMultiprocessor(int* numBlocks, const void* function, int blockSize,
                                                     size_t sharedMemBytes) {
    return oroModuleOccupancyMaxActiveBlocksPerMultiprocessor(numBlocks, asFunction(function), blockSize,
                                                              sharedMemBytes);
}

oroError_t OccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* numBlocks, const void* function, int blockSize,
                                                              size_t sharedMemBytes, unsigned int flags) {
    return oroModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(numBlocks, asFunction(function), blockSize,
                                                                       sharedMemBytes, flags);
}

oroError_t FuncGetAttributes(oroFuncAttributes* attributes, const void* function) {
    int values[ORO_FUNC_ATTRIBUTE_MAX] = {};
    for (int i = 0; i < ORO_FUNC_ATTRIBUTE_MAX; ++i)
        ORO_TRY(oroFuncGetAttribute(&values[i], static_cast<oroFunction_attribute>(i), asFunction(function)));
    attributes->binaryVersion = values[ORO_FUNC_ATTRIBUTE_BINARY_VERSION];
    attributes->cacheModeCA = values[ORO_FUNC_ATTRIBUTE_CACHE_MODE_CA];
    attributes->constSizeBytes = static_cast<size_t>(values[ORO_FUNC_ATTRIBUTE_CONST_SIZE_BYTES]);
    attributes->localSizeBytes = static_cast<size_t>(values[ORO_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES]);
    attributes->maxDynamicSharedSizeBytes = values[ORO_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES];
    attributes->maxThreadsPerBlock = values[ORO_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK];
    attributes->numRegs = values[ORO_FUNC_ATTRIBUTE_NUM_REGS];
    attributes->preferredShmemCarveout = values[ORO_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT];
    attributes->ptxVersion = values[ORO_FUNC_ATTRIBUTE_PTX_VERSION];
    attributes->sharedSizeBytes = static_cast<size_t>(values[ORO_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES]);
    return oroSuccess;
}

oroChannelFormatDesc CreateChannelDesc(int x, int y, int z, int w, oroChannelFormatKind kind) {
    return {x, y, z, w, kind};
}

} // namespace common
} // namespace orochi
