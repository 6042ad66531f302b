// The choice of how many digits get passes, and each way in which the local sort sorts the rest.
#include "sort_fixture.h"

#include <cmath>

namespace orochi::test {
namespace {

class SortRoutes : public WithSorts {
protected:
    struct Route {
        int localSorts, crowdedSlices, overflowingBuckets;
    };

    /// Enough for keys of 4 bytes to be sampled.
    size_t manyNarrow() const { return std::max<size_t>(many(), size_t{250} * localSort<uint32_t>().shape.tile()); }

    template <class Key>
    Variant localSort(size_t count = kWideCount) const {
        return localSortVariant(
            tuning(), variantFor(1U << 20U, sizeof(Key) == 4 ? oroDataTypeUint32 : oroDataTypeUint64, 4), count);
    }

    /// Checks a sort of pairs, and tells what the local sort did.
    template <class Key>
    Route routeOf(const std::vector<Key>& keys) {
        const Variant variant = localSort<Key>(keys.size() - 2);
        const auto counters = [&] {
            return Route{counter("localSorts", variant), counter("crowdedSlices", variant),
                         counter("overflowingBuckets", variant)};
        };
        const Route before = counters();
        checkKeys<Key, uint32_t>(keys);
        const Route after = counters();
        return {after.localSorts - before.localSorts, after.crowdedSlices - before.crowdedSlices,
                after.overflowingBuckets - before.overflowingBuckets};
    }

    template <class Key, class Make>
    static std::vector<Key> keysFrom(size_t count, Make make) {
        std::vector<Key> keys(count);
        for (Key& key : keys) key = static_cast<Key>(make());
        return keys;
    }

    /// Random keys, of which the sample does not see those that `hide` replaces.
    template <class Key, class Make>
    std::vector<Key> keysHiding(size_t count, size_t hidden, Make hide) {
        std::vector<Key> keys = keysFrom<Key>(count + 2, std::ref(m_random));
        std::vector<bool> isSampled(count);
        for (uint32_t i = 0; i <= kMostSampleFactor * std::sqrt(count); ++i) isSampled[sampledPlace(i, count)] = true;
        for (size_t i = 0; hidden != 0; i += 2)
            if (!isSampled.at(i)) keys[i + 1] = static_cast<Key>(hide()), --hidden;
        return keys;
    }

