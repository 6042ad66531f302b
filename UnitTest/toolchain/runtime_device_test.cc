// Registered code on a real device, the host device or the simulated one.
#include "runtime_test.h"

#include <Orochi/Buffer.h>
#include <hip/hiprtc.h>

#include <optional>

cudaError_t clearAndLaunchPerThread(int* data, const void* kernel, void** arguments);
int readPerThread(const int* data);

namespace orochi::test {
namespace {

constexpr const char* kSource = R"(
__device__ int counter = 5;
__constant__ int weights[4];
__device__ int* managed;
extern "C" __global__ void add(int* data, int value) { data[threadIdx.x] += value; }
extern "C" __global__ void weigh(int* data) { *data = ++counter + weights[1] + weights[3]; }
extern "C" __global__ void triple() { *managed *= 3; }
)";

// The host's stand-ins.
const char kAdd = 0, kWeigh = 0, kTriple = 0;
int counter, weights[4];

std::string currentTarget() {
    char target[64] = "";
    int device = 0;
    oroGetDevice(&device);
    oroDeviceGetTarget(target, sizeof target, device);
    return startsWith(target, "sm_") ? "compute_75" : target;
}

std::string compileImage() {
    hiprtcProgram program = nullptr;
    size_t size = 0;
    EXPECT_ORO(hiprtcCreateProgram(&program, kSource, "kernels.cu", 0, nullptr, nullptr));
    EXPECT_ORO(hiprtcCompileProgram(program, 0, nullptr));
    EXPECT_ORO(hiprtcGetCodeSize(program, &size));
    std::string image(size, '\0');
    EXPECT_ORO(hiprtcGetCode(program, image.data()));
    hiprtcDestroyProgram(&program);
    return image;
}

class RuntimeOnDevice : public testing::Test {
protected:
    void SetUp() override {
        if (cudaSetDevice(0) != cudaSuccess) GTEST_SKIP() << "there is no GPU";
        static const std::string kImage = compileImage();
        m_image = kImage;
        m_code = packCode({{currentTarget(), m_image}});
        addAll(m_unit.emplace(m_code));
        allocate();
    }

    void TearDown() override {
        if (!m_data) return;
        EXPECT_EQ(cudaFree(m_data), cudaSuccess);
        EXPECT_EQ(cudaGetLastError(), cudaSuccess);
    }

    static void addAll(Unit& unit) {
        unit.addKernel(&kAdd, "add");
        unit.addKernel(&kWeigh, "weigh");
        unit.addKernel(&kTriple, "triple");
        unit.addVariable(counter, "counter");
        unit.addVariable(weights, "weights");
    }

    void allocate() {
        ASSERT_OK(cudaMalloc(&m_data, 64 * sizeof(int)));
        ASSERT_OK(cudaMemset(m_data, 0, 64 * sizeof(int)));
        ASSERT_OK(cudaDeviceSynchronize());
    }

    int read(int index = 0) const {
        int value = -1;
        EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
        EXPECT_EQ(cudaMemcpy(&value, m_data + index, sizeof value, cudaMemcpyDeviceToHost), cudaSuccess);
        return value;
    }

    std::string m_image, m_code;
    std::optional<Unit> m_unit;
    int* m_data = nullptr;
    int m_value = 10;
    void* m_arguments[2] = {static_cast<void*>(&m_data), &m_value};
};

TEST_F(RuntimeOnDevice, ALaunchesArgumentsMayLaunchOrThrow) {
    for (int thrown = 0; thrown < 40; ++thrown) oroRuntimeConfigure(1, 7, 0, nullptr);
    oroRuntimeConfigure(1, 3, 0, nullptr);
    ASSERT_OK(launch(&kAdd, 1, nullptr, m_data, 100));
    callKernel(&kAdd, m_data, 1);
    EXPECT_EQ(std::tuple(read(0), read(2), read(3)), std::tuple(101, 1, 0));
}

TEST_F(RuntimeOnDevice, ABadShapeIsAnInvalidConfiguration) {
    for (const dim3 block : {dim3(0), dim3(4096), dim3(32, 32, 2)})
        EXPECT_EQ(launch(&kAdd, block, nullptr, m_data, 1), cudaErrorInvalidConfiguration);
    EXPECT_EQ(read(), 0);
}

TEST_F(RuntimeOnDevice, EveryKindOfLaunchTakesAKernel) {
    cudaLaunchAttribute attribute{};
    attribute.id = cudaLaunchAttributeCooperative;
    ASSERT_OK(cudaDeviceGetAttribute(&attribute.val.cooperative, cudaDevAttrCooperativeLaunch, 0));
    const cudaLaunchConfig_t config = {1, 1, 0, nullptr, &attribute, 1};
    CUfunction function = nullptr;
    ASSERT_OK(cudaLaunchKernel(&kAdd, 1, 1, m_arguments));
    ASSERT_OK(hipExtLaunchKernel(&kAdd, 1, 1, m_arguments, 0, nullptr, nullptr, nullptr, 0));
    ASSERT_OK(cudaLaunchKernelExC(&config, &kAdd, m_arguments));
    ASSERT_OK(cudaGetFuncBySymbol(&function, &kAdd));
    ASSERT_OK(cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, m_arguments, nullptr));
    EXPECT_EQ(read(), 40);
}

