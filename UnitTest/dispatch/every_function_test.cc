// Each function reaches the right native one, with its arguments in place, and its failure comes back mapped.
#include "recorded.h"

namespace orochi::test {
namespace {

// For what is not a plain forward: the function, the native one, and for each native parameter the index of the
// argument that it gets, or a dot.
constexpr const char* kOnHip = R"(
    GetDeviceProperties hipGetDevicePropertiesR0600 01; GetDevicePropertiesR0600 hipGetDevicePropertiesR0600 01;
    ChooseDeviceR0600 hipGetDevicePropertiesR0600 ..; CtxGetFlags hipGetDeviceFlags 0; CtxSetCacheConfig hipDeviceSetCacheConfig 0;
    CtxGetSharedMemConfig hipDeviceGetSharedMemConfig 0; CtxGetId hipGetDevice .; CtxSetSharedMemConfig hipDeviceSetSharedMemConfig 0;
    CtxSynchronize hipDeviceSynchronize; DevicePrimaryCtxReset hipDeviceReset; DevicePrimaryCtxSetFlags hipSetDeviceFlags 1;
    CtxEnablePeerAccess hipDeviceEnablePeerAccess .1; CtxDisablePeerAccess hipDeviceDisablePeerAccess .; HostAlloc hipHostMalloc 012;
    DrvPointerGetAttributes -; PointerGetAttribute hipPointerGetAttribute .12;
    DrvMemcpy2DUnaligned hipDrvMemcpy2DUnaligned .; MemcpyParam2D hipMemcpyParam2D .; MemcpyParam2DAsync hipMemcpyParam2DAsync .1;
    Memcpy3D hipMemcpy3D .; Memcpy3DAsync hipMemcpy3DAsync .1; MemcpyFromArray hipMemcpy2DFromArray ..1....5;
    MemcpyToArray hipMemcpy2DToArray 0......5; CreateTextureObject hipCreateTextureObject 01.3; TexObjectCreate hipTexObjectCreate 01.3;
    TexRefSetMaxAnisotropy hipTexRefSetMaxAnisotropy 0.; GLGetDevices hipGLGetDevices 0...; GraphInstantiateWithFlags hipGraphInstantiateWithFlags 01.;
    FuncSetAttribute hipFuncGetAttribute ..0; FuncGetAttributes hipFuncGetAttribute ..1; ModuleGetGlobal hipModuleGetGlobal ..23;
    ModuleLaunchKernel hipModuleLaunchKernel 0123456789.; rtcCompileProgram hiprtcCompileProgram 0..;
    GraphAddKernelNode hipGraphAddKernelNode 0123.; GraphKernelNodeSetParams hipGraphKernelNodeSetParams 0.;
    GraphExecKernelNodeSetParams hipGraphExecKernelNodeSetParams 01.; GraphAddMemcpyNode hipGraphAddMemcpyNode 0123.;
    DrvGraphAddMemcpyNode hipGraphAddMemcpyNode 0123.; GraphMemcpyNodeSetParams hipGraphMemcpyNodeSetParams 0.;
    GraphExecMemcpyNodeSetParams hipGraphExecMemcpyNodeSetParams 01.; GraphExecUpdate hipGraphExecUpdate 01.3;
    GraphKernelNodeGetAttribute hipGraphKernelNodeGetAttribute 01.; GraphKernelNodeSetAttribute -;
    LaunchKernel hipModuleLaunchKernel 0......453.; LaunchCooperativeKernel hipModuleLaunchCooperativeKernel 0......453;
    LaunchCooperativeKernelMultiDevice hipModuleLaunchCooperativeKernelMultiDevice .12;
    OccupancyMaxActiveBlocksPerMultiprocessor hipModuleOccupancyMaxActiveBlocksPerMultiprocessor 0123;
    OccupancyMaxActiveBlocksPerMultiprocessorWithFlags hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags 01234;
    MemcpyFromSymbol hipMemcpy 0.24; MemcpyToSymbol hipMemcpy .124; MemcpyFromSymbolAsync hipMemcpyAsync 0.245;
    MemcpyToSymbolAsync hipMemcpyAsync .1245; GraphAddMemcpyNodeFromSymbol hipGraphAddMemcpyNode1D 01234.68;
    GraphAddMemcpyNodeToSymbol hipGraphAddMemcpyNode1D 0123.568; GraphMemcpyNodeSetParamsFromSymbol hipGraphMemcpyNodeSetParams1D 01.35;
    GraphMemcpyNodeSetParamsToSymbol hipGraphMemcpyNodeSetParams1D 0.235;
    GraphExecMemcpyNodeSetParamsFromSymbol hipGraphExecMemcpyNodeSetParams1D 012.46;
    GraphExecMemcpyNodeSetParamsToSymbol hipGraphExecMemcpyNodeSetParams1D 01.346;
    CtxCreate hipCtxCreate .12; CtxPushCurrent hipCtxPushCurrent 0; CtxPopCurrent hipCtxPopCurrent .; CtxGetCurrent hipCtxGetCurrent .;
    DevicePrimaryCtxRetain hipDevicePrimaryCtxRetain 01; SelectDevice hipSetDevice 0; rtcVersion hiprtcVersion 01;
    rtcCreateProgram hiprtcCreateProgram 012345; rtcLinkCreate hiprtcLinkCreate 0123; rtcAddNameExpression -;
    FuncSetCacheConfig -; FuncSetSharedMemConfig -; FuncGetParamInfo -; GetSymbolAddress -; GetSymbolSize -; CtxGetCacheConfig -;
    DeviceGetCacheConfig -; TexRefGetAddressMode -; TexRefGetMaxAnisotropy -; TexRefGetMipmapFilterMode -; TexRefGetMipmapLevelBias -;
    TexRefGetMipmapLevelClamp -; TexRefSetBorderColor -; GraphMemcpyNodeGetParams -; GraphRetainUserObject -;
    FreeHost hipHostFree 0; MemRangeGetAttributes hipMemRangeGetAttribute ...45)";

constexpr const char* kOnCuda = R"(
    GetDeviceProperties -; GetDevicePropertiesR0600 -; ChooseDeviceR0600 -; MemGetInfo cuMemGetInfo_v2 01; StreamDestroy cuStreamDestroy_v2 0;
    ModuleLaunchCooperativeKernel cuLaunchCooperativeKernel 0123456789; rtcCompileProgram nvrtcCompileProgram 012;
    DeviceComputeCapability cuDeviceGetAttribute 1.2; DeviceGetAttribute cuDeviceGetAttribute 0.2; DeviceGetLimit cuCtxGetLimit 01;
    DeviceSetLimit cuCtxSetLimit 01; DeviceReset cuDevicePrimaryCtxReset_v2 .; GetDeviceFlags cuCtxGetFlags 0; CtxGetId cuCtxGetId ..;
    SetDevice cuDevicePrimaryCtxRetain .0; SetDeviceFlags cuDevicePrimaryCtxSetFlags_v2 ..; DevicePrimaryCtxReset cuDevicePrimaryCtxReset_v2 0;
    DevicePrimaryCtxSetFlags cuDevicePrimaryCtxSetFlags_v2 0.; DrvPointerGetAttributes cuPointerGetAttributes 0123; Free cuMemFree_v2 0;
    FreeHost cuMemFreeHost 0; HostFree cuMemFreeHost 0; HostAlloc cuMemHostAlloc 012; HostMalloc cuMemHostAlloc 012;
    MallocHost cuMemHostAlloc 01.; MemAllocHost cuMemHostAlloc 01.; Malloc cuMemAlloc_v2 01; Malloc3D cuMemAllocPitch_v2 0.1..;
    MallocPitch cuMemAllocPitch_v2 0123.; MallocManaged cuMemAllocManaged 012; PointerGetAttribute cuPointerGetAttribute 012;
    PointerGetAttributes cuPointerGetAttributes ...1; DrvMemcpy2DUnaligned cuMemcpy2DUnaligned_v2 .; DrvMemcpy3D cuMemcpy3D_v2 .;
    DrvMemcpy3DAsync cuMemcpy3DAsync_v2 .1; Memcpy cuMemcpyDtoD_v2 012; MemcpyAsync cuMemcpyDtoDAsync_v2 0124;
    MemcpyWithStream cuMemcpyDtoDAsync_v2 0124; Memcpy2D cuMemcpy2DUnaligned_v2 .; Memcpy2DAsync cuMemcpy2DAsync_v2 .7;
    Memcpy2DFromArray cuMemcpy2DUnaligned_v2 .; Memcpy2DFromArrayAsync cuMemcpy2DAsync_v2 .8; Memcpy2DToArray cuMemcpy2DUnaligned_v2 .;
    Memcpy2DToArrayAsync cuMemcpy2DAsync_v2 .8; Memcpy3D cuMemcpy3D_v2 .; Memcpy3DAsync cuMemcpy3DAsync_v2 .1;
    MemcpyFromArray cuMemcpy2DUnaligned_v2 .; MemcpyToArray cuMemcpy2DUnaligned_v2 .; MemcpyParam2D cuMemcpy2DUnaligned_v2 .;
    MemcpyParam2DAsync cuMemcpy2DAsync_v2 .1; Memset3D cuMemsetD2D8_v2 0.12.; Memset3DAsync cuMemsetD2D8Async 0.12.3;
    StreamAddCallback cuStreamAddCallback 0..3; StreamCreate cuStreamCreate 0.; StreamGetDevice cuStreamGetCtx 0.;
    StreamWaitValue32 cuStreamWaitValue32_v2 01.3; StreamWaitValue64 cuStreamWaitValue64_v2 01.3; EventCreate cuEventCreate 0.;
    EventCreateWithFlags cuEventCreate 01; ModuleUnload cuModuleUnload 0; ModuleGetGlobal cuModuleGetGlobal_v2 ..23;
    ModuleLaunchKernel cuLaunchKernel 0123456789.; FuncGetAttributes cuFuncGetAttribute ..1; FuncGetParamInfo cuFuncGetParamInfo 0123;
    ModuleOccupancyMaxPotentialBlockSize cuOccupancyMaxPotentialBlockSizeWithFlags 012.34.;
    ModuleOccupancyMaxPotentialBlockSizeWithFlags cuOccupancyMaxPotentialBlockSizeWithFlags 012.345;
    rtcLinkAddData cuLinkAddData_v2 012345.7; rtcLinkAddFile cuLinkAddFile_v2 0123.5; rtcLinkComplete cuLinkComplete 012;
    ArrayGetInfo cuArray3DGetDescriptor_v2 .3; GetChannelDesc cuArray3DGetDescriptor_v2 .1; FreeArray cuArrayDestroy 0;
    FreeMipmappedArray cuMipmappedArrayDestroy 0; Malloc3DArray cuArray3DCreate_v2 0.; MallocArray cuArray3DCreate_v2 0.;
    MallocMipmappedArray cuMipmappedArrayCreate 0.3; CreateSurfaceObject cuSurfObjectCreate 0.; CreateTextureObject cuTexObjectCreate 0...;
    GetTextureObjectResourceDesc cuTexObjectGetResourceDesc .1; GetTextureObjectResourceViewDesc cuTexObjectGetResourceViewDesc .1;
    GetTextureObjectTextureDesc cuTexObjectGetTextureDesc .1; MemAdvise cuMemAdvise 0123; MemRangeGetAttribute cuMemRangeGetAttribute 01234;
    MemRangeGetAttributes cuMemRangeGetAttribute ...45; FreeAsync cuMemFreeAsync 01; MemCreate cuMemCreate 01.3;
    MemGetAllocationGranularity cuMemGetAllocationGranularity 0.2; MemGetAllocationPropertiesFromHandle cuMemGetAllocationPropertiesFromHandle .1;
    MemMapArrayAsync cuMemMapArrayAsync .12; DeviceDisablePeerAccess cuCtxDisablePeerAccess .; DeviceEnablePeerAccess cuCtxEnablePeerAccess .1;
    DeviceGetP2PAttribute cuDeviceGetP2PAttribute 0.23; MemcpyPeer cuMemcpyPeer 0.2.4; MemcpyPeerAsync cuMemcpyPeerAsync 0.2.45;
    DrvGraphAddMemcpyNode cuGraphAddMemcpyNode 0123.5; GraphAddKernelNode cuGraphAddKernelNode 0123.; GraphAddMemcpyNode cuGraphAddMemcpyNode 0123..;
    GraphAddMemcpyNode1D cuGraphAddMemcpyNode 0123..; GraphAddMemsetNode cuGraphAddMemsetNode 0123..;
    GraphExecKernelNodeSetParams cuGraphExecKernelNodeSetParams 01.; GraphExecMemcpyNodeSetParams cuGraphExecMemcpyNodeSetParams 01..;
    GraphExecMemcpyNodeSetParams1D cuGraphExecMemcpyNodeSetParams 01..; GraphExecMemsetNodeSetParams cuGraphExecMemsetNodeSetParams 01..;
    GraphExecUpdate cuGraphExecUpdate 01..; GraphKernelNodeCopyAttributes cuGraphKernelNodeCopyAttributes 10;
    GraphKernelNodeGetAttribute cuGraphKernelNodeGetAttribute 01.; GraphKernelNodeSetAttribute cuGraphKernelNodeSetAttribute 01.;
    GraphKernelNodeGetParams cuGraphKernelNodeGetParams 0.; GraphKernelNodeSetParams cuGraphKernelNodeSetParams 0.;
    GraphMemcpyNodeGetParams cuGraphMemcpyNodeGetParams 0.; GraphMemcpyNodeSetParams cuGraphMemcpyNodeSetParams 0.;
    GraphMemcpyNodeSetParams1D cuGraphMemcpyNodeSetParams 0.; GraphMemsetNodeGetParams cuGraphMemsetNodeGetParams 0.;
    GraphMemsetNodeSetParams cuGraphMemsetNodeSetParams 0.; GraphNodeGetType cuGraphNodeGetType 0.;
    ExternalMemoryGetMappedMipmappedArray cuExternalMemoryGetMappedMipmappedArray 01.; LaunchKernel cuLaunchKernel 0......453.;
    LaunchCooperativeKernel cuLaunchCooperativeKernel 0......453; LaunchCooperativeKernelMultiDevice cuLaunchCooperativeKernelMultiDevice .12;
    OccupancyMaxActiveBlocksPerMultiprocessor cuOccupancyMaxActiveBlocksPerMultiprocessor 0123;
    OccupancyMaxActiveBlocksPerMultiprocessorWithFlags cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags 01234;
    MemcpyFromSymbol cuMemcpyDtoD_v2 0.2; MemcpyToSymbol cuMemcpyDtoD_v2 .12; MemcpyFromSymbolAsync cuMemcpyDtoDAsync_v2 0.25;
    MemcpyToSymbolAsync cuMemcpyDtoDAsync_v2 .125; GraphAddMemcpyNodeFromSymbol cuGraphAddMemcpyNode 0123..;
    GraphAddMemcpyNodeToSymbol cuGraphAddMemcpyNode 0123..; GraphMemcpyNodeSetParamsFromSymbol cuGraphMemcpyNodeSetParams 0.;
    GraphMemcpyNodeSetParamsToSymbol cuGraphMemcpyNodeSetParams 0.; GraphExecMemcpyNodeSetParamsFromSymbol cuGraphExecMemcpyNodeSetParams 01..;
    GraphExecMemcpyNodeSetParamsToSymbol cuGraphExecMemcpyNodeSetParams 01..;
    CtxCreate cuCtxCreate_v2 .12; CtxPushCurrent cuCtxPushCurrent_v2 0; CtxPopCurrent cuCtxPopCurrent_v2 .; CtxGetCurrent cuCtxGetCurrent .;
    DevicePrimaryCtxRetain cuDevicePrimaryCtxRetain 01; SelectDevice cuDevicePrimaryCtxRetain .0; rtcVersion nvrtcVersion 01;
    rtcCreateProgram nvrtcCreateProgram 012345; rtcLinkCreate cuLinkCreate_v2 ...3;
    ModuleLoad cuModuleLoad 01; ModuleLoadData cuModuleLoadData 01; ModuleLoadDataEx cuModuleLoadDataEx 01234;
    StreamBeginCapture cuStreamBeginCapture_v2 01; StreamEndCapture cuStreamEndCapture 01;
    GetDevice -; CtxGetDevice -; GetSymbolAddress -; GetSymbolSize -)";

