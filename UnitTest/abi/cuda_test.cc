// Our CUDA declarations, against NVIDIA's headers and the stub's exports.
#include "../support/support.h"

#ifdef ORO_TEST_CUDA_STUB

#include "real_cuda.h"

#include <Orochi/abi/cuda_constants.h>
#include <Orochi/abi/cuda_tables.h>
#include <Orochi/platform/library.h>

namespace cuew {
namespace {

template <class T, class = void>
constexpr size_t kSizeIfKnown = 0;
template <class T>
constexpr size_t kSizeIfKnown<T, std::enable_if_t<!std::is_function_v<T> && !std::is_void_v<T> && sizeof(T) != 0>> =
    sizeof(T); // NOLINT(bugprone-sizeof-expression)

// Passed alike, and where both point to something of a known size, to things of one size.
template <class Ours, class Theirs>
constexpr bool isPassedAlike() {
    constexpr size_t ours = kSizeIfKnown<std::remove_pointer_t<Ours>>,
                     theirs = kSizeIfKnown<std::remove_pointer_t<Theirs>>;
    const bool pointeesAgree =
        !std::is_pointer_v<Ours> || !std::is_pointer_v<Theirs> || ours == theirs || ours == 0 || theirs == 0;
    return kSizeIfKnown<Ours> == kSizeIfKnown<Theirs> &&
           std::is_floating_point_v<Ours> == std::is_floating_point_v<Theirs> && pointeesAgree;
}

template <class R, class... Ours, class S, class... Theirs>
bool agree(R (* /*ours*/)(Ours...), S (* /*theirs*/)(Theirs...)) {
    if constexpr (sizeof...(Ours) == sizeof...(Theirs))
        return isPassedAlike<R, S>() && (isPassedAlike<Ours, Theirs>() && ...);
    return false;
}

TEST(CudaAbi, PrototypesAreNvidias) {
    const auto check = [](bool agrees, const char* name) { EXPECT_TRUE(agrees) << name; };
#define CHECK_DRIVER(result, name, parameters)                                                                         \
    check(agree(decltype(Driver::fn##name)(), decltype (&cu##name)()), #name);
#define CHECK_COMPILER(result, name, parameters)                                                                       \
    check(agree(decltype(Compiler::fn##name)(), decltype (&nvrtc##name)()), #name);
    CUEW_DRIVER_FUNCTIONS(CHECK_DRIVER)
    CUEW_COMPILER_FUNCTIONS(CHECK_COMPILER)
}

TEST(CudaAbi, TheStubExportsEverySymbol) {
    std::string error;
    void* const stub = orochi::platform::openLibrary(ORO_TEST_CUDA_STUB, error);
    ASSERT_TRUE(stub) << error;
#define SYMBOL(result, name, parameters) "cu" #name,
    for (const char* symbol : {CUEW_DRIVER_FUNCTIONS(SYMBOL)}) {
        // The stub has no OpenGL calls; the OpenGL sample uses the driver's.
        EXPECT_TRUE(orochi::platform::findSymbol(stub, symbol) || orochi::contains(symbol, "GL")) << symbol;
    }
}

void checkEqual(long long ours, long long theirs, const char* name) { EXPECT_EQ(ours, theirs) << name; }

TEST(CudaAbi, ConstantsAreNvidias) {
#define CHECK_CONSTANT(name, value) checkEqual(value, ::name, #name);
    CUEW_CONSTANTS(CHECK_CONSTANT)
}

// The last of each run of values that is passed to the driver as it is.
TEST(CudaAbi, ValuesThatPassUnchangedAreEqual) {
#define EQUAL(ours, theirs) checkEqual(ours, theirs, #ours)
    EQUAL(hipErrorInvalidKernelFile, CUDA_ERROR_INVALID_PTX);
    EQUAL(hipErrorSetOnActiveProcess, CUDA_ERROR_PRIMARY_CONTEXT_ACTIVE);
    EQUAL(hipErrorLaunchFailure, CUDA_ERROR_LAUNCH_FAILED);
    EQUAL(hipErrorGraphExecUpdateFailure, CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE);
    EQUAL(hipLimitMallocHeapSize, CU_LIMIT_MALLOC_HEAP_SIZE);
    EQUAL(hipFuncCachePreferEqual, CU_FUNC_CACHE_PREFER_EQUAL);
    EQUAL(hipSharedMemBankSizeEightByte, CU_SHARED_MEM_CONFIG_EIGHT_BYTE_BANK_SIZE);
    EQUAL(hipDeviceScheduleBlockingSync, CU_CTX_SCHED_BLOCKING_SYNC);
    EQUAL(hipDeviceLmemResizeToMax, CU_CTX_LMEM_RESIZE_TO_MAX);
    EQUAL(hipStreamNonBlocking, CU_STREAM_NON_BLOCKING);
    EQUAL(hipEventInterprocess, CU_EVENT_INTERPROCESS);
    EQUAL(hipEventDisableTiming, CU_EVENT_DISABLE_TIMING);
    EQUAL(hipHostMallocWriteCombined, CU_MEMHOSTALLOC_WRITECOMBINED);
    EQUAL(hipHostRegisterReadOnly, CU_MEMHOSTREGISTER_READ_ONLY);
    EQUAL(hipMemAttachSingle, CU_MEM_ATTACH_SINGLE);
    EQUAL(hipCpuDeviceId, CU_DEVICE_CPU);
    EQUAL(hipMemAdviseUnsetAccessedBy, CU_MEM_ADVISE_UNSET_ACCESSED_BY);
    EQUAL(hipMemRangeAttributeLastPrefetchLocation, CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION);
    EQUAL(hipMemPoolAttrUsedMemHigh, CU_MEMPOOL_ATTR_USED_MEM_HIGH);
    EQUAL(hipMemAccessFlagsProtReadWrite, CU_MEM_ACCESS_FLAGS_PROT_READWRITE);
    EQUAL(hipMemHandleTypeWin32Kmt, CU_MEM_HANDLE_TYPE_WIN32_KMT);
    EQUAL(hipMemLocationTypeDevice, CU_MEM_LOCATION_TYPE_DEVICE);
    EQUAL(HIP_POINTER_ATTRIBUTE_MEMPOOL_HANDLE, CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE);
    EQUAL(HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT, CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT);
    EQUAL(hipFuncAttributeMaxDynamicSharedMemorySize, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
    EQUAL(HIP_AD_FORMAT_SIGNED_INT32, CU_AD_FORMAT_SIGNED_INT32);
    EQUAL(HIP_AD_FORMAT_FLOAT, CU_AD_FORMAT_FLOAT);
    EQUAL(hipArrayTextureGather, CUDA_ARRAY3D_TEXTURE_GATHER);
    EQUAL(hipArraySurfaceLoadStore, CUDA_ARRAY3D_SURFACE_LDST);
    EQUAL(hipResourceTypePitch2D, CU_RESOURCE_TYPE_PITCH2D);
    EQUAL(hipAddressModeBorder, CU_TR_ADDRESS_MODE_BORDER);
    EQUAL(hipFilterModeLinear, CU_TR_FILTER_MODE_LINEAR);
    EQUAL(hipResViewFormatUnsignedBlockCompressed7, CU_RES_VIEW_FORMAT_UNSIGNED_BC7);
    EQUAL(HIP_TRSF_SRGB, CU_TRSF_SRGB);
    EQUAL(hipJitOptionFastCompile, CU_JIT_FAST_COMPILE);
    EQUAL(HIPRTC_JIT_FMA, CU_JIT_FMA);
    EQUAL(HIPRTC_JIT_TARGET_FROM_HIPCONTEXT, CU_JIT_TARGET_FROM_CUCONTEXT);
    EQUAL(HIPRTC_JIT_INPUT_NVVM, CU_JIT_INPUT_NVVM);
    EQUAL(HIPRTC_ERROR_INTERNAL_ERROR, NVRTC_ERROR_INTERNAL_ERROR);
    EQUAL(hipGraphNodeTypeMemFree, CU_GRAPH_NODE_TYPE_MEM_FREE);
    EQUAL(hipKernelNodeAttributePriority, CU_LAUNCH_ATTRIBUTE_PRIORITY);
    EQUAL(hipAccessPropertyPersisting, CU_ACCESS_PROPERTY_PERSISTING);
    EQUAL(hipGraphExecUpdateErrorUnsupportedFunctionChange, CU_GRAPH_EXEC_UPDATE_ERROR_UNSUPPORTED_FUNCTION_CHANGE);
    EQUAL(hipStreamCaptureModeRelaxed, CU_STREAM_CAPTURE_MODE_RELAXED);
    EQUAL(hipStreamCaptureStatusInvalidated, CU_STREAM_CAPTURE_STATUS_INVALIDATED);
    EQUAL(hipGraphMemAttrReservedMemHigh, CU_GRAPH_MEM_ATTR_RESERVED_MEM_HIGH);
    EQUAL(hipGraphInstantiateFlagUseNodePriority, CUDA_GRAPH_INSTANTIATE_FLAG_USE_NODE_PRIORITY);
    EQUAL(hipGraphDebugDotFlagsHandles, CU_GRAPH_DEBUG_DOT_FLAGS_HANDLES);
    EQUAL(hipExternalMemoryHandleTypeNvSciBuf, CU_EXTERNAL_MEMORY_HANDLE_TYPE_NVSCIBUF);
    EQUAL(hipExternalSemaphoreHandleTypeTimelineSemaphoreWin32,
          CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_TIMELINE_SEMAPHORE_WIN32);
    EQUAL(hipGraphicsRegisterFlagsTextureGather, CU_GRAPHICS_REGISTER_FLAGS_TEXTURE_GATHER);
    EQUAL(hipGLDeviceListNextFrame, CU_GL_DEVICE_LIST_NEXT_FRAME);
    EQUAL(hipMemOperationTypeUnmap, CU_MEM_OPERATION_TYPE_UNMAP);
}

TEST(CudaAbi, StructuresAreLaidOutAlike) {
#define SAME(member) checkEqual(offsetof(Ours, member), offsetof(Theirs, member), #member);
    // clang-format off
    {
        using Ours = Memcpy2DDesc;
        using Theirs = CUDA_MEMCPY2D;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(srcXInBytes) SAME(srcY) SAME(srcMemoryType) SAME(srcHost) SAME(srcDevice) SAME(srcArray) SAME(srcPitch)
        SAME(dstXInBytes) SAME(dstY) SAME(dstMemoryType) SAME(dstHost) SAME(dstDevice) SAME(dstArray) SAME(dstPitch)
        SAME(WidthInBytes) SAME(Height)
    }
    {
        using Ours = Memcpy3DDesc;
        using Theirs = CUDA_MEMCPY3D;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(srcXInBytes) SAME(srcY) SAME(srcZ) SAME(srcLOD) SAME(srcMemoryType) SAME(srcHost) SAME(srcDevice)
        SAME(srcArray) SAME(srcPitch) SAME(srcHeight) SAME(dstXInBytes) SAME(dstY) SAME(dstZ) SAME(dstLOD)
        SAME(dstMemoryType) SAME(dstHost) SAME(dstDevice) SAME(dstArray) SAME(dstPitch) SAME(dstHeight)
        SAME(WidthInBytes) SAME(Height) SAME(Depth)
    }
    {
        using Ours = KernelNodeParams;
        using Theirs = CUDA_KERNEL_NODE_PARAMS_v1;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(func) SAME(gridDimX) SAME(gridDimY) SAME(gridDimZ) SAME(blockDimX) SAME(blockDimY) SAME(blockDimZ)
        SAME(sharedMemBytes) SAME(kernelParams) SAME(extra)
    }
    {
        using Ours = AccessPolicyWindow;
        using Theirs = CUaccessPolicyWindow;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(base_ptr) SAME(num_bytes) SAME(hitRatio) SAME(hitProp) SAME(missProp)
    }
    {
        using Ours = AllocationProp;
        using Theirs = CUmemAllocationProp;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(type) SAME(requestedHandleTypes) SAME(location) SAME(win32HandleMetaData) SAME(allocFlags.usage)
    }
    {
        using Ours = ExternalMipmapDesc;
        using Theirs = CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(offset) SAME(arrayDesc) SAME(numLevels)
    }
    {
        using Ours = ArrayMapInfo;
        using Theirs = CUarrayMapInfo;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(resourceType) SAME(resource) SAME(subresourceType) SAME(subresource.sparseLevel.extentDepth)
        SAME(subresource.miptail.size) SAME(memOperationType) SAME(memHandleType) SAME(memHandle) SAME(offset)
        SAME(deviceBitMask) SAME(flags)
    }
    {
        using Ours = HIP_ARRAY_DESCRIPTOR;
        using Theirs = CUDA_ARRAY_DESCRIPTOR;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(Width) SAME(Height) SAME(Format) SAME(NumChannels)
    }
    {
        using Ours = HIP_ARRAY3D_DESCRIPTOR;
        using Theirs = CUDA_ARRAY3D_DESCRIPTOR;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(Width) SAME(Height) SAME(Depth) SAME(Format) SAME(NumChannels) SAME(Flags)
    }
    {
        using Ours = HIP_RESOURCE_DESC;
        using Theirs = CUDA_RESOURCE_DESC;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(resType) SAME(res.linear.format) SAME(res.linear.sizeInBytes) SAME(res.pitch2D.numChannels)
        SAME(res.pitch2D.width) SAME(res.pitch2D.pitchInBytes) SAME(flags)
    }
    {
        using Ours = HIP_RESOURCE_VIEW_DESC;
        using Theirs = CUDA_RESOURCE_VIEW_DESC;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(format) SAME(width) SAME(height) SAME(depth) SAME(firstMipmapLevel) SAME(lastMipmapLevel) SAME(firstLayer)
        SAME(lastLayer)
    }
    {
        using Ours = HIP_TEXTURE_DESC;
        using Theirs = CUDA_TEXTURE_DESC;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(addressMode) SAME(filterMode) SAME(flags) SAME(maxAnisotropy) SAME(mipmapFilterMode) SAME(mipmapLevelBias)
        SAME(minMipmapLevelClamp) SAME(maxMipmapLevelClamp) SAME(borderColor)
    }
    {
        using Ours = HIP_MEMSET_NODE_PARAMS;
        using Theirs = CUDA_MEMSET_NODE_PARAMS;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(dst) SAME(pitch) SAME(value) SAME(elementSize) SAME(width) SAME(height)
    }
    {
        using Ours = hipHostNodeParams;
        using Theirs = CUDA_HOST_NODE_PARAMS;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(fn) SAME(userData)
    }
    {
        using Ours = hipFunctionLaunchParams;
        using Theirs = CUDA_LAUNCH_PARAMS;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(function) SAME(gridDimX) SAME(blockDimX) SAME(sharedMemBytes) SAME(hStream) SAME(kernelParams)
    }
    {
        using Ours = hipMemAccessDesc;
        using Theirs = CUmemAccessDesc;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(location.type) SAME(location.id) SAME(flags)
    }
    {
        using Ours = hipMemPoolProps;
        using Theirs = CUmemPoolProps;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(allocType) SAME(handleTypes) SAME(location) SAME(win32SecurityAttributes) SAME(maxSize)
    }
    {
        using Ours = hipMemAllocNodeParams;
        using Theirs = CUDA_MEM_ALLOC_NODE_PARAMS;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(poolProps) SAME(accessDescs) SAME(accessDescCount) SAME(bytesize) SAME(dptr)
    }
    {
        using Ours = hipExternalMemoryHandleDesc;
        using Theirs = CUDA_EXTERNAL_MEMORY_HANDLE_DESC;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(type) SAME(handle.fd) SAME(handle.win32.name) SAME(size) SAME(flags)
    }
    {
        using Ours = hipExternalMemoryBufferDesc;
        using Theirs = CUDA_EXTERNAL_MEMORY_BUFFER_DESC;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(offset) SAME(size) SAME(flags)
    }
    {
        using Ours = hipExternalSemaphoreHandleDesc;
        using Theirs = CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(type) SAME(handle.fd) SAME(handle.win32.name) SAME(flags)
    }
    {
        using Ours = hipExternalSemaphoreSignalParams;
        using Theirs = CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(params.fence.value) SAME(params.keyedMutex.key) SAME(flags)
    }
    {
        using Ours = hipExternalSemaphoreWaitParams;
        using Theirs = CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS;
        EXPECT_EQ(sizeof(Ours), sizeof(Theirs));
        SAME(params.fence.value) SAME(params.keyedMutex.key) SAME(params.keyedMutex.timeoutMs) SAME(flags)
    }
    // clang-format on
}

} // namespace
} // namespace cuew

#else

TEST(CudaAbi, AgreesWithTheToolkit) { GTEST_SKIP() << "needs Linux and the CUDA 13 toolkit"; }

#endif
