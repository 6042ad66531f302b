// Launching a kernel, and asking about it.
#include "../core/launch.h"
#include "../platform/library.h"
#include "../platform/text.h"
#include "function_records.h"

namespace orochi::hip {

// The hardware counts threads in 32 bits, and HIP lets some products wrap.
static oroError_t checkGrid(dim3 grid, dim3 block) {
    const uint64_t threads = uint64_t{grid.x} * block.x | uint64_t{grid.y} * block.y | uint64_t{grid.z} * block.z;
    if (ORO_LIKELY(threads <= UINT32_MAX) || isHostDevice(*vendor().runtime())) return oroSuccess;
    return refuseAsNoted("hipModuleLaunchKernel");
}

oroError_t ModuleLaunchKernel(oroFunction_t function, unsigned int gridDimX, unsigned int gridDimY,
                              unsigned int gridDimZ, unsigned int blockDimX, unsigned int blockDimY,
                              unsigned int blockDimZ, unsigned int sharedMemBytes, oroStream_t stream,
                              oroLaunchArguments kernelParams, oroLaunchArguments extra) {
    ORO_TRY(checkGrid({gridDimX, gridDimY, gridDimZ}, {blockDimX, blockDimY, blockDimZ}));
    if (sharedMemBytes != 0) ORO_TRY(checkSharedMemory(function, sharedMemBytes));
    LaunchExtra native;
    if (extra) ORO_TRY(native.assign(extra, HIP_LAUNCH_PARAM_END));
    const oroError_t error =
        ORO_HIP(ModuleLaunchKernel)(function, gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ,
                                    sharedMemBytes, stream, launchArguments(kernelParams), native.get());
    if (ORO_LIKELY(error == oroSuccess)) return error;
    return explainLaunch(error, function, {gridDimX, gridDimY, gridDimZ}, {blockDimX, blockDimY, blockDimZ},
                         sharedMemBytes);
}

oroError_t ModuleLaunchCooperativeKernel(oroFunction_t function, unsigned int gridDimX, unsigned int gridDimY,
                                         unsigned int gridDimZ, unsigned int blockDimX, unsigned int blockDimY,
                                         unsigned int blockDimZ, unsigned int sharedMemBytes, oroStream_t stream,
                                         void** kernelParams) {
    if (isBefore(7, 0) && !isHostDevice(*vendor().runtime()))
        ORO_TRY(refuseInCapture("hipModuleLaunchCooperativeKernel", stream));
    ORO_TRY(checkSharedMemory(function, sharedMemBytes));
    const oroError_t error = ORO_HIP(ModuleLaunchCooperativeKernel)(
        function, gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes, stream, kernelParams);
    return explainLaunch(error, function, {gridDimX, gridDimY, gridDimZ}, {blockDimX, blockDimY, blockDimZ},
                         sharedMemBytes);
}

oroError_t ModuleLaunchCooperativeKernelMultiDevice(oroFunctionLaunchParams* launchParamsList, unsigned int numDevices,
                                                    unsigned int flags) {
    if (const int count = vendor().start().deviceCount; numDevices > static_cast<unsigned>(count))
        return fail(oroErrorInvalidValue, concat("numDevices is ", numDevices, ", and HIP has ", count));
    for (unsigned i = 0; i < numDevices; ++i) {
        const oroFunctionLaunchParams& launch = launchParamsList[i];
        ORO_TRY(refuseInCapture("hipModuleLaunchCooperativeKernelMultiDevice", launch.hStream));
        if (launch.sharedMemBytes == 0) continue;
        int ordinal = 0;
        ORO_TRY(ORO_HIP(StreamGetDevice)(launch.hStream, &ordinal));
        const DeviceScope scope(ordinal);
        ORO_TRY(checkSharedMemory(launch.function, launch.sharedMemBytes));
    }
    return ORO_HIP(ModuleLaunchCooperativeKernelMultiDevice)(launchParamsList, numDevices, flags);
}

// HIP's suggestion ignores __launch_bounds__, and rounds the caller's limit up to whole waves.
template <class Suggest>
static oroError_t suggestBlock(int* blockSize, oroFunction_t function, int limit, Suggest suggest) {
    int largest = 0;
    ORO_TRY(ORO_HIP(FuncGetAttribute)(&largest, HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function));
    if (largest > 0 && (limit <= 0 || limit > largest)) limit = largest;
    ORO_TRY(suggest(limit));
    if (limit > 0 && *blockSize > limit) *blockSize = limit;
    return oroSuccess;
}

oroError_t ModuleOccupancyMaxPotentialBlockSize(int* gridSize, int* blockSize, oroFunction_t function,
                                                size_t sharedMemBytes, int blockSizeLimit) {
    return suggestBlock(blockSize, function, blockSizeLimit, [&](int limit) {
        return ORO_HIP(ModuleOccupancyMaxPotentialBlockSize)(gridSize, blockSize, function, sharedMemBytes, limit);
    });
}

oroError_t ModuleOccupancyMaxPotentialBlockSizeWithFlags(int* gridSize, int* blockSize, oroFunction_t function,
                                                         size_t sharedMemBytes, int blockSizeLimit,
                                                         unsigned int flags) {
    return suggestBlock(blockSize, function, blockSizeLimit, [&](int limit) {
        return ORO_HIP(ModuleOccupancyMaxPotentialBlockSizeWithFlags)(gridSize, blockSize, function, sharedMemBytes,
                                                                      limit, flags);
    });
}

oroError_t FuncGetAttribute(int* value, oroFunction_attribute attribute, oroFunction_t function) {
    ORO_TRY(ORO_HIP(FuncGetAttribute)(value, attribute, function));
    // AMD's GPUs keep constants in global memory. HIP answers with the device's limit, not the kernel's use.
    if (attribute == ORO_FUNC_ATTRIBUTE_CONST_SIZE_BYTES) *value = 0;
    if (attribute == ORO_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT) *value = carveoutOf(function);
    return oroSuccess;
}

oroError_t FuncGetParamInfo(oroFunction_t function, size_t index, size_t* offset, size_t* size) {
    // The host device's addition to HIP.
    constexpr const char* kSymbol = "hipFuncGetParamInfo";
    using Query = hipError_t (*)(hipFunction_t, size_t, size_t*, size_t*);
    const auto query = reinterpret_cast<Query>(platform::findSymbol(vendor().runtime()->handle, kSymbol));
    if (!query) return RuntimePolicy::missing(kSymbol);
    if (query(function, index, offset, size) != hipSuccess) *offset = *size = 0;
    return oroSuccess;
}

// On AMD's GPUs a block can always use all the shared memory, and banks are fixed. Only the newest trade it for cache.

// Older versions' setters take only host functions, and the host device has no cache to trade.
static bool takesCacheHints() { return !isBefore(7, 2) && !isHostDevice(*vendor().runtime()); }

static oroError_t checkSetting(const char* setting, int value, int lowest, int highest) {
    if (value >= lowest && value <= highest) return oroSuccess;
    return fail(oroErrorInvalidValue, concat(setting, " is ", value, ", outside ", lowest, " to ", highest));
}

oroError_t FuncSetAttribute(const void* function, oroFuncAttribute attribute, int value) {
    if (attribute == oroFuncAttributePreferredSharedMemoryCarveout) {
        ORO_TRY(checkSetting("the carveout", value, -1, 100));
        if (takesCacheHints()) ORO_TRY(ORO_HIP(FuncSetAttribute)(function, attribute, value));
        noteCarveout(asFunction(function), value);
        return oroSuccess;
    }
    if (attribute != oroFuncAttributeMaxDynamicSharedMemorySize)
        return fail(oroErrorInvalidValue, concat("function attribute ", attribute, " cannot be set"));
    int room = 0;
    ORO_TRY(getSharedRoom(room, asFunction(function)));
    return checkSetting("the dynamic shared memory", value, 0, room);
}

oroError_t FuncSetCacheConfig(const void* function, oroFuncCache_t config) {
    ORO_TRY(checkSetting("the cache configuration", config, oroFuncCachePreferNone, oroFuncCachePreferEqual));
    return takesCacheHints() ? ORO_HIP(FuncSetCacheConfig)(function, config) : oroSuccess;
}

oroError_t FuncSetSharedMemConfig(const void* /*function*/, oroSharedMemConfig config) {
    return checkSetting("the bank size", config, oroSharedMemBankSizeDefault, oroSharedMemBankSizeEightByte);
}

} // namespace orochi::hip
