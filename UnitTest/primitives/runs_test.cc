#include "primitives_fixture.h"

namespace orochi::test {
namespace {

class Runs : public WithPrimitives {
protected:
    /// `check` gets the keys, and where each run begins with the size at the end.
    template <class Key, class Check>
    void forEachLayout(Check check) {
        const auto run = [&](size_t size, Oro::Count count, unsigned kind) {
            SCOPED_TRACE(concat("lengths of kind ", kind));
            std::vector<Key> keys;
            std::vector<size_t> starts;
            while (keys.size() < size) {
                const Key key = randomBytes<Key>(1)[0];
                if (!keys.empty() && haveSameBytes<Key>({key}, {keys.back()})) continue;
                starts.push_back(keys.size());
                keys.insert(keys.end(), std::clamp<size_t>(randomLength(kind, size), 1, size - keys.size()), key);
            }
            starts.push_back(size);
            keys.resize(count.capacity, keys.empty() ? Key() : keys.back());
            check(count, keys, starts);
        };
        forEachCount([&](size_t size, Oro::Count count) { run(size, count, m_random() % kLengthKinds); });
        for (unsigned kind = 0; kind < kLengthKinds; ++kind) run(many() / 2, many() / 2, kind);
    }

    template <class Key, class Length>
    void checkLengths() {
        forEachLayout<Key>([&](Oro::Count count, const std::vector<Key>& keys, const std::vector<size_t>& starts) {
            const Guarded<Key> in(keys), unique(keys.size()), alone(keys.size());
            const Guarded<Length> lengths(keys.size());
            const Guarded<uint64_t> runs(2);
            m_primitives.runLengthEncode(in.data(), unique.data(), lengths.data(), count, runs.data());
            m_primitives.unique(in.data(), alone.data(), count, runs.data() + 1);
            std::vector<Key> expectedKeys;
            std::vector<Length> expectedLengths;
            for (size_t r = 0; r + 1 < starts.size(); ++r) {
                expectedKeys.push_back(keys[starts[r]]);
                expectedLengths.push_back(static_cast<Length>(starts[r + 1] - starts[r]));
            }
            EXPECT_TRUE(unique.holds(expectedKeys) && alone.holds(expectedKeys));
            EXPECT_TRUE(lengths.holds(expectedLengths));
            EXPECT_TRUE(runs.holds({expectedKeys.size(), expectedKeys.size()}));
        });
    }
};

TEST_P(Runs, AreEncoded) { checkLengths<int32_t, uint32_t>(), checkLengths<uint8_t, uint64_t>(); }
TEST_P(Runs, OfStructsAreEncoded) { checkLengths<Affine, uint32_t>(); }

TEST_P(Runs, AreReducedAndScanned) {
    forEachLayout<uint32_t>([&](Oro::Count count, const std::vector<uint32_t>& keys,
                                const std::vector<size_t>& starts) {
        const std::vector<uint16_t> items = randomBytes<uint16_t>(keys.size());
        const Oro::Buffer<uint32_t> onDevice(keys);
        const Oro::Buffer<uint16_t> in(items);
        const Guarded<Affine> maps(keys.size()), scanned(keys.size());
        const Guarded<uint32_t> sums(keys.size());
        m_primitives.reduceByKey(onDevice.data(), nullptr, in.data(), maps.data(), count, nullptr, composing());
        m_primitives.exclusiveScanByKey(onDevice.data(), in.data(), scanned.data(), count, affineOf(9), composing());
        m_primitives.inclusiveScanByKey(onDevice.data(), in.data(), sums.data(), count);
        std::vector<Affine> expectedMaps, expectedScan(starts.back());
        std::vector<uint32_t> expectedSums(starts.back());
        for (size_t r = 0; r + 1 < starts.size(); ++r) {
            const uint16_t *begin = items.data() + starts[r], *end = items.data() + starts[r + 1];
            expectedMaps.push_back(std::accumulate(begin + 1, end, affineOf(*begin),
                                                   [](Affine a, uint16_t x) { return compose(a, affineOf(x)); }));
            std::transform_exclusive_scan(begin, end, expectedScan.data() + starts[r], affineOf(9), compose, affineOf);
            std::inclusive_scan(begin, end, expectedSums.data() + starts[r], std::plus<>(), 0U);
        }
        EXPECT_TRUE(maps.holds(expectedMaps));
        EXPECT_TRUE(scanned.holds(expectedScan));
        EXPECT_TRUE(sums.holds(expectedSums));
    });
}

TEST_P(Runs, OfFloatsFollowTheirEquality) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const Oro::Buffer<float> keys({0.0F, -0.0F, nan, nan, 1, 1});
    const Guarded<uint32_t> lengths(6);
    m_primitives.runLengthEncode(keys.data(), nullptr, lengths.data(), 6, nullptr);
    EXPECT_TRUE(lengths.holds({2, 1, 1, 2}));
}

TEST_P(Runs, FollowASelectionAndASortThroughOneCount) {
    // A capacity that is far above the count, and large enough for the sort's second launch.
    const size_t size = many(), capacity = size_t{1} << 23U;
    Oro::Buffer<uint32_t> items(capacity), unique(capacity), lengths(capacity);
    Oro::Buffer<uint64_t> count(1);
    const Oro::Stream stream;
    const auto frame = [&] {
        const Oro::Count live = {count.data(), capacity};
        m_primitives.selectIf(items.data(), items.data(), live, count.data(), "x < argument", 950, stream);
        m_primitives.sort(items.data(), items.data(), live, {}, stream);
        m_primitives.runLengthEncode(items.data(), unique.data(), lengths.data(), live, count.data(), stream);
    };
    oroGraphExec_t instance = nullptr;
    if (!isHost()) {
        ASSERT_ORO(oroStreamBeginCapture(stream, oroStreamCaptureModeGlobal));
        frame();
        oroGraph_t graph = fetchFrom(oroStreamEndCapture, oroStream_t(stream));
        instance = fetch(oroGraphInstantiateWithFlags, graph, 0ULL);
        EXPECT_ORO(oroGraphDestroy(graph));
    }
    for (const uint64_t live : {size, size_t{0}, size / 7, size}) {
        const std::vector<uint32_t> values = randomBelow<uint32_t>(live, 1000);
        items.upload(values.data(), live);
        count.upload(&live, 1);
        instance ? Oro::check(oroGraphLaunch(instance, stream), "oroGraphLaunch") : frame();
        std::vector<uint32_t> expected(1000);
        for (const uint32_t value : values) expected[value] += value < 950 ? 1 : 0;
        expected.erase(std::remove(expected.begin(), expected.end(), 0U), expected.end());
        std::vector<uint32_t> found(count.download()[0]);
        lengths.download(found.data(), found.size());
        EXPECT_EQ(found, expected) << live;
    }
    if (instance) Oro::check(oroGraphExecDestroy(instance), "oroGraphExecDestroy");
}

DEVICE_SUITE(Runs);

} // namespace
} // namespace orochi::test
