// The scratch that the primitives keep for themselves, and the preparing of kernels.
#include "primitives_fixture.h"

#include <ParallelPrimitives/RadixSort.h>

#include <thread>

namespace orochi::test {
namespace {

class OwnScratch : public WithPrimitives {
protected:
    using Keys = Oro::Buffer<uint32_t>;

    Keys randomKeys(size_t count) {
        m_sorted = randomBytes<uint32_t>(count);
        Keys keys(m_sorted);
        std::sort(m_sorted.begin(), m_sorted.end());
        return keys;
    }

    oroGraphExec_t captureSort(const Keys& in, const Keys& out, oroStream_t stream) const {
        EXPECT_ORO(oroStreamBeginCapture(stream, oroStreamCaptureModeGlobal));
        m_primitives.sort(in.data(), out.data(), in.size(), {}, stream);
        oroGraph_t graph = fetchFrom(oroStreamEndCapture, stream);
        oroGraphExec_t instance = fetch(oroGraphInstantiateWithFlags, graph, 0ULL);
        EXPECT_ORO(oroGraphDestroy(graph));
        return instance;
    }

    std::vector<uint32_t> m_sorted;
};

TEST_P(OwnScratch, OutlivesStreamsAndThreadsAndStaysBounded) {
    const Keys in = randomKeys(isSoftware() ? 5000 : 1U << 22U);
    std::vector<Keys> outputs(24);
    m_primitives.sort(in.data(), Keys(in.size()).data(), in.size());
    const size_t block = m_primitives.scratchSize();
    for (int round = 0; round < 4; ++round) {
        for (Keys& out : outputs) out = Keys(in.size());
        for (size_t first = 0; first < outputs.size(); first += 3) {
            std::vector<std::thread> threads;
            for (size_t i = first; i < first + 3; ++i)
                threads.emplace_back([&, i] {
                    Oro::Device::fromHandle(m_device).select();
                    const Oro::Stream stream(oroStreamNonBlocking);
                    m_primitives.sort(in.data(), outputs[i].data(), in.size(), {},
                                      i % 2 == 0 ? oroStream_t(stream) : oroStreamPerThread);
                });
            for (std::thread& thread : threads) thread.join();
        }
        ASSERT_ORO(oroDeviceSynchronize());
        for (const Keys& out : outputs) EXPECT_TRUE(out.download() == m_sorted);
        EXPECT_LE(m_primitives.scratchSize(), (primitives::ScratchPool::kMostBlocks + 3) * block);
    }
    m_primitives.trim();
    EXPECT_EQ(m_primitives.scratchSize(), 0U);
}

TEST_P(OwnScratch, OfAGraphIsItsOwnAndEndsWithIt) {
    const Keys in = randomKeys(isSimulated() ? many() : 1U << 22U),
               outputs[] = {Keys(in.size()), Keys(in.size()), Keys(in.size())};
    const Oro::Stream streams[3];
    const oroGraphExec_t graphs[] = {captureSort(in, outputs[0], streams[2]), captureSort(in, outputs[1], streams[2])};
    m_primitives.trim();
    for (int round = 0; round < 5; ++round) {
        for (size_t i = 0; i < 2; ++i) ASSERT_ORO(oroGraphLaunch(graphs[i], streams[i]));
        m_primitives.sort(in.data(), outputs[2].data(), in.size(), {}, streams[2]);
    }
    for (const Keys& out : outputs) EXPECT_TRUE(out.download() == m_sorted);
    for (oroGraphExec_t graph : graphs) EXPECT_ORO(oroGraphExecDestroy(graph));
    // The driver tells of a graph's end from a thread of its own.
    for (int wait = 0; isCuda() && wait < 500 && m_primitives.scratchSize() != 0; ++wait) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        m_primitives.trim();
    }
    EXPECT_TRUE(!isCuda() || m_primitives.scratchSize() == 0);
}

TEST_P(OwnScratch, IsApartForEachContext) {
    for (int round = 0; round < 3; ++round) {
        const Oro::Context context{Oro::Device::fromHandle(m_device)};
        const Keys keys = randomKeys(many());
        m_primitives.sort(keys.data(), keys.data(), keys.size());
        EXPECT_TRUE(keys.download() == m_sorted);
    }
}

TEST_P(OwnScratch, HasTheExactSizeWhenMemoryIsShort) {
    if (isSoftware() || m_properties.totalGlobalMem < 8ULL << 30U) GTEST_SKIP() << "needs a GPU with 8 GiB";
    // Each sort's scratch would be rounded up to 1.5 GiB, and the second fits only once the first has gone.
    const Keys keys((1U << 28U) + (1U << 25U));
    m_primitives.prepare([&] { m_primitives.sort(keys.data(), keys.data(), keys.size()); });
    size_t free = 0, total = 0;
    ASSERT_ORO(oroMemGetInfo(&free, &total));
    const Oro::Buffer<char> ballast(free - (size_t{1400} << 20U));
    for (const size_t count : {size_t{1} << 28U, keys.size()}) {
        m_primitives.sort(keys.data(), keys.data(), count);
        EXPECT_LT(m_primitives.scratchSize(), count * 4 * 51 / 50);
    }
    EXPECT_ORO(oroDeviceSynchronize());
}

TEST_P(OwnScratch, IsFitForUseAfterAFault) {
    if (!isHost()) GTEST_SKIP() << "only the host device survives a fault";
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    GTEST_SKIP() << "a sanitizer takes the fault for itself";
#endif
    const Oro::Primitives primitives;
    const Keys keys = randomKeys(20000);
    primitives.sort(reinterpret_cast<uint32_t*>(4096), keys.data(), keys.size()); // NOLINT(performance-no-int-to-ptr)
    EXPECT_NE(oroDeviceSynchronize(), oroSuccess);
    primitives.sort(keys.data(), keys.data(), keys.size());
    EXPECT_TRUE(keys.download() == m_sorted);
}

TEST_P(OwnScratch, APreparedCallNeedsNoMoreKernels) {
    const Oro::Context context{Oro::Device::fromHandle(m_device)};
    const Guarded<uint16_t> keys(randomBytes<uint16_t>(many())), out(many());
    m_primitives.prepare([&] { m_primitives.sort(keys.data(), out.data(), 1); });
    EXPECT_TRUE(out.holds({}));
    const size_t loaded = primitives::KernelStore::loadedCount();
    for (size_t count = 1; count < many(); count *= 3) m_primitives.sort(keys.data(), out.data(), count);
    EXPECT_EQ(primitives::KernelStore::loadedCount(), loaded);
    EXPECT_TEXT(
        thrownBy([&] { m_primitives.prepare([&] { m_primitives.reduce<int, int>(nullptr, nullptr, 0, "a + c"); }); }),
        "expression.h");
}

TEST_P(OwnScratch, RadixSortNeverWaitsForACompilerOnceItIsMade) {
    setVariable("ORO_CACHE", "off"); // a cached kernel could be ready within the call that asks for it
    const Oro::Context context{Oro::Device::fromHandle(m_device)};
    const Keys keys = randomKeys(many()), sorted(keys.size()), values(keys.size());
    const auto count = static_cast<uint32_t>(keys.size());
    const size_t before = primitives::KernelStore::loadedCount();
    OrochiUtils utils;
    Oro::RadixSort sorter(m_device, utils);
    const size_t loaded = primitives::KernelStore::loadedCount();
    EXPECT_EQ(loaded - before, 3U) << "the plan, and the passes for keys and for pairs";
    sorter.sort({keys.data(), keys.data()}, {sorted.data(), values.data()}, 1, 0, 30);
    EXPECT_EQ(values.download()[0], keys.download()[0]);
    sorter.sort(keys.data(), sorted.data(), count, 0, 32);
    EXPECT_TRUE(sorted.download() == m_sorted);
    EXPECT_EQ(primitives::KernelStore::loadedCount(), loaded) << "a first call only starts to compile";

    // Once they are there, it takes the kernels that any other sort would.
    m_primitives.sort(keys.data(), sorted.data(), count);
    const size_t tuned = primitives::KernelStore::loadedCount();
    EXPECT_GT(tuned, loaded);
    sorted.fillBytes(0);
    sorter.sort(keys.data(), sorted.data(), count, 0, 32);
    EXPECT_TRUE(sorted.download() == m_sorted);
    EXPECT_EQ(primitives::KernelStore::loadedCount(), tuned);
}

TEST_P(OwnScratch, KernelsFromTheBackgroundAreLoadedByALaterCall) {
    const Oro::Context context{Oro::Device::fromHandle(m_device)};
    const Keys keys = randomKeys(900), sorted(keys.size());
    const Oro::Primitives primitives;
    primitives.setBackgroundCompilation(true);
    primitives.sort(keys, sorted);
    const size_t standIns = primitives::KernelStore::loadedCount();
    const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(5);
    while (primitives::KernelStore::loadedCount() == standIns && std::chrono::steady_clock::now() < end) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        sorted.fillBytes(0);
        primitives.sort(keys, sorted);
        ASSERT_TRUE(sorted.download() == m_sorted);
    }
    EXPECT_EQ(primitives::KernelStore::loadedCount(), standIns + 1);
}

DEVICE_SUITE(OwnScratch);

} // namespace
} // namespace orochi::test
