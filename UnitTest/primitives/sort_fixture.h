// Checks sorts against the host's.
#pragma once

#include "primitives_fixture.h"

#include <ParallelPrimitives/sort/sorting.h>

namespace orochi::test {

using namespace primitives;

template <class Key>
using BitsOf = std::conditional_t<sizeof(Key) == 4, uint32_t, uint64_t>;

template <class Key>
BitsOf<Key> rankOf(BitsOf<Key> bits) {
    constexpr BitsOf<Key> kSign = BitsOf<Key>{1} << (sizeof(Key) * 8 - 1);
    if (std::is_floating_point_v<Key> && (bits & kSign) != 0) return ~bits;
    return std::is_signed_v<Key> ? bits ^ kSign : bits;
}

class WithSorts : public WithPrimitives {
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
        const auto differ = [&](size_t a, size_t b) {
            return variantFor(a, type, valueSize).identity() != variantFor(b, type, valueSize).identity();
        };
        constexpr size_t kStep = 1U << 15U;
        for (size_t start = kStep; start <= most; start += kStep) {
            if (!differ(start, start + kStep)) continue;
            size_t limit = start;
            while (!differ(start, limit + 1)) ++limit;
            limits.push_back(limit);
        }
        for (const size_t limit : limits) {
            const size_t tile = variantFor(limit + 1, type, valueSize).shape.tile(), whole = (limit / tile + 2) * tile;
            counts.insert(counts.end(), {limit, limit + 1});
            if (limit <= (3U << 20U)) counts.insert(counts.end(), {whole - 1, whole, whole + 1});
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

    static int counter(const char* name, const Variant& variant) {
        Kernels& kernels = store().find(variant);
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

} // namespace orochi::test
