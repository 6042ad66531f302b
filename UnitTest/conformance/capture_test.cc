// What a stream capture records, and what may happen beside it.
#include "graphs.h"

#include <thread>

namespace orochi::test {
namespace {

class Captures : public Graphs {
protected:
    void begin() {
        m_stream.emplace(oroStreamNonBlocking);
        ASSERT_ORO(oroStreamBeginCapture(*m_stream, oroStreamCaptureModeGlobal));
    }

    void end() {
        EXPECT_ORO(oroGraphDestroy(m_graph));
        m_graph = fetchFrom(oroStreamEndCapture, oroStream_t(*m_stream));
        EXPECT_EQ(readInts(m_pointer, 4), Ints(4, 0)) << "captured work must wait for a launch";
    }

    void TearDown() override {
        if (oroGraph_t abandoned = nullptr; m_stream && IsSkipped()) oroStreamEndCapture(*m_stream, &abandoned);
        Graphs::TearDown();
    }

    std::optional<Oro::Stream> m_stream;
};

TEST_P(Captures, AreReplayed) {
    const Oro::Stream stream;
    oroStreamCaptureMode mode = oroStreamCaptureModeRelaxed;
    ASSERT_ORO(oroThreadExchangeStreamCaptureMode(&mode));
    EXPECT_EQ(mode, oroStreamCaptureModeGlobal);
    ASSERT_ORO(oroStreamBeginCapture(stream, oroStreamCaptureModeGlobal));
    EXPECT_EQ(fetchFrom(oroStreamIsCapturing, oroStream_t(stream)), oroStreamCaptureStatusActive);
    m_program->kernel("add")(1, 4, stream, m_values, 1);
    oroStreamCaptureStatus status{};
    oroGraph_t captured = nullptr;
    const oroGraphNode_t* tail = nullptr;
    size_t tailCount = 0;
    ASSERT_ORO(oroStreamGetCaptureInfo_v2(stream, &status, nullptr, &captured, &tail, &tailCount));
    oroGraphNode_t added = fetch(oroGraphAddKernelNode, captured, tail, tailCount, adding(10, 1));
    ASSERT_ORO(oroStreamUpdateCaptureDependencies(stream, &added, 1, oroStreamSetCaptureDependencies));
    EXPECT_EQ(fetchFrom(oroStreamEndCapture, oroStream_t(stream)), captured);
    m_exec = fetch(oroGraphInstantiateWithFlags, captured, 0ULL);
    run();
    EXPECT_EQ(run(), (Ints{22, 2, 2, 2}));
    EXPECT_ORO(oroGraphDestroy(captured));
}

TEST_P(Captures, SurviveTheReleaseOfAProgram) {
    std::optional<Oro::Program> here = Oro::Program::fromSource("__global__ void here() {}");
    std::optional<Oro::Program> there = Oro::Program::fromSource("__global__ void there() {}");
    begin();
    m_program->kernel("add")(1, 4, *m_stream, m_values, 1);
    here.reset();
    std::thread([&] {
        EXPECT_ORO(oroSelectDevice(m_device));
        there.reset();
    }).join();
    Oro::Program::fromSource(concat("// built now\n", kAddSource)).kernel("add");
    m_program->kernel("add")(1, 2, *m_stream, m_values, 1);
    end();
    EXPECT_EQ(run(), (Ints{2, 2, 1, 1}));
}

TEST_P(Captures, TakeEmptyRequests) {
    begin();
    EXPECT_ORO(oroMemcpyAsync(nullptr, nullptr, 0, oroMemcpyDeviceToDevice, *m_stream));
    EXPECT_ORO(oroMemcpyDtoDAsync(m_pointer, m_pointer + 1, 0, *m_stream));
    EXPECT_ORO(oroMemcpy2DAsync(m_pointer, 4, m_pointer + 1, 4, 4, 0, oroMemcpyDeviceToDevice, *m_stream));
    EXPECT_ORO(oroMemsetAsync(m_pointer, 1, 0, *m_stream));
    EXPECT_ORO(oroMemset2DAsync(m_pointer, 4, 1, 4, 0, *m_stream));
    EXPECT_ORO(oroFreeAsync(nullptr, *m_stream));
    EXPECT_ORO(oroMemsetD32Async(m_pointer, 7, 1, *m_stream));
    end();
    EXPECT_EQ(run(), (Ints{7, 0, 0, 0}));
}

TEST_P(Captures, TakeEveryKindOfFill) {
    begin();
    EXPECT_ORO(oroMemsetD16Async(m_pointer, 0x102, 1, *m_stream));
    EXPECT_ORO(oroMemset2DAsync(m_pointer + 1, 8, 3, 2, 2, *m_stream));
    EXPECT_ORO(oroMemset3DAsync({m_pointer + 2, 4, 1, 2}, 4, {1, 1, 2}, *m_stream));
    end();
    EXPECT_EQ(run(), (Ints{0x102, 0x303, 4, 0x303}));
    EXPECT_EQ(readInts(m_pointer + 4, 2), (Ints{4, 0}));
}

TEST_P(Captures, GiveCopyNodesThatCanBeRepointed) {
    const Oro::Buffer<int> source(counting(16, 100));
    int* const s = source.data();
    const ORO_MEMCPY3D native = {0,
                                 0,
                                 0,
                                 0,
                                 oroMemoryTypeDevice,
                                 nullptr,
                                 s,
                                 nullptr,
                                 4,
                                 1,
                                 0,
                                 0,
                                 0,
                                 0,
                                 oroMemoryTypeDevice,
                                 nullptr,
                                 m_pointer + 3,
                                 nullptr,
                                 4,
                                 1,
                                 4,
                                 1,
                                 1};
    begin();
    EXPECT_ORO(oroMemcpyAsync(m_pointer, s, 4, oroMemcpyDeviceToDevice, *m_stream));
    EXPECT_ORO(oroMemcpyDtoDAsync(m_pointer + 1, s, 4, *m_stream));
    EXPECT_ORO(oroMemcpy2DAsync(m_pointer + 2, 4, s, 4, 4, 1, oroMemcpyDeviceToDevice, *m_stream));
    EXPECT_ORO(oroDrvMemcpy3DAsync(&native, *m_stream));
    end();
    for (oroGraphNode_t node : nodesOf(m_graph)) {
        oroMemcpy3DParms params = fetchFrom(oroGraphMemcpyNodeGetParams, node);
        ASSERT_EQ(params.srcPtr.ptr, s);
        params.srcPtr.ptr = s + 7;
        ASSERT_ORO(oroGraphMemcpyNodeSetParams(node, &params));
    }
    EXPECT_EQ(run(), Ints(4, 107));
}

TEST_P(Captures, TakeACooperativeLaunch) {
    REQUIRE_ATTRIBUTE(CooperativeLaunch);
    void* const add = adding(6, 0)->func;
    begin();
    REQUIRE_ORO(oroLaunchCooperativeKernel(add, 1, 2, m_arguments, 0, *m_stream));
    end();
    EXPECT_EQ(run(), (Ints{6, 6, 0, 0}));
}

TEST_P(Captures, TakeAWrittenValue) {
    REQUIRE_ATTRIBUTE(CanUseStreamWaitValue);
    begin();
    REQUIRE_ORO(oroStreamWriteValue32(*m_stream, m_pointer, 8, 0));
    end();
    EXPECT_EQ(run(), (Ints{8, 0, 0, 0}));
}

DEVICE_SUITE(Captures);

} // namespace
} // namespace orochi::test