TEST_F(RuntimeOnDevice, AKernelHasAttributesAndOccupancy) {
    cudaFuncAttributes attributes{};
    int grid = 0, block = 0, blocks = 0;
    size_t room = 0;
    const char* name = "";
    ASSERT_OK(cudaFuncGetName(&name, &kAdd));
    EXPECT_STREQ(name, "add");
    ASSERT_OK(cudaFuncSetAttribute(&kAdd, cudaFuncAttributeMaxDynamicSharedMemorySize, 40000));
    ASSERT_OK(cudaFuncGetAttributes(&attributes, &kAdd));
    EXPECT_EQ(attributes.maxThreadsPerBlock, 1024);
    EXPECT_GE(attributes.ptxVersion, 75);
    ASSERT_OK(hipOccupancyMaxPotentialBlockSize(&grid, &block, &kAdd, 0, 128));
    EXPECT_TRUE(grid > 0 && block > 0 && block <= 128) << block;
    ASSERT_OK(cudaOccupancyMaxPotentialBlockSizeVariableSMem(
        &grid, &block, &kAdd, [](int size) { return 4 * size; }, 200));
    EXPECT_TRUE(grid > 0 && block > 0 && block <= 200) << block;
    ASSERT_OK(cudaOccupancyAvailableDynamicSMemPerBlock(&room, &kAdd, 1, 64));
    ASSERT_OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, &kAdd, 64, room));
    EXPECT_TRUE(room >= 16384 && blocks >= 1) << room;
}

TEST_F(RuntimeOnDevice, VariablesAreCopiedByTheirNames) {
    const int given[3] = {100, 0, 2000};
    int value = 0;
    size_t size = 0;
    ASSERT_OK(cudaMemcpyToSymbol(weights, given, sizeof given, sizeof(int)));
    ASSERT_OK(launch(&kWeigh, 1, nullptr, m_data));
    ASSERT_OK(hipMemcpyFromSymbol(&value, HIP_SYMBOL(counter), sizeof value));
    ASSERT_OK(cudaGetSymbolSize(&size, weights));
    EXPECT_EQ(std::tuple(read(), value, size), std::tuple(2106, 6, sizeof weights));
    EXPECT_EQ(cudaMemcpyToSymbol(weights, given, sizeof given, 2 * sizeof(int)), cudaErrorInvalidValue);
    EXPECT_EQ(cudaMemcpyToSymbol(value, given, sizeof value), cudaErrorInvalidSymbol);
    EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidSymbol);
}

TEST_F(RuntimeOnDevice, AVariableOfTwoFilesIsWrittenInBoth) {
    static const char kOtherWeigh = 0;
    Unit other(m_code);
    other.addKernel(&kOtherWeigh, "weigh");
    other.addVariable(counter, "counter");
    ASSERT_OK(cudaMemcpyToSymbol(counter, &m_value, sizeof m_value));
    ASSERT_OK(launch(&kWeigh, 1, nullptr, m_data));
    ASSERT_OK(launch(&kOtherWeigh, 1, nullptr, m_data + 1));
    EXPECT_EQ(std::pair(read(0), read(1)), std::pair(11, 11));
}

