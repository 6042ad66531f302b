// Where HIP 5.7, 6 and 7 differ from CUDA, on a fake that has each one's quirks. These also run under Windows.
#include "../support/fakes.h"

namespace orochi::test {
namespace {

class HipQuirks : public FakeMachine, public testing::WithParamInterface<int> {
protected:
    void SetUp() override {
        setVariable("FAKE_HIP_VERSION", concat(GetParam()));
        setVariable("FAKE_HIP_DEVICES", "3");
        setVariable("FAKE_HIP_ARCH", "gfx1030");
        setVariable("ORO_HIP_LIBRARY", builtLibrary("FakeHip"));
        setVariable("ORO_HIPRTC_LIBRARY", hiprtcOf(GetParam()));
        ASSERT_ORO(initialize());
        ASSERT_ORO(oroGraphCreate(&m_graph, 0));
    }

    std::string hiprtcOf(int version) const {
        const int major = version / 10000000, minor = version / 100000 % 100;
        return m_root.copy(builtLibrary("FakeHiprtc"),
                           concat(version, platform::kWindows ? concat("/hiprtc0", major, '0', minor, ".dll")
                                                              : concat("/libhiprtc.so.", major, '.', minor)));
    }

    /// The fake's code, which starts with its options, or else the error.
    static std::string compileRaw(std::vector<const char*> options, const std::vector<const char*>& expressions = {}) {
        orortcProgram program = nullptr;
        EXPECT_ORO(orortcCreateProgram(&program, "", "", 0, nullptr, nullptr));
        for (const char* expression : expressions) EXPECT_ORO(orortcAddNameExpression(program, expression));
        char code[1024] = "";
        const bool hasCode = orortcCompileProgram(program, static_cast<int>(options.size()), options.data()) == 0 &&
                             orortcGetCode(program, code) == 0;
        std::string result = hasCode ? code : "failed: " + lastMessage();
        EXPECT_ORO(orortcDestroyProgram(&program));
        return result;
    }

