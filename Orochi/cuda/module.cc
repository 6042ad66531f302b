#include "../core/launch.h"
#include "../core/symbols.h"
#include "backend.h"

namespace orochi::cuda {

oroError_t ModuleUnload(oroModule_t module) {
    forgetGlobals(module);
    return ORO_CU(ModuleUnload)(module);
}

oroError_t ModuleGetGlobal(oroDeviceptr_t* ptr, size_t* bytes, oroModule_t module, const char* name) {
    void* address = nullptr;
    size_t size = 0;
    ORO_TRY(ORO_CU(ModuleGetGlobal_v2)(&address, &size, module, name));
    publishGlobal(module, address, size, ptr, bytes);
    return oroSuccess;
}

oroError_t ModuleLaunchKernel(oroFunction_t function, unsigned int gridDimX, unsigned int gridDimY,
                              unsigned int gridDimZ, unsigned int blockDimX, unsigned int blockDimY,
                              unsigned int blockDimZ, unsigned int sharedMemBytes, oroStream_t stream,
                              oroLaunchArguments kernelParams, oroLaunchArguments extra) {
    LaunchExtra native;
    if (extra) ORO_TRY(native.assign(extra, nullptr));
    return ORO_CU(LaunchKernel)(function, gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes,
                                stream, launchArguments(kernelParams), native.get());
}

oroError_t FuncGetParamInfo(oroFunction_t function, size_t index, size_t* offset, size_t* size) {
    constexpr const char* kSymbol = "cuFuncGetParamInfo";
    if (!driver.fnFuncGetParamInfo) return DriverPolicy::missing(kSymbol);
    const int status = driver.fnFuncGetParamInfo(function, index, offset, size);
    if (status == CUDA_ERROR_INVALID_VALUE) *offset = *size = 0;
    return status == 0 || status == CUDA_ERROR_INVALID_VALUE ? oroSuccess : DriverPolicy::failed(kSymbol, status);
}

oroError_t ModuleOccupancyMaxPotentialBlockSize(int* gridSize, int* blockSize, oroFunction_t function,
                                                size_t sharedMemBytes, int blockSizeLimit) {
    return ModuleOccupancyMaxPotentialBlockSizeWithFlags(gridSize, blockSize, function, sharedMemBytes, blockSizeLimit,
                                                         0);
}

oroError_t ModuleOccupancyMaxPotentialBlockSizeWithFlags(int* gridSize, int* blockSize, oroFunction_t function,
                                                         size_t sharedMemBytes, int blockSizeLimit,
                                                         unsigned int flags) {
    return ORO_CU(OccupancyMaxPotentialBlockSizeWithFlags)(gridSize, blockSize, function, nullptr, sharedMemBytes,
                                                           blockSizeLimit, flags);
}

} // namespace orochi::cuda
