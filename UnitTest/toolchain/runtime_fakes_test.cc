// Devices, loading and failures, on machines with fake drivers.
#include "runtime_test.h"

#include <Orochi/loader/search.h>
#include <Orochi/platform/elf.h>

#include <thread>

extern "C" int countDevicesInC();
int sumWithHipVectors();

namespace orochi::test {
namespace {

const char kTrial = 0;

class Runtime : public FakeMachine {
protected:
    /// The ordinals are CUDA's 1 and 0, and then HIP's discrete 1 and integrated 0.
    static void installBoth() {
        installHip();
        installCuda();
        setVariable("FAKE_CUDA_DEVICES", "2");
        setVariable("FAKE_HIP_DEVICES", "2");
        setVariable("FAKE_HIP_INTEGRATED", "1");
    }

    static std::string nameOf(int device) {
        cudaDeviceProp properties{};
        return cudaGetDeviceProperties(&properties, device) == cudaSuccess ? properties.name : lastMessage();
    }

    const std::string m_code = packCode({{"sm_80", "trial"}, {"gfx90a", "trial"}});
    unsigned m_results[64] = {};
};

TEST_F(Runtime, RegisteringLoadsNoDriverAndCountingMakesNoContext) {
    installCuda();
    Unit unit(m_code);
    unit.addKernel(&kTrial, "trial");
    EXPECT_FALSE(isLoaded("FakeCuda"));
    EXPECT_EQ(countDevicesInC(), 1);
    EXPECT_EQ(countOf("FakeCuda", "fakeContextsMade"), 0);
    ASSERT_OK(launch(&kTrial, 64, nullptr, m_results));
    ASSERT_OK(launch(&kTrial, 64, nullptr, m_results));
    EXPECT_EQ(m_results[5], 16U);
    EXPECT_EQ(countOf("FakeCuda", "fakeModules"), 1);
    EXPECT_FALSE(isLoaded("FakeNvrtc"));
}

TEST_F(Runtime, WithNoGpuEachApiGivesItsCodeAndOneLineSaysWhy) {
    Unit unit(m_code);
    int *managed = nullptr, initial = 7, count = -1;
    EXPECT_EQ(printedBy([&] { unit.addManaged(managed, initial, "managed"); }), "");
    EXPECT_EQ(*managed, 7);
    unit.addKernel(&kTrial, "trial");
    const std::string printed = printedBy([&] {
        EXPECT_EQ(cudaGetDeviceCount(&count), cudaErrorInsufficientDriver);
        EXPECT_EQ(hipGetDeviceCount(&count), hipErrorNoDevice);
        EXPECT_EQ(cuInit(0), CUDA_ERROR_NO_DEVICE);
        EXPECT_EQ(launch(&kTrial, 1, nullptr), cudaErrorInsufficientDriver);
    });
    EXPECT_EQ(count, 0);
    EXPECT_TEXT(printed, "no GPU is usable");
    EXPECT_EQ(split(printed, "\n").size(), 1U);
}

TEST_F(Runtime, WithNoCodeForTheGpuALaunchFailsAndSaysWhatToBuild) {
    installCuda();
    Unit unit(packCode({{"sm_90", "trial"}, {"gfx11-generic", "trial"}}));
    unit.addKernel(&kTrial, "trial");
    const std::string printed = printedBy([&] {
        for (int i = 0; i < 2; ++i) EXPECT_EQ(launch(&kTrial, 1, nullptr, m_results), cudaErrorNoKernelImageForDevice);
    });
    EXPECT_TEXT(printed,
                "kernels.cu has no code for this device, which is sm_86. It was built for sm_90, gfx11-generic");
    EXPECT_EQ(split(printed, "\n").size(), 1U);
}

TEST_F(Runtime, OrdinalsCountBothVendorsStrongestFirst) {
    installBoth();
    EXPECT_EQ((Texts{nameOf(0), nameOf(1), nameOf(2), nameOf(3)}),
              (Texts{"NVIDIA Fake \"A/B\" 1", "NVIDIA Fake \"A/B\" 0", "AMD Fake 1", "AMD Fake 0"}));
    EXPECT_EQ(countOf("FakeCuda", "fakeContextsMade"), 0);
    EXPECT_EQ(cudaSetDevice(4), cudaErrorInvalidDevice);
    EXPECT_EQ(cudaSetDevice(-1), cudaErrorInvalidDevice);
    for (int device : {3, 1, 2, 0, 3}) {
        int current = -1;
        ASSERT_OK(hipSetDevice(device));
        ASSERT_OK(cudaGetDevice(&current));
        EXPECT_EQ(current, device);
        EXPECT_EQ(servingFake(), device < 2 ? 'C' : 'H');
    }
    int ofNewThread = -1, canAccess = -1;
    std::thread([&] { cudaGetDevice(&ofNewThread); }).join();
    EXPECT_EQ(ofNewThread, 0);
    ASSERT_OK(cudaDeviceCanAccessPeer(&canAccess, 0, 2));
    EXPECT_EQ(canAccess, 0);
}

TEST_F(Runtime, AUsersOrderOfDevicesStands) {
    installBoth();
    setVariable("CUDA_VISIBLE_DEVICES", "5,3");
    EXPECT_EQ(nameOf(0), "NVIDIA Fake \"A/B\" 0");
}

TEST_F(Runtime, CudaSeesWarpsOf32OnAmdAndHipSeesTheHardware) {
    installHip();
    cudaDeviceProp ofCuda{};
    hipDeviceProp_t ofHip{};
    int warpSize = 0, major = 0, clusters = -1;
    ASSERT_OK(cudaGetDeviceProperties(&ofCuda, 0));
    ASSERT_OK(hipGetDeviceProperties(&ofHip, 0));
    ASSERT_OK(cudaDeviceGetAttribute(&warpSize, cudaDevAttrWarpSize, 0));
    ASSERT_OK(cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 0));
    ASSERT_OK(cudaDeviceGetAttribute(&clusters, cudaDevAttrClusterLaunch, 0));
    EXPECT_EQ(std::tuple(ofCuda.warpSize, ofCuda.major, ofCuda.minor, ofCuda.pciBusID), std::tuple(32, 8, 0, 3));
    EXPECT_EQ(std::tuple(warpSize, major, clusters, ofHip.warpSize), std::tuple(32, 8, 0, 64));
    EXPECT_EQ(cudaDeviceGetAttribute(&major, static_cast<cudaDeviceAttr>(200), 0), cudaErrorInvalidValue);
}

TEST_F(Runtime, AThingOfOneVendorWorksWhileTheOtherIsCurrent) {
    installBoth();
    int *onNvidia = nullptr, *onAmd = nullptr, value = 41;
    hipEvent_t event = nullptr;
    ASSERT_OK(cudaMalloc(&onNvidia, 2 * sizeof value));
    ASSERT_OK(cudaSetDevice(2));
    ASSERT_OK(cudaMalloc(&onAmd, sizeof value));
    ASSERT_OK(cudaEventCreate(&event, cudaEventDefault));
    ASSERT_OK(cudaSetDevice(0));
    // The fake CUDA has none of these calls.
    ASSERT_OK(cudaEventSynchronize(event));
    ASSERT_OK(cudaStreamWaitEvent(nullptr, event));
    ASSERT_OK(cudaEventDestroy(event));
    ASSERT_OK(cudaMemcpy(onAmd, &value, sizeof value, cudaMemcpyHostToDevice));
    ASSERT_OK(cudaMemcpy(onNvidia + 1, onAmd, sizeof value, cudaMemcpyDeviceToDevice));
    ASSERT_OK(cudaMemcpyPeer(onNvidia, 0, onAmd, 2, sizeof value));
    EXPECT_EQ(std::pair(onNvidia[0], onNvidia[1]), std::pair(41, 41));
    EXPECT_EQ(servingFake(), 'C');
    ASSERT_OK(cudaFree(onAmd));
    ASSERT_OK(cudaFree(onNvidia));
}

TEST_F(Runtime, AllCopiesOfTheRuntimeHaveOneCurrentDevice) {
    installBoth();
    ASSERT_OK(cudaSetDevice(1));
    Plugin plugin;
    EXPECT_EQ(plugin.device(), 1);
    for (int device : {3, 0, 2, 1}) {
        int current = -1;
        ASSERT_OK(cudaSetDevice(device));
        EXPECT_EQ(plugin.device(), device);
        ASSERT_OK(plugin.setDevice(3 - device));
        ASSERT_OK(cudaGetDevice(&current));
        EXPECT_EQ(current, 3 - device);
    }
}

TEST_F(Runtime, AClosedLibrarysModuleIsUnloadedByTheNextLoad) {
    installCuda();
    for (int round = 0; round < 3; ++round) {
        Plugin plugin;
        plugin.add(m_code, "trial");
        ASSERT_OK(plugin.launch(m_results));
        EXPECT_EQ(countOf("FakeCuda", "fakeModules"), 1);
    }
    EXPECT_FALSE(isLoaded("RuntimePlugin"));
    EXPECT_EQ(countOf("FakeCuda", "fakeModules"), 1) << "unregistering must call no driver";
}

#ifdef __linux__
TEST_F(Runtime, TheHostDeviceIsAlsoLookedForWhereTheCodeWasBuilt) {
    const std::string library = m_root.copy(builtLibrary("FakeHip"), "toolkit/libOrochiHost.so");
    const Unit unit(packCode({}, platform::folderOf(library)));
    EXPECT_EQ(countDevicesInC(), -1) << "only ORO_BACKEND=host asks for it";
    EXPECT_TEXT(join(loader::hostDeviceCandidates(), "\n"), platform::realPath(library));
}
#endif

TEST_F(Runtime, AKernelOfTwoFilesOutlivesTheFirst) {
    installCuda();
    auto first = std::make_unique<Unit>(m_code);
    auto second = std::make_unique<Unit>(m_code);
    first->addKernel(&kTrial, "trial");
    second->addKernel(&kTrial, "trial");
    ASSERT_OK(launch(&kTrial, 64, nullptr, m_results));
    first.reset();
    ASSERT_OK(launch(&kTrial, 64, nullptr, m_results));
    second.reset();
    EXPECT_TEXT(printedBy([&] { EXPECT_EQ(launch(&kTrial, 64, nullptr, m_results), cudaErrorInvalidDeviceFunction); }),
                "no kernel");
}

TEST_F(Runtime, ThreadsLoadAndLaunchManyKernelsAtOnce) {
    installCuda();
    setVariable("FAKE_CUDA_DEVICES", "2");
    Unit unit(packCode({{"sm_80", "idle"}}));
    static const char kKernels[300] = {};
    for (const char& kernel : kKernels) unit.addKernel(&kernel, "idle");
    std::atomic<int> failures{0};
    std::vector<std::thread> threads(4);
    for (size_t i = 0; i < threads.size(); ++i)
        threads[i] = std::thread([&, i] {
            failures += cudaSetDevice(static_cast<int>(i % 2));
            for (const char& kernel : kKernels) failures += launch(&kernel, 1, nullptr);
        });
    for (std::thread& thread : threads) thread.join();
    EXPECT_EQ(failures, 0);
    EXPECT_EQ(countOf("FakeCuda", "fakeModules"), 2);
}

TEST_F(Runtime, TheLastErrorIsAsCudarts) {
    installCuda();
    setVariable("FAKE_CUDA_SYNC_ERROR", "716");
    EXPECT_EQ(cuCtxSynchronize(), CUDA_ERROR_MISALIGNED_ADDRESS);
    EXPECT_EQ(cudaEventQuery(reinterpret_cast<cudaEvent_t>(m_results)), cudaErrorNotReady);
    EXPECT_EQ(cudaPeekAtLastError(), cudaSuccess);
    EXPECT_EQ(cudaDeviceSynchronize(), cudaErrorMisalignedAddress);
    ASSERT_OK(cudaSetDevice(0));
    std::thread([] { EXPECT_EQ(cudaGetLastError(), cudaSuccess); }).join();
    EXPECT_EQ(hipPeekAtLastError(), hipErrorIllegalAddress);
    EXPECT_EQ(cudaGetLastError(), cudaErrorMisalignedAddress);
    EXPECT_EQ(cudaGetLastError(), cudaSuccess);
}

TEST_F(Runtime, ErrorsHaveTheVendorsNamesAndStrings) {
    const char* text = "";
    EXPECT_STREQ(cudaGetErrorName(cudaErrorMemoryAllocation), "cudaErrorMemoryAllocation");
    EXPECT_STREQ(cudaGetErrorString(cudaErrorInvalidValue), "invalid argument");
    EXPECT_STREQ(hipGetErrorName(hipErrorMemoryAllocation), "hipErrorOutOfMemory");
    EXPECT_STREQ(hipGetErrorString(hipErrorNoDevice), "no ROCm-capable device is detected");
    ASSERT_OK(cuGetErrorName(CUDA_ERROR_NOT_FOUND, &text));
    EXPECT_STREQ(text, "CUDA_ERROR_NOT_FOUND");
    EXPECT_EQ(cuGetErrorString(static_cast<CUresult>(cudaErrorInvalidConfiguration), &text), CUDA_ERROR_INVALID_VALUE);
}

TEST_F(Runtime, WhatCannotBeHonouredIsRefused) {
    installHip();
    cudaResourceDesc resource{};
    cudaTextureDesc sampling{};
    sampling.seamlessCubemap = 1;
    cudaTextureObject_t texture = 0;
    cudaLaunchAttribute cluster{};
    cluster.id = cudaLaunchAttributeClusterDimension;
    cluster.val.clusterDim = {2, 1, 1};
    const cudaLaunchConfig_t config = {2, 32, 0, nullptr, &cluster, 1};
    const std::string printed = printedBy([&] {
        EXPECT_EQ(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr), cudaErrorNotSupported);
        EXPECT_EQ(cudaLaunchKernelExC(&config, &kTrial, nullptr), cudaErrorNotSupported);
        EXPECT_EQ(cudaCtxResetPersistingL2Cache(), cudaErrorNotSupported);
    });
    EXPECT_TEXT(printed, "cudaTextureDesc::seamlessCubemap");
    EXPECT_TEXT(printed, "only an NVIDIA GPU has the launch attribute 4");
}

