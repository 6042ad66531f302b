// Scan, reduce, select and partition, and what all the primitives promise.
#include "primitives_fixture.h"

#include <ParallelPrimitives/sort/sorting.h>

#include <cmath>

namespace orochi::test {
namespace {

class Streaming : public WithPrimitives {
protected:
    /// Small whole numbers, whose sums are exact in every type, from an aligned or a merely element-aligned address.
    template <class T, class Check>
    void forEachSize(const primitives::Algorithm& algorithm, Check check) {
        std::vector<primitives::Variant> variants;
        algorithm.listBuiltIns(variants, tuning());
        const size_t tile = std::find_if(variants.begin(), variants.end(), [](const primitives::Variant& variant) {
                                return variant.input.size == sizeof(T);
                            })->shape.tile();
        for (const size_t count : {size_t{0}, size_t{1}, size_t{67}, tile - 1, tile, tile + 1, 4 * tile, 4 * tile + 1,
                                   (isSoftware() ? 9 : 150) * tile + 5}) {
            SCOPED_TRACE(count);
            std::vector<T> items(count);
            for (T& item : items)
                item = static_cast<T>(static_cast<int>(m_random() % 19) - (std::is_signed_v<T> ? 9 : 0));
            const size_t offset = m_random() % 2;
            Oro::Buffer<T> in(count + 1), out(count + 2);
            in.upload(items.data(), count, offset);
            check(items, in.data() + offset, out.data() + offset);
        }
    }

    template <class T>
    static std::vector<T> read(const T* memory, size_t count) {
        std::vector<T> items(count);
        EXPECT_ORO(oroMemcpy(items.data(), memory, count * sizeof(T), oroMemcpyDeviceToHost));
        return items;
    }

    template <class T, class Combine>
    void checkScans(const char* operation, Combine combine) {
        forEachSize<T>(primitives::kScan, [&](const std::vector<T>& items, T* in, T* out) {
            std::vector<T> expected(items.size());
            m_primitives.inclusiveScan(in, out, items.size(), operation);
            std::partial_sum(items.begin(), items.end(), expected.begin(), combine);
            EXPECT_TRUE(read(out, items.size()) == expected);
            m_primitives.exclusiveScan(in, in, items.size(), 3, operation);
            std::exclusive_scan(items.begin(), items.end(), expected.begin(), T{3}, combine);
            EXPECT_TRUE(read(in, items.size()) == expected);
        });
    }

    template <class T, class Combine>
    void checkReduce(const char* operation, Combine combine) {
        forEachSize<T>(primitives::kReduce, [&](const std::vector<T>& items, T* in, T* out) {
            m_primitives.reduce(in, out, items.size(), operation, 2);
            EXPECT_EQ(read(out, 1)[0], std::accumulate(items.begin(), items.end(), T{2}, combine));
            m_primitives.reduce(in, out, items.size(), operation);
            EXPECT_EQ(read(out, 1)[0],
                      items.empty() ? 0 : std::accumulate(items.begin() + 1, items.end(), items[0], combine));
        });
    }

    template <class T>
    void checkSelections() {
        const Oro::Buffer<uint64_t> count(1);
        forEachSize<T>(primitives::kSelect, [&](const std::vector<T>& items, T* in, T* out) {
            const auto limit = static_cast<T>(m_random() % 21);
            std::vector<T> expected = items;
            const auto kept = static_cast<size_t>(
                std::stable_partition(expected.begin(), expected.end(), [&](T x) { return x < limit; }) -
                expected.begin());
            std::vector<unsigned char> onHost(items.size());
            std::transform(items.begin(), items.end(), onHost.begin(), [&](T x) { return x < limit ? 7 : 0; });
            const Oro::Buffer<unsigned char> flags(onHost);
            const auto expect = [&](const T* result, size_t size) {
                EXPECT_EQ(count.download()[0], kept);
                EXPECT_TRUE(read(result, size) ==
                            std::vector<T>(expected.begin(), expected.begin() + static_cast<ptrdiff_t>(size)));
                EXPECT_ORO(oroMemset(out, 1, items.size() * sizeof(T)));
            };
            m_primitives.selectIf(in, out, items.size(), count.data(), "x < argument", limit), expect(out, kept);
            m_primitives.partitionIf(in, out, items.size(), count.data(), "x < argument", limit),
                expect(out, items.size());
            m_primitives.partition(in, out, items.size(), count.data(), flags.data()), expect(out, items.size());
            m_primitives.select(in, in, items.size(), count.data(), flags.data()), expect(in, kept);
        });
    }

    /// Sorts, scans, selects and reduces, each from the one before, into the first item.
    void runAll(int* data, int* spare, size_t count, Oro::Execution on) const {
        m_primitives.sort(data, spare, count, {}, on);
        m_primitives.inclusiveScan(spare, spare, count, ORO_OPERATOR_SUM, on);
        m_primitives.selectIf(spare, spare, count, nullptr, "x < argument", INT32_MAX, on);
        m_primitives.reduce(spare, data, count, "a ^ b", {}, on);
    }