    oroGraph_t m_graph = nullptr;
};

TEST_P(HipQuirks, PoppingAContextReturnsToTheDeviceBefore) {
    oroCtx context = nullptr;
    int ordinal = -1;
    ASSERT_ORO(oroSetDevice(1));
    ASSERT_ORO(oroCtxCreate(&context, 0, oroSetRawDevice(ORO_API_HIP, 2)));
    ASSERT_ORO(oroCtxPopCurrent(nullptr));
    ASSERT_ORO(oroGetDevice(&ordinal));
    EXPECT_EQ(ordinal, 1);
}

TEST_P(HipQuirks, AMemsetNodeKeepsItsLayout) {
    const oroMemsetParams fill = {this, 4, 5, 64, 7, 8};
    oroMemsetParams back{};
    oroGraphNode_t node = nullptr;
    ASSERT_ORO(oroGraphAddMemsetNode(&node, m_graph, nullptr, 0, &fill));
    ASSERT_ORO(oroGraphMemsetNodeGetParams(node, &back));
    EXPECT_EQ(std::tie(back.elementSize, back.height, back.pitch, back.value, back.width),
              std::tuple(4U, 5U, 64U, 7U, 8U));
}

TEST_P(HipQuirks, EachClassOfCopyNodeTakesEachCall) {
    char memory[8] = {};
    oroGraphNode_t nodes[2] = {};
    oroMemcpy3DParms copy = {nullptr,         {}, {memory, 1, 1, 1}, nullptr, {}, {memory + 4, 1, 1, 1}, {1, 1, 1},
                             oroMemcpyDefault};
    ASSERT_ORO(oroGraphAddMemcpyNode1D(nodes, m_graph, nullptr, 0, memory + 4, memory, 1, oroMemcpyDefault));
    ASSERT_ORO(oroGraphAddMemcpyNode(nodes + 1, m_graph, nullptr, 0, &copy));
    for (oroGraphNode_t node : nodes) {
        ASSERT_ORO(oroGraphMemcpyNodeSetParams1D(node, memory + 4, memory + 1, 2, oroMemcpyDefault));
        ASSERT_ORO(oroGraphMemcpyNodeGetParams(node, &copy));
        EXPECT_EQ(copy.srcPtr.ptr, memory + 1);
    }
    copy.extent = {1, 2, 1};
    EXPECT_EQ(oroGraphMemcpyNodeSetParams(nodes[0], &copy), oroErrorNotSupported);
    EXPECT_TEXT(lastMessage(), "cannot become a 2D or 3D one");
    EXPECT_EQ(oroGraphMemcpyNodeGetParams(reinterpret_cast<oroGraphNode_t>(memory), &copy), oroErrorNotSupported);
}

TEST_P(HipQuirks, NullIsTakenWhereCudaTakesIt) {
    oroGraphExecUpdateResult result = oroGraphExecUpdateError;
    EXPECT_ORO(oroGraphExecUpdate(reinterpret_cast<oroGraphExec_t>(m_graph), m_graph, nullptr, &result));
    EXPECT_EQ(result, oroGraphExecUpdateSuccess);
    EXPECT_ORO(oroFreeArray(nullptr));
}

TEST_P(HipQuirks, UnloadingWaitsForTheCaptureToEnd) {
    const Oro::Stream stream;
    std::optional<Oro::Program> program = Oro::Program::fromSource("first");
    oroModule_t module = nullptr;
    ASSERT_ORO(oroModuleLoadData(&module, "second"));
    ASSERT_ORO(oroStreamBeginCapture(stream, oroStreamCaptureModeGlobal));
    program.reset();
    EXPECT_ORO(oroModuleUnload(module));
    EXPECT_ORO(oroStreamEndCapture(stream, &m_graph));
    program = Oro::Program::fromSource("third");
    EXPECT_EQ(countOf("FakeHip", "fakeModules"), 1);
}

TEST_P(HipQuirks, AFailedCaptureLeavesItsStreamUsable) {
    const Oro::Stream stream;
    oroStreamCaptureStatus status{};
    ASSERT_ORO(oroStreamBeginCapture(stream, oroStreamCaptureModeGlobal));
    EXPECT_EQ(oroDeviceSynchronize(), oroErrorStreamCaptureUnsupported);
    EXPECT_EQ(oroStreamBeginCapture(stream, oroStreamCaptureModeGlobal), oroErrorIllegalState);
    EXPECT_EQ(oroStreamEndCapture(stream, &m_graph), oroErrorStreamCaptureInvalidated);
    EXPECT_TEXT(lastMessage(), "hipStreamEndCapture");
    EXPECT_EQ(m_graph, nullptr);
    ASSERT_ORO(oroStreamIsCapturing(stream, &status));
    EXPECT_EQ(status, oroStreamCaptureStatusNone);
    EXPECT_ORO(oroDeviceSynchronize());
}

TEST_P(HipQuirks, OpenGlsDeviceIsFoundWithAnyCapacity) {
    unsigned count = 0;
    int ordinal = -1;
    ASSERT_ORO(oroGLGetDevices(&count, nullptr, 0, oroGLDeviceListAll));
    EXPECT_EQ(count, 1U);
    ASSERT_ORO(oroGLGetDevices(&count, &ordinal, 1, oroGLDeviceListAll));
    EXPECT_EQ(ordinal, 2);
}

TEST_P(HipQuirks, BlocksAndGridsStayWithinTheKernelsLimits) {
    const Oro::Kernel kernel = Oro::Program::fromSource("k").kernel("k");
    int grid = 0, block = 0;
    for (const auto& [limit, wanted] : {std::pair(0, 256), {100, 100}, {512, 256}}) {
        ASSERT_ORO(oroModuleOccupancyMaxPotentialBlockSize(&grid, &block, kernel.handle(), 0, limit));
        EXPECT_EQ(block, wanted);
    }
    EXPECT_EQ(oroLaunchKernel(kernel.handle(), 1U << 24U, 256, nullptr), oroErrorNotSupported);
    EXPECT_TEXT(lastMessage(), "2^32 threads");
}

TEST_P(HipQuirks, WhatHipLacksIsExplained) {
    EXPECT_EQ(oroProfilerStart(), oroErrorNotSupported);
    EXPECT_TEXT(lastMessage(), "use rocprof");
}

TEST_P(HipQuirks, ARawCompileIsForTheCurrentDeviceInWorkgroupMode) {
    const std::string code = compileRaw({}, {"k<1>", "k<1>"});
    EXPECT_TEXT(code, "--offload-arch=gfx1030");
    EXPECT_FALSE(contains(code, "in CU mode"));
    EXPECT_FALSE(contains(compileRaw({"-mcumode"}), "-mno-cumode"));
}

TEST_P(HipQuirks, TargetsThatEndTheProcessAreRefused) {
    EXPECT_TEXT(compileRaw({"--offload-arch=gfx1100:xnack-"}), "gfx1100 has no xnack");
    EXPECT_EQ(startsWith(compileRaw({"--offload-arch=gfx11-generic"}), "failed"), GetParam() < 70000000);
    EXPECT_TEXT(compileRaw({"--offload-arch=gfx11-generic", "-mcode-object-version=5"}), "generic targets need");
    setVariable("HIPRTC_COMPILE_OPTIONS_APPEND", "--offload-arch=gfx1100:sramecc+");
    EXPECT_TEXT(compileRaw({"--offload-arch=gfx90a"}), "gfx1100 has no sramecc");
}

TEST_P(HipQuirks, OptionsThatEndTheProcessAreRefused) {
    if (!platform::kCanFork) GTEST_SKIP() << "Windows cannot try options in a copy of the process";
    EXPECT_TEXT(compileRaw({"-mllvm", "-bogus"}), "would end the process on -mllvm -bogus");
    EXPECT_TEXT(lastMessage(), "the fake's last words");
    EXPECT_TEXT(compileRaw({"-mllvm", "-sound"}), "-mllvm -sound --offload-arch");
}

TEST_P(HipQuirks, ABundleFromTheNewestCompilerLoads) {
    setVariable("FAKE_HIPRTC_VERSION", "70200000");
    setVariable("ORO_HIPRTC_LIBRARY", hiprtcOf(70200001));
    const std::string bundle = m_root / "k.orob";
    const platform::ProcessResult made =
        runTool("orocc", {m_root.write("k.cu", "k"), "--arch", "gfx1030", "-o", bundle});
    ASSERT_TRUE(made.succeeded()) << made.output;
    EXPECT_EQ(thrownBy([&] { Oro::Program::loadFile(platform::toPath(bundle)); }), "nothing");
}

TEST_P(HipQuirks, VariablesThatChangeTheCodeChangeTheKey) {
    const auto identity = [] {
        char text[4096];
        return oroGetCompilerIdentity(ORO_API_HIP, text, sizeof text) != 0 ? std::string(text) : "";
    };
    for (const char* name : {"GPU_ENABLE_WGP_MODE", "GPU_ENABLE_WAVE32_MODE", "HIPRTC_COMPILE_OPTIONS_APPEND"}) {
        const std::string before = identity();
        setVariable(name, "0");
        EXPECT_NE(identity(), before) << name;
    }
    EXPECT_TEXT(identity(), "at first") << "hiprtc may have read them before they changed";
}

INSTANTIATE_TEST_SUITE_P(Version, HipQuirks,
                         testing::Values(50700000, 60000000, 60400000, 70200000, 71300000, 71800000));

} // namespace
} // namespace orochi::test
