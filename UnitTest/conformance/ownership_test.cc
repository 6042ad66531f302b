// Objects know their device, and work keeps alive what it uses.
#include "device.h"

#include <Orochi/GpuMemory.h>
#include <Orochi/Graph.h>
#include <Orochi/Texture.h>
#include <ParallelPrimitives/Primitives.h>

#include <future>
#include <thread>

namespace orochi::test {
namespace {

bool isAllocated(const void* memory) {
    return fetch(oroPointerGetAttributes, memory).type != oroMemoryTypeUnregistered;
}

class Ownership : public OnDevice {
protected:
    /// Keeps a stream busy for a while, so that whoever does not wait for it is too early.
    static void delay(oroStream_t stream) {
        const auto sleep = [](void* /*unused*/) { std::this_thread::sleep_for(std::chrono::milliseconds(100)); };
        EXPECT_ORO(oroLaunchHostFunc(stream, sleep, nullptr));
    }
};

TEST_P(Ownership, AGraphKeepsWhatItRecordedAndAnUpdateLetsItGo) {
    const Oro::Stream stream;
    const Oro::Buffer<int> out(Ints{0});
    Oro::Graph graph;
    std::vector<const void*> addresses;
    {
        const Oro::Kernel sum = compile(R"(struct Wrapped { int n; const int* items; };
            __global__ void sum(int* out, const int* view, const int* raw, Wrapped wrapped, const int* pinned) {
                *out = *view + *raw + *wrapped.items + *pinned; })",
                                        "sum");
        const Oro::Buffer<int> viewed(Ints{0, 1}), raw(Ints{20}), inner(Ints{300});
        const Oro::PinnedBuffer<int> pinned(1);
        pinned[0] = 4000;
        const struct {
            int n;
            const int* items;
        } wrapped = {0, inner.data()};
        addresses = {viewed.data(), raw.data(), inner.data(), pinned.data()};
        graph.update(stream, [&] { sum(1, 1, stream, out, viewed.view(1, 1), raw.data(), wrapped, pinned); });
    }
    for (const void* address : addresses) EXPECT_TRUE(isAllocated(address));
    graph.launch(stream);
    EXPECT_EQ(out.download(), Ints{4321});
    graph.update(stream, [&] { out.fillBytes(0, stream); });
    for (const void* address : addresses) EXPECT_FALSE(isAllocated(address));
}

TEST_P(Ownership, ACaptureOfTheCApiKeepsItsObjectsToo) {
    const Oro::Stream stream;
    const Oro::Buffer<int> out(Ints{0, 0, 0});
    ASSERT_ORO(oroStreamBeginCapture(stream, oroStreamCaptureModeGlobal));
    const void* address = nullptr;
    {
        const Oro::Buffer<int> keys(Ints{3, 1, 2});
        address = keys.data();
        compile(kAddSource, "add")(1, 3, stream, keys, 10);
        Oro::Primitives().sort(keys, out, {}, stream);
    }
    oroGraph_t graph = fetchFrom(oroStreamEndCapture, static_cast<oroStream_t>(stream));
    oroGraphExec_t instance = fetch(oroGraphInstantiateWithFlags, graph, 0ULL);
    ASSERT_ORO(oroGraphDestroy(graph));
    stream.synchronize();
    ASSERT_ORO(oroGraphLaunch(instance, stream));
    EXPECT_EQ(out.download(), (Ints{11, 12, 13}));
    ASSERT_ORO(oroGraphExecDestroy(instance));
    // CUDA tells of a graph's end from a thread of its own.
    for (int wait = 0; wait < 500 && (stream.synchronize(), isAllocated(address)); ++wait)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    EXPECT_FALSE(isAllocated(address));
}

TEST_P(Ownership, UpdatesReuseTheScratchOfTheRecordingsThatTheyReplace) {
    const Oro::Stream streams[] = {Oro::Stream(oroStreamNonBlocking), Oro::Stream(oroStreamNonBlocking)};
    const Oro::Buffer<int> in(Ints(isSoftware() ? 20000 : 1U << 22U, 1)), out(in.size());
    std::optional<Oro::Primitives> primitives(std::in_place);
    Oro::Graph graph;
    size_t first = 0;
    for (int frame = 0; frame < 12; ++frame) {
        graph.update(streams[0], [&] {
            for (int scan = 0; scan <= frame % 2; ++scan) primitives->inclusiveScan(in, out, {}, streams[0]);
        });
        graph.launch(streams[frame / 3 % 2]);
        if (frame == 0) first = primitives->scratchSize();
    }
    EXPECT_GT(first, 0U);
    EXPECT_EQ(primitives->scratchSize(), first);
    primitives.reset();
    out.fillBytes(0);
    graph.launch(streams[1]);
    EXPECT_TRUE(out.download() == counting(in.size(), 1));
}

TEST_P(Ownership, ACallWithNoStreamComesAfterAndBeforeAllOtherWork) {
    const Oro::Kernel add = compile(kAddSource, "add");
    const Oro::Buffer<int> value(Ints{1}), copy(1);
    oroStream_t raw = fetch(oroStreamCreateWithFlags, unsigned{oroStreamNonBlocking});
    {
        const Oro::Stream ending(oroStreamNonBlocking);
        delay(ending);
        add(1, 1, ending, value, 1);
    }
    EXPECT_EQ(value.download(), Ints{2});
    delay(raw);
    add(1, 1, raw, value, 1);
    copy.copyFrom(value);
    ASSERT_ORO(oroStreamDestroy(raw));
    const Oro::Stream other(oroStreamNonBlocking);
    const Oro::PinnedBuffer<int> seen(1);
    delay(nullptr);
    value.fillBytes(0);
    value.downloadAsync(seen, other);
    other.synchronize();
    EXPECT_EQ(seen[0], 0);
    EXPECT_EQ(copy.download(), Ints{3});
    EXPECT_TEXT(thrownBy([] {
                    const Oro::Buffer<int> b(4);
                    b.view(1, 3).copyFrom(b.view(0, 3));
                }),
                "overlaps");
}

TEST_P(Ownership, QueuedWorkOutlivesTheObjectsThatItUses) {
    const Oro::Buffer<int> out(Ints{0});
    const Oro::Stream reader(oroStreamNonBlocking);
    {
        std::optional<Oro::Stream> own(std::in_place, oroStreamNonBlocking);
        const Oro::Buffer<int> pooled(1, *own);
        const int seven = 7;
        pooled.upload(&seven, 1);
        own.reset();
        delay(reader);
        out.copyFrom(pooled, reader);
    }
    const Oro::Buffer<int> later(1, nullptr);
    later.fillBytes(9);
    EXPECT_EQ(out.download(), Ints{7});
    oroStream_t raw = fetch(oroStreamCreate);
    const Oro::Buffer<int> orphan(1, raw);
    EXPECT_ORO(oroStreamDestroy(raw));
}

TEST_P(Ownership, AQueuedKernelOutlivesItsTexture) {
    REQUIRE_ATTRIBUTE(ImageSupport);
    const Oro::Kernel read =
        compile("__global__ void read(float* out, cudaTextureObject_t t) { *out += tex1Dfetch<float>(t, 0); }", "read");
    const Oro::Buffer<float> out(std::vector<float>{0});
    const Oro::Stream stream(oroStreamNonBlocking);
    const auto textureOf = [](float texel) {
        const Oro::Buffer<float> texels(std::vector<float>{texel});
        oroResourceDesc resource{};
        resource.resType = oroResourceTypeLinear;
        resource.res.linear = {texels.data(), {32, 0, 0, 0, oroChannelFormatKindFloat}, sizeof texel};
        return Oro::Texture(resource, oroTextureDesc{});
    };
    delay(stream);
    read(1, 1, stream, out, textureOf(1));
    const Oro::Graph graph = Oro::Graph::capture(stream, [&] { read(1, 1, stream, out, textureOf(20).handle()); });
    const Oro::Texture later = textureOf(300);
    graph.launch(stream);
    EXPECT_EQ(out.download()[0], 21);
}

TEST_P(Ownership, ObjectsOutliveTheirContextAndWorkFromAnyThread) {
    const oroCtx_t before = static_cast<oroCtx_t>(oroGetRawCtx(fetch(oroCtxGetCurrent)));
    std::optional<Oro::Context> context(std::in_place, Oro::Device::fromHandle(m_device));
    Oro::Buffer<int> value(Ints{1});
    const Oro::Kernel add = compile(kAddSource, "add");
    const Oro::Stream stream;
    const Oro::Graph graph = Oro::Graph::capture(stream, [&] { add(1, 1, stream, value, 10); });
    context.reset();
    add(1, 1, stream, value, -10);
    graph.launch(stream);
    EXPECT_EQ(oroGetRawCtx(fetch(oroCtxGetCurrent)), before);
    if (isCuda()) {
        EXPECT_TEXT(thrownBy([&] { add(1, 1, Oro::Stream(), value, 1); }), "another context of CUDA device");
    }
    std::async(std::launch::async, [&] {
        add(1, 1, nullptr, value, 1);
        value.resize(1000);
        EXPECT_EQ(value.download()[0], 2);
        value = {};
    }).get();
}

TEST_P(Ownership, AnUploadWaitsForTheCopyThatFillsItsSource) {
    const Oro::Stream stream(oroStreamNonBlocking);
    const Oro::Buffer<int> first(Ints{7}), second(1);
    const Oro::PinnedBuffer<int> host(1);
    host[0] = 0;
    delay(stream);
    first.downloadAsync(host, stream);
    second.upload(host.data(), 1);
    EXPECT_EQ(second.download(), Ints{7});
}

TEST_P(Ownership, AReadWaitsForAnotherThreadsCaptureButNotForEver) {
    const Oro::Stream stream(oroStreamNonBlocking);
    const Oro::Buffer<int> value(Ints{1});
    delay(stream);
    value.fillBytes(0, stream);
    std::future<Ints> read;
    Oro::Graph::capture(stream, [&] {
        value.fillBytes(1, stream);
        const auto download = [&] { return value.download(); };
        EXPECT_TEXT(thrownBy(download), "cannot do during a capture");
        EXPECT_TEXT(thrownBy([&] { std::async(std::launch::async, download).get(); }), "cannot do during a capture");
        read = std::async(std::launch::async, download);
    });
    EXPECT_EQ(read.get(), Ints{0});
}

TEST_P(Ownership, WhatIsDroppedInACaptureOfTheCApiIsFreedAtItsEnd) {
    const Oro::Stream stream;
    Oro::GpuMemory<int> memory(1000);
    const void* const address = memory.ptr();
    ASSERT_ORO(oroStreamBeginCapture(stream, oroStreamCaptureModeRelaxed));
    memory = {};
    EXPECT_ORO(oroGraphDestroy(fetchFrom(oroStreamEndCapture, oroStream_t(stream))));
    EXPECT_FALSE(isAllocated(address));
}

TEST_P(Ownership, ABufferGrowsAfterItsStreamOfTheCApiHasEnded) {
    oroStream_t stream = fetch(oroStreamCreateWithFlags, unsigned{oroStreamNonBlocking});
    Oro::Buffer<char> buffer(1, stream);
    buffer.fillBytes(5, stream);
    ASSERT_ORO(oroStreamDestroy(stream));
    buffer.resize(1000);
    EXPECT_EQ(buffer.download()[0], 5);
}

TEST_P(Ownership, ADownloadWaitsForAKernelThatGotOnlyTheAddress) {
    const Oro::Stream stream(oroStreamNonBlocking);
    const Oro::Kernel add = compile(kAddSource, "add");
    const Oro::Buffer<int> value(Ints{1});
    delay(stream);
    add(1, 1, stream, value.data(), 1);
    EXPECT_EQ(value.download(), Ints{2});
}

TEST_P(Ownership, AnUpdateExchangesALinearCopyForOneOfRows) {
    const Oro::Buffer<int> from(counting(8, 1)), to(8);
    const Oro::Stream stream;
    Oro::Graph graph;
    for (int round = 0; round < 6; ++round) {
        const bool isLinear = round % 2 == 0;
        const int first = round / 2;
        to.fillBytes(0);
        graph.update(stream, [&] {
            const int* const source = from.data() + first;
            EXPECT_ORO(isLinear ? oroMemcpyAsync(to.data(), source, 8, oroMemcpyDeviceToDevice, stream)
                                : oroMemcpy2DAsync(to.data(), 16, source, 16, 4, 2, oroMemcpyDeviceToDevice, stream));
        });
        graph.launch(stream);
        EXPECT_EQ(to.download(), (Ints{first + 1, isLinear ? first + 2 : 0, 0, 0, isLinear ? 0 : first + 5, 0, 0, 0}));
    }
}

TEST_P(Ownership, GraphsOutliveTheStreamThatLaunchedThem) {
    const Oro::Kernel add = compile(kAddSource, "add");
    const Oro::Buffer<int> values(Ints(1, 0));
    const Oro::Stream recorder;
    Oro::Graph graphs[3];
    oroStream_t stream = fetch(oroStreamCreate);
    for (Oro::Graph& graph : graphs) {
        graph.update(recorder, [&] { add(1, 1, recorder, values, 1); });
        graph.launch(stream);
    }
    ASSERT_ORO(oroStreamDestroy(stream));
    EXPECT_EQ(readInts(values.data(), 1), Ints{3});
}

TEST_P(Ownership, FreeingPinnedMemoryLeavesTheAllocationsOfOtherThreads) {
    const auto churn = [&](bool isPinned) {
        Oro::Device(GetParam()).select();
        int lost = 0;
        for (int round = 0; round < 3000; ++round) {
            void* memory = nullptr;
            EXPECT_ORO(isPinned ? oroHostMalloc(&memory, 256, 0) : oroMalloc(&memory, 256));
            std::this_thread::yield();
            lost += !isAllocated(memory) || (isPinned ? oroHostFree(memory) : oroFree(memory)) != oroSuccess ? 1 : 0;
        }
        return lost;
    };
    std::vector<std::future<int>> threads;
    for (const bool isPinned : {true, true, false, false})
        threads.push_back(std::async(std::launch::async, churn, isPinned));
    for (std::future<int>& lost : threads) EXPECT_EQ(lost.get(), 0);
}

TEST_P(Ownership, TheFirstItemOfAnEmptyArrayIsAFailure) {
    testing::internal::CaptureStderr();
    testing::internal::CaptureStdout();
    EXPECT_EQ(Oro::GpuMemory<int>().getSingle(), 0);
    const std::string printed = testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr();
    EXPECT_NE(printed.find("oroErrorInvalidValue"), std::string::npos) << printed;
}

TEST_P(Ownership, ARepeatedLaunchStillChecksAndNotesWhatHasChanged) {
    const Oro::Kernel add = compile(kAddSource, "add");
    const Oro::Stream stream(oroStreamNonBlocking);
    const Oro::Buffer<int> first(Ints(1, 0)), second(Ints(1, 0)), third(Ints(1, 0));
    for (int round = 0; round < 3; ++round) add(1, 1, stream, first, 1), add(1, 1, stream, first, size_t{10});
    EXPECT_TEXT(thrownBy([&] { add(1, 1, stream, first, 1.0F); }), "argument 2");
    EXPECT_TEXT(thrownBy([&] { add(1, 1, stream, first, size_t{1} << 40U); }), "argument 2");
    EXPECT_EQ(first.download(), Ints{33});
    delay(stream);
    add(1, 1, stream, second, 5);
    EXPECT_EQ(second.download(), Ints{5});
    delay(stream);
    add(1, 1, stream, Oro::BufferView<int>(third.data(), 1), 6);
    EXPECT_EQ(third.download(), Ints{6});
}

TEST_P(Ownership, ARepeatedLaunchOfAGraphNotesWhatAnUpdateBrought) {
    const Oro::Kernel add = compile(kAddSource, "add");
    const Oro::Stream stream(oroStreamNonBlocking);
    Oro::Graph graph;
    for (int update = 0; update < 2; ++update) {
        const Oro::Buffer<int> values(Ints(1, 0));
        graph.update(stream, [&] { add(1, 1, stream, values, 1); });
        delay(stream);
        for (int round = 0; round < 3; ++round) graph.launch(stream);
        EXPECT_EQ(values.download(), Ints{3});
    }
}

TEST_P(Ownership, AGraphIsNotRunByTheCaptureOfItsLaunch) {
    const Oro::Stream stream;
    const Oro::Buffer<char> value(std::vector<char>{0});
    const Oro::Graph inner = Oro::Graph::capture(stream, [&] { value.fillBytes(1, stream); });
    EXPECT_TEXT(thrownBy([&] { Oro::Graph::capture(stream, [&] { inner.launch(stream); }); }), "CaptureUnsupported");
    EXPECT_EQ(value.download()[0], 0);
}

TEST_P(Ownership, AfterAResetAnObjectFreesNothingOfAnothers) {
    Oro::Buffer<int> old(1000);
    Oro::GpuMemory<int> oldArray(1000);
    const Oro::Stream oldStream;
    const Oro::PinnedBuffer<int> oldHost(1);
    ASSERT_ORO(oroDeviceReset());
    const Oro::Buffer<int> fresh(Ints(1000, 5)), other(Ints(1000, 6));
    EXPECT_TEXT(thrownBy([&] { old.fillBytes(0); }), "has been destroyed or reset");
    EXPECT_TEXT(thrownBy([&] { fresh.fillBytes(0, oldStream); }), "has been destroyed or reset");
    EXPECT_TEXT(thrownBy([&] { fresh.downloadAsync(oldHost, nullptr); }), "has been destroyed or reset");
    old = {};
    oldArray = {};
    EXPECT_EQ(fresh.download(), Ints(1000, 5));
    EXPECT_EQ(other.download(), Ints(1000, 6));
}

DEVICE_SUITE(Ownership);

} // namespace
} // namespace orochi::test