class EveryFunction : public Recorded {
protected:
    void checkAll(const char* adapted, std::string AnyFunction::*target, int nativeError, int mappedError) {
        std::map<std::string, std::vector<std::string>> expectations;
        for (const std::string& entry : split(adapted, ";"))
            expectations["oro" + split(entry, " \n").front()] = split(entry, " \n");
        for (const AnyFunction& function : allFunctions()) {
            SCOPED_TRACE(function.name);
            std::vector<std::string> expected = expectations[function.name];
            if (expected.empty() && function.route == "own") continue; // it calls no driver, or has tests of its own
            // An adapter that is not listed calls HIP's function of the same name, with the same arguments.
            const std::string sameName = "hip" + function.name.substr(3);
            if (expected.empty())
                expected = {"", function.*target == "adapt" ? sameName : function.*target,
                            std::string("0123456789").substr(0, function.required.size())};
            expected.resize(3);
            if (expected[1] == "-") continue; // it needs nothing from the driver that can fail
            const bool isCompiler = startsWith(function.name, "orortc");
            const bool isDriversLinker = isCompiler && startsWith(expected[1], "cu");
            check(function, expected[1], expected[2], isCompiler && !isDriversLinker ? 6 : nativeError,
                  isDriversLinker ? ORORTC_ERROR_LINKING : (isCompiler ? 6 : mappedError));
        }
    }

private:
    void check(const AnyFunction& function, const std::string& native, const std::string& order, int nativeError,
               int mappedError) {
        const Adjust adjust = [&](size_t parameter, void* argument, size_t size) {
            // Each pointer might be the one that is taken as a symbol.
            if (contains(function.name, "Symbol") && size == sizeof(void*) && *static_cast<uint64_t*>(argument) > 4096)
                declareGlobal(*static_cast<void**>(argument));
            if (startsWith(function.name, "oroStreamWaitValue") && parameter == 3)
                *static_cast<unsigned*>(argument) = oroStreamWaitValueAnd;
            if (contains(function.name, "ablePeerAccess") && startsWith(function.name, "oroCtx") && parameter == 0)
                *static_cast<Recorded**>(argument) = this; // every device's context
            if (function.name == "oroTexRefSetMaxAnisotropy" && parameter == 1) *static_cast<unsigned*>(argument) = 1;
            makeAcceptable(function, parameter, argument);
            if (function.name == "oroSelectDevice") *static_cast<int*>(argument) = 3;
        };
        Words given;
        calls.clear();
        EXPECT_ORO(function.call(adjust, given));
        ASSERT_EQ(calls.count(native), 1U) << native;
        const Words arrived = calls[native];
        ASSERT_EQ(arrived.size(), order.size());
        for (size_t i = 0; i < order.size(); ++i)
            EXPECT_EQ(arrived[i], order[i] == '.' ? arrived[i] : given.at(static_cast<size_t>(order[i] - '0')))
                << "parameter " << i;

        const auto usual = std::exchange(behaviours[native], [=](const Words& /*arguments*/) { return nativeError; });
        EXPECT_EQ(function.call(adjust, given), mappedError);
        EXPECT_EQ(oroGetLastErrorInfo()->nativeCode, nativeError);
        EXPECT_EQ(oroGetLastErrorInfo()->nativeCall, native);
        usual ? void(behaviours[native] = usual) : void(behaviours.erase(native));
    }

