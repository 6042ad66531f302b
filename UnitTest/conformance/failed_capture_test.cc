// However a capture fails, each of its streams and events can be used again.
#include "device.h"

#include <Orochi/Graph.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <optional>
#include <thread>

namespace orochi::test {
namespace {

class FailedCaptures : public OnDevice {
protected:
    void SetUp() override {
        OnDevice::SetUp();
        if (IsSkipped()) return;
        m_add = compile(kAddSource, "add");
        m_total = Oro::Buffer<int>(Ints{0});
        for (std::optional<Oro::Stream>* stream : {&m_origin, &m_fork, &m_other}) stream->emplace(oroStreamNonBlocking);
        m_event.emplace(oroEventDisableTiming);
        ASSERT_ORO(oroDeviceSynchronize());
    }

    void add(oroStream_t stream, int amount) const { (*m_add)(1, 1, stream, m_total, amount); }

    void follow(oroStream_t waiting, oroStream_t leading) const {
        ASSERT_ORO(oroEventRecord(*m_event, leading));
        ASSERT_ORO(oroStreamWaitEvent(waiting, *m_event, 0));
    }

    /// Begins a capture with work in each of the three streams, of which none has joined.
    void beginAndFork(oroStreamCaptureMode mode = oroStreamCaptureModeGlobal) const {
        ASSERT_ORO(oroStreamBeginCapture(*m_origin, mode));
        add(*m_origin, 1000);
        follow(*m_fork, *m_origin);
        add(*m_fork, 1000);
        follow(*m_other, *m_fork);
        add(*m_other, 1000);
    }

    oroError_t end() const {
        oroGraph_t graph = nullptr;
        const oroError_t error = oroStreamEndCapture(*m_origin, &graph);
        EXPECT_EQ(graph == nullptr, error != oroSuccess);
        EXPECT_ORO(graph ? oroGraphDestroy(graph) : oroSuccess);
        return error;
    }

    void expectAllToWork() const {
        const int before = readInts(m_total.data(), 1)[0];
        EXPECT_LT(before, 1000) << "captured work has run";
        for (oroStream_t stream : {oroStream_t(*m_fork), oroStream_t(*m_other), oroStream_t(*m_origin)}) {
            ASSERT_EQ(fetchFrom(oroStreamIsCapturing, stream), oroStreamCaptureStatusNone);
            add(stream, 1);
            ASSERT_ORO(oroEventRecord(*m_event, stream));
            ASSERT_ORO(oroEventSynchronize(*m_event));
            Oro::Graph::capture(stream, [&] { add(stream, 2); }).launch(stream);
            ASSERT_ORO(oroStreamSynchronize(stream));
        }
        EXPECT_EQ(readInts(m_total.data(), 1), Ints{before + 9});
        EXPECT_ORO(oroFree(fetch(oroMalloc, size_t{4})));
    }

