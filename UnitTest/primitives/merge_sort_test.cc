#include "primitives_fixture.h"

#include <ParallelPrimitives/merge_sort/kernels/merge_sort.h>

namespace orochi::test {
namespace {

struct Splat {
    float depth;
    uint32_t tile, id;
};

Oro::Expression byTileAndFarthest() {
    return Oro::Expression("a.tile != b.tile ? a.tile < b.tile : a.depth > b.depth")
        .withInputType("Splat")
        .withSource("struct Splat { float depth; unsigned tile, id; };");
}

class MergeSort : public WithPrimitives {};

TEST_P(MergeSort, OrdersRecordsStably) {
    forEachCount([&](size_t size, Oro::Count count) {
        std::vector<Splat> items(count.capacity);
        for (uint32_t id = 0; id < items.size(); ++id)
            items[id] = {static_cast<float>(m_random() % 9), static_cast<uint32_t>(m_random() % 50), id};
        const Guarded<Splat> in(items), apart(items.size());
        const bool isInPlace = m_random() % 2 == 0;
        m_primitives.mergeSort(in.data(), (isInPlace ? in : apart).data(), count, byTileAndFarthest());
        EXPECT_TRUE(isInPlace || in.holds(items));
        std::stable_sort(items.data(), items.data() + size,
                         [](Splat a, Splat b) { return a.tile != b.tile ? a.tile < b.tile : a.depth > b.depth; });
        items.resize(isInPlace ? items.size() : size);
        EXPECT_TRUE((isInPlace ? in : apart).holds(items));
    });
}

TEST_P(MergeSort, MovesValuesAtEveryNumberOfTiles) {
    const auto check = [&](size_t count, size_t capacity) {
        SCOPED_TRACE(concat(count, " of ", capacity));
        const Ints keys = randomBelow<int>(capacity, count % 2 == 0 ? 3 : 100000);
        const auto wide = randomBytes<std::array<char, 5>>(capacity);
        const Guarded<int> sorted(keys), order(counting(capacity)), in(keys), out(capacity);
        const Guarded<std::array<char, 5>> wideIn(wide), wideOut(capacity);
        const Oro::Buffer<uint64_t> real(std::vector<uint64_t>{count});
        const Oro::Count onDevice = {real.data(), capacity};
        m_primitives.mergeSortPairs(sorted.data(), sorted.data(), order.data(), order.data(), onDevice);
        m_primitives.mergeSortPairs(in.data(), out.data(), wideIn.data(), wideOut.data(), onDevice);
        Ints expected = counting(count), expectedKeys;
        std::stable_sort(expected.begin(), expected.end(),
                         [&](int a, int b) { return keys.data()[a] < keys.data()[b]; });
        std::vector<std::array<char, 5>> expectedWide;
        for (const int i : expected) expectedKeys.push_back(keys.data()[i]), expectedWide.push_back(wide.data()[i]);
        EXPECT_TRUE(sorted.first(count) == expectedKeys && order.first(count) == expected);
        EXPECT_TRUE(out.holds(expectedKeys) && wideOut.holds(expectedWide));
    };
    for (const bool isShort : {true, false}) {
        const size_t tile = primitives::firstWidth(primitives::mergePolicy(8).shape, isShort);
        for (const size_t count : {tile, tile + 1, 3 * tile - 1, 4 * tile + 1, (isShort ? 17 : 9) * tile + 6})
            check(count, isShort ? count : primitives::kMostForShortRuns + 1);
    }
}

TEST_P(MergeSort, PutsNansLastByDefault) {
    constexpr size_t kCount = 20'000;
    std::vector<float> keys(kCount);
    for (float& key : keys) key = m_random() % 10 == 0 ? NAN : static_cast<float>(m_random() % 1000);
    const Guarded<float> sorted(keys);
    const Guarded<int> order(counting(kCount));
    m_primitives.mergeSortPairs(sorted.data(), sorted.data(), order.data(), order.data(), kCount);
    Ints expected = counting(kCount);
    const auto rankOf = [&](int i) { return std::fmin(keys.data()[i], 1000.0F); };
    std::stable_sort(expected.begin(), expected.end(), [&](int a, int b) { return rankOf(a) < rankOf(b); });
    EXPECT_TRUE(order.holds(expected));

    const Guarded<uint16_t> halves(std::vector<uint16_t>{0x4000, 0x7e00, 0x3c00}); // 2, NaN, 1
    auto* const typed = reinterpret_cast<Oro::Half*>(halves.data());
    m_primitives.mergeSort(typed, typed, 3);
    EXPECT_TRUE(halves.holds({0x3c00, 0x4000, 0x7e00}));
}

TEST_P(MergeSort, WritesOnlyItsItemsIfTheComparatorIsNoOrder) {
    const Oro::Buffer<uint32_t> count(std::vector<uint32_t>{30'000});
    for (const size_t capacity : {size_t{30'000}, size_t{primitives::kMostForShortRuns + 1}}) {
        Ints keys = randomBytes<int>(capacity);
        for (int& key : keys) key = (key & ~15) | 9;
        const Guarded<int> in(keys), out(capacity);
        m_primitives.mergeSort(in.data(), out.data(), Oro::Count{count.data(), capacity}, "((a ^ b >> 7) & 16) != 0");
        keys = out.first(30'000);
        EXPECT_TRUE(out.hasIntactGuards() &&
                    std::all_of(keys.begin(), keys.end(), [](int key) { return (key & 15) == 9; }));
    }
}

TEST_P(MergeSort, LosesNothingIfTheComparatorHoldsForEqualKeys) {
    const Guarded<int> keys(Ints(3, 7)), values(counting(3));
    m_primitives.mergeSortPairs(keys.data(), keys.data(), values.data(), values.data(), 3, "a <= b");
    Ints moved = values.first(3);
    std::sort(moved.begin(), moved.end());
    EXPECT_EQ(moved, counting(3));
}

TEST_P(MergeSort, RefusesWhatItCannotSort) {
    const Guarded<Splat> splats(4);
    const Guarded<std::array<char, 257>> large(1);
    EXPECT_TEXT(thrownBy([&] { m_primitives.mergeSort(splats.data(), splats.data(), 4); }),
                "the key type needs its name");
    EXPECT_TEXT(thrownBy([&] { m_primitives.mergeSort(large.data(), large.data(), 1); }), "from 1 to 256");
    EXPECT_TEXT(thrownBy([&] { m_primitives.mergeSort(splats.data(), splats.data() + 1, 3, byTileAndFarthest()); }),
                "keysOut overlaps keysIn");
    EXPECT_TEXT(thrownBy([&] {
                    m_primitives.mergeSort(splats.data(), splats.data(), 4, byTileAndFarthest().withTransform("x"));
                }),
                "only a scan or a reduction takes a transform");
    EXPECT_TRUE(splats.holds({}));
}

DEVICE_SUITE(MergeSort);

} // namespace
} // namespace orochi::test