    static void declareGlobal(void* address) {
        behaviours["hipModuleGetGlobal"] = behaviours["cuModuleGetGlobal_v2"] = [address](const Words& arguments) {
            pointeeOf<void*>(arguments[0]) = address;
            pointeeOf<size_t>(arguments[1]) = 4096;
            return 0;
        };
        EXPECT_ORO(oroModuleGetGlobal(nullptr, nullptr, static_cast<oroModule_t>(address), "global"));
    }
};

TEST_F(EveryFunction, ReachesHip) {
    START_HIP(60400000);
    behaviours["hipGetDevice"] = [](const Words& arguments) { return pointeeOf<int>(arguments[0]) = 1, 0; }; // no peer
    behaviours["hipPointerGetAttributes"] = [](const Words& arguments) { // which suits every copy
        return pointeeOf<oroPointerAttribute_t>(arguments[0]).isManaged = 1, 0;
    };
    checkAll(kOnHip, &AnyFunction::onHip, hipErrorMapFailed, oroErrorMapFailed);
}

TEST_F(EveryFunction, ReachesCuda) {
    START_CUDA();
    constexpr int kMisalignedAddress = 716; // which HIP does not have
    checkAll(kOnCuda, &AnyFunction::onCuda, kMisalignedAddress, oroErrorIllegalAddress);
}

} // namespace
} // namespace orochi::test