TEST_F(RuntimeOnDevice, AResetStartsVariablesAnewInEveryCopyOfTheRuntime) {
    int *managed = nullptr, initial = 7, copied = 0;
    m_unit->addManaged(managed, initial, "managed");
    Plugin plugin;
    plugin.add(m_code, "add");
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(reinterpret_cast<uintptr_t>(managed) % 1024, 0U);
        *managed += 1;
        ASSERT_OK(launch(&kTriple, 1, nullptr));
        ASSERT_OK(launch(&kWeigh, 1, nullptr, m_data));
        ASSERT_OK(plugin.launch(m_data, 100));
        EXPECT_EQ(read(), 106);
        ASSERT_OK(cudaMemcpyFromSymbol(&copied, *managed, sizeof copied));
        EXPECT_EQ(std::pair(*managed, copied), std::pair(24, 24));
        ASSERT_OK(cudaDeviceReset());
        allocate();
    }
    m_unit.reset();
}

TEST_F(RuntimeOnDevice, EachDeviceHasItsOwnVariables) {
    int count = 0, value = 0;
    ASSERT_OK(cudaGetDeviceCount(&count));
    ASSERT_OK(cudaMemcpyToSymbol(counter, &m_value, sizeof m_value));
    ASSERT_OK(cudaSetDevice(count - 1));
    ASSERT_OK(cudaMemcpyFromSymbol(&value, counter, sizeof value));
    EXPECT_EQ(value, count > 1 ? 5 : 10);
    ASSERT_OK(cudaSetDevice(0));
}

TEST_F(RuntimeOnDevice, TheFirstLaunchCanBeCapturedAndItsNodeChanged) {
    int *managed = nullptr, initial = 1;
    m_unit->addManaged(managed, initial, "managed");
    cudaStream_t stream = nullptr;
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t instance = nullptr;
    cudaGraphNode_t node = nullptr, copy = nullptr;
    cudaKernelNodeParams params{};
    size_t count = 1;
    ASSERT_OK(cudaStreamCreate(&stream));
    ASSERT_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    ASSERT_OK(launch(&kAdd, 2, stream, m_data, 1));
    ASSERT_OK(cudaStreamEndCapture(stream, &graph));
    ASSERT_OK(cudaGraphGetNodes(graph, &node, &count));
    ASSERT_OK(cudaGraphKernelNodeGetParams(node, &params));
    EXPECT_EQ(params.func, &kAdd);
    EXPECT_EQ(std::pair(params.gridDim.x, params.blockDim.x), std::pair(1U, 2U));
    ASSERT_OK(cudaGraphAddMemcpyNodeFromSymbol(&copy, graph, &node, 1, m_data + 2, counter, sizeof(int), 0,
                                               cudaMemcpyDeviceToDevice));
    ASSERT_OK(cudaGraphInstantiate(&instance, graph));
    ASSERT_OK(cudaGraphLaunch(instance, stream));
    ASSERT_OK(cudaStreamSynchronize(stream));
    params.kernelParams = m_arguments;
    ASSERT_OK(cudaGraphExecKernelNodeSetParams(instance, node, &params));
    ASSERT_OK(cudaGraphLaunch(instance, stream));
    EXPECT_EQ(std::pair(read(1), read(2)), std::pair(11, 5));
    ASSERT_OK(cudaGraphExecDestroy(instance));
    ASSERT_OK(cudaGraphDestroy(graph));
    ASSERT_OK(cudaStreamDestroy(stream));
    m_unit.reset();
}

TEST_F(RuntimeOnDevice, AFileCanHaveTheThreadsDefaultStream) {
    cudaGraph_t graph = nullptr;
    size_t count = 0;
    ASSERT_OK(clearAndLaunchPerThread(m_data, &kAdd, m_arguments));
    EXPECT_EQ(readPerThread(m_data), 10);
    ASSERT_OK(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal));
    ASSERT_OK(clearAndLaunchPerThread(m_data, &kAdd, m_arguments));
    ASSERT_OK(cudaStreamEndCapture(cudaStreamPerThread, &graph));
    ASSERT_OK(cudaGraphGetNodes(graph, nullptr, &count));
    EXPECT_EQ(count, 2U);
    ASSERT_OK(cudaGraphDestroy(graph));
}

TEST_F(RuntimeOnDevice, OrochisClassesShareItsStreams) {
    Oro::Stream stream;
    Oro::Buffer<int> buffer(std::vector<int>{1, 2, 3});
    ASSERT_OK(launch(&kAdd, 3, stream, buffer.data(), 10));
    ASSERT_OK(hipStreamSynchronize(stream));
    EXPECT_EQ(buffer.download(), (std::vector<int>{11, 12, 13}));
}

