// The user's types, narrow keys and indices, with counts from the host and on the device.
#include "primitives_fixture.h"

#include <array>

namespace orochi::test {
namespace {

class Items : public WithPrimitives {
protected:
    template <size_t Size>
    void checkSelections() {
        using Item = std::array<uint8_t, Size>;
        const std::string source = concat("struct Item { unsigned char bytes[", Size, "]; };");
        const auto predicate =
            Oro::Expression("x.bytes[0] < argument").withSource(source.c_str()).withInputType("Item");
        checkSelections<Item>(
            predicate, [](const Item& x) { return x[0] < 100; }, Size > 64 ? 40 : 1);
    }

    template <class Item, class Holds>
    void checkSelections(const Oro::Expression& predicate, Holds holds, size_t thinning = 1) {
        forEachCount([&](size_t size, Oro::Count count) {
            if (size > many() / thinning) count = size /= thinning;
            std::vector<Item> items = randomBytes<Item>(count.capacity);
            std::vector<unsigned char> verdicts(items.size());
            std::transform(items.begin(), items.end(), verdicts.begin(), holds);
            const Guarded<Item> in(items), selected(items.size()), parted(items.size()), atEnds(items.size());
            const Guarded<unsigned char> flags(verdicts);
            const Guarded<uint64_t> counts(4);
            m_primitives.selectIf(in.data(), selected.data(), count, counts.data(), predicate, 100);
            m_primitives.partitionIf(in.data(), parted.data(), count, counts.data() + 1, predicate, 100);
            m_primitives.partitionToEndsIf(in.data(), atEnds.data(), count, counts.data() + 3, predicate, 100);
            m_primitives.select(in.data(), in.data(), count, counts.data() + 2, flags.data());
            items.resize(size);
            const auto kept =
                static_cast<size_t>(std::stable_partition(items.begin(), items.end(), holds) - items.begin());
            EXPECT_TRUE(parted.holds(items));
            std::reverse(items.data() + kept, items.data() + size);
            EXPECT_TRUE(atEnds.holds(items));
            items.resize(kept);
            EXPECT_TRUE(selected.holds(items));
            EXPECT_TRUE(haveSameBytes(in.first(kept), items));
            EXPECT_TRUE(counts.holds({kept, kept, kept, kept}));
        });
    }

    template <class Key, class Index, class Order = std::less<>>
    void checkSorts(Order isBefore = {}) {
        forEachCount([&](size_t size, Oro::Count count) {
            const std::vector<Key> keys =
                m_random() % 4 == 0 ? std::vector<Key>(count.capacity) : randomBytes<Key>(count.capacity);
            const std::vector<Affine> values = randomBytes<Affine>(keys.size());
            const Guarded<Key> in(keys), out(keys.size());
            const Guarded<Index> indices(keys.size()), inPlace(keys.size());
            const Guarded<Affine> valuesIn(values), valuesOut(keys.size());
            m_primitives.sortIndices(in.data(), nullptr, indices.data(), count);
            m_primitives.sortPairs(in.data(), out.data(), valuesIn.data(), valuesOut.data(), count);
            m_primitives.sortIndices(in.data(), in.data(), inPlace.data(), count);
            std::vector<Index> order(size);
            std::iota(order.begin(), order.end(), Index{0});
            std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return isBefore(keys[a], keys[b]); });
            std::vector<Key> sortedKeys;
            std::vector<Affine> sortedValues;
            for (const Index i : order) sortedKeys.push_back(keys[i]), sortedValues.push_back(values[i]);
            EXPECT_TRUE(indices.holds(order) && inPlace.holds(order));
            EXPECT_TRUE(out.holds(sortedKeys) && haveSameBytes(in.first(size), sortedKeys));
            EXPECT_TRUE(valuesOut.holds(sortedValues));
        });
    }
};

TEST_P(Items, OfAnySizeAreSelectedAndPartitioned) {
    checkSelections<3>(), checkSelections<32>(), checkSelections<1000>();
}

TEST_P(Items, ThatAreNumbersAreSelectedAndPartitioned) {
    checkSelections<int32_t>("x < argument", [](int32_t x) { return x < 100; });
    checkSelections<uint8_t>("uint8_t(x) < argument", [](uint8_t x) { return x < 100; });
}

TEST_P(Items, ThatAreNarrowAreSorted) {
    checkSorts<int8_t, uint32_t>();
    const auto rank = [](Oro::Half x) { return x.bits >= 0x8000 ? 0x7fff - x.bits : x.bits; };
    checkSorts<Oro::Half, uint32_t>([&](Oro::Half a, Oro::Half b) { return rank(a) < rank(b); });
}

TEST_P(Items, ThatAreWideGiveWideIndices) { checkSorts<uint64_t, uint64_t>(); }

TEST_P(Items, AreTransformedAndScanned) {
    forEachCount([&](size_t size, Oro::Count count) {
        const std::vector<uint16_t> items = randomBytes<uint16_t>(count.capacity);
        const Guarded<uint16_t> in(items);
        const Guarded<Affine> out(items.size());
        m_primitives.exclusiveScan(in.data(), out.data(), count, affineOf(3), composing());
        std::vector<Affine> expected(size);
        std::transform_exclusive_scan(items.data(), items.data() + size, expected.begin(), affineOf(3), compose,
                                      affineOf);
        EXPECT_TRUE(out.holds(expected));
    });
}