    std::optional<Oro::Kernel> m_add;
    Oro::Buffer<int> m_total;
    std::optional<Oro::Stream> m_origin, m_fork, m_other;
    std::optional<Oro::Event> m_event;
};

TEST_P(FailedCaptures, EndAfterEachMistakeInEachMode) {
    const std::pair<const char*, std::function<oroError_t()>> mistakes[] = {
        {"waiting for the origin", [&] { return oroStreamSynchronize(*m_origin); }},
        {"asking about the origin", [&] { return oroStreamQuery(*m_origin); }},
        {"waiting for a fork", [&] { return oroStreamSynchronize(*m_other); }},
        {"waiting for an event", [&] { return oroEventSynchronize(*m_event); }},
        {"waiting for the device", [&] { return oroDeviceSynchronize(); }}};
    for (const oroStreamCaptureMode mode :
         {oroStreamCaptureModeGlobal, oroStreamCaptureModeThreadLocal, oroStreamCaptureModeRelaxed}) {
        for (const auto& [name, mistake] : mistakes) {
            SCOPED_TRACE(concat(name, " in mode ", mode));
            beginAndFork(mode);
            follow(*m_origin, *m_other);
            EXPECT_NE(mistake(), oroSuccess);
            EXPECT_EQ(end(), oroErrorStreamCaptureInvalidated);
            ASSERT_NO_FATAL_FAILURE(expectAllToWork());
        }
    }
}

TEST_P(FailedCaptures, EndWhenAForkDoesNotJoin) {
    for (const oroStreamCaptureMode mode : {oroStreamCaptureModeGlobal, oroStreamCaptureModeRelaxed}) {
        beginAndFork(mode);
        follow(*m_origin, *m_fork);
        add(*m_origin, 1000);
        EXPECT_EQ(end(), oroErrorStreamCaptureUnjoined);
        ASSERT_NO_FATAL_FAILURE(expectAllToWork());
    }
}

TEST_P(FailedCaptures, EndWhenAForkFailsBeforeItJoins) {
    beginAndFork();
    EXPECT_NE(oroStreamSynchronize(*m_other), oroSuccess);
    EXPECT_NE(end(), oroSuccess);
    expectAllToWork();
}

TEST_P(FailedCaptures, MustEndBeforeTheNextBegins) {
    beginAndFork();
    EXPECT_NE(oroStreamSynchronize(*m_origin), oroSuccess);
    EXPECT_NE(oroStreamBeginCapture(*m_origin, oroStreamCaptureModeGlobal), oroSuccess);
    EXPECT_EQ(end(), oroErrorStreamCaptureInvalidated);
    expectAllToWork();
}

TEST_P(FailedCaptures, EndWhenTheFunctionThrowsWithAForkOpen) {
    const auto throws = [&] {
        const Oro::Stream passing;
        add(*m_origin, 1000);
        follow(passing, *m_origin);
        add(passing, 1000);
        throw std::runtime_error("given up");
    };
    EXPECT_EQ(thrownBy([&] { Oro::Graph::capture(*m_origin, throws); }), "given up");
    expectAllToWork();
}

TEST_P(FailedCaptures, ReleaseWhatTheirGraphHeld) {
    static std::atomic<int> released;
    released = 0;
    beginAndFork();
    oroStreamCaptureStatus status{};
    oroGraph_t graph = nullptr;
    ASSERT_ORO(oroStreamGetCaptureInfo_v2(*m_origin, &status, nullptr, &graph));
    const oroHostFn_t release = [](void* /*data*/) { ++released; };
    ASSERT_ORO(oroGraphRetainUserObject(
        graph, fetch(oroUserObjectCreate, &released, release, 1U, unsigned{oroUserObjectNoDestructorSync}), 1,
        oroGraphUserObjectMove));
    EXPECT_NE(oroStreamSynchronize(*m_origin), oroSuccess);
    EXPECT_EQ(end(), oroErrorStreamCaptureInvalidated);
    expectAllToWork();
    // CUDA calls it on a thread of its own.
    for (int i = 0; i < 500 && released == 0; ++i) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    EXPECT_EQ(released, 1);
}

TEST_P(FailedCaptures, DoNotIncludeForksThatWaitForEachOther) {
    const Oro::Graph graph = Oro::Graph::capture(*m_origin, [&] {
        add(*m_origin, 1);
        follow(*m_fork, *m_origin);
        for (int round = 0; round < 2; ++round) {
            add(*m_fork, 10);
            follow(*m_other, *m_fork);
            add(*m_other, 100);
            follow(*m_fork, *m_other);
        }
        follow(*m_origin, *m_fork);
    });
    graph.launch(*m_origin);
    EXPECT_EQ(readInts(m_total.data(), 1), Ints{221});
    expectAllToWork();
}

TEST_P(FailedCaptures, DoNotIncludeAForkThatJoinedAndWasDropped) {
    beginAndFork();
    follow(*m_origin, *m_other);
    ASSERT_ORO(oroStreamUpdateCaptureDependencies(*m_origin, nullptr, 0, oroStreamSetCaptureDependencies));
    add(*m_origin, 1000);
    EXPECT_ORO(end());
}

DEVICE_SUITE(FailedCaptures);

} // namespace
} // namespace orochi::test
