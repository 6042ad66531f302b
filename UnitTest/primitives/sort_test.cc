#include "../conformance/device.h"

#include <ParallelPrimitives/RadixSort.h>
#include <ParallelPrimitives/call.h>

#include <cstring>
#include <random>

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

class Sort : public OnDevice {
protected:
    const Tuning& tuning() const { return tuningFor(Oro::Device::fromHandle(m_device).target()); }

    /// Counts on both sides of each tile and tier boundary.
    std::vector<size_t> boundaries(oroDataType type, size_t valueSize) const {
        std::vector<size_t> counts = {0, 1, 33};
        for (size_t limit = tuning().oneBlockSort.tile(), tier = 0; limit != SIZE_MAX;
             limit = tuning().sort[tier++].mostItems) {
            if (limit > (1U << 22U) && sizeOf(type) + valueSize > 8) break; // the host's reference would take too long
            const size_t tile = sortVariant(tuning(), limit + 1, type, valueSize, true).shape.tile(),
                         whole = (limit / tile + 2) * tile;
            counts.insert(counts.end(), {limit, limit + 1});
            if (limit <= (1U << 22U)) counts.insert(counts.end(), {whole - 1, whole, whole + 1});
        }
        return counts;
    }

    template <class Bits>
    std::vector<Bits> randomKeys(size_t count) {
        const uint64_t kind = m_random() % 6, constant = m_random(), varying = 0xffULL << m_random() % 4 * 8;
        std::vector<Bits> keys(count);
        for (size_t i = 0; i < count; ++i) {
            const uint64_t bits = m_random();
            const uint64_t kinds[] = {
                bits,       bits & m_random() & m_random(), constant, (count - i) / 7, constant ^ (bits & varying),
                ~(bits % 3)};
            keys[i] = static_cast<Bits>(kinds[kind]);
        }
        return keys;
    }

    // With a random direction and treatment of the input, and buffers that are only element-aligned.
    template <class Key, class Value = void>
    void check(size_t count, unsigned beginBit = 0, unsigned endBit = sizeof(Key) * 8) {
        using Bits = BitsOf<Key>;
        using Stored = std::conditional_t<std::is_void_v<Value>, uint32_t, Value>;
        const Oro::SortOptions options = {m_random() % 2 == 0, m_random() % 3 == 0, beginBit, endBit};
        const bool isInPlace = m_random() % 3 == 0;
        SCOPED_TRACE(concat(count, " items, bits ", beginBit, '-', endBit, ", descending ", options.descending,
                            ", overwriting ", options.overwriteInput, ", in place ", isInPlace));
        const std::vector<Bits> keys = randomKeys<Bits>(count + 2);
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

    const Oro::Primitives m_primitives;
    std::mt19937_64 m_random{2026};
};

TEST_P(Sort, Keys32) { checkBoundaries<uint32_t>(), checkBoundaries<int32_t>(); }
TEST_P(Sort, Keys64) { checkBoundaries<int64_t>(); }
TEST_P(Sort, Pairs32) { checkBoundaries<uint32_t, uint32_t>(); }
TEST_P(Sort, FloatsWithWideValues) { checkBoundaries<float, uint64_t>(); }
TEST_P(Sort, DoublesWithWideValues) { checkBoundaries<double, uint64_t>(); }

TEST_P(Sort, EveryBitRange) {
    const size_t beyondOneTile = tuning().oneBlockSort.tile() + 77;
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

TEST_P(Sort, TilesAreRankedAgainWhenLanesComeOutOfOrder) {
    const size_t count = 3 * size_t{tuning().oneBlockSort.tile()};
    for (int i = 0; i < 4; ++i) check<uint32_t, uint32_t>(count);
    Kernels kernels;
    ASSERT_ORO(loadKernels(kernels, sortVariant(tuning(), count, oroDataTypeUint32, 4, true), fetch(oroCtxGetId)));
    const int reranked = readInts(fetch(oroProgramGetGlobal, nullptr, kernels.program, "rerankedTiles"), 1)[0];
    EXPECT_TRUE(!isHost() || (reranked > 0) == !platform::variable("ORO_HOST_HOSTILE").empty()) << reranked;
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