TEST_P(Items, ThatAreTrianglesGiveTheirBoundingBox) {
    using Triangle = std::array<float, 9>;
    using Box = std::array<float, 6>;
    const auto bounding = Oro::Expression("merge(a, b)")
                              .withInputType("Triangle")
                              .withResultType("Box")
                              .withTransform("merge(around(x.a), merge(around(x.b), around(x.c)))")
                              .withSource(R"(
        struct Triangle { float3 a, b, c; };
        struct Box { float3 low, high; };
        __device__ Box around(float3 p) { return {p, p}; }
        __device__ Box merge(Box a, Box b) {
            return {{fminf(a.low.x, b.low.x), fminf(a.low.y, b.low.y), fminf(a.low.z, b.low.z)},
                    {fmaxf(a.high.x, b.high.x), fmaxf(a.high.y, b.high.y), fmaxf(a.high.z, b.high.z)}};
        })");
    forEachCount([&](size_t size, Oro::Count count) {
        const std::vector<float> corners = randomBelow<float>(9 * count.capacity, 1U << 30U);
        const Oro::Buffer<float> in(corners);
        const Guarded<Box> out(1);
        Box expected = {2e9, 2e9, 2e9, -1, -1, -1};
        m_primitives.reduce(reinterpret_cast<const Triangle*>(in.data()), out.data(), count, bounding, expected);
        for (size_t i = 0; i < 9 * size; ++i) {
            expected[i % 3] = std::min(expected[i % 3], corners[i]);
            expected[3 + i % 3] = std::max(expected[3 + i % 3], corners[i]);
        }
        EXPECT_TRUE(out.holds({expected}));
    });
}

TEST_P(Items, ThatAreHalvesAreSummedAsFloats) {
    const Oro::Buffer<Oro::Half> halves(std::vector<Oro::Half>(5000, {0x3e00}));
    const Guarded<float> sum(1);
    m_primitives.reduce(halves.data(), sum.data(), halves.size());
    EXPECT_EQ(sum.first(1)[0], 7500);
}

TEST_P(Items, ThatAreDescribedWronglyAreRefused) {
    const Guarded<Affine> in(9), out(9);
    const auto reduce = [&](const Oro::Expression& e) {
        return thrownBy([&] { m_primitives.reduce(in.data(), out.data(), 9, e); });
    };
    EXPECT_TEXT(reduce(Oro::Expression("a").withSource("struct S { int a, b; };").withInputType("S")),
                "type has 12 bytes on the host, and another size on the device");
    EXPECT_TEXT(reduce("a"), "needs its name in device code");
    EXPECT_TEXT(reduce(Oro::Expression("a").withSource("\n\nstruct {").withInputType("S")), "source.h");
    using Huge = std::array<char, 20000>;
    EXPECT_TEXT(thrownBy([&] { m_primitives.select<Huge>(nullptr, nullptr, 1, nullptr, nullptr); }), "from 1 to 16384");
    EXPECT_TRUE(out.holds({}));
}

TEST_P(Items, AreComparedWithTheArgumentAsItWasGiven) {
    const auto selected = [&](auto items, const char* predicate, auto argument) {
        const Oro::Buffer in(items);
        const Oro::Buffer<uint64_t> count(1);
        m_primitives.selectIf(in, in, count, predicate, argument);
        return count.download()[0];
    };
    EXPECT_EQ(selected(Ints{1, 2, 3, 4}, "x >= argument", 2.5), 2U);
    EXPECT_EQ(selected(std::vector<unsigned>{0, 7, ~0U}, "x >= argument", -1), 3U);
    EXPECT_TEXT(thrownBy([&] { selected(std::vector<float>{0}, "x >= argument", INT64_MAX); }),
                "neither the items' type");
    const Oro::Buffer<uint8_t> bytes(4);
    EXPECT_TEXT(thrownBy([&] { m_primitives.exclusiveScan(bytes, bytes, 300); }), "8 bits cannot hold 300");
    EXPECT_TEXT(thrownBy([&] { m_primitives.histogram(bytes, Oro::Buffer<int>(2), 0, 2.5); }), "cannot hold 2.5");

    struct Padded {
        char kind;
        int id;
    };
    struct Point {
        float x, y;
    };
    static_assert(Oro::detail::mayHavePadding<Padded>(0) && !Oro::detail::mayHavePadding<Point>(0));
}

TEST_P(Items, ThatAreNanNeverDecideAMaximum) {
    const Oro::Buffer<float> result(1);
    for (const size_t position : {0, 1, 500, 999}) {
        std::vector<float> items(1000, 1);
        items[700] = 7;
        items[position] = NAN;
        m_primitives.reduce(Oro::Buffer(items), result, ORO_OPERATOR_MAX);
        EXPECT_EQ(result.download()[0], 7) << position;
    }
}

TEST_P(Items, OfSixteenBitsAreSummedInFloat) {
    constexpr uint16_t kOne = 0x3f80, kTwo = 0x4000, k16384 = 0x4680, k8192 = 0x4600;
    const Oro::Buffer<Oro::Bfloat16> ones(std::vector<Oro::Bfloat16>(16384, {kOne})), out(ones.size());
    const Oro::Buffer<int> offsets(Ints{0, 8192, 16384}), keys(Ints(ones.size(), 5)), unique(ones.size());
    const auto resultAt = [&](size_t index) { return out.view(index, 1).download()[0].bits; };
    m_primitives.exclusiveScan(ones, out, {kTwo});
    EXPECT_EQ(resultAt(0), kTwo);
    EXPECT_EQ(resultAt(16382), k16384);
    m_primitives.segmentedReduce(ones, out, offsets);
    EXPECT_EQ(resultAt(1), k8192);
    m_primitives.reduceByKey(keys, unique, ones, out, Oro::Buffer<uint64_t>(1));
    EXPECT_EQ(resultAt(0), k16384);
}

DEVICE_SUITE(Items);

} // namespace
} // namespace orochi::test
