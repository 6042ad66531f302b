#include "../core/launch.h"
#include "../core/symbols.h"
#include "../platform/library.h"
#include "../platform/text.h"
#include "backend.h"

namespace orochi::hip {

oroError_t ModuleUnload(oroModule_t module) {
    forgetGlobals(module);
    return ORO_HIP(ModuleUnload)(module);
}

oroError_t ModuleGetGlobal(oroDeviceptr_t* ptr, size_t* bytes, oroModule_t module, const char* name) {
    void* address = nullptr;
    size_t size = 0;
    ORO_TRY(ORO_HIP(ModuleGetGlobal)(&address, &size, module, name));
    publishGlobal(module, address, size, ptr, bytes);
    return oroSuccess;
}

oroError_t ModuleLaunchKernel(oroFunction_t function, unsigned int gridDimX, unsigned int gridDimY,
                              unsigned int gridDimZ, unsigned int blockDimX, unsigned int blockDimY,
                              unsigned int blockDimZ, unsigned int sharedMemBytes, oroStream_t stream,
                              oroLaunchArguments kernelParams, oroLaunchArguments extra) {
    LaunchExtra native;
    if (extra) ORO_TRY(native.assign(extra, HIP_LAUNCH_PARAM_END));
    return ORO_HIP(ModuleLaunchKernel)(function, gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ,
                                       sharedMemBytes, stream, launchArguments(kernelParams), native.get());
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

// HIP's own setters take only host functions, and have no effect on AMD's hardware: a block can always use all the
// shared memory, and cache and banks are fixed. What remains is to check the request.

static oroError_t checkSetting(const char* setting, int value, int lowest, int highest) {
    if (value >= lowest && value <= highest) return oroSuccess;
    return fail(oroErrorInvalidValue, concat(setting, " is ", value, ", outside ", lowest, " to ", highest));
}

oroError_t FuncSetAttribute(const void* function, oroFuncAttribute attribute, int value) {
    if (attribute == oroFuncAttributePreferredSharedMemoryCarveout) return checkSetting("the carveout", value, -1, 100);
    if (attribute != oroFuncAttributeMaxDynamicSharedMemorySize)
        return fail(oroErrorInvalidValue, concat("function attribute ", attribute, " cannot be set"));
    int ordinal = 0;
    int total = 0;
    int fixed = 0;
    ORO_TRY(ORO_HIP(GetDevice)(&ordinal));
    ORO_TRY(ORO_HIP(DeviceGetAttribute)(&total, hipDeviceAttributeMaxSharedMemoryPerBlock, ordinal));
    ORO_TRY(ORO_HIP(FuncGetAttribute)(&fixed, HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, asFunction(function)));
    return checkSetting("the dynamic shared memory", value, 0, total - fixed);
}

oroError_t FuncSetCacheConfig(const void* /*function*/, oroFuncCache_t config) {
    return checkSetting("the cache configuration", config, oroFuncCachePreferNone, oroFuncCachePreferEqual);
}

oroError_t FuncSetSharedMemConfig(const void* /*function*/, oroSharedMemConfig config) {
    return checkSetting("the bank size", config, oroSharedMemBankSizeDefault, oroSharedMemBankSizeEightByte);
}

} // namespace orochi::hip
