// Devices, streams, events, modules and launches.
#include "device.h"

#include <atomic>
#include <thread>

namespace orochi::test {
namespace {

using Basics = OnDevice;

TEST_P(Basics, QueriesAgreeWithTheProperties) {
    char text[256];
    int major = -1, minor = -1;
    EXPECT_ORO(oroInit(0));
    EXPECT_NE(oroLoadedAPI() & oroGetCurAPI(), 0);
    EXPECT_GT(fetch(oroDriverGetVersion), 0);
    EXPECT_GT(fetch(oroRuntimeGetVersion), 0);
    EXPECT_EQ(fetchFrom(oroGetBackendInfo, oroGetCurAPI())->status, oroSuccess);
    EXPECT_TEXT(loadReport(), fetchFrom(oroGetCompilerInfo, oroGetCurAPI())->path);
    ASSERT_ORO(oroDeviceGetName(text, sizeof text, m_device));
    EXPECT_STREQ(text, fetch(oroGetDevicePropertiesR0600, m_ordinal).name);
    EXPECT_EQ(fetch(oroDeviceTotalMem, m_device), m_properties.totalGlobalMem);
    EXPECT_EQ(fetch(oroDeviceGetAttribute, oroDeviceAttributeWarpSize, m_device), m_properties.warpSize);
    ASSERT_ORO(oroDeviceComputeCapability(&major, &minor, m_device));
    EXPECT_EQ(major, m_properties.major);
    ASSERT_ORO(oroDeviceGetPCIBusId(text, sizeof text, m_ordinal));
    EXPECT_EQ(fetch(oroDeviceGetByPCIBusId, text), m_ordinal);
    const oroUUID uuid = fetch(oroDeviceGetUuid, m_device);
    EXPECT_EQ(fetch(oroDeviceGetByUuid, uuid.bytes), m_device);
    EXPECT_LE(fetch(oroChooseDevice, &m_properties), m_ordinal);
    EXPECT_EQ(fetch(oroDeviceCanAccessPeer, m_ordinal, m_ordinal), 0);
    EXPECT_TRUE(fetchFrom(oroGetNativeProcAddress, isCuda() ? "cuInit" : "hipInit"));
}

TEST_P(Basics, ErrorsAreKeptUntilRead) {
    void* memory = nullptr;
    EXPECT_EQ(oroMalloc(&memory, size_t{1} << 60U), oroErrorOutOfMemory);
    EXPECT_EQ(oroPeekAtLastError(), oroErrorOutOfMemory);
    EXPECT_STREQ(oroGetErrorName(oroGetLastError()), fetchFrom(oroDrvGetErrorName, oroErrorOutOfMemory));
    EXPECT_EQ(oroGetLastError(), oroSuccess);
    EXPECT_STREQ(fetchFrom(oroGetErrorString, oroErrorOutOfMemory),
                 fetchFrom(oroDrvGetErrorString, oroErrorOutOfMemory));
    EXPECT_ORO(oroSetLastError(oroSuccess, "a layer's own"));
    EXPECT_EQ(lastMessage(), "a layer's own");
    EXPECT_STREQ(orortcGetErrorString(ORORTC_SUCCESS), "ORORTC_SUCCESS");
}

TEST_P(Basics, StreamsAndEventsOrderWork) {
    int least = 0, greatest = 0;
    ASSERT_ORO(oroDeviceGetStreamPriorityRange(&least, &greatest));
    oroStream_t first = fetch(oroStreamCreateWithFlags, unsigned{oroStreamNonBlocking});
    oroStream_t second = fetch(oroStreamCreateWithPriority, unsigned{oroStreamNonBlocking}, greatest);
    EXPECT_EQ(fetchFrom(oroStreamGetFlags, first), unsigned{oroStreamNonBlocking});
    EXPECT_EQ(fetchFrom(oroStreamGetPriority, second), greatest);
    EXPECT_EQ(fetchFrom(oroStreamGetDevice, second), m_ordinal);
    oroEvent_t start = fetch(oroEventCreate);
    oroEvent_t gate = fetch(oroEventCreateWithFlags, unsigned{oroEventReleaseToDevice});

    std::atomic<int> stage{0};
    ASSERT_ORO(oroEventRecord(start, first));
    ASSERT_ORO(oroLaunchHostFunc(
        first,
        [](void* s) {
            while (*static_cast<std::atomic<int>*>(s) == 0) std::this_thread::yield();
        },
        &stage));
    ASSERT_ORO(oroEventRecord(gate, first));
    ASSERT_ORO(oroStreamWaitEvent(second, gate));
    const auto finish = [](oroStream_t /*stream*/, oroError_t status, void* s) {
        *static_cast<std::atomic<int>*>(s) += status == oroSuccess ? 10 : 0;
    };
    ASSERT_ORO(oroStreamAddCallback(second, finish, &stage, 0));
    EXPECT_EQ(oroEventQuery(gate), oroErrorNotReady);
    EXPECT_EQ(oroStreamQuery(second), oroErrorNotReady);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    EXPECT_EQ(stage++, 0);
    ASSERT_ORO(oroStreamSynchronize(second));
    EXPECT_EQ(stage, 11);
    EXPECT_ORO(oroEventSynchronize(gate));
    EXPECT_ORO(oroEventQuery(gate));
    EXPECT_ORO(oroStreamQuery(second));
    EXPECT_GT(fetch(oroEventElapsedTime, start, gate), 0);
    for (oroEvent_t event : {start, gate}) EXPECT_ORO(oroEventDestroy(event));
    for (oroStream_t stream : {first, second, fetch(oroStreamCreate)}) EXPECT_ORO(oroStreamDestroy(stream));
}

TEST_P(Basics, AnEventOutlivesItsStream) {
    const Oro::Buffer<int> values(Ints(1024));
    for (const bool isPerThread : {false, true}) {
        oroEvent_t event = fetch(oroEventCreate);
        std::vector<Ints> reused;
        std::thread([&] {
            Oro::Device::fromHandle(m_device).select();
            const Oro::Stream own;
            oroStream_t stream = isPerThread ? oroStreamPerThread : oroStream_t(own);
            EXPECT_ORO(oroMemsetAsync(values.data(), 1, 4096, stream));
            EXPECT_ORO(oroEventRecord(event, stream));
        }).join();
        // A new thread inherits the freed stream's memory. To HIP, a 1 there says that the stream is capturing.
        std::thread([&] {
            for (size_t size = 512; size != 0; --size) reused.emplace_back(size, 1);
        }).join();
        EXPECT_ORO(oroEventSynchronize(event));
        EXPECT_ORO(oroEventQuery(event));
        for (const Ints& ones : reused) EXPECT_EQ(ones, Ints(ones.size(), 1));
        EXPECT_ORO(oroEventDestroy(event));
    }
}

TEST_P(Basics, StreamsWaitForValues) {
    REQUIRE_ATTRIBUTE(CanUseStreamWaitValue);
    const Oro::Stream waiting(oroStreamNonBlocking), writing(oroStreamNonBlocking);
    const Oro::Buffer<int> words(Ints(6, 0));
    int* const w = words.data();
    ASSERT_ORO(oroStreamWaitValue32(waiting, w, 6, oroStreamWaitValueAnd, 4));
    ASSERT_ORO(oroStreamWaitValue64(waiting, w + 2, 1ULL << 32U, oroStreamWaitValueEq));
    ASSERT_ORO(oroStreamWriteValue32(waiting, w + 4, 9, 0));
    ASSERT_ORO(oroStreamWriteValue64(writing, w + 2, 1ULL << 32U, 0));
    ASSERT_ORO(oroStreamWriteValue32(writing, w, 2, 0));
    writing.synchronize();
    EXPECT_EQ(oroStreamQuery(waiting), oroErrorNotReady) << "2 is outside the mask";
    ASSERT_ORO(oroStreamWriteValue32(writing, w, 4, 0));
    EXPECT_EQ(readInts(w, 6), (Ints{4, 0, 0, 1, 9, 0}));
}

std::string compileRaw(const char* source, std::vector<const char*> options, bool wantsBitcode,
                       const char* expression = nullptr, std::string* lowered = nullptr) {
    orortcProgram program = nullptr;
    const char* header = "#define AMOUNT 5";
    const char* headerName = "amount.h";
    size_t size = 0;
    EXPECT_ORO(orortcCreateProgram(&program, source, "raw.cu", 1, &header, &headerName));
    EXPECT_ORO(expression ? orortcAddNameExpression(program, expression) : ORORTC_SUCCESS);
    EXPECT_ORO(orortcCompileProgram(program, static_cast<int>(options.size()), options.data()));
    EXPECT_ORO((wantsBitcode ? orortcGetBitcodeSize : orortcGetCodeSize)(program, &size));
    std::string code(size, '\0');
    EXPECT_ORO((wantsBitcode ? orortcGetBitcode : orortcGetCode)(program, code.data()));
    if (const char* name = ""; expression && orortcGetLoweredName(program, expression, &name) == ORORTC_SUCCESS)
        *lowered = name;
    EXPECT_ORO(orortcDestroyProgram(&program));
    return code;
}

TEST_P(Basics, RawProgramsCompileAndLoadEveryWay) {
    int major = 0, minor = 0;
    ASSERT_ORO(orortcVersion(&major, &minor));
    EXPECT_GT(major, 0);
    std::string name;
    const std::string code =
        compileRaw("#include \"amount.h\"\ntemplate <int N> __global__ void add(int* v) { *v += N * AMOUNT * K; }",
                   {"-DK=2"}, false, "add<3>", &name);
    const TemporaryFolder folder;
    Oro::Buffer<int> value(Ints{0});
    int* pointer = value.data();
    void* arguments[] = {&pointer};
    for (oroModule_t module :
         {fetch(oroModuleLoadData, code.data()), fetch(oroModuleLoadDataEx, code.data(), 0U, nullptr, nullptr),
          fetch(oroModuleLoad, folder.write("code", code).c_str())}) {
        ASSERT_ORO(oroModuleLaunchKernel(fetch(oroModuleGetFunction, module, name.c_str()), 1, 1, 1, 1, 1, 1, 0,
                                         nullptr, arguments, nullptr));
        ASSERT_ORO(oroDeviceSynchronize());
        EXPECT_ORO(oroModuleUnload(module));
    }
    EXPECT_EQ(value.download(), Ints{90});
}

TEST_P(Basics, SeparateProgramsLink) {
    const std::string architecture = "-arch=" + Oro::Device::fromHandle(m_device).target();
    const std::vector<const char*> options =
        isCuda() ? std::vector{"-rdc=true", architecture.c_str()} : std::vector{"-fgpu-rdc"};
    std::string caller = compileRaw(
        "__device__ int twice(int); extern \"C\" __global__ void k(int* v) { *v = twice(*v); }", options, true);
    const TemporaryFolder folder;
    const std::string callee =
        folder.write("callee", compileRaw("__device__ int twice(int x) { return 2 * x; }", options, true));
    orortcLinkState link = nullptr;
    void* image = nullptr;
    size_t size = 0;
    ASSERT_ORO(orortcLinkCreate(0, nullptr, nullptr, &link));
    ASSERT_ORO(orortcLinkAddData(link, ORORTC_JIT_INPUT_LLVM_BITCODE, caller.data(), caller.size(), "caller", 0,
                                 nullptr, nullptr));
    ASSERT_ORO(orortcLinkAddFile(link, ORORTC_JIT_INPUT_LLVM_BITCODE, callee.c_str(), 0, nullptr, nullptr));
    ASSERT_ORO(orortcLinkComplete(link, &image, &size));
    const Oro::Program program = Oro::Program::load(image, size);
    EXPECT_ORO(orortcLinkDestroy(link));
    const Oro::Buffer<int> value(Ints{21});
    program.kernel("k")(1, 1, nullptr, value);
    EXPECT_EQ(value.download(), Ints{42});
}

TEST_P(Basics, EveryKindOfLaunchRuns) {
    const Oro::Kernel kernel = compile(kAddSource, "add");
    oroFunction_t add = kernel.handle();
    const Oro::Buffer<int> values(counting(64));
    struct {
        int* values;
        int amount;
    } packed = {values.data(), 1};
    size_t size = sizeof(int*) + sizeof(int);
    void* arguments[] = {&packed.values, &packed.amount};
    void* extra[] = {ORO_LAUNCH_PARAM_BUFFER_POINTER, &packed, ORO_LAUNCH_PARAM_BUFFER_SIZE, &size,
                     ORO_LAUNCH_PARAM_END};
    ASSERT_ORO(oroModuleLaunchKernel(add, 2, 1, 1, 32, 1, 1, 0, nullptr, nullptr, extra));
    ASSERT_ORO(oroLaunchKernel(add, 2, 32, arguments));
    EXPECT_EQ(values.download(), counting(64, 2));
    EXPECT_EQ(oroLaunchKernel(add, 1, 4096, arguments), oroErrorInvalidValue);
    REQUIRE_ATTRIBUTE(CooperativeLaunch);
    ASSERT_ORO(oroLaunchCooperativeKernel(add, 2, 32, arguments, 0, nullptr));
    ASSERT_ORO(oroModuleLaunchCooperativeKernel(add, 2, 1, 1, 32, 1, 1, 0, nullptr, arguments));
    EXPECT_EQ(values.download(), counting(64, 4));
}

TEST_P(Basics, AMultiDeviceLaunchRunsOnOneDevice) {
    if (m_properties.cooperativeMultiDeviceLaunch == 0) GTEST_SKIP() << "the device has no multi-device launch";
    const Oro::Kernel kernel = compile(kAddSource, "add");
    const Oro::Stream stream;
    const Oro::Buffer<int> values(counting(64));
    int* pointer = values.data();
    int amount = 2;
    void* arguments[] = {&pointer, &amount};
    oroLaunchParams launch = {kernel.handle(), 2, 32, arguments, 0, stream};
    oroFunctionLaunchParams moduleLaunch = {kernel.handle(), 2, 1, 1, 32, 1, 1, 0, stream, arguments};
    ASSERT_ORO(oroLaunchCooperativeKernelMultiDevice(&launch, 1, 0));
    ASSERT_ORO(oroModuleLaunchCooperativeKernelMultiDevice(&moduleLaunch, 1, 0));
    EXPECT_EQ(values.download(), counting(64, 4));
}

TEST_P(Basics, FunctionsTellTheirNeeds) {
    const Oro::Kernel kernel = compile("extern \"C\" __global__ void k(int* v) { __shared__ int s[100]; s[threadIdx.x] "
                                       "= *v; __syncthreads(); *v = s[*v]; }",
                                       "k");
    oroFunction_t k = kernel.handle();
    EXPECT_EQ(fetch(oroFuncGetAttribute, ORO_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, k), 400);
    EXPECT_EQ(fetch(oroFuncGetAttributes, k).sharedSizeBytes, 400U);
    EXPECT_EQ(fetch(oroFuncGetAttributes, k).constSizeBytes, 0U);
    EXPECT_ORO(oroFuncSetAttribute(k, oroFuncAttributeMaxDynamicSharedMemorySize, 40000));
    EXPECT_EQ(oroFuncSetAttribute(k, oroFuncAttributeMaxDynamicSharedMemorySize, 1 << 30), oroErrorInvalidValue);
    EXPECT_ORO(oroFuncSetCacheConfig(k, oroFuncCachePreferShared));
    EXPECT_ORO(oroFuncSetSharedMemConfig(k, oroSharedMemBankSizeFourByte));
    const int blocks = fetch(oroOccupancyMaxActiveBlocksPerMultiprocessor, k, 128, size_t{0});
    EXPECT_GT(blocks, 0);
    EXPECT_EQ(fetch(oroOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, k, 128, size_t{0}, 0U), blocks);
    EXPECT_EQ(fetch(oroModuleOccupancyMaxActiveBlocksPerMultiprocessor, k, 128, size_t{0}), blocks);
    EXPECT_EQ(fetch(oroModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, k, 128, size_t{0}, 0U), blocks);
    int block = 0;
    // AMD counts a pair of compute units as one multiprocessor on some GPUs, and not in the grid.
    EXPECT_GE(fetch(oroModuleOccupancyMaxPotentialBlockSize, &block, k, size_t{0}, 128),
              blocks * m_properties.multiProcessorCount);
    EXPECT_GT(fetch(oroModuleOccupancyMaxPotentialBlockSizeWithFlags, &block, k, size_t{0}, 128, 0U), 0);
    EXPECT_EQ(block, 128);
}

TEST_P(Basics, SuggestedBlocksCanBeLaunched) {
    const Oro::Kernel kernel = compile(
        "extern \"C\" __global__ void __launch_bounds__(192) add(int* v, int n) { v[threadIdx.x] += n; }", "add");
    oroFunction_t add = kernel.handle();
    int block = 0;
    for (const int limit : {0, 100, 1024}) {
        EXPECT_GT(fetch(oroModuleOccupancyMaxPotentialBlockSize, &block, add, size_t{0}, limit), 0);
        EXPECT_LE(block, limit == 100 ? 100 : 192);
        EXPECT_GT(fetch(oroModuleOccupancyMaxPotentialBlockSizeWithFlags, &block, add, size_t{0}, limit, 0U), 0);
        EXPECT_LE(block, limit == 100 ? 100 : 192);
    }
    const Oro::Buffer<int> values(Ints(1024, 0));
    kernel(1, static_cast<unsigned>(block), nullptr, values, 3);
    EXPECT_EQ(values.download()[0], 3);
}

TEST_P(Basics, AnImageMayBeFreedOnceItIsLoaded) {
    std::string code = compileRaw(kAddSource, {}, false);
    oroModule_t module = fetch(oroModuleLoadData, code.data());
    std::fill(code.begin(), code.end(), '\xff');
    EXPECT_EQ(readInts(fetch(oroModuleGetGlobal, nullptr, module, "table"), 4), counting(4, 1));
    const Oro::Buffer<int> values(Ints{1});
    int* pointer = values.data();
    int amount = 2;
    void* arguments[] = {&pointer, &amount};
    ASSERT_ORO(oroLaunchKernel(fetch(oroModuleGetFunction, module, "add"), 1, 1, arguments));
    EXPECT_ORO(oroModuleUnload(module));
    EXPECT_EQ(values.download(), Ints{3});
}

TEST_P(Basics, ANameExpressionMayBeGivenTwice) {
    orortcProgram program = nullptr;
    const char* name = nullptr;
    ASSERT_ORO(orortcCreateProgram(&program, "template <int N> __global__ void k() {}", nullptr, 0, nullptr, nullptr));
    for (int i = 0; i < 2; ++i) ASSERT_ORO(orortcAddNameExpression(program, "k<1>"));
    ASSERT_ORO(orortcCompileProgram(program, 0, nullptr));
    EXPECT_ORO(orortcGetLoweredName(program, "k<1>", &name));
    EXPECT_ORO(orortcDestroyProgram(&program));
}

TEST_P(Basics, EveryNameOfTheDefaultStreamWorks) {
    const Oro::Kernel add = compile(kAddSource, "add");
    const Oro::Buffer<int> values(4);
    const Oro::Event event;
    for (oroStream_t stream : {oroStream_t{}, oroStreamLegacy, oroStreamPerThread}) {
        EXPECT_EQ(fetchFrom(oroStreamGetFlags, stream), 0U);
        EXPECT_EQ(fetchFrom(oroStreamGetPriority, stream), 0);
        EXPECT_EQ(fetchFrom(oroStreamGetDevice, stream), m_ordinal);
        Ints out(4);
        ASSERT_ORO(oroMemsetD32Async(values.data(), 5, 4, stream));
        ASSERT_ORO(oroEventRecord(event, stream));
        ASSERT_ORO(oroStreamWaitEvent(stream, event));
        add(1, 2, stream, values, 1);
        ASSERT_ORO(oroMemcpyAsync(out.data(), values.data(), 16, oroMemcpyDeviceToHost, stream));
        ASSERT_ORO(oroStreamSynchronize(stream));
        EXPECT_ORO(oroStreamQuery(stream));
        EXPECT_EQ(out, (Ints{6, 6, 5, 5}));
    }
}

TEST_P(Basics, GlobalsAreSymbols) {
    const Oro::Program program = Oro::Program::fromSource(kAddSource);
    const void* table = fetch(oroModuleGetGlobal, nullptr, fetch(oroProgramGetModule, program.handle()), "table");
    EXPECT_EQ(program.global<int>("table"), table);
    EXPECT_EQ(fetch(oroGetSymbolAddress, table), table);
    EXPECT_EQ(fetch(oroGetSymbolSize, table), 16U);
    Ints values = {7, 8, 0, 0};
    ASSERT_ORO(oroMemcpyToSymbol(table, values.data(), 4, 4));
    ASSERT_ORO(oroMemcpyToSymbolAsync(table, &values[1], 4, 12, oroMemcpyHostToDevice));
    ASSERT_ORO(oroMemcpyFromSymbolAsync(values.data(), table, 8, 0, oroMemcpyDeviceToHost));
    ASSERT_ORO(oroMemcpyFromSymbol(&values[2], table, 8, 8));
    EXPECT_EQ(values, (Ints{1, 7, 3, 8}));
    EXPECT_EQ(oroMemcpyToSymbol(table, values.data(), 16, 4), oroErrorInvalidValue);
    EXPECT_EQ(oroMemcpyToSymbol(values.data(), values.data(), 4), oroErrorInvalidSymbol);
}

DEVICE_SUITE(Basics);

} // namespace
} // namespace orochi::test