TEST(RuntimeHeaders, GiveVectorsAndChannels) {
    const auto parts = [](cudaChannelFormatDesc d) { return std::vector<int>{d.x, d.y, d.z, d.w, d.f}; };
    EXPECT_EQ(sumWithHipVectors(), 142);
    EXPECT_EQ(parts(cudaCreateChannelDesc<uchar4>()), (std::vector<int>{8, 8, 8, 8, cudaChannelFormatKindUnsigned}));
    EXPECT_EQ(parts(cudaCreateChannelDesc<short2>()), (std::vector<int>{16, 16, 0, 0, cudaChannelFormatKindSigned}));
    EXPECT_EQ(parts(cudaCreateChannelDesc<float>()), (std::vector<int>{32, 0, 0, 0, cudaChannelFormatKindFloat}));
    EXPECT_EQ(parts(cudaCreateChannelDesc<float3>()), (std::vector<int>{0, 0, 0, 0, cudaChannelFormatKindNone}));
}

#ifdef __linux__
TEST(RuntimeHeaders, LeaveNoSymbolWithAVendorsName) {
    const std::string bytes = platform::readFile(platform::executablePath(), size_t{1} << 31U).value_or("");
    const elf::File file{Bytes(bytes)};
    int ours = 0;
    for (unsigned i = 0; i < file.header.sectionCount; ++i) {
        const elf::Section table = file.section(i);
        for (uint64_t row = 0; table.type == elf::Section::kSymbols && row < file.rowCount<elf::Symbol>(table); ++row) {
            const auto symbol = file.row<elf::Symbol>(table, row);
            const std::string name = file.nameOf(symbol, table);
            const bool isLocal =
                symbol.info >> 4U == 0 && symbol.other == 0; // as in the file that MSVC's way is tried in
            ours += startsWith(name, "oro_cuda");
            for (const std::string_view prefix : {"cu", "cuda", "hip", "__cuda", "__hip", "nvtx"})
                EXPECT_FALSE(!isLocal && startsWith(name, prefix) && std::isupper(name[prefix.size()])) << name;
        }
    }
    EXPECT_GT(ours, 10);
}
#endif

} // namespace
} // namespace orochi::test
