#include "primitives_fixture.h"

#include <ParallelPrimitives/top_k/kernels/top_k.h>

namespace orochi::test {
namespace {

class TopK : public WithPrimitives {
protected:
    /// The positions of the k items that a stable sort would put first, in rising order.
    template <class Key>
    static std::vector<uint32_t> positionsOf(const std::vector<Key>& keys, size_t size, size_t k, Oro::Keep keep) {
        std::vector<uint32_t> order(size);
        std::iota(order.begin(), order.end(), 0U);
        const auto end = order.begin() + static_cast<ptrdiff_t>(std::min(k, size));
        std::nth_element(order.begin(), end, order.end(), [&](uint32_t a, uint32_t b) {
            return keys[a] == keys[b] ? a < b : (keys[a] < keys[b]) == (keep == Oro::Keep::Smallest);
        });
        order.erase(end, order.end());
        std::sort(order.begin(), order.end());
        return order;
    }

    template <class T>
    static std::vector<T> itemsAt(const std::vector<T>& items, const std::vector<uint32_t>& positions) {
        std::vector<T> found(positions.size());
        std::transform(positions.begin(), positions.end(), found.begin(), [&](uint32_t i) { return items[i]; });
        return found;
    }

    template <class Key>
    void checkIndices(const std::vector<Key>& keys, size_t size, Oro::Count count, size_t k, Oro::Keep keep) {
        const Guarded<Key> in(keys), out(k);
        const Guarded<uint32_t> indices(k);
        m_primitives.topKIndices(in.data(), out.data(), indices.data(), count, k, keep);
        const std::vector<uint32_t> expected = positionsOf(keys, size, k, keep);
        EXPECT_TRUE(indices.holds(expected) && out.holds(itemsAt(keys, expected))) << "k is " << k;
    }
};

TEST_P(TopK, KeepsTheFirstOfEqualKeysInTheirOrder) {
    forEachCount([&](size_t size, Oro::Count count) {
        std::vector<float> keys = randomBelow<float>(count.capacity, m_random() % 2 == 0 ? 7 : 1U << 20U);
        for (size_t i = 0; i < keys.size(); i += 3) keys[i] = -1 - keys[i];
        for (const size_t k : {std::min<size_t>(1, size), m_random() % (size + 1), size_t{count.capacity}})
            checkIndices(keys, size, count, k, m_random() % 2 == 0 ? Oro::Keep::Largest : Oro::Keep::Smallest);
    });
}

TEST_P(TopK, MovesValuesOfAnySize) {
    const std::vector<int64_t> keys = randomBytes<int64_t>(many());
    const auto values = randomBytes<std::array<char, 3>>(many());
    const Guarded<int64_t> in(keys), out(500);
    const Guarded<std::array<char, 3>> valuesIn(values), valuesOut(500);
    m_primitives.topKPairs(in.data(), out.data(), valuesIn.data(), valuesOut.data(), many(), 500);
    const std::vector<uint32_t> expected = positionsOf(keys, many(), 500, Oro::Keep::Largest);
    EXPECT_TRUE(out.holds(itemsAt(keys, expected)) && valuesOut.holds(itemsAt(values, expected)));
}

TEST_P(TopK, IsRightWhateverTheSampleShows) {
    constexpr size_t kCount = (1U << 22U) + 77, kKept = 9000;
    std::vector<uint32_t> keys = randomBytes<uint32_t>(kCount);
    const Oro::Buffer<uint32_t> few(std::vector<uint32_t>{5000});
    checkIndices(keys, kCount, kCount, kKept, Oro::Keep::Smallest);
    checkIndices(keys, 5000, {few.data(), kCount}, kKept, Oro::Keep::Largest);
    // The sampled keys are the least of all, so it gives too few candidates for the smallest and too many for the
    // largest.
    for (uint32_t i = 0; i < primitives::kTopSample; ++i) keys[primitives::sampledPlace(i, kCount)] = i;
    for (const Oro::Keep keep : {Oro::Keep::Smallest, Oro::Keep::Largest})
        checkIndices(keys, kCount, kCount, kKept, keep);
    checkIndices(std::vector<uint32_t>(kCount, 3), kCount, kCount, kKept, Oro::Keep::Largest);
}

TEST_P(TopK, RefusesMoreThanThereIsAndAnOutputInTheInput) {
    const Guarded<int> in(4), out(5);
    EXPECT_TEXT(thrownBy([&] { m_primitives.topK(in.data(), out.data(), 4, 5); }), "k is 5, and there are only 4");
    EXPECT_TEXT(thrownBy([&] { m_primitives.topK(in.data(), in.data(), 4, 2); }), "keysOut overlaps keysIn");
    const Guarded<int> values(4);
    EXPECT_TEXT(thrownBy([&] { m_primitives.topKPairs(in.data(), out.data(), values.data(), values.data(), 4, 2); }),
                "valuesOut overlaps valuesIn");
    EXPECT_TRUE(in.holds({}) && out.holds({}));
}

DEVICE_SUITE(TopK);

} // namespace
} // namespace orochi::test
