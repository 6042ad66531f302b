#include "primitives_fixture.h"

namespace orochi::test {
namespace {

class Segments : public WithPrimitives {
protected:
    template <class Offset, class Check>
    void forEachLayout(Check check) {
        const auto run = [&](size_t size, Oro::Count count, unsigned kind) {
            SCOPED_TRACE(concat("lengths of kind ", kind));
            const std::vector<Offset> offsets = randomOffsets<Offset>(size, kind);
            const Oro::Buffer<Offset> onDevice(offsets);
            const Oro::Buffer<uint64_t> segments(std::vector<uint64_t>{offsets.size() - 1});
            check(count, offsets, onDevice.data(),
                  count.onDevice.pointer ? Oro::Count{segments.data(), offsets.size() - 1} : offsets.size() - 1);
        };
        forEachCount([&](size_t size, Oro::Count count) { run(size, count, m_random() % kLengthKinds); });
        for (unsigned kind = 0; kind < kLengthKinds; ++kind) run(many() / 2, many() / 2, kind);
    }

    template <class Key, class Value, class Offset>
    void checkSorts() {
        forEachLayout<Offset>(
            [&](Oro::Count count, const std::vector<Offset>& offsets, const Offset* onDevice, Oro::Count segments) {
                std::vector<Key> keys = randomBelow<Key>(count.capacity, m_random() % 2 == 0 ? 5 : UINT64_MAX);
                for (size_t i = 0; std::is_signed_v<Key> && i < keys.size(); i += 3)
                    keys[i] = static_cast<Key>(-1 - keys[i]);
                const std::vector<Value> values = randomBytes<Value>(keys.size());
                const bool isInPlace = m_random() % 3 == 0;
                const Oro::SortOptions options = {m_random() % 2 == 0, m_random() % 3 == 0, 0, {}};
                const Guarded<Key> keysIn(keys), keysApart(keys.size());
                const Guarded<Value> valuesIn(values), valuesApart(keys.size());
                const auto& keysOut = isInPlace ? keysIn : keysApart;
                const auto& valuesOut = isInPlace ? valuesIn : valuesApart;
                m_primitives.segmentedSortPairs(keysIn.data(), keysOut.data(), valuesIn.data(), valuesOut.data(), count,
                                                onDevice, segments, options);
                Ints order = counting(keys.size());
                for (size_t s = 0; s + 1 < offsets.size(); ++s)
                    std::stable_sort(order.data() + offsets[s], order.data() + offsets[s + 1], [&](int a, int b) {
                        return options.descending ? keys.data()[b] < keys.data()[a] : keys.data()[a] < keys.data()[b];
                    });
                std::vector<Key> sortedKeys = isInPlace ? keys : std::vector(keys.size(), poison<Key>());
                std::vector<Value> sortedValues = isInPlace ? values : std::vector(keys.size(), poison<Value>());
                for (size_t i = offsets.front(); i < offsets.back(); ++i)
                    sortedKeys[i] = keys.data()[order[i]], sortedValues[i] = values.data()[order[i]];
                EXPECT_TRUE(keysOut.holds(sortedKeys));
                EXPECT_TRUE(valuesOut.holds(sortedValues));
            });
    }
};

TEST_P(Segments, PairsAreSortedStably) { checkSorts<uint32_t, uint32_t, uint32_t>(); }
TEST_P(Segments, DoublesAreSortedWithWideValues) { checkSorts<double, uint64_t, uint64_t>(); }
TEST_P(Segments, ShortKeysAreSortedWithStructs) { checkSorts<int16_t, Affine, uint32_t>(); }

// Few segments get a block each. Among many, a wave takes as many as its lanes can hold.
TEST_P(Segments, OfEveryShortLengthAreSortedAmongMany) {
    std::vector<uint32_t> offsets(600);
    for (uint32_t length = 1; length < 1200; length += 1 + length / 8) offsets.push_back(offsets.back() + length);
    for (const uint32_t length : {415U, 416U, 417U, 543U, 544U, 545U, 1088U, 1089U, 20000U})
        offsets.push_back(offsets.back() + length);
    std::vector<float> keys = randomBelow<float>(offsets.back(), 500);
    for (float& key : keys) key -= 250.5F;
    const Guarded<float> in(keys), out(keys.size());
    const Guarded<uint32_t> onDevice(offsets);
    m_primitives.segmentedSort(in.data(), out.data(), keys.size(), onDevice.data(), offsets.size() - 1);
    for (size_t s = 0; s + 1 < offsets.size(); ++s) std::sort(keys.data() + offsets[s], keys.data() + offsets[s + 1]);
    EXPECT_TRUE(out.holds(keys));
}

TEST_P(Segments, OnlyTheGivenBitsAreSorted) {
    std::vector<uint32_t> keys = randomBytes<uint32_t>(21000), offsets(600);
    offsets.insert(offsets.end(), {4, 6, 300, 1000, 21000});
    const Guarded<uint32_t> sorted(keys), onDevice(offsets);
    m_primitives.segmentedSort(sorted.data(), sorted.data(), keys.size(), onDevice.data(), offsets.size() - 1,
                               {false, false, 4, 8});
    for (size_t s = 0; s + 1 < offsets.size(); ++s)
        std::stable_sort(keys.data() + offsets[s], keys.data() + offsets[s + 1],
                         [](uint32_t a, uint32_t b) { return (a & 0xf0U) < (b & 0xf0U); });
    EXPECT_TRUE(sorted.holds(keys));
}

TEST_P(Segments, EachIsReduced) {
    forEachLayout<uint32_t>(
        [&](Oro::Count count, const std::vector<uint32_t>& offsets, const uint32_t* onDevice, Oro::Count segments) {
            const std::vector<uint32_t> items = randomBytes<uint32_t>(count.capacity);
            const Guarded<uint32_t> in(items), sums(segments.capacity);
            const Guarded<uint64_t> wideSums(segments.capacity);
            m_primitives.segmentedReduce(in.data(), sums.data(), count, onDevice, segments);
            m_primitives.segmentedReduce(in.data(), wideSums.data(), count, onDevice, segments, ORO_OPERATOR_SUM, 7);
            std::vector<uint32_t> expected;
            std::vector<uint64_t> expectedWide;
            for (size_t s = 0; s + 1 < offsets.size(); ++s) {
                expectedWide.push_back(
                    std::accumulate(items.data() + offsets[s], items.data() + offsets[s + 1], uint64_t{7}));
                expected.push_back(static_cast<uint32_t>(expectedWide.back() - 7));
            }
            EXPECT_TRUE(sums.holds(expected));
            EXPECT_TRUE(wideSums.holds(expectedWide));
        });
}

// Few segments have a kernel of their own, which many empty ones avoid.
TEST_P(Segments, LongOnesAreReducedInShares) {
    for (unsigned kind = 2; kind < kLengthKinds; ++kind) {
        const std::vector<uint32_t> items = randomBytes<uint32_t>(many());
        std::vector<uint32_t> offsets = randomOffsets<uint32_t>(items.size(), kind), expected;
        offsets.insert(offsets.begin() + 1, 6000, offsets[1]);
        for (size_t s = 0; s + 1 < offsets.size(); ++s)
            expected.push_back(std::accumulate(items.data() + offsets[s], items.data() + offsets[s + 1], 0U));
        const Guarded<uint32_t> in(items), onDevice(offsets), sums(expected.size());
        m_primitives.segmentedReduce(in.data(), sums.data(), items.size(), onDevice.data(), expected.size());
        EXPECT_TRUE(sums.holds(expected)) << kind;
    }
}

TEST_P(Segments, EachIsScanned) {
    forEachLayout<uint64_t>(
        [&](Oro::Count count, const std::vector<uint64_t>& offsets, const uint64_t* onDevice, Oro::Count segments) {
            const std::vector<uint16_t> items = randomBytes<uint16_t>(count.capacity);
            const Guarded<uint16_t> in(items);
            const Guarded<uint32_t> sums(items.size());
            const Guarded<Affine> maps(items.size());
            m_primitives.segmentedExclusiveScan(in.data(), sums.data(), count, onDevice, segments, 5);
            m_primitives.segmentedInclusiveScan(in.data(), maps.data(), count, onDevice, segments, composing());
            std::vector expectedSums(items.size(), poison<uint32_t>());
            std::vector expectedMaps(items.size(), poison<Affine>());
            for (size_t s = 0; s + 1 < offsets.size(); ++s) {
                const uint16_t *begin = items.data() + offsets[s], *end = items.data() + offsets[s + 1];
                std::exclusive_scan(begin, end, expectedSums.data() + offsets[s], 5U);
                std::transform_inclusive_scan(begin, end, expectedMaps.data() + offsets[s], compose, affineOf);
            }
            EXPECT_TRUE(sums.holds(expectedSums));
            EXPECT_TRUE(maps.holds(expectedMaps));
        });
}

TEST_P(Segments, BadOffsetsNeitherHangNorWriteAstray) {
    const size_t count = isSoftware() ? 9000 : 300'000;
    const Guarded<uint32_t> in(randomBytes<uint32_t>(count));
    for (const size_t segments : {1U, 5U, 40U, 6000U})
        for (const uint64_t limit : {uint64_t{count}, uint64_t{2} * count, uint64_t{UINT64_MAX}}) {
            const Oro::Buffer<int64_t> offsets(randomBelow<int64_t>(segments + 1, limit));
            const Guarded<uint32_t> keys(count), values(count), sums(segments);
            m_primitives.segmentedSortPairs(in.data(), keys.data(), in.data(), values.data(), count, offsets.data(),
                                            segments);
            m_primitives.segmentedReduce(in.data(), sums.data(), count, offsets.data(), segments);
            m_primitives.segmentedInclusiveScan(in.data(), values.data(), count, offsets.data(), segments);
            EXPECT_TRUE(keys.hasIntactGuards() && values.hasIntactGuards() && sums.hasIntactGuards()) << segments;
        }
    // They have also left the scratch fit for use.
    const Oro::Buffer<uint64_t> whole(std::vector<uint64_t>{0, count});
    std::vector<uint32_t> expected = in.first(count);
    std::sort(expected.begin(), expected.end());
    m_primitives.segmentedSort(in.data(), in.data(), count, whole.data(), 1);
    EXPECT_TRUE(in.holds(expected));
}

DEVICE_SUITE(Segments);

} // namespace
} // namespace orochi::test
