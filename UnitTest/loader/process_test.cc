// Vendors, threads and contexts in one process.
#include "../support/fakes.h"

#include <thread>

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace orochi::test {
namespace {

class Process : public FakeMachine {
protected:
    static void startWith(int hipDevices, int cudaDevices) {
        if (hipDevices >= 0) installHip();
        if (cudaDevices >= 0) installCuda();
        setVariable("FAKE_HIP_DEVICES", concat(hipDevices));
        setVariable("FAKE_CUDA_DEVICES", concat(cudaDevices));
        ASSERT_ORO(initialize());
    }

    static oroError_t allocate() {
        void* memory = nullptr;
        const oroError_t error = oroMalloc(&memory, 16);
        return error != oroSuccess ? error : oroFree(memory);
    }

    static int currentOrdinal() {
        int ordinal = -1;
        oroGetDevice(&ordinal);
        return ordinal;
    }
};

TEST_F(Process, ErrorTextsNeedNoLibrary) {
    const char* text = nullptr;
    EXPECT_STREQ(oroGetErrorName(oroErrorOutOfMemory), "oroErrorOutOfMemory");
    ASSERT_ORO(oroGetErrorString(oroErrorNoDevice, &text));
    EXPECT_STREQ(text, "no GPU was found");
    EXPECT_EQ(oroGetErrorString(static_cast<oroError_t>(12345), &text), oroErrorInvalidValue);
    EXPECT_STREQ(text, "unrecognized error code");
    EXPECT_STREQ(orortcGetErrorString(ORORTC_ERROR_COMPILATION), "ORORTC_ERROR_COMPILATION");
    EXPECT_EQ(allocate(), oroErrorNotInitialized);
    EXPECT_TEXT(lastMessage(), "oroInitialize has not been called");
    EXPECT_EQ(hipMalloc, nullptr);
}

TEST_F(Process, HipAlone) {
    startWith(1, -1);
    EXPECT_EQ(oroLoadedAPI(), ORO_API_HIP);
    EXPECT_EQ(oroGetCurAPI(), ORO_API_HIP);
    EXPECT_EQ(servingFake(), 'H');
}

TEST_F(Process, HipWithoutADeviceDoesNotHideCuda) {
    startWith(0, 1);
    EXPECT_ORO(oroInit(0));
    EXPECT_EQ(oroGetCurAPI(), ORO_API_CUDADRIVER);
    EXPECT_EQ(servingFake(), 'C');
    EXPECT_EQ(oroPeekAtLastError(), oroSuccess);
}

TEST_F(Process, TheDefaultDeviceIsTheStrongestThatIsNotIntegrated) {
    setVariable("FAKE_HIP_INTEGRATED", "1");
    startWith(2, 2);
    EXPECT_EQ(Oro::Device().handle(), cudaDevice(1));
    const Oro::Buffer<char> buffer(16);
    EXPECT_EQ(oroGetCurAPI(), ORO_API_CUDADRIVER);
    EXPECT_EQ(currentOrdinal(), 1);
}

TEST_F(Process, TheWranglersOfAmdsOrochiLoadTheirVendor) {
    installHip();
    int driver = -1, compiler = -1;
    hipewInit(&driver, &compiler, HIPEW_INIT_HIPDRIVER);
    EXPECT_EQ(driver, HIPEW_SUCCESS);
    EXPECT_EQ(hipInit(0), HIP_SUCCESS);
    EXPECT_EQ(oroLoadedAPI() & ORO_API_CUDADRIVER, 0);
}

TEST_F(Process, NoDevicesIsACountOfZero) {
    startWith(0, 0);
    int count = -1;
    oroDevice device = 0;
    EXPECT_ORO(oroGetDeviceCount(&count));
    EXPECT_EQ(count, 0);
    EXPECT_EQ(oroInit(0), oroErrorNoDevice);
    EXPECT_EQ(oroDeviceGet(&device, 0), oroErrorNoDevice);
    EXPECT_EQ(allocate(), oroErrorNoDevice);
    EXPECT_TEXT(lastMessage(), "hipInit failed");
    EXPECT_TEXT(lastMessage(), "cuInit failed");
}

TEST_F(Process, HandlesListHipThenCudaAndCreateNoContext) {
    startWith(2, 2);
    const int expected[] = {hipDevice(0), hipDevice(1), cudaDevice(0), cudaDevice(1)};
    for (int i = 0; i < 4; ++i) {
        oroDevice device = 0;
        oroDeviceProp p{};
        ASSERT_ORO(oroDeviceGet(&device, i));
        EXPECT_EQ(device, expected[i]);
        EXPECT_EQ(oroGetRawDevice(device), i % 2);
        EXPECT_EQ(oroSetRawDevice(oroGetDeviceAPI(device), i % 2), device);
        ASSERT_ORO(oroGetDeviceProperties(&p, device));
        EXPECT_EQ(p.warpSize, i < 2 ? 64 : 32);
        EXPECT_EQ(p.gcnArchName[0] == '\0', i >= 2);
    }
    oroDeviceProp p{};
    ASSERT_ORO(oroGetDeviceProperties(&p, 1));
    EXPECT_STREQ(p.name, "AMD Fake 1") << "a value without a tag is an index of the thread's backend";
    EXPECT_EQ(oroGetDeviceProperties(&p, 40), oroErrorInvalidDevice);
    EXPECT_EQ(countOf("FakeCuda", "fakeContextsMade"), 0);
}

TEST_F(Process, ChoosingADeviceMakesNoCallThatFails) {
    startWith(-1, 2);
    int ordinal = -1;
    ASSERT_ORO(oroGetDevice(&ordinal));
    EXPECT_EQ(ordinal, 0);
    ASSERT_ORO(oroSetDevice(1));
    EXPECT_EQ(countOf("FakeCuda", "fakeFailedDeviceQueries"), 0);
}

TEST_F(Process, FindsDevicesByUuidAndLuid) {
    m_root.write("dev/dxg", ""); // as under WSL, since CUDA has a LUID only where Windows drives the GPU
    startWith(2, 2);
    const char cudaUuid[16] = {'U' + 1};
    const char luid[8] = {'L'};
    const int mesaUuid[4] = {0, 4, 0, 0};
    const char zeros[16] = {};
    oroDevice device = 0;
    ASSERT_ORO(oroDeviceGetByUuid(&device, cudaUuid));
    EXPECT_EQ(device, cudaDevice(1));
    ASSERT_ORO(oroDeviceGetByUuid(&device, mesaUuid));
    EXPECT_EQ(device, hipDevice(1));
    ASSERT_ORO(oroDeviceGetByLuid(&device, luid));
    EXPECT_EQ(device, cudaDevice(0));
    EXPECT_EQ(oroDeviceGetByLuid(&device, zeros), oroErrorInvalidDevice);
}

TEST_F(Process, BothVendorsServeManyThreadsAtOnce) {
    startWith(1, 1);
    const Oro::Context contexts[] = {Oro::Context(Oro::Device(0)), Oro::Context(Oro::Device(1))};
    std::vector<std::thread> threads;
    threads.reserve(16);
    for (int first = 0; first < 16; ++first)
        threads.emplace_back([&, first] {
            EXPECT_ORO(initialize());
            for (int turn = first; turn < first + 200; ++turn) {
                contexts[turn % 2].makeCurrent();
                EXPECT_EQ(servingFake(), "HC"[turn % 2]);
                EXPECT_ORO(allocate());
            }
        });
    for (std::thread& thread : threads) thread.join();
}

TEST_F(Process, CodeWithoutContextsWorksOnCudaFromAnyThread) {
    startWith(-1, 2);
    std::vector<std::thread> threads;
    threads.reserve(16);
    for (int i = 0; i < 16; ++i)
        threads.emplace_back([i] {
            EXPECT_ORO(i % 2 == 0 ? oroSuccess : oroSetDevice(1));
            EXPECT_ORO(allocate());
            EXPECT_EQ(currentOrdinal(), i % 2);
        });
    for (std::thread& thread : threads) thread.join();
    EXPECT_EQ(countOf("FakeCuda", "fakeContextsMade"), 2);
    EXPECT_EQ(oroSetDevice(2), oroErrorInvalidDevice);
}

TEST_F(Process, ANewThreadStartsOnTheVendorInUse) {
    startWith(1, 1);
    Oro::Device(1).select();
    std::thread([] { EXPECT_EQ(servingFake(), 'C'); }).join();
}

TEST_F(Process, RecoversFromANullContextAResetAndOtherCode) {
    startWith(-1, 1);
    ASSERT_ORO(allocate());
    ASSERT_ORO(oroCtxSetCurrent(nullptr));
    oroCtx none = nullptr;
    EXPECT_EQ(oroCtxGetCurrent(&none), oroErrorNotReady);
    EXPECT_ORO(allocate());
    ASSERT_ORO(oroDeviceReset());
    EXPECT_ORO(allocate());
    void* setCurrent = nullptr;
    ASSERT_ORO(oroGetNativeProcAddress("cuCtxSetCurrent", &setCurrent));
    reinterpret_cast<int (*)(void*)>(setCurrent)(nullptr);
    EXPECT_ORO(allocate());
}

TEST_F(Process, TellsHipsEqualContextsApartAndRefusesAStaleOne) {
    startWith(1, -1);
    oroCtx first = nullptr, second = nullptr, current = nullptr;
    ASSERT_ORO(oroCtxCreate(&first, 0, hipDevice(0)));
    ASSERT_ORO(oroCtxCreate(&second, 0, hipDevice(0)));
    ASSERT_ORO(oroCtxGetCurrent(&current));
    EXPECT_EQ(current, second);
    ASSERT_ORO(oroCtxDestroy(first));
    EXPECT_EQ(oroCtxSetCurrent(first), oroErrorInvalidContext);
    EXPECT_EQ(oroCtxDestroy(first), oroErrorInvalidContext);
}

TEST_F(Process, PoppingAContextReturnsToTheOtherVendor) {
    startWith(1, 1);
    oroCtx_t primary = nullptr;
    ASSERT_ORO(oroDevicePrimaryCtxRetain(&primary, cudaDevice(0)));
    ASSERT_ORO(oroCtxPushCurrent(primary));
    EXPECT_EQ(servingFake(), 'C');
    ASSERT_ORO(oroCtxPopCurrent(nullptr));
    EXPECT_EQ(servingFake(), 'H');
}

TEST_F(Process, TwoCopiesOfTheLibraryShareAContext) {
    startWith(1, 1);
    const Oro::Context context{Oro::Device(1)};
    std::string error;
    void* const library = platform::openLibrary(builtLibrary("SecondCopy"), error);
    ASSERT_TRUE(library) << error;
    const auto use =
        reinterpret_cast<void* (*)(oroApi, void*)>(platform::findSymbol(library, "useContextInSecondCopy"));
    EXPECT_EQ(use(ORO_API_CUDA, oroGetRawCtx(context.handle())), oroGetRawCtx(context.handle()));
    EXPECT_ORO(allocate());
    EXPECT_EQ(countOf("FakeCuda", "fakeContextsMade"), 1);
}

TEST_F(Process, AMissingSymbolIsNamed) {
    startWith(-1, 1);
    oroGraph_t graph = nullptr;
    EXPECT_EQ(oroGraphCreate(&graph, 0), oroErrorNotSupported);
    EXPECT_TEXT(lastMessage(), "does not have cuGraphCreate");
}

TEST_F(Process, KeepsTheVendorsAccountOfTheLastError) {
    setVariable("FAKE_CUDA_SYNC_ERROR", "716");
    startWith(-1, 1);
    EXPECT_EQ(oroDeviceSynchronize(), oroErrorIllegalAddress);
    EXPECT_ORO(allocate());
    EXPECT_EQ(oroEventQuery(reinterpret_cast<oroEvent_t>(this)), oroErrorNotReady);
    const oroErrorInfo& info = *oroGetLastErrorInfo();
    EXPECT_EQ(info.nativeCode, 716);
    EXPECT_STREQ(info.nativeName, "CUDA_ERROR_MISALIGNED_ADDRESS");
    EXPECT_STREQ(info.nativeCall, "cuCtxSynchronize");
    EXPECT_TEXT(info.message, "the fake says no");
    std::thread([] { EXPECT_EQ(oroPeekAtLastError(), oroSuccess); }).join();
    EXPECT_EQ(oroGetLastError(), oroErrorIllegalAddress);
    EXPECT_EQ(oroGetLastError(), oroSuccess);
}

TEST_F(Process, TracesCallsWithArgumentsAndResults) {
    setVariable("ORO_LOG", "load,api");
    testing::internal::CaptureStderr();
    startWith(-1, 1);
    allocate();
    allocate();
    currentOrdinal();
    oroSetDevice(9);
    oroMalloc(nullptr, 4);
    oroMemcpy(nullptr, nullptr, 0, oroMemcpyDefault);
    const std::string log = testing::internal::GetCapturedStderr();
    EXPECT_TEXT(log, "[load] CUDA: loaded");
    EXPECT_NE(log.find("size=16) = oroSuccess"), log.rfind("size=16) = oroSuccess"));
    EXPECT_TEXT(log, " -> 0) = oroSuccess");
    EXPECT_TEXT(log, "oroMalloc(ptr=null, size=4) = oroErrorInvalidValue: oroMalloc: ptr is null");
    EXPECT_TEXT(log, "oroMemcpy(dst=null, src=null, size=0, kind=4) = oroSuccess");
    EXPECT_TEXT(log, "oroSetDevice(ordinal=9) = oroErrorInvalidDevice: CUDA has no device 9");
}

TEST_F(Process, WorksInAGlobalsDestructor) {
    struct Late {
        ~Late() { // NOLINT(bugprone-exception-escape)
            if (allocate() != oroSuccess || oroSetDevice(9) == oroSuccess || !contains(lastMessage(), "no device 9"))
                std::_Exit(1);
        }
    };
    static const Late late; // made before, and so destroyed after, anything of the library's
    startWith(-1, 1);
    EXPECT_ORO(allocate());
}

TEST_F(Process, AForkedChildGetsAClearError) {
#ifdef _WIN32
    GTEST_SKIP() << "Windows has no fork";
#else
    startWith(-1, 1);
    ASSERT_ORO(allocate());
    const pid_t child = fork();
    if (child == 0)
        _exit(allocate() == oroErrorNotInitialized && contains(lastMessage(), "forked") &&
                      contains(loadReport(), "forked")
                  ? 0
                  : 1);
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
    EXPECT_ORO(allocate());
#endif
}

TEST_F(Process, Hip5sPropertiesAreTranslated) {
    setVariable("FAKE_HIP_VERSION", "50221153");
    startWith(1, -1);
    const oroDeviceProp p = Oro::Device().properties();
    EXPECT_STREQ(p.gcnArchName, "gfx90a:sramecc+:xnack-");
    EXPECT_EQ(p.totalGlobalMem, 16ULL << 30U);
    EXPECT_EQ(p.pageableMemoryAccessUsesHostPageTables, 77);
    EXPECT_TEXT(runTool("test64").output, "Every step held");
}

} // namespace
} // namespace orochi::test
