#include "sort_fixture.h"

#include <ParallelPrimitives/RadixSort.h>
#include <ParallelPrimitives/common/call.h>

namespace orochi::test {
namespace {

using Sort = WithSorts;

TEST_P(Sort, Keys32) { checkBoundaries<uint32_t>(), checkBoundaries<int32_t>(); }
TEST_P(Sort, Keys64) { checkBoundaries<int64_t>(); }
TEST_P(Sort, Pairs32) { checkBoundaries<uint32_t, uint32_t>(); }
TEST_P(Sort, FloatsWithWideValues) { checkBoundaries<float, uint64_t>(); }
TEST_P(Sort, DoublesWithWideValues) { checkBoundaries<double, uint64_t>(); }

TEST_P(Sort, EveryBitRange) {
    const size_t beyondOneTile = oneBlockTile() + 77;
    for (unsigned begin = 0; begin <= 32; ++begin)
        for (unsigned end = begin; end <= 32; ++end)
            check<uint32_t>(isSoftware() && m_random() % 8 != 0 ? 100 : beyondOneTile, begin, end);
    for (const auto& [begin, end] : {std::pair(0U, 0U), {1U, 64U}, {31U, 33U}, {63U, 64U}, {64U, 64U}, {5U, 47U}})
        for (const size_t count : {size_t{100}, beyondOneTile}) check<uint64_t, uint32_t>(count, begin, end);
}

TEST_P(Sort, SpecialFloatsHaveTheirPlaces) {
    const float nan = std::numeric_limits<float>::quiet_NaN(), infinity = std::numeric_limits<float>::infinity();
    const std::vector<float> expected = {-nan, -infinity, -1, -0.0F, 0.0F, 1e-45F, infinity, nan};
    const Oro::Buffer<float> keys(std::vector<float>(expected.rbegin(), expected.rend()));
    m_primitives.sort(keys.data(), keys.data(), keys.size());
    Ints bits(expected.size());
    std::memcpy(bits.data(), expected.data(), bits.size() * sizeof(int));
    EXPECT_EQ(readInts(keys.data(), bits.size()), bits);
}

TEST_P(Sort, EveryKindOfSkew) {
    const size_t oneTile = oneBlockTile();
    for (uint64_t kind = 0; kind < kKinds; ++kind)
        for (const size_t count : {oneTile - 9, isSoftware() ? 40'000 : size_t{1'500'000}}) {
            checkKeys<uint32_t>(keysOfKind<uint32_t>(count, kind));
            checkKeys<uint32_t, uint32_t>(keysOfKind<uint32_t>(count, kind));
        }
}

TEST_P(Sort, KeysThatMisleadASample) {
    const size_t count = isSoftware() ? 12'000 : 3'000'000;
    const auto misleading = [&](auto key, size_t kind) {
        using Bits = decltype(key);
        constexpr unsigned kBits = sizeof(Bits) * 8;
        std::vector<Bits> keys(count);
        for (size_t i = 0; i < count; ++i) {
            const auto bits = static_cast<Bits>(m_random());
            const Bits cluster = key ^ bits % 4096, oneHeavyKey = m_random() % 3 == 0 ? key : bits;
            const Bits hiddenCluster = i % 1000 == 0 ? cluster : bits, outliers = i % 1000 == 0 ? bits : cluster;
            const Bits gap = bits & (Bits{15} << (kBits - 4) | 0xfffffU), everyMagnitude = bits >> m_random() % kBits;
            keys[i] = std::array{hiddenCluster, oneHeavyKey, outliers, gap, everyMagnitude}.at(kind);
        }
        return keys;
    };
    for (size_t kind = 0; kind < 5; ++kind) {
        SCOPED_TRACE(kind);
        checkKeys<uint32_t>(misleading(static_cast<uint32_t>(m_random()), kind));
        checkKeys<uint32_t, uint32_t>(misleading(static_cast<uint32_t>(m_random()), kind), 3, 30);
        checkKeys<uint64_t, uint32_t>(misleading(uint64_t{m_random()}, kind));
    }
}

TEST_P(Sort, TilesShrinkToFillTheLastRound) {
    Tuning large = tuning();
    const Shape shape = {256, 43, 2, 4, 1};
    large.sortTiers[0] = {kMostItems, {shape, {256, 29, 2, 4}, {256, 21, 2, 4}, {256, 17, 2, 4}}};
    m_primitives.handle()->trialTuning = large;
    const size_t round = size_t{shape.tile()} * shape.blocksPerUnit * store().limits.computeUnits;
    const auto scratchFor = [&](size_t count) {
        oroScratch scratch = {};
        m_primitives.sort<uint32_t>(nullptr, nullptr, count, {}, {nullptr, &scratch});
        return scratch.size;
    };
    const size_t addedRows = (scratchFor(3 * round + 1) - scratchFor(3 * round)) / sortRowBytes(false);
    EXPECT_GE(addedRows, round / shape.tile() - 1);
    for (const size_t count : {round + 1, round * 8 / 5, 2 * round + 1}) check<uint32_t>(count);
    check<uint32_t>(round + 1, 0, 0); // only a copy
}

TEST_P(Sort, StaysWithinABudgetOfSharedMemory) {
    EXPECT_TEXT(thrownBy([&] { m_primitives.setSharedMemoryBudget(48); }), "at least 49152");
    m_primitives.setSharedMemoryBudget(kLeastBudget);
    for (const size_t count : {size_t{2000}, isSoftware() ? size_t{40'000} : size_t{5'000'000}}) {
        check<uint64_t, uint32_t>(count);
        const Tuning within = tuningFor(store().limits, kLeastBudget);
        const Kernels& used =
            store().find(sortVariant(within, count, kNumbers[oroDataTypeUint64], 4, true), {kLeastBudget});
        ASSERT_NE(used.program(), nullptr) << "the sort did not use this kernel";
        const int fixed = fetch(oroFuncGetAttribute, ORO_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, used.function(0));
        EXPECT_LE(used.sharedBytes() + static_cast<unsigned>(fixed), kLeastBudget);
    }
}

// A real key that is largest in one digit must not lose its place in the last tile to a filler.
TEST_P(Sort, KeysThatLookLikeFillersStay) {
    for (const size_t count : {size_t{77}, oneBlockTile() + size_t{77}})
        for (int round = 0; round < 6; ++round) {
            std::vector<uint32_t> keys = keysOfKind<uint32_t>(count, 0);
            for (size_t i = count - 40; i < count; ++i) keys[i] = i % 2 == 0 ? keys[i] | 0xffffU : keys[i] & ~0xffffU;
            checkKeys<uint32_t>(keys);
            checkKeys<uint32_t, uint32_t>(keys);
        }
}

TEST_P(Sort, TilesAreRankedAgainWhenLanesComeOutOfOrder) {
    const bool isHostile = !platform::variable("ORO_HOST_HOSTILE").empty();
    for (const size_t count : {size_t{1000}, 3 * oneBlockTile()}) {
        const int before = counter("rerankedTiles", variantFor(count, oroDataTypeUint32, 4));
        // On more bits, a device with many units would rank the few keys by counting, with no atomics.
        checkKeys<uint32_t, uint32_t>(keysOfKind<uint32_t>(count + 2, 0), 0, 24);
        const int reranked = counter("rerankedTiles", variantFor(count, oroDataTypeUint32, 4)) - before;
        EXPECT_TRUE(!isHost() || (reranked > 0) == isHostile) << reranked << " of " << count << " items";
    }
}

TEST_P(Sort, RadixSortSortsExactlyItsBits) {
    OrochiUtils utils;
    std::vector<Oro::RadixSort> sorters;
    sorters.emplace_back(m_device, utils);
    const Oro::Buffer<uint32_t> keys({0x13, 0x22, 0x03, 0x31}), values({0, 1, 2, 3}), keysOut(4), valuesOut(4);
    sorters[0].sort({keys.data(), values.data()}, {keysOut.data(), valuesOut.data()}, 4, 0, 4);
    EXPECT_EQ(valuesOut.download(), (std::vector<uint32_t>{3, 1, 0, 2}));
    sorters[0].sort(keys.data(), keysOut.data(), 4, 0, 32);
    EXPECT_EQ(keysOut.download(), (std::vector<uint32_t>{0x03, 0x13, 0x22, 0x31}));
}

TEST_P(Sort, BadCallsWriteNothing) {
    const Ints before = counting(40000, -7);
    const Oro::Buffer<int> buffer(before), spare(1000);
    int* const p = buffer.data();
    oroScratch tooSmall = {spare.data(), 4000};
    EXPECT_TEXT(thrownBy([&] { m_primitives.sort(p, p + 1, 100); }), "keysOut overlaps keysIn");
    EXPECT_TEXT(thrownBy([&] { m_primitives.sort<int>(nullptr, p, 100); }), "keysIn is null");
    EXPECT_TEXT(thrownBy([&] { m_primitives.sort(p, p, 100, {false, false, 9, 8}); }), "not a range");
    EXPECT_TEXT(thrownBy([&] { m_primitives.sort(p, p, 100, {false, false, 0, 33}); }), "not a range");
    EXPECT_TEXT(thrownBy([&] { m_primitives.sortPairs(p, p + 100, p + 200, p + 150, 100); }), "valuesOut overlaps");
    EXPECT_TEXT(thrownBy([&] {
                    m_primitives.sort(p, p, 40000, {}, {nullptr, &tooSmall});
                }),
                "the scratch has 4000 bytes");
    EXPECT_TEXT(thrownBy([&] { m_primitives.sort(p, p, UINT64_MAX); }), "more than the limit");
    EXPECT_TEXT(thrownBy([&] { m_primitives.partitionIf(p, p, 100, nullptr, "x < 0"); }), "output overlaps input");
    EXPECT_TEXT(thrownBy([&] { m_primitives.inclusiveScan(p, p, 100, "a + c"); }), "expression.h");
    EXPECT_EQ(buffer.download(), before);
}

DEVICE_SUITE(Sort);

} // namespace
} // namespace orochi::test