    Ints randomInts(size_t count, int& resultOfAll) {
        Ints items(count);
        for (int& item : items) item = static_cast<int>(m_random() % 1000);
        Ints sums = items;
        std::sort(sums.begin(), sums.end());
        std::partial_sum(sums.begin(), sums.end(), sums.begin());
        resultOfAll = std::accumulate(sums.begin(), sums.end(), 0, std::bit_xor<>());
        return items;
    }
};

TEST_P(Streaming, Scans) {
    checkScans<uint32_t>(ORO_OPERATOR_SUM, std::plus<>());
    checkScans<double>(ORO_OPERATOR_SUM, std::plus<>());
    checkScans<int64_t>("b > 7 ? b : a > 7 ? a : b",
                        [](int64_t a, int64_t b) { return b <= 7 && a > 7 ? a : b; }); // it does not commute
}

TEST_P(Streaming, Reductions) {
    checkReduce<int32_t>(ORO_OPERATOR_SUM, std::plus<>());
    checkReduce<uint64_t>(ORO_OPERATOR_MAX, [](uint64_t a, uint64_t b) { return std::max(a, b); });
    checkReduce<float>(ORO_OPERATOR_MIN, [](float a, float b) { return std::min(a, b); });
}

TEST_P(Streaming, SelectionsAndPartitions) { checkSelections<uint32_t>(), checkSelections<double>(); }

TEST_P(Streaming, AFloatSumHasTheSameBitsEveryTime) {
    std::vector<float> items(isSoftware() ? 100000 : 10000000);
    for (float& item : items)
        item = std::ldexp(static_cast<float>(m_random() % 2001) - 1000, static_cast<int>(m_random() % 30));
    const Oro::Buffer<float> in(items), sums(10);
    for (size_t run = 0; run < sums.size(); ++run) m_primitives.reduce(in.data(), sums.data() + run, in.size());
    EXPECT_EQ(sums.download(), std::vector<float>(10, sums.download()[0]));
}

TEST_P(Streaming, PoisonedScratchAndTwoStreams) {
    constexpr size_t kCount = 50000;
    int expected = 0;
    const Ints items = randomInts(kCount, expected);
    const Oro::Stream streams[3] = {Oro::Stream(oroStreamNonBlocking), Oro::Stream(oroStreamNonBlocking),
                                    Oro::Stream(oroStreamNonBlocking)};
    std::vector<Oro::Buffer<int>> buffers;
    buffers.reserve(6);
    for (int i = 0; i < 6; ++i) buffers.emplace_back(items);
    oroScratch scratch = {};
    m_primitives.sort(buffers[0].data(), buffers[1].data(), kCount, {}, {nullptr, &scratch});
    Oro::Buffer<char> memory(scratch.size + 1);
    memory.fillBytes(0xff);
    ASSERT_ORO(oroDeviceSynchronize());
    scratch.memory = memory.data() + 1;
    for (size_t i = 0; i < 3; ++i)
        runAll(buffers[2 * i].data(), buffers[2 * i + 1].data(), kCount, {streams[i], i == 0 ? &scratch : nullptr});
    for (size_t i = 0; i < 3; ++i) EXPECT_EQ(readInts(buffers[2 * i].data(), 1)[0], expected) << i;
}

// Calls clear nothing before they start, so each must leave what the next one needs.
TEST_P(Streaming, CallsOfAnySizeFollowEachOther) {
    for (const size_t count : {90000U, 40000U, 90000U, 5U, 70000U, 200000U, 40000U}) {
        int expected = 0;
        const Oro::Buffer<int> data(randomInts(count, expected)), spare(count);
        m_primitives.partitionIf(data.data(), spare.data(), count, nullptr, "x < 0");
        runAll(data.data(), spare.data(), count, {});
        EXPECT_EQ(readInts(data.data(), 1)[0], expected) << count;
    }
}

TEST_P(Streaming, AColdCaptureIsReplayedWithNewData) {
    constexpr size_t kCount = 300000;
    const Oro::Stream stream;
    Oro::Buffer<int> data(kCount), spare(kCount);
    ASSERT_ORO(oroStreamBeginCapture(stream, oroStreamCaptureModeGlobal));
    runAll(data.data(), spare.data(), kCount, stream);
    oroGraph_t graph = fetchFrom(oroStreamEndCapture, oroStream_t(stream));
    oroGraphExec_t instance = fetch(oroGraphInstantiateWithFlags, graph, 0ULL);
    for (int replay = 0, expected = 0; replay < 3; ++replay) {
        data.upload(randomInts(kCount, expected).data(), kCount);
        ASSERT_ORO(oroGraphLaunch(instance, stream));
        EXPECT_EQ(readInts(data.data(), 1)[0], expected);
        data.upload(randomInts(kCount, expected).data(), kCount);
        runAll(data.data(), spare.data(), kCount, stream);
        EXPECT_EQ(readInts(data.data(), 1)[0], expected);
    }
    EXPECT_ORO(oroGraphExecDestroy(instance));
    EXPECT_ORO(oroGraphDestroy(graph));
}

TEST_P(Streaming, CountsAroundTheLimitsOf32Bits) {
    if (isSoftware() || m_properties.totalGlobalMem < 70ULL << 30U) GTEST_SKIP() << "needs a GPU with 70 GiB";
    // The keys are a permutation of all 32-bit numbers, over and over.
    const Oro::Program program = Oro::Program::fromSource(R"(using u64 = unsigned long long;
        #define EACH for (u64 i = blockIdx.x * 256ULL + threadIdx.x; i < n; i += 256 * 4096)
        extern "C" __global__ void fill(unsigned* v, u64 n) { EACH v[i] = unsigned(i) * 2654435761u; }
        extern "C" __global__ void digest(const unsigned* v, u64 n, u64* out) { u64 s = 0; EACH s += (v[i] + 1ULL) * (v[i] ^ 77); atomicAdd(out, s); }
        extern "C" __global__ void descents(const unsigned* v, u64 n, u64* out) { EACH if (i != 0 && v[i] < v[i - 1]) atomicAdd(out, 1ULL); }
        extern "C" __global__ void wideDescents(const void* keys, u64 n, u64* out) { auto v = (const u64*)keys; EACH if (i != 0 && v[i] < v[i - 1]) atomicAdd(out, 1ULL); }
        extern "C" __global__ void notIndex(const unsigned* v, u64 n, u64* out) { EACH if (v[i] != unsigned(i)) atomicAdd(out, 1ULL); })");
    const uint64_t most = (1ULL << 32U) + 12345;
    Oro::Buffer<uint32_t> in(most), out(most);
    const auto measure = [&](const char* kernel, const Oro::Buffer<uint32_t>& items, uint64_t count) {
        const Oro::Buffer<uint64_t> result(std::vector<uint64_t>{0});
        program.kernel(kernel)(4096, 256, nullptr, items, count, result);
        return result.download()[0];
    };
    for (const uint64_t count : {(1ULL << 30U) - 1, 1ULL << 30U, (1ULL << 31U) + 1, 1ULL * most}) {
        program.kernel("fill")(4096, 256, nullptr, in, count);
        Oro::Primitives().sort(in.data(), out.data(), count);
        EXPECT_EQ(measure("descents", out, count), 0U) << count;
        EXPECT_EQ(measure("digest", out, count), measure("digest", in, count)) << count;
    }
    const uint64_t wide = primitives::kWideCount + 1;
    Oro::Primitives().sort(reinterpret_cast<uint64_t*>(in.data()), reinterpret_cast<uint64_t*>(out.data()), wide);
    EXPECT_EQ(measure("wideDescents", out, wide), 0U);
    EXPECT_EQ(measure("digest", out, 2 * wide), measure("digest", in, 2 * wide));
    Oro::Primitives().sortPairs(in.data(), out.data() + wide, in.data(), out.data(), wide); // keys as their own values
    EXPECT_EQ(measure("descents", out, wide), 0U);
    EXPECT_EQ(measure("digest", out, wide), measure("digest", in, wide));

    const Oro::Buffer<uint64_t> selected(1);
    ASSERT_ORO(oroMemsetD32(in.data(), 1, most));
    m_primitives.exclusiveScan(in.data(), out.data(), most);
    EXPECT_EQ(measure("notIndex", out, most), 0U);
    m_primitives.reduce(in.data(), out.data(), most);
    EXPECT_EQ(read(out.data(), 1)[0], 12345U);
    m_primitives.selectIf(in.data(), out.data(), most, selected.data(), "x < argument", 2);
    EXPECT_EQ(selected.download()[0], most);
    EXPECT_EQ(read(out.data() + most - 1, 1)[0], 1U);

    program.kernel("fill")(4096, 256, nullptr, in, most);
    m_primitives.reduceByKey(in.data(), nullptr, in.data(), out.data(), most, selected.data());
    EXPECT_EQ(selected.download()[0], most);
    EXPECT_EQ(measure("digest", out, most), measure("digest", in, most));
    const Oro::Buffer<uint64_t> offsets({5, most - 9000, most}), sums(2);
    ASSERT_ORO(oroMemsetD32(in.data(), 1, most));
    m_primitives.segmentedReduce(in.data(), sums.data(), most, offsets.data(), 2);
    EXPECT_EQ(sums.download(), (std::vector<uint64_t>{most - 9005, 9000}));
    m_primitives.histogram(in.data(), most, sums.data(), 2, 0, 2);
    EXPECT_EQ(sums.download(), (std::vector<uint64_t>{0, most}));
}

DEVICE_SUITE(Streaming);

} // namespace
} // namespace orochi::test
