// What Orochi translates or emulates on CUDA, against cudart's answers in the same process.
#ifdef ORO_TEST_CUDART
#include <cuda_runtime_api.h>
#endif

#include "device.h"

#include <cstring>

namespace orochi::test {
namespace {

class Cudart : public OnDevice {
protected:
    void SetUp() override {
        OnDevice::SetUp();
        if (!IsSkipped() && !isCuda()) GTEST_SKIP() << "this is not a CUDA device";
    }
};

#ifndef ORO_TEST_CUDART

TEST_P(Cudart, GivesTheSameAnswers) { GTEST_SKIP() << "the build found no CUDA 13 toolkit"; }

#else

#define ASSERT_CUDA(call) ASSERT_EQ(call, cudaSuccess)

constexpr std::pair<oroDeviceAttribute_t, cudaDeviceAttr> kAttributes[] = {
    {oroDeviceAttributeEccEnabled, cudaDevAttrEccEnabled},
    {oroDeviceAttributeAccessPolicyMaxWindowSize, cudaDevAttrMaxAccessPolicyWindowSize},
    {oroDeviceAttributeAsyncEngineCount, cudaDevAttrAsyncEngineCount},
    {oroDeviceAttributeCanMapHostMemory, cudaDevAttrCanMapHostMemory},
    {oroDeviceAttributeCanUseHostPointerForRegisteredMem, cudaDevAttrCanUseHostPointerForRegisteredMem},
    {oroDeviceAttributeClockRate, cudaDevAttrClockRate},
    {oroDeviceAttributeComputeMode, cudaDevAttrComputeMode},
    {oroDeviceAttributeComputePreemptionSupported, cudaDevAttrComputePreemptionSupported},
    {oroDeviceAttributeConcurrentKernels, cudaDevAttrConcurrentKernels},
    {oroDeviceAttributeConcurrentManagedAccess, cudaDevAttrConcurrentManagedAccess},
    {oroDeviceAttributeCooperativeLaunch, cudaDevAttrCooperativeLaunch},
    {oroDeviceAttributeDeviceOverlap, cudaDevAttrGpuOverlap},
    {oroDeviceAttributeDirectManagedMemAccessFromHost, cudaDevAttrDirectManagedMemAccessFromHost},
    {oroDeviceAttributeGlobalL1CacheSupported, cudaDevAttrGlobalL1CacheSupported},
    {oroDeviceAttributeHostNativeAtomicSupported, cudaDevAttrHostNativeAtomicSupported},
    {oroDeviceAttributeIntegrated, cudaDevAttrIntegrated},
    {oroDeviceAttributeIsMultiGpuBoard, cudaDevAttrIsMultiGpuBoard},
    {oroDeviceAttributeKernelExecTimeout, cudaDevAttrKernelExecTimeout},
    {oroDeviceAttributeL2CacheSize, cudaDevAttrL2CacheSize},
    {oroDeviceAttributeLocalL1CacheSupported, cudaDevAttrLocalL1CacheSupported},
    {oroDeviceAttributeComputeCapabilityMajor, cudaDevAttrComputeCapabilityMajor},
    {oroDeviceAttributeComputeCapabilityMinor, cudaDevAttrComputeCapabilityMinor},
    {oroDeviceAttributeManagedMemory, cudaDevAttrManagedMemory},
    {oroDeviceAttributeMaxBlocksPerMultiProcessor, cudaDevAttrMaxBlocksPerMultiprocessor},
    {oroDeviceAttributeMaxBlockDimX, cudaDevAttrMaxBlockDimX},
    {oroDeviceAttributeMaxBlockDimY, cudaDevAttrMaxBlockDimY},
    {oroDeviceAttributeMaxBlockDimZ, cudaDevAttrMaxBlockDimZ},
    {oroDeviceAttributeMaxGridDimX, cudaDevAttrMaxGridDimX},
    {oroDeviceAttributeMaxGridDimY, cudaDevAttrMaxGridDimY},
    {oroDeviceAttributeMaxGridDimZ, cudaDevAttrMaxGridDimZ},
    {oroDeviceAttributeMaxSurface1D, cudaDevAttrMaxSurface1DWidth},
    {oroDeviceAttributeMaxSurface1DLayered, cudaDevAttrMaxSurface1DLayeredWidth},
    {oroDeviceAttributeMaxSurface2D, cudaDevAttrMaxSurface2DWidth},
    {oroDeviceAttributeMaxSurface2DLayered, cudaDevAttrMaxSurface2DLayeredWidth},
    {oroDeviceAttributeMaxSurface3D, cudaDevAttrMaxSurface3DWidth},
    {oroDeviceAttributeMaxSurfaceCubemap, cudaDevAttrMaxSurfaceCubemapWidth},
    {oroDeviceAttributeMaxSurfaceCubemapLayered, cudaDevAttrMaxSurfaceCubemapLayeredWidth},
    {oroDeviceAttributeMaxTexture1DWidth, cudaDevAttrMaxTexture1DWidth},
    {oroDeviceAttributeMaxTexture1DLayered, cudaDevAttrMaxTexture1DLayeredWidth},
    {oroDeviceAttributeMaxTexture1DLinear, cudaDevAttrMaxTexture1DLinearWidth},
    {oroDeviceAttributeMaxTexture1DMipmap, cudaDevAttrMaxTexture1DMipmappedWidth},
    {oroDeviceAttributeMaxTexture2DWidth, cudaDevAttrMaxTexture2DWidth},
    {oroDeviceAttributeMaxTexture2DHeight, cudaDevAttrMaxTexture2DHeight},
    {oroDeviceAttributeMaxTexture2DGather, cudaDevAttrMaxTexture2DGatherWidth},
    {oroDeviceAttributeMaxTexture2DLayered, cudaDevAttrMaxTexture2DLayeredWidth},
    {oroDeviceAttributeMaxTexture2DLinear, cudaDevAttrMaxTexture2DLinearWidth},
    {oroDeviceAttributeMaxTexture2DMipmap, cudaDevAttrMaxTexture2DMipmappedWidth},
    {oroDeviceAttributeMaxTexture3DWidth, cudaDevAttrMaxTexture3DWidth},
    {oroDeviceAttributeMaxTexture3DHeight, cudaDevAttrMaxTexture3DHeight},
    {oroDeviceAttributeMaxTexture3DDepth, cudaDevAttrMaxTexture3DDepth},
    {oroDeviceAttributeMaxTexture3DAlt, cudaDevAttrMaxTexture3DWidthAlt},
    {oroDeviceAttributeMaxTextureCubemap, cudaDevAttrMaxTextureCubemapWidth},
    {oroDeviceAttributeMaxTextureCubemapLayered, cudaDevAttrMaxTextureCubemapLayeredWidth},
    {oroDeviceAttributeMaxThreadsDim, cudaDevAttrMaxBlockDimX},
    {oroDeviceAttributeMaxThreadsPerBlock, cudaDevAttrMaxThreadsPerBlock},
    {oroDeviceAttributeMaxThreadsPerMultiProcessor, cudaDevAttrMaxThreadsPerMultiProcessor},
    {oroDeviceAttributeMaxPitch, cudaDevAttrMaxPitch},
    {oroDeviceAttributeMemoryBusWidth, cudaDevAttrGlobalMemoryBusWidth},
    {oroDeviceAttributeMemoryClockRate, cudaDevAttrMemoryClockRate},
    {oroDeviceAttributeMultiGpuBoardGroupID, cudaDevAttrMultiGpuBoardGroupID},
    {oroDeviceAttributeMultiprocessorCount, cudaDevAttrMultiProcessorCount},
    {oroDeviceAttributePageableMemoryAccess, cudaDevAttrPageableMemoryAccess},
    {oroDeviceAttributePageableMemoryAccessUsesHostPageTables, cudaDevAttrPageableMemoryAccessUsesHostPageTables},
    {oroDeviceAttributePciBusId, cudaDevAttrPciBusId},
    {oroDeviceAttributePciDeviceId, cudaDevAttrPciDeviceId},
    {oroDeviceAttributePciDomainID, cudaDevAttrPciDomainId},
    {oroDeviceAttributePersistingL2CacheMaxSize, cudaDevAttrMaxPersistingL2CacheSize},
    {oroDeviceAttributeMaxRegistersPerBlock, cudaDevAttrMaxRegistersPerBlock},
    {oroDeviceAttributeMaxRegistersPerMultiprocessor, cudaDevAttrMaxRegistersPerMultiprocessor},
    {oroDeviceAttributeReservedSharedMemPerBlock, cudaDevAttrReservedSharedMemoryPerBlock},
    {oroDeviceAttributeMaxSharedMemoryPerBlock, cudaDevAttrMaxSharedMemoryPerBlock},
    {oroDeviceAttributeSharedMemPerBlockOptin, cudaDevAttrMaxSharedMemoryPerBlockOptin},
    {oroDeviceAttributeSharedMemPerMultiprocessor, cudaDevAttrMaxSharedMemoryPerMultiprocessor},
    {oroDeviceAttributeSingleToDoublePrecisionPerfRatio, cudaDevAttrSingleToDoublePrecisionPerfRatio},
    {oroDeviceAttributeStreamPrioritiesSupported, cudaDevAttrStreamPrioritiesSupported},
    {oroDeviceAttributeSurfaceAlignment, cudaDevAttrSurfaceAlignment},
    {oroDeviceAttributeTccDriver, cudaDevAttrTccDriver},
    {oroDeviceAttributeTextureAlignment, cudaDevAttrTextureAlignment},
    {oroDeviceAttributeTexturePitchAlignment, cudaDevAttrTexturePitchAlignment},
    {oroDeviceAttributeTotalConstantMemory, cudaDevAttrTotalConstantMemory},
    {oroDeviceAttributeUnifiedAddressing, cudaDevAttrUnifiedAddressing},
    {oroDeviceAttributeWarpSize, cudaDevAttrWarpSize},
    {oroDeviceAttributeMemoryPoolsSupported, cudaDevAttrMemoryPoolsSupported},
    {oroDeviceAttributeHostRegisterSupported, cudaDevAttrHostRegisterSupported},
    {oroDeviceAttributeClockInstructionRate, cudaDevAttrClockRate},
    {oroDeviceAttributeMaxSharedMemoryPerMultiprocessor, cudaDevAttrMaxSharedMemoryPerMultiprocessor},
    {oroDeviceAttributePhysicalMultiProcessorCount, cudaDevAttrMultiProcessorCount},
};

TEST_P(Cudart, Attributes) {
    for (const auto& [ours, theirs] : kAttributes) {
        int expected = -1;
        ASSERT_CUDA(cudaDeviceGetAttribute(&expected, theirs, m_ordinal));
        EXPECT_EQ(fetch(oroDeviceGetAttribute, ours, m_device), expected) << "attribute " << ours;
    }
}

TEST_P(Cudart, Properties) {
    cudaDeviceProp expected{};
    ASSERT_CUDA(cudaGetDeviceProperties(&expected, m_ordinal));
    const auto same = [](const auto& ours, const auto& theirs, const char* name) {
        static_assert(sizeof ours == sizeof theirs);
        EXPECT_EQ(std::memcmp(&ours, &theirs, sizeof ours), 0) << name;
    };
#define SAME(member) same(m_properties.member, expected.member, #member);
    // clang-format off
    SAME(name) SAME(uuid) SAME(totalGlobalMem) SAME(sharedMemPerBlock) SAME(regsPerBlock) SAME(warpSize) SAME(memPitch)
    SAME(maxThreadsPerBlock) SAME(maxThreadsDim) SAME(maxGridSize) SAME(totalConstMem) SAME(major) SAME(minor)
    SAME(textureAlignment) SAME(texturePitchAlignment) SAME(multiProcessorCount) SAME(integrated) SAME(canMapHostMemory)
    SAME(maxTexture1D) SAME(maxTexture1DMipmap) SAME(maxTexture2D) SAME(maxTexture2DMipmap) SAME(maxTexture2DLinear)
    SAME(maxTexture2DGather) SAME(maxTexture3D) SAME(maxTexture3DAlt) SAME(maxTextureCubemap) SAME(maxTexture1DLayered)
    SAME(maxTexture2DLayered) SAME(maxTextureCubemapLayered) SAME(maxSurface1D) SAME(maxSurface2D) SAME(maxSurface3D)
    SAME(maxSurface1DLayered) SAME(maxSurface2DLayered) SAME(maxSurfaceCubemap) SAME(maxSurfaceCubemapLayered)
    SAME(surfaceAlignment) SAME(concurrentKernels) SAME(ECCEnabled) SAME(pciBusID) SAME(pciDeviceID) SAME(pciDomainID)
    SAME(tccDriver) SAME(asyncEngineCount) SAME(unifiedAddressing) SAME(memoryBusWidth) SAME(l2CacheSize)
    SAME(persistingL2CacheMaxSize) SAME(maxThreadsPerMultiProcessor) SAME(streamPrioritiesSupported)
    SAME(globalL1CacheSupported) SAME(localL1CacheSupported) SAME(sharedMemPerMultiprocessor)
    SAME(regsPerMultiprocessor) SAME(managedMemory) SAME(isMultiGpuBoard) SAME(multiGpuBoardGroupID)
    SAME(hostNativeAtomicSupported) SAME(pageableMemoryAccess) SAME(concurrentManagedAccess)
    SAME(computePreemptionSupported) SAME(canUseHostPointerForRegisteredMem) SAME(cooperativeLaunch)
    SAME(sharedMemPerBlockOptin) SAME(pageableMemoryAccessUsesHostPageTables) SAME(directManagedMemAccessFromHost)
    SAME(maxBlocksPerMultiProcessor) SAME(accessPolicyMaxWindowSize) SAME(reservedSharedMemPerBlock)
    SAME(hostRegisterSupported) SAME(hostRegisterReadOnlySupported) SAME(timelineSemaphoreInteropSupported)
    SAME(memoryPoolsSupported) SAME(gpuDirectRDMASupported) SAME(gpuDirectRDMAFlushWritesOptions)
    SAME(gpuDirectRDMAWritesOrdering) SAME(memoryPoolSupportedHandleTypes) SAME(ipcEventSupported) SAME(clusterLaunch)
    SAME(unifiedFunctionPointers)
    same(m_properties.sparseHipArraySupported, expected.sparseCudaArraySupported, "sparse arrays");
    same(m_properties.deferredMappingHipArraySupported, expected.deferredMappingCudaArraySupported, "deferred mapping");
    // clang-format on
}

TEST_P(Cudart, PointerAttributesAndErrors) {
    const Oro::Buffer<int> device(4);
    int plain = 0;
    void* const pinned = fetch(oroMallocHost, size_t{64});
    void* const managed = fetch(oroMallocManaged, size_t{64}, unsigned{oroMemAttachGlobal});
    for (void* pointer : std::initializer_list<void*>{device.data() + 1, &plain, pinned, managed, nullptr}) {
        cudaPointerAttributes expected{};
        ASSERT_CUDA(cudaPointerGetAttributes(&expected, pointer));
        const oroPointerAttribute_t ours = fetch(oroPointerGetAttributes, pointer);
        EXPECT_EQ(
            std::tuple(int{ours.type}, ours.device, ours.devicePointer, ours.hostPointer),
            std::tuple(static_cast<int>(expected.type), expected.device, expected.devicePointer, expected.hostPointer));
    }
    void* memory = nullptr;
    int value = 0;
#define SAME_RESULT(name, ...) EXPECT_EQ(int{oro##name(__VA_ARGS__)}, static_cast<int>(cuda##name(__VA_ARGS__)))
    SAME_RESULT(Malloc, &memory, size_t{1} << 60U);
    SAME_RESULT(Malloc, &memory, 0);
    SAME_RESULT(Free, &plain);
    SAME_RESULT(SetDevice, 99);
    SAME_RESULT(HostUnregister, &plain);
    SAME_RESULT(Memset, &plain, 0, 4);
    SAME_RESULT(DeviceCanAccessPeer, &value, 0, 99);
    SAME_RESULT(DeviceEnablePeerAccess, m_ordinal, 0);
    SAME_RESULT(DeviceDisablePeerAccess, m_ordinal);
    SAME_RESULT(Memcpy2D, device.data(), 4, &plain, 4, 8, 2, {});
    EXPECT_ORO(oroFreeHost(pinned));
    EXPECT_ORO(oroFree(managed));
}

TEST_P(Cudart, TexturesSampleAlike) {
    const Oro::Kernel sample = compile(R"(extern "C" __global__ void sample(int4* out, cudaTextureObject_t t) {
        out[threadIdx.x] = tex2D<int4>(t, threadIdx.x * 0.13f - 0.7f, threadIdx.x * 0.07f); })",
                                       "sample");
    const oroChannelFormatDesc bytes = {8, 8, 8, 8, oroChannelFormatKindUnsigned};
    oroResourceDesc resource{};
    cudaResourceDesc theirResource{};
    resource.res.array.array = fetch(oroMallocArray, &bytes, size_t{4}, size_t{4}, 0U);
    theirResource.res.array.array = reinterpret_cast<cudaArray_t>(resource.res.array.array);
    Ints texels = counting(16, 1);
    for (int& texel : texels) texel *= 0x070b0d05;
    ASSERT_ORO(oroMemcpy2DToArray(resource.res.array.array, 0, 0, texels.data(), 16, 16, 4, oroMemcpyHostToDevice));
    const Oro::Buffer<int> ours(128), theirs(128);
    for (int mode = 0; mode < 64; ++mode) {
        oroTextureDesc desc{};
        cudaTextureDesc theirDesc{};
        const auto describe = [mode](auto& d) {
            d.addressMode[0] = d.addressMode[1] = static_cast<std::decay_t<decltype(d.addressMode[0])>>(mode % 4);
            d.filterMode = static_cast<decltype(d.filterMode)>(mode / 4 % 2);
            d.readMode = static_cast<decltype(d.readMode)>(mode / 8 % 2);
            d.normalizedCoords = mode / 16 % 2;
            d.sRGB = mode / 32;
            d.borderColor[1] = 0.25F;
        };
        describe(desc);
        describe(theirDesc);
        oroTextureObject_t texture = nullptr;
        cudaTextureObject_t theirTexture = 0;
        const bool isValid = cudaCreateTextureObject(&theirTexture, &theirResource, &theirDesc, nullptr) == cudaSuccess;
        ASSERT_EQ(oroCreateTextureObject(&texture, &resource, &desc, nullptr) == oroSuccess, isValid) << mode;
        if (!isValid) continue;
        sample(1, 32, nullptr, ours, texture);
        sample(1, 32, nullptr, theirs, theirTexture);
        EXPECT_EQ(ours.download(), theirs.download()) << mode;
        ASSERT_CUDA(cudaGetTextureObjectTextureDesc(&theirDesc, theirTexture));
        EXPECT_EQ(int{fetch(oroGetTextureObjectTextureDesc, texture).readMode}, static_cast<int>(theirDesc.readMode));
        EXPECT_ORO(oroDestroyTextureObject(texture));
        ASSERT_CUDA(cudaDestroyTextureObject(theirTexture));
    }
    EXPECT_ORO(oroFreeArray(resource.res.array.array));
}

