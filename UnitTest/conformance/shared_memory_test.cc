// A block's static and dynamic shared memory together must fit, however a kernel is launched.
#include "device.h"

#include <functional>
#include <optional>

namespace orochi::test {
namespace {

class SharedMemory : public OnDevice {
protected:
    static constexpr unsigned kStaticBytes = 32768;

    void SetUp() override {
        OnDevice::SetUp();
        if (IsSkipped()) return;
        m_program = Oro::Program::fromSource(R"(__global__ void k(int* out, int last) {
            __shared__ int fixed[8192];
            extern __shared__ int more[];
            fixed[last % 8192 - threadIdx.x] = 1;
            more[last - threadIdx.x] = 2;
            __syncthreads();
            if (threadIdx.x == 1) *out += fixed[last % 8192] + more[last];
        })");
        m_kernel = m_program->kernel("k").handle();
        m_room = static_cast<unsigned>(m_properties.sharedMemPerBlock) - kStaticBytes;
        m_out = Oro::Buffer<int>(Ints{0});
        m_pointer = m_out.data();
        m_last = static_cast<int>(m_room / 4 - 1);
    }

    /// `launch` runs the kernel with that much dynamic shared memory, or gives the error.
    void expectLimit(const std::function<oroError_t(unsigned)>& launch) const {
        const int before = readInts(m_pointer, 1)[0];
        EXPECT_NE(launch(m_room + 4), oroSuccess);
        EXPECT_TRUE(isCuda() || contains(lastMessage(), "shared memory")) << lastMessage();
        EXPECT_ORO(launch(m_room));
        EXPECT_EQ(readInts(m_pointer, 1), Ints{before + 3});
    }

    oroKernelNodeParams nodeWith(unsigned bytes) { return {2, nullptr, m_kernel, 1, m_arguments, bytes}; }

    static oroError_t runOnce(oroGraph_t graph, const std::function<oroError_t(oroGraphExec_t)>& change = {}) {
        oroGraphExec_t exec = fetch(oroGraphInstantiateWithFlags, graph, 0ULL);
        const oroError_t error = change ? change(exec) : oroSuccess;
        EXPECT_ORO(error == oroSuccess ? oroGraphLaunch(exec, nullptr) : oroSuccess);
        EXPECT_ORO(oroDeviceSynchronize());
        EXPECT_ORO(oroGraphExecDestroy(exec));
        return error;
    }

    std::optional<Oro::Program> m_program;
    oroFunction_t m_kernel = nullptr;
    unsigned m_room = 0;
    Oro::Buffer<int> m_out;
    int* m_pointer = nullptr;
    int m_last = 0;
    void* m_arguments[2] = {&m_pointer, &m_last};
};

TEST_P(SharedMemory, LimitsALaunch) {
    expectLimit([&](unsigned bytes) { return oroLaunchKernel(m_kernel, 1, 2, m_arguments, bytes); });
    EXPECT_EQ(oroModuleLaunchKernel(m_kernel, 1, 1, 1, 2, 1, 1, m_room + 4, nullptr, m_arguments, nullptr),
              oroErrorInvalidValue);
}

TEST_P(SharedMemory, LimitsACooperativeLaunch) {
    REQUIRE_ATTRIBUTE(CooperativeLaunch);
    expectLimit(
        [&](unsigned bytes) { return oroLaunchCooperativeKernel(m_kernel, 1, 2, m_arguments, bytes, nullptr); });
}

TEST_P(SharedMemory, LimitsAMultiDeviceLaunch) {
    if (m_properties.cooperativeMultiDeviceLaunch == 0) GTEST_SKIP() << "the device has no multi-device launch";
    const Oro::Stream stream;
    expectLimit([&](unsigned bytes) {
        oroLaunchParams launch = {m_kernel, 1, 2, m_arguments, bytes, stream};
        return oroLaunchCooperativeKernelMultiDevice(&launch, 1, 0);
    });
}

TEST_P(SharedMemory, LimitsACapturedLaunch) {
    const Oro::Stream stream;
    expectLimit([&](unsigned bytes) {
        EXPECT_ORO(oroStreamBeginCapture(stream, oroStreamCaptureModeGlobal));
        const oroError_t error = oroLaunchKernel(m_kernel, 1, 2, m_arguments, bytes, stream);
        // CUDA may hold the refusal against the capture.
        if (oroGraph_t graph = nullptr; oroStreamEndCapture(stream, &graph) == oroSuccess) {
            EXPECT_ORO(error == oroSuccess ? runOnce(graph) : oroSuccess);
            EXPECT_ORO(oroGraphDestroy(graph));
        }
        return error;
    });
}

TEST_P(SharedMemory, LimitsANodeAndItsUpdates) {
    oroGraph_t graph = fetch(oroGraphCreate, 0U);
    oroGraphNode_t node = nullptr;
    expectLimit([&](unsigned bytes) {
        const oroKernelNodeParams params = nodeWith(bytes);
        const oroError_t error = oroGraphAddKernelNode(&node, graph, nullptr, 0, &params);
        return error != oroSuccess ? error : runOnce(graph);
    });
    expectLimit([&](unsigned bytes) {
        const oroKernelNodeParams params = nodeWith(bytes);
        const oroError_t error = oroGraphKernelNodeSetParams(node, &params);
        return error != oroSuccess ? error : runOnce(graph);
    });
    expectLimit([&](unsigned bytes) {
        const oroKernelNodeParams params = nodeWith(bytes);
        return runOnce(graph,
                       [&](oroGraphExec_t exec) { return oroGraphExecKernelNodeSetParams(exec, node, &params); });
    });
    EXPECT_ORO(oroGraphDestroy(graph));
}

TEST_P(SharedMemory, IsJudgedAnewForAKernelThatTakesAnothersPlace) {
    EXPECT_ORO(oroLaunchKernel(m_kernel, 1, 2, m_arguments, m_room));
    m_program.reset();
    const Oro::Kernel bare = compile("__global__ void k() {}", "k");
    EXPECT_ORO(oroLaunchKernel(bare.handle(), 1, 1, nullptr, m_room + kStaticBytes));
    EXPECT_ORO(oroDeviceSynchronize());
}

TEST_P(SharedMemory, ThePreferredCarveoutIsKept) {
    for (const int percent : {50, 0, 100, -1}) {
        ASSERT_ORO(oroFuncSetAttribute(m_kernel, oroFuncAttributePreferredSharedMemoryCarveout, percent));
        EXPECT_EQ(fetch(oroFuncGetAttributes, m_program->kernel("k").handle()).preferredShmemCarveout, percent);
    }
    EXPECT_EQ(oroFuncSetAttribute(m_kernel, oroFuncAttributePreferredSharedMemoryCarveout, 101), oroErrorInvalidValue);
}

DEVICE_SUITE(SharedMemory);

} // namespace
} // namespace orochi::test