TEST_F(RuntimeOnDevice, TheDriverApiLoadsOurCodeIntoAContextOfItsOwn) {
    CUcontext context = nullptr, current = nullptr;
    CUmodule module = nullptr;
    CUfunction function = nullptr;
    CUdeviceptr memory = 0;
    int values[2] = {1, 2};
    void* arguments[] = {&memory, &m_value};
    ASSERT_OK(cuCtxCreate(&context, nullptr, 0, 0));
    ASSERT_OK(cuCtxGetCurrent(&current));
    EXPECT_EQ(current, context);
    ASSERT_OK(cuModuleLoadFatBinary(&module, m_code.data()));
    ASSERT_OK(cuModuleGetFunction(&function, module, "add"));
    ASSERT_OK(cuMemAlloc(&memory, sizeof values));
    CUDA_MEMCPY2D copy{};
    copy.srcMemoryType = CU_MEMORYTYPE_HOST;
    copy.srcHost = values;
    copy.dstMemoryType = CU_MEMORYTYPE_UNIFIED;
    copy.dstDevice = memory;
    copy.WidthInBytes = copy.srcPitch = copy.dstPitch = sizeof values;
    copy.Height = 1;
    ASSERT_OK(cuMemcpy2D(&copy));
    ASSERT_OK(cuLaunchKernel(function, 1, 1, 1, 2, 1, 1, 0, nullptr, arguments, nullptr));
    ASSERT_OK(cudaLaunchKernel(&kAdd, 1, 1, arguments));
    ASSERT_OK(cuMemcpyDtoH(values, memory, sizeof values));
    EXPECT_EQ(std::pair(values[0], values[1]), std::pair(21, 12));
    ASSERT_OK(cuMemFree(memory));
    ASSERT_OK(cuModuleUnload(module));
    ASSERT_OK(cuCtxDestroy(context));
    ASSERT_OK(launch(&kAdd, 1, nullptr, m_data, 3));
    EXPECT_EQ(read(), 3);
}

TEST_F(RuntimeOnDevice, BothApisAgreeOnPeers) {
    int count = 0, canAccess = -1, ofCuda = -1, ofHip = -1;
    ASSERT_OK(cudaGetDeviceCount(&count));
    ASSERT_OK(cudaDeviceCanAccessPeer(&canAccess, 0, count - 1));
    if (count == 1) {
        EXPECT_EQ(canAccess, 0);
        return;
    }
    ASSERT_OK(cudaDeviceGetP2PAttribute(&ofCuda, cudaDevP2PAttrAccessSupported, 0, count - 1));
    ASSERT_OK(hipDeviceGetP2PAttribute(&ofHip, hipDevP2PAttrAccessSupported, 0, count - 1));
    EXPECT_EQ(std::pair(ofCuda, ofHip), std::pair(canAccess, canAccess));
    EXPECT_EQ(cudaDeviceGetP2PAttribute(&ofCuda, cudaDeviceP2PAttr{}, 0, count - 1), cudaErrorInvalidValue);
    EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidValue);
}

TEST_F(RuntimeOnDevice, TheLegacyStreamHasAName) {
    ASSERT_OK(launch(&kAdd, 1, cudaStreamLegacy, m_data, 2));
    ASSERT_OK(cudaMemcpyAsync(m_data + 1, m_data, sizeof(int), cudaMemcpyDeviceToDevice, cudaStreamLegacy));
    ASSERT_OK(cudaStreamSynchronize(cudaStreamLegacy));
    EXPECT_EQ(read(1), 2);
}

TEST_F(RuntimeOnDevice, APointerTellsItsKindAndItsOrdinal) {
    int count = 0, *memory = nullptr;
    cudaPointerAttributes attributes{};
    ASSERT_OK(cudaGetDeviceCount(&count));
    ASSERT_OK(cudaSetDevice(count - 1));
    ASSERT_OK(cudaMalloc(&memory, 8));
    ASSERT_OK(cudaSetDevice(0));
    ASSERT_OK(cudaPointerGetAttributes(&attributes, memory + 1));
    EXPECT_EQ(std::pair(attributes.type, attributes.device), std::pair(cudaMemoryTypeDevice, count - 1));
    ASSERT_OK(cudaPointerGetAttributes(&attributes, &count));
    EXPECT_EQ(attributes.type, cudaMemoryTypeUnregistered);
    ASSERT_OK(cudaFree(memory));
}

} // namespace
} // namespace orochi::test
