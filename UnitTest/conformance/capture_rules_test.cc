// Captures over several streams, and the mistakes that end one.
#include "graphs.h"

namespace orochi::test {
namespace {

class CaptureRules : public Graphs {
protected:
    void SetUp() override {
        Graphs::SetUp();
        if (IsSkipped()) return;
        m_first.emplace();
        m_second.emplace(oroStreamNonBlocking);
        m_add = m_program->kernel("add");
        ASSERT_ORO(oroGraphDestroy(std::exchange(m_graph, nullptr)));
    }

    void begin(oroStreamCaptureMode mode = oroStreamCaptureModeGlobal) {
        ASSERT_ORO(oroStreamBeginCapture(*m_first, mode));
    }
    oroError_t end() { return oroStreamEndCapture(*m_first, &m_graph); }

    static void follow(const Oro::Stream& waiting, const Oro::Stream& leading) {
        const Oro::Event event(oroEventDisableTiming);
        ASSERT_ORO(oroEventRecord(event, leading));
        ASSERT_ORO(oroStreamWaitEvent(waiting, event, 0));
    }

    std::optional<Oro::Stream> m_first, m_second;
    std::optional<Oro::Kernel> m_add;
};

TEST_P(CaptureRules, StreamsForkAndJoin) {
    begin();
    ASSERT_ORO(oroMemsetD32Async(m_pointer, 1, 4, *m_first));
    follow(*m_second, *m_first);
    (*m_add)(1, 2, *m_first, m_pointer, 10);
    (*m_add)(1, 2, *m_second, m_pointer + 2, 20);
    follow(*m_first, *m_second);
    (*m_add)(1, 3, *m_first, m_pointer, 100);
    ASSERT_ORO(end());
    size_t edges = 0;
    ASSERT_ORO(oroGraphGetEdges(m_graph, nullptr, nullptr, &edges));
    EXPECT_EQ(edges, 4U);
    EXPECT_EQ(fetchFrom(oroStreamIsCapturing, oroStream_t(*m_second)), oroStreamCaptureStatusNone);
    EXPECT_EQ(run(), (Ints{111, 111, 121, 21}));
}

TEST_P(CaptureRules, AForkMustJoin) {
    begin();
    follow(*m_second, *m_first);
    (*m_add)(1, 1, *m_second, m_pointer, 1);
    EXPECT_EQ(end(), oroErrorStreamCaptureUnjoined);
}

TEST_P(CaptureRules, WhatALaunchWouldNotRepeatEndsIt) {
    void* memory = nullptr;
    int amount = 1;
    void* arguments[] = {&m_pointer, &amount};
    const std::pair<std::function<oroError_t()>, oroError_t> mistakes[] = {
        {[&] { return oroStreamSynchronize(*m_first); }, oroErrorStreamCaptureUnsupported},
        {[&] { return oroMalloc(&memory, 4); }, oroErrorStreamCaptureUnsupported},
        {[&] { return oroDeviceSynchronize(); }, oroErrorStreamCaptureUnsupported},
        {[&] { return oroMemsetAsync(m_pointer, 0, 4, nullptr); }, oroErrorStreamCaptureImplicit},
        {[&] { return oroLaunchKernel(m_add->handle(), 1, 1, arguments); }, oroErrorStreamCaptureImplicit},
        {[&] { return oroMemcpyDtoDAsync(m_pointer, m_pointer + 1, 4, oroStreamLegacy); },
         oroErrorStreamCaptureImplicit}};
    for (const auto& [mistake, error] : mistakes) {
        begin();
        EXPECT_EQ(mistake(), error);
        EXPECT_EQ(fetchFrom(oroStreamIsCapturing, oroStream_t(*m_first)), oroStreamCaptureStatusInvalidated);
        EXPECT_EQ(end(), oroErrorStreamCaptureInvalidated);
    }
    begin(oroStreamCaptureModeRelaxed);
    EXPECT_ORO(oroMalloc(&memory, 4));
    EXPECT_ORO(end());
    EXPECT_ORO(oroFree(memory));
}

TEST_P(CaptureRules, TheDefaultStreamWorksBesideOneThatDoesNotBlock) {
    ASSERT_ORO(oroStreamBeginCapture(*m_second, oroStreamCaptureModeGlobal));
    EXPECT_ORO(oroMemsetD32Async(m_pointer, 5, 4, nullptr));
    (*m_add)(1, 4, *m_second, m_pointer, 1);
    ASSERT_ORO(oroStreamEndCapture(*m_second, &m_graph));
    ASSERT_ORO(oroDeviceSynchronize());
    EXPECT_EQ(run(), Ints(4, 6));
}

TEST_P(CaptureRules, AllocationsBecomeNodes) {
    REQUIRE_ATTRIBUTE(MemoryPoolsSupported);
    begin();
    void* const passing = fetch(oroMallocAsync, size_t{16}, oroStream_t(*m_first));
    void* const kept = fetch(oroMallocAsync, size_t{16}, oroStream_t(*m_first));
    ASSERT_ORO(oroMemsetD32Async(passing, 4, 4, *m_first));
    ASSERT_ORO(oroMemcpyDtoDAsync(kept, passing, 16, *m_first));
    ASSERT_ORO(oroFreeAsync(passing, *m_first));
    ASSERT_ORO(end());
    for (int launch = 0; launch < 2; ++launch) {
        run();
        EXPECT_EQ(readInts(kept, 4), Ints(4, 4));
        if (isHost() || isCuda()) { // HIP does not notice this mistake
            EXPECT_NE(oroGraphLaunch(m_exec, nullptr), oroSuccess) << "the last launch's memory must be freed first";
        }
        EXPECT_ORO(oroFreeAsync(kept, nullptr));
    }
}

TEST_P(CaptureRules, AnEventFromBeforeTheCaptureStaysAnOrdinaryOne) {
    const Oro::Event ofOrigin, ofFork, fork, join;
    const Oro::Stream other(oroStreamNonBlocking);
    ofOrigin.record(*m_first);
    ofFork.record(*m_second);
    ASSERT_ORO(oroStreamBeginCapture(*m_first, oroStreamCaptureModeRelaxed));
    fork.record(*m_first);
    m_second->wait(fork);
    auto relaxed = oroStreamCaptureModeRelaxed;
    ASSERT_ORO(oroThreadExchangeStreamCaptureMode(&relaxed));
    for (oroEvent_t event : {oroEvent_t(ofOrigin), oroEvent_t(ofFork)}) {
        EXPECT_ORO(oroEventSynchronize(event));
        EXPECT_ORO(oroEventQuery(event));
        EXPECT_ORO(oroStreamWaitEvent(other, event, 0));
    }
    ASSERT_ORO(oroThreadExchangeStreamCaptureMode(&relaxed));
    join.record(*m_second);
    m_first->wait(join);
    EXPECT_ORO(end());
}

DEVICE_SUITE(CaptureRules);

} // namespace
} // namespace orochi::test