    /// Fields of random widths, each constant, random, skewed, rare or a copy of the bit above it.
    std::vector<uint64_t> keysOfFields(size_t count) {
        std::vector<uint64_t> keys(count);
        for (unsigned filled = 0; filled < 64;) {
            const auto width = std::min<unsigned>(1 + m_random() % 20, 64 - filled);
            const uint64_t kind = m_random() % 6, constant = m_random();
            for (uint64_t& key : keys) {
                const uint64_t bits = m_random();
                const uint64_t kinds[] = {constant,   bits, bits, bits >> bits % 64, bits % 999 == 0 ? bits : constant,
                                          0 - key % 2};
                key = key << width | (kinds[kind] & ((uint64_t{1} << width) - 1));
            }
            filled += width;
        }
        for (size_t i = 0, copies = m_random() % 3 * count; i < copies; ++i)
            keys[m_random() % count] = keys[m_random() % (1 + count / 50)];
        return keys;
    }
};

TEST_P(SortRoutes, LowDigitsAreLeftOnlyWhereTheHighOnesMakeSmallBuckets) {
    for (const Route route : {routeOf(keysFrom<uint32_t>(manyNarrow(), std::ref(m_random))),
                              routeOf(keysFrom<uint64_t>(many(), std::ref(m_random)))})
        EXPECT_EQ(concat(route.localSorts, route.crowdedSlices, route.overflowingBuckets), "100");

    // Each digit alone looks random here, but the high seven have only 5 values together.
    const auto key = [&] { return (m_random() % 5 + 1) * 0x9e3779b97f4a7c15U << 8U | m_random() % 256; };
    EXPECT_EQ(routeOf(keysFrom<uint64_t>(many(), key)).localSorts, 0);
}

TEST_P(SortRoutes, TheHistogramsAloneChooseOnePassForFewNarrowKeys) {
    const size_t count = size_t{130} * tuning().shortLocalSort.tile();
    if (!canPlanItself(variantFor(count, oroDataTypeUint32, 4).shape.items, 4, true))
        GTEST_SKIP() << "with this device's tiles, a sample chooses the passes";
    const auto routeWith = [&](auto key) {
        const Route route = routeOf(keysFrom<uint32_t>(count, key));
        return concat(route.localSorts, route.crowdedSlices, route.overflowingBuckets);
    };
    const std::vector<uint32_t> few = keysFrom<uint32_t>(count / 100, std::ref(m_random));
    EXPECT_EQ(routeWith(std::ref(m_random)), "100");
    EXPECT_EQ(routeWith([&] { return m_random() % (1U << 24U); }), "100");
    EXPECT_EQ(routeWith([&] { return m_random() % (180U << 24U); }), "100");
    EXPECT_EQ(routeWith([&] { return m_random() % (120U << 24U); }), "000") << "the buckets are too large";
    EXPECT_EQ(routeWith([&] { return m_random() & 0xff0fffffU; }), "000") << "the bins would be crowded";
    EXPECT_EQ(routeWith([&] { return few[m_random() % few.size()]; }), "000") << "so would these";

    // Each digit alone looks random, and the local sort finds out that they are not.
    const auto repeated = [&] { return m_random() % 256 * 0x01010100U | m_random() % 256; };
    EXPECT_EQ(routeOf(keysFrom<uint32_t>(count, repeated)).localSorts, 1);
}

TEST_P(SortRoutes, DuplicatesDoNotCrowdTheirBins) {
    const size_t tile = tuning().shortLocalSort.tile();
    const std::vector<uint64_t> ids = keysFrom<uint64_t>(20, std::ref(m_random));
    size_t next = 0;
    // Each id fills half of a tile, and has one other key that no pass sets apart from it.
    const auto key = [&] {
        ++next;
        return ids[next % ids.size()] ^ (next / ids.size() == 3 ? 1U << 20U : 0);
    };
    const std::vector<uint64_t> keys = keysFrom<uint64_t>(ids.size() * tile / 2, key);
    const Route route = routeOf(keys);
    EXPECT_EQ(concat(route.localSorts, route.crowdedSlices, route.overflowingBuckets), "100");
    checkKeys<uint64_t>(keys);
}

TEST_P(SortRoutes, UnevenBucketsAreSortedLocallyWithoutCrowding) {
    const auto splat = [&] {
        const float depth = std::lognormal_distribution<float>(1, 0.7F)(m_random);
        uint32_t bits = 0;
        std::memcpy(&bits, &depth, sizeof bits);
        return (m_random() % 300 + m_random() % 300) << 32U | bits;
    };
    const Route route = routeOf(keysFrom<uint64_t>(many(), splat));
    EXPECT_EQ(concat(route.localSorts, route.crowdedSlices, route.overflowingBuckets), "100");
}

TEST_P(SortRoutes, ClustersThatTheSampleMissesAreSortedByDigits) {
    const size_t tile = localSort<uint64_t>().shape.tile(), count = std::max(tile * tile / 16, 250 * tile);
    const uint64_t centre = m_random();
    const auto clustered = [&] { return centre ^ m_random() % 70000; };
    EXPECT_EQ(routeOf(keysHiding<uint64_t>(count, tile / 2, clustered)).crowdedSlices, 1);
    const std::vector<uint64_t> keys = keysHiding<uint64_t>(count, tile + 1, clustered);
    EXPECT_EQ(routeOf(keys).overflowingBuckets, 1);
    checkKeys<uint64_t>(keys);
    checkKeys<uint64_t, uint32_t>(keys, 3, 64);
}

// A slice's last bins share a thread with the spare ones, which are crowded as a rule.
TEST_P(SortRoutes, CrowdingIsSeenInTheLastBinsOfASlice) {
    const size_t count = size_t{220} * tuning().shortLocalSort.tile();
    if (!canPlanItself(variantFor(count, oroDataTypeUint32, 4).shape.items, 4, true))
        GTEST_SKIP() << "with this device's tiles, a sample chooses the passes";
    const auto grey = [&] { return 0xff000000U + m_random() % 256 * 0x010101U; };
    const Route route = routeOf(keysFrom<uint32_t>(count, grey));
    EXPECT_EQ(route.localSorts, 1);
    EXPECT_GE(route.crowdedSlices, 250) << "each of the 256 greys fills most of a slice, and has one bin";
}

TEST_P(SortRoutes, ALargeClusterShowsInTheHistogramEvenIfItAvoidsTheSample) {
    const auto clustered = [&] { return 0x12345678U ^ m_random() % 256; };
    EXPECT_EQ(routeOf(keysHiding<uint32_t>(manyNarrow(), manyNarrow() / 4, clustered)).localSorts, 0);
    const size_t count = 1U << 17U;
    EXPECT_EQ(routeOf(keysHiding<uint64_t>(count, count / 4, clustered)).localSorts, 0);
}

TEST_P(SortRoutes, HeavyKeysNeedNoPassesBeyondThoseThatSetThemApart) {
    const std::vector<uint64_t> heavy = keysFrom<uint64_t>(3, std::ref(m_random));
    for (const unsigned nearestBit : {63U, 40U, 17U, 0U}) {
        SCOPED_TRACE(nearestBit);
        std::vector<uint64_t> keys = keysFrom<uint64_t>(many(), [&] { return heavy[m_random() % heavy.size()]; });
        for (size_t i = 0; i < heavy.size(); ++i) keys[many() / 2 + i] = heavy[i] ^ uint64_t { 1 } << nearestBit;
        const Route route = routeOf(keys);
        EXPECT_EQ(route.localSorts, nearestBit >= 8 ? 1 : 0);
        EXPECT_EQ(route.overflowingBuckets, 0);
    }
}

TEST_P(SortRoutes, EqualCallsTakeEqualRoutes) {
    // The buckets of these are about as large as the local sort takes, so that the sample decides.
    const size_t count = manyNarrow(), buckets = count * 5 / 4 / localSort<uint32_t>().shape.tile();
    const auto key = [&] { return m_random() % buckets << 16U | m_random() % 65536; };
    const Oro::Buffer<uint32_t> keys(keysFrom<uint32_t>(count, key)), sorted(count), values(count);
    constexpr int kCalls = 12;
    const int before = counter("localSorts", localSort<uint32_t>());
    for (int call = 0; call < kCalls; ++call)
        m_primitives.sortPairs(keys.data(), sorted.data(), keys.data(), values.data(), count);
    EXPECT_EQ((counter("localSorts", localSort<uint32_t>()) - before) % kCalls, 0);
}

TEST_P(SortRoutes, KeysOfAnyFields) {
    for (int round = 0; round < 30; ++round) {
        const std::vector<uint64_t> keys = keysOfFields(oneBlockTile() + m_random() % (many() / 4));
        const auto cut = [&] { return static_cast<unsigned>(m_random() % 12); };
        checkKeys<int64_t>(keys);
        checkKeys<uint64_t, uint32_t>(keys, cut(), 64 - cut());
        checkKeys<uint32_t>({keys.begin(), keys.end()});
        checkKeys<float, uint64_t>({keys.begin(), keys.end()}, cut(), 32);
    }
}

// The digits of so many keys follow from a survey of a few.
TEST_P(SortRoutes, BitsThatASurveySkipsAreChecked) {
    std::vector<int32_t> keys(kLeastSurveyed);
    for (size_t i = 0; i < keys.size(); ++i) keys[i] = static_cast<int32_t>(i / 256) - 20000;
    // One breaks the rule that the sign tells the next bits.
    for (const int32_t outlier : {7, 1 << 29}) {
        std::vector<int32_t> sorted = keys, unsorted(keys.rbegin(), keys.rend());
        sorted.erase(sorted.end() - 2);
        sorted.insert(std::upper_bound(sorted.begin(), sorted.end(), outlier), outlier);
        unsorted[1] = outlier;
        const Oro::Buffer<int32_t> buffer(unsorted);
        m_primitives.sort(buffer.data(), buffer.data(), buffer.size());
        EXPECT_TRUE(buffer.download() == sorted) << outlier;
    }
}

// Unless they are sorted in place, several blocks share so few keys.
TEST_P(SortRoutes, FewKeysAreRankedByCounting) {
    for (size_t count = 30; count < 140; count += 3) {
        check<float>(count);
        check<int64_t, uint32_t>(count);
        check<uint64_t, uint64_t>(count, 5, 61);
    }
}

DEVICE_SUITE(SortRoutes);

} // namespace
} // namespace orochi::test