TEST_P(Cudart, CopiesAndGraphNodesAreDescribedAlike) {
    const oroChannelFormatDesc pair = {32, 32, 0, 0, oroChannelFormatKindSigned};
    oroArray_t array = fetch(oroMalloc3DArray, &pair, oroExtent{4, 4, 4}, 0U);
    const Oro::Buffer<int> source(counting(512));
    const oroMemcpy3DParms copy = {nullptr, {8, 1, 2}, {source.data(), 64, 64, 5}, array, {1, 2, 1},
                                   {},      {3, 2, 2}, oroMemcpyDeviceToDevice};
    oroGraph_t graph = fetch(oroGraphCreate, 0U);
    oroGraphNode_t node = fetch(oroGraphAddMemcpyNode, graph, nullptr, size_t{0}, &copy);
    cudaMemcpy3DParms theirs{};
    ASSERT_CUDA(cudaGraphMemcpyNodeGetParams(reinterpret_cast<cudaGraphNode_t>(node), &theirs));
    const auto fields = [](const auto& p) {
        return std::tuple(p.srcPos.x, p.srcPos.y, p.srcPos.z, p.srcPtr.ptr, p.srcPtr.pitch, p.srcPtr.ysize, p.dstPos.x,
                          p.dstPos.y, p.dstPos.z, p.extent.width, p.extent.height, p.extent.depth,
                          static_cast<int>(p.kind));
    };
    oroMemcpy3DParms inCudartsUnits = copy;
    inCudartsUnits.srcPos.x = 1; // beside an array, cudart counts a pointer's x in elements, and HIP in bytes
    EXPECT_EQ(fields(theirs), fields(inCudartsUnits));
    cudaGraphNode_t theirNode = nullptr;
    ASSERT_CUDA(cudaGraphAddMemcpyNode(&theirNode, reinterpret_cast<cudaGraph_t>(graph), nullptr, 0, &theirs));
    EXPECT_EQ(fields(fetchFrom(oroGraphMemcpyNodeGetParams, reinterpret_cast<oroGraphNode_t>(theirNode))),
              fields(copy));
    EXPECT_EQ(fields(fetchFrom(oroGraphMemcpyNodeGetParams, node)), fields(copy));

    ASSERT_ORO(oroMemcpy3D(&copy));
    Ints out(2);
    theirs = {theirs.dstArray, {3, 3, 2}, {}, nullptr, {}, {out.data(), 8, 8, 1}, {1, 1, 1}, cudaMemcpyDeviceToHost};
    ASSERT_CUDA(cudaMemcpy3D(&theirs));
    EXPECT_EQ(out, counting(2, (3 * 5 + 2) * 16 + 2 + 4));

    const oroMemsetParams fill = {source.data(), 2, 3, 64, 7, 5};
    cudaMemsetParams f{};
    ASSERT_CUDA(cudaGraphMemsetNodeGetParams(
        reinterpret_cast<cudaGraphNode_t>(fetch(oroGraphAddMemsetNode, graph, nullptr, size_t{0}, &fill)), &f));
    EXPECT_EQ(std::tie(f.elementSize, f.height, f.pitch, f.value, f.width), std::tuple(2U, 3U, 64U, 7U, 5U));
    EXPECT_ORO(oroGraphDestroy(graph));
    EXPECT_ORO(oroFreeArray(array));
}

#endif

DEVICE_SUITE(Cudart);

} // namespace
} // namespace orochi::test
