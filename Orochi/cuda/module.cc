#include "../core/compiler_call.h"
#include "../core/launch.h"
#include "../core/symbols.h"
#include "../platform/files.h"
#include "../platform/text.h"
#include "backend.h"

namespace orochi::cuda {
namespace {

bool isFromPtxCompiler(oroError_t error) {
    constexpr int kInvalidPtx = 218, kUnsupportedPtxVersion = 222;
    return error != oroSuccess && driver.fnModuleLoadDataEx &&
           (lastFailure().nativeCode == kInvalidPtx || lastFailure().nativeCode == kUnsupportedPtxVersion);
}

// Loading again costs nothing when all goes well, as a buffer for each load would.
oroError_t addCompilerLog(oroError_t error, const void* image) {
    if (!isFromPtxCompiler(error)) return error;
    std::string log(kDriverLogSize, '\0');
    oroJitOption keys[] = {static_cast<oroJitOption>(ORORTC_JIT_ERROR_LOG_BUFFER),
                           static_cast<oroJitOption>(ORORTC_JIT_ERROR_LOG_BUFFER_SIZE_BYTES)};
    void* values[] = {log.data(), reinterpret_cast<void*>(log.size() - 1)};
    if (oroModule_t module = nullptr; driver.fnModuleLoadDataEx(&module, image, 2, keys, values) == 0)
        driver.fnModuleUnload(module);
    return log[0] == '\0' ? error : amendFailure(error, concat('\n', trim(log.c_str()), '\n'));
}

} // namespace

oroError_t ModuleLoadData(oroModule_t* module, const void* image) {
    return addCompilerLog(ORO_CU(ModuleLoadData)(module, image), image);
}

oroError_t ModuleLoadDataEx(oroModule_t* module, const void* image, unsigned int numOptions, oroJitOption* options,
                            void** optionValues) {
    return addCompilerLog(ORO_CU(ModuleLoadDataEx)(module, image, numOptions, options, optionValues), image);
}

oroError_t ModuleLoad(oroModule_t* module, const char* path) {
    const oroError_t error = ORO_CU(ModuleLoad)(module, path);
    const auto image = isFromPtxCompiler(error) ? platform::readFile(path, size_t{1} << 30U) : std::nullopt;
    return image ? addCompilerLog(error, image->c_str()) : error;
}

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

ORO_HOT oroError_t ModuleLaunchKernel(oroFunction_t function, unsigned int gridDimX, unsigned int gridDimY,
                                      unsigned int gridDimZ, unsigned int blockDimX, unsigned int blockDimY,
                                      unsigned int blockDimZ, unsigned int sharedMemBytes, oroStream_t stream,
                                      oroLaunchArguments kernelParams, oroLaunchArguments extra) {
    LaunchExtra native;
    if (extra) ORO_TRY(native.assign(extra, nullptr));
    const oroError_t error =
        ORO_CU(LaunchKernel)(function, gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes,
                             stream, launchArguments(kernelParams), native.get());
    if (ORO_LIKELY(error == oroSuccess)) return error;
    return explainLaunch(error, function, {gridDimX, gridDimY, gridDimZ}, {blockDimX, blockDimY, blockDimZ},
                         sharedMemBytes);
}

oroError_t ModuleLaunchCooperativeKernel(oroFunction_t function, unsigned int gridDimX, unsigned int gridDimY,
                                         unsigned int gridDimZ, unsigned int blockDimX, unsigned int blockDimY,
                                         unsigned int blockDimZ, unsigned int sharedMemBytes, oroStream_t stream,
                                         void** kernelParams) {
    const oroError_t error = ORO_CU(LaunchCooperativeKernel)(
        function, gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes, stream, kernelParams);
    return explainLaunch(error, function, {gridDimX, gridDimY, gridDimZ}, {blockDimX, blockDimY, blockDimZ},
                         sharedMemBytes);
}

orortcResult rtcCompileProgram(orortcProgram program, int numOptions, const char** options) {
    return callCompiler<CompilerPolicy>(compiler.fnCompileProgram, "nvrtcCompileProgram", program, numOptions, options);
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
