#include "primitives_fixture.h"

#include <ParallelPrimitives/RadixSort.h>
#include <ParallelPrimitives/sorting.h>

namespace orochi::test {
namespace {

using namespace primitives;

template <class Key>
using BitsOf = std::conditional_t<sizeof(Key) == 4, uint32_t, uint64_t>;

template <class Key>
BitsOf<Key> rankOf(BitsOf<Key> bits) {
    constexpr BitsOf<Key> kSign = BitsOf<Key>{1} << (sizeof(Key) * 8 - 1);
    if (std::is_floating_point_v<Key> && (bits & kSign) != 0) return ~bits;
    return std::is_signed_v<Key> ? bits ^ kSign : bits;
}

class Sort : public WithPrimitives {
protected:
    Variant variantFor(size_t count, oroDataType type, size_t valueSize) const {
        return sortVariant(tuning(), count, kNumbers[type], static_cast<unsigned>(valueSize), true);
    }

    size_t oneBlockTile() const {
        size_t most = 0;
        for (Variant next; (next = variantFor(most + 1, oroDataTypeUint32, 0)).algorithm == &kSmallSort;)
            most = next.shape.tile();
        return most;
    }

    /// Counts on both sides of each tile and tier boundary.
    std::vector<size_t> boundaries(oroDataType type, size_t valueSize) const {
        const size_t shortTile = variantFor(1, type, valueSize).shape.tile();
        std::vector<size_t> counts = {0, 1, 33, shortTile, shortTile + 1}, limits = {oneBlockTile()};
        // For large items the host's reference would take too long.
        const size_t most = kNumbers[type].size + valueSize > 8 ? 1U << 22U : 1U << 24U;
        for (size_t limit = 1U << 15U; limit <= most; limit += 1U << 15U)
            if (variantFor(limit, type, valueSize).identity() != variantFor(limit + 1, type, valueSize).identity())
                limits.push_back(limit);
        for (const size_t limit : limits) {
            const size_t tile = variantFor(limit + 1, type, valueSize).shape.tile(), whole = (limit / tile + 2) * tile;
            counts.insert(counts.end(), {limit, limit + 1});
            if (limit <= (1U << 22U)) counts.insert(counts.end(), {whole - 1, whole, whole + 1});
        }
        return counts;
    }

    static constexpr uint64_t kKinds = 8;

    template <class Bits>
    std::vector<Bits> keysOfKind(size_t count, uint64_t kind) {
        const uint64_t constant = m_random(), varying = 0xffULL << m_random() % 4 * 8;
        std::vector<Bits> keys(count);
        for (size_t i = 0; i < count; ++i) {
            const uint64_t bits = m_random();
            const uint64_t kinds[kKinds] = {bits,
                                            bits & m_random() & m_random(),
                                            constant,
                                            (count - i) / 7,
                                            constant ^ (bits & varying),
                                            ~(bits % 3),
                                            i / 23 * constant,
                                            bits % 10 == 0 ? bits : constant};
            keys[i] = static_cast<Bits>(kinds[kind]);
        }
        return keys;
    }

    /// A counter of the kernel that sorts so many items of all bits.
    int counter(const char* name, size_t count, oroDataType type, size_t valueSize) const {
        Kernels& kernels = store().find(variantFor(count, type, valueSize));
        Oro::check(kernels.load(), name);
        return readInts(fetch(oroProgramGetGlobal, nullptr, kernels.program(), name), 1)[0];
    }

    template <class Key, class Value = void>
    void check(size_t count, unsigned beginBit = 0, unsigned endBit = sizeof(Key) * 8) {
        checkKeys<Key, Value>(keysOfKind<BitsOf<Key>>(count + 2, m_random() % kKinds), beginBit, endBit);
    }

    // Sorts all but the first and last key, so that the buffers are only element-aligned, with a random direction and
    // treatment of the input.
    template <class Key, class Value = void>
    void checkKeys(const std::vector<BitsOf<Key>>& keys, unsigned beginBit = 0, unsigned endBit = sizeof(Key) * 8) {
        using Bits = BitsOf<Key>;
        const size_t count = keys.size() - 2;
        using Stored = std::conditional_t<std::is_void_v<Value>, uint32_t, Value>;
        const Oro::SortOptions options = {m_random() % 2 == 0, m_random() % 3 == 0, beginBit, endBit};
        const bool isInPlace = m_random() % 3 == 0;
        SCOPED_TRACE(concat(count, " items, bits ", beginBit, '-', endBit, ", descending ", options.descending,
                            ", overwriting ", options.overwriteInput, ", in place ", isInPlace));
        std::vector<Stored> values(count + 2);
        std::iota(values.begin(), values.end(), Stored{0});
        const Oro::Buffer<Bits> keysIn(keys), keysApart(keys);
        const Oro::Buffer<Stored> valuesIn(values), valuesApart(values);
        const auto& keysOut = isInPlace ? keysIn : keysApart;
        const auto& valuesOut = isInPlace ? valuesIn : valuesApart;
        const auto second = [](const Oro::Buffer<Bits>& buffer) { return reinterpret_cast<Key*>(buffer.data() + 1); };
        if (std::is_void_v<Value>)
            m_primitives.sort(second(keysIn), second(keysOut), count, options);
        else
            m_primitives.sortPairs(second(keysIn), second(keysOut), valuesIn.data() + 1, valuesOut.data() + 1, count,
                                   options);

        const auto field = [&](Stored i) {
            return beginBit == endBit ? 0
                                      : static_cast<Bits>(rankOf<Key>(keys[i]) << (sizeof(Key) * 8 - endBit)) >>
                                            (sizeof(Key) * 8 - endBit + beginBit);
        };
        std::stable_sort(values.begin() + 1, values.end() - 1, [&](Stored a, Stored b) {
            return options.descending ? field(a) > field(b) : field(a) < field(b);
        });
        std::vector<Bits> sorted(count + 2);
        std::transform(values.begin(), values.end(), sorted.begin(), [&](Stored i) { return keys[i]; });
        EXPECT_TRUE(keysOut.download() == sorted);
        EXPECT_TRUE(std::is_void_v<Value> || valuesOut.download() == values);
        EXPECT_TRUE(isInPlace || options.overwriteInput || keysIn.download() == keys);
    }

