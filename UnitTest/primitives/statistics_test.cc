// Histograms, extremes and bounds.
#include "primitives_fixture.h"

#include <cmath>

namespace orochi::test {
namespace {

class Statistics : public WithPrimitives {
protected:
    /// Bin b begins at low + ceil(b * width / bins), so items on and just below such edges have known bins.
    template <class T, class Counter>
    void checkEdges(uint64_t bins, Oro::HistogramBound<T> low, Oro::HistogramBound<T> high) {
        const uint64_t width = static_cast<uint64_t>(high) - static_cast<uint64_t>(low);
        std::vector<uint64_t> edges;
        for (uint64_t b = 0; b <= bins; ++b)
            edges.push_back(b * (width / bins) + (b * (width % bins) + bins - 1) / bins);
        forEachCount([&](size_t size, Oro::Count count) {
            std::vector<T> items(count.capacity);
            std::vector<Counter> expected(bins);
            for (size_t i = 0; i < items.size(); ++i) {
                items[i] =
                    static_cast<T>(static_cast<uint64_t>(low) + edges[m_random() % edges.size()] - m_random() % 2);
                const auto item = static_cast<decltype(low)>(+items[i]);
                const auto after = std::upper_bound(edges.begin(), edges.end(),
                                                    static_cast<uint64_t>(item) - static_cast<uint64_t>(low));
                if (i < size && item >= low && item < high) ++expected.data()[after - edges.begin() - 1];
            }
            const Guarded<T> in(items);
            const Guarded<Counter> counters(bins);
            m_primitives.histogram(in.data(), count, counters.data(), bins, low, high);
            EXPECT_TRUE(counters.holds(expected)) << bins << " bins";
        });
    }
};

TEST_P(Statistics, IntegersFallInExactlyTheirBins) {
    checkEdges<uint8_t, uint32_t>(256, 0, 256);
    checkEdges<int8_t, uint64_t>(7, -100, 31);
    checkEdges<int32_t, uint64_t>(1000, -17, 600);
    checkEdges<int32_t, uint32_t>(4099, INT32_MIN, int64_t{INT32_MAX} + 1);
    checkEdges<uint64_t, uint64_t>(50'001, 12345, UINT64_MAX - 5);
    checkEdges<int32_t, uint32_t>(100'003, -5, 1 << 20);
}

TEST_P(Statistics, BusyBinsAreCountedAmongAnyNumberOfOthers) {
    for (const uint32_t bins : {12'289U, 73'728U, 73'729U, 1U << 20U}) {
        std::vector<int32_t> items = randomBelow<int32_t>(many(), bins + 9);
        std::vector<uint32_t> expected(bins + 9);
        for (size_t i = 0; i < items.size(); ++i) {
            if (m_random() % 2 == 0 || i % 1000 < 100) items[i] = static_cast<int32_t>(bins - 1 - i / 5000 % 3 * 1024);
            ++expected.data()[items[i]];
        }
        expected.resize(bins);
        const Guarded<int32_t> in(items);
        const Guarded<uint32_t> counters(bins);
        m_primitives.histogram(in.data(), items.size(), counters.data(), bins, 0, bins);
        EXPECT_TRUE(counters.holds(expected)) << bins << " bins";
    }
}

TEST_P(Statistics, FloatsOnAnEdgeFallInTheBinAboveIt) {
    std::vector<float> items = {std::numeric_limits<float>::quiet_NaN(), -std::numeric_limits<float>::infinity(), 49,
                                -1e-30F};
    for (int i = 0; i < 49; ++i)
        items.insert(items.end(), {static_cast<float>(i), std::nextafter(static_cast<float>(i + 1), 0.0F)});
    const Oro::Buffer<float> in(items);
    const Guarded<uint32_t> bins(49);
    m_primitives.histogram(in.data(), in.size(), bins.data(), 49, 0, 49);
    EXPECT_TRUE(bins.holds(std::vector<uint32_t>(49, 2)));
    EXPECT_TEXT(thrownBy([&] { m_primitives.histogram(in.data(), 4, bins.data(), 49, 3, 3); }),
                "not a finite, rising range");
    EXPECT_TEXT(thrownBy([&] { m_primitives.histogram(in.data(), 4, bins.data(), 0, 0, 1); }), "binCount is 0");
    EXPECT_TEXT(thrownBy([&] { m_primitives.histogram(in.data(), 1ULL << 32U, bins.data(), 9, 0, 1); }), "cannot hold");
    EXPECT_TRUE(bins.holds(std::vector<uint32_t>(49, 2)));
}

TEST_P(Statistics, TheFirstExtremeIsFound) {
    forEachCount([&](size_t size, Oro::Count count) {
        std::vector<float> items = randomBelow<float>(count.capacity, 5000);
        const auto least = std::min_element(items.data() + (size > 1), items.data() + size) - items.data();
        const auto greatest = std::max_element(items.data() + (size > 1), items.data() + size) - items.data();
        if (size != 0) items[0] = std::numeric_limits<float>::quiet_NaN();
        const Guarded<float> in(items), item(1);
        const Guarded<uint64_t> positions(2);
        m_primitives.argMin(in.data(), count, positions.data(), item.data());
        m_primitives.argMax(in.data(), count, positions.data() + 1);
        EXPECT_TRUE(positions.holds({static_cast<uint64_t>(least), static_cast<uint64_t>(greatest)}));
        EXPECT_TRUE(size == 0 ? item.holds({}) : item.holds({items.data()[least]}));
    });
}

TEST_P(Statistics, BoundsAreThoseOfTheStandardLibrary) {
    forEachCount([&](size_t size, Oro::Count count) {
        std::vector<int64_t> sorted = randomBelow<int64_t>(count.capacity, 900),
                             values = randomBelow<int64_t>(count.capacity, 1000);
        std::sort(sorted.data(), sorted.data() + size);
        const Guarded<int64_t> in(sorted), wanted(values);
        const Guarded<uint32_t> lower(values.size());
        const Guarded<uint64_t> upper(values.size());
        m_primitives.lowerBound(in.data(), count, wanted.data(), count, lower.data());
        m_primitives.upperBound(in.data(), count, wanted.data(), count, upper.data());
        std::vector<uint32_t> expectedLower;
        std::vector<uint64_t> expectedUpper;
        for (size_t i = 0; i < size; ++i) {
            const auto [first, end] = std::equal_range(sorted.data(), sorted.data() + size, values[i]);
            expectedLower.push_back(static_cast<uint32_t>(first - sorted.data()));
            expectedUpper.push_back(static_cast<uint64_t>(end - sorted.data()));
        }
        EXPECT_TRUE(lower.holds(expectedLower) && upper.holds(expectedUpper));
    });
}

DEVICE_SUITE(Statistics);

} // namespace
} // namespace orochi::test