    template <class Key, class Value = void>
    void checkBoundaries() {
        const size_t valueSize =
            std::is_void_v<Value> ? 0 : sizeof(std::conditional_t<std::is_void_v<Value>, char, Value>);
        for (const size_t count : boundaries(sizeof(Key) == 4 ? oroDataTypeUint32 : oroDataTypeUint64, valueSize))
            check<Key, Value>(count);
    }
};

TEST_P(Sort, Keys32) { checkBoundaries<uint32_t>(), checkBoundaries<int32_t>(); }
TEST_P(Sort, Keys64) { checkBoundaries<int64_t>(); }
TEST_P(Sort, Pairs32) { checkBoundaries<uint32_t, uint32_t>(); }
TEST_P(Sort, FloatsWithWideValues) { checkBoundaries<float, uint64_t>(); }
TEST_P(Sort, DoublesWithWideValues) { checkBoundaries<double, uint64_t>(); }

TEST_P(Sort, EveryBitRange) {
    const size_t beyondOneTile = oneBlockTile() + 77;
    for (unsigned begin = 0; begin <= 32; ++begin)
        for (unsigned end = begin; end <= 32; ++end)
            check<uint32_t>(isHost() && m_random() % 8 != 0 ? 100 : beyondOneTile, begin, end);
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
        for (const size_t count : {oneTile - 9, isHost() ? 40'000 : size_t{1'500'000}}) {
            checkKeys<uint32_t>(keysOfKind<uint32_t>(count, kind));
            checkKeys<uint32_t, uint32_t>(keysOfKind<uint32_t>(count, kind));
        }
}

TEST_P(Sort, KeysThatMisleadASample) {
    const size_t count = isHost() ? 12'000 : 3'000'000;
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

TEST_P(Sort, StaysWithinABudgetOfSharedMemory) {
    EXPECT_TEXT(thrownBy([&] { m_primitives.setSharedMemoryBudget(48); }), "at least 49152");
    m_primitives.setSharedMemoryBudget(kLeastBudget);
    for (const size_t count : {size_t{2000}, isHost() ? size_t{40'000} : size_t{5'000'000}}) {
        check<uint64_t, uint32_t>(count);
        const Tuning within = tuningFor(store().limits, kLeastBudget);
        const Kernels& used =
            store().find(sortVariant(within, count, kNumbers[oroDataTypeUint64], 4, true), false, kLeastBudget);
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
        const int before = counter("rerankedTiles", count, oroDataTypeUint32, 4);
        checkKeys<uint32_t, uint32_t>(keysOfKind<uint32_t>(count + 2, 0));
        const int reranked = counter("rerankedTiles", count, oroDataTypeUint32, 4) - before;
        EXPECT_TRUE(!isHost() || (reranked > 0) == isHostile) << reranked << " of " << count << " items";
    }
}

TEST_P(Sort, LowDigitsAreSkippedOnlyWhereTheHighOnesTellKeysApart) {
    const size_t count = isHost() ? 20'000 : 2'000'000;
    const auto settlesTies = [&](const std::vector<uint64_t>& keys) {
        const int before = counter("settlingSteps", count, oroDataTypeUint64, 4);
        checkKeys<uint64_t, uint32_t>(keys);
        return counter("settlingSteps", count, oroDataTypeUint64, 4) != before;
    };
    std::vector<uint64_t> keys = keysOfKind<uint64_t>(count + 2, 0);
    EXPECT_TRUE(settlesTies(keys) || settlesTies(keys) || settlesTies(keys)); // 1 sample in 2000 is unlucky

    // Each digit alone looks random here, but the high six have only 100 values together.
    for (uint64_t& key : keys) key = (key >> 16U) % 100 * 0x9e3779b97f4a7c15U << 16U | (key & 0xffffU);
    EXPECT_FALSE(settlesTies(keys));
}

TEST_P(Sort, TiesInTheHighDigitsAreSettledStably) {
    const size_t count = isHost() ? 20'000 : 2'000'000, longRun = isHost() ? 15 : 150;
    const int before = counter("settlingSteps", count, oroDataTypeUint64, 0);
    for (int round = 0; round < 3; ++round) {
        std::vector<uint64_t> keys = keysOfKind<uint64_t>(count + 2, 0);
        for (size_t i = 0; i < count / 8; ++i) keys[m_random() % count] = keys[m_random() % count] ^ m_random() % 3;
        for (const uint64_t run : {uint64_t{0}, ~uint64_t{0}, uint64_t{1} << 63U, uint64_t{m_random()}})
            for (size_t i = 0; i < longRun; ++i) keys[m_random() % count] = run ^ m_random() % 64;
        checkKeys<uint64_t>(keys);
        checkKeys<double, uint64_t>(keys);
        checkKeys<uint64_t, uint32_t>(keys, 1, 61);
    }
    EXPECT_GT(counter("settlingSteps", count, oroDataTypeUint64, 0), before);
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
