// One cell of the search for cliffs: a call, its types, its size and its data. We, CUB and the host are given the same.
#pragma once

#include "patterns.h"

#include <cstddef>
#include <string>
#include <vector>

namespace orochi::bench {

enum class Call {
    Sort,
    SegmentedSort,
    MergeSort,
    TopK,
    Scan,
    Reduce,
    SegmentedSum,
    Select,
    Partition,
    SumByKey,
    Histogram
};

enum class ItemType { Uint8, Uint16, Uint32, Float32, Uint64 };

/// What a merge sort orders by its first member, or a sort moves as a value.
template <size_t Words>
struct Record {
    uint32_t words[Words];

    ORO_BENCH_ANYWHERE bool operator<(const Record& other) const { return words[0] < other.words[0]; }
};

struct NoValue {};

struct Cell {
    uint64_t seed;
    Call call;
    ItemType type;
    unsigned valueBytes; ///< a merge sort with 12 takes records as its keys, and no values
    unsigned skipped;    ///< every array starts so many items after an aligned address
    Pattern items;
    uint64_t groups;               ///< the bins, or k
    std::vector<uint32_t> offsets; ///< of the segments
    std::string lengths;           ///< says how those are made

    /// The same seed and counts always give the same cell. Any 20 seeds in a row have every call, and 7 of them sort.
    static Cell from(uint64_t seed, uint64_t leastCount, uint64_t mostCount);

    std::string name() const;

    /// The rest of what the seed has chosen.
    std::string description() const;
};

/// A cell's arrays, in host or device memory.
struct Operands {
    void *items, *values;
    void *output, *secondOutput; ///< the second has values, or the sums by key
    uint64_t* resultCount;
    const uint32_t* offsets;
};

/// Calls `visit(call, item, value)` with a constant and two types, for only those that go together.
template <class Visit>
void withTypesOf(const Cell& cell, Visit visit) {
    const auto withWideInteger = [&](auto call, auto value) {
        if (cell.type == ItemType::Uint32) return visit(call, uint32_t(), value);
        visit(call, uint64_t(), value);
    };
    const auto withInteger = [&](auto call, auto value) {
        if (cell.type == ItemType::Uint8) return visit(call, uint8_t(), value);
        if (cell.type == ItemType::Uint16) return visit(call, uint16_t(), value);
        withWideInteger(call, value);
    };
    const auto withNumber = [&](auto call, auto value) {
        cell.type == ItemType::Float32 ? visit(call, float(), value) : withInteger(call, value);
    };
    const auto withKeysOrPairs = [&](auto call) {
        cell.valueBytes == 0 ? withNumber(call, NoValue()) : withNumber(call, uint32_t());
    };
#define ORO_CALL(name) std::integral_constant<Call, Call::name>()
    switch (cell.call) {
    case Call::Sort:
        if (cell.valueBytes == 1) return withWideInteger(ORO_CALL(Sort), uint8_t());
        if (cell.valueBytes == 2) return withWideInteger(ORO_CALL(Sort), uint16_t());
        if (cell.valueBytes == 8) return withWideInteger(ORO_CALL(Sort), uint64_t());
        if (cell.valueBytes == 12) return withWideInteger(ORO_CALL(Sort), Record<3>());
        return withKeysOrPairs(ORO_CALL(Sort));
    case Call::SegmentedSort: return withKeysOrPairs(ORO_CALL(SegmentedSort));
    case Call::MergeSort:
        return cell.valueBytes == 12 ? visit(ORO_CALL(MergeSort), Record<3>(), NoValue())
                                     : withKeysOrPairs(ORO_CALL(MergeSort));
    case Call::TopK: return withKeysOrPairs(ORO_CALL(TopK));
    case Call::Scan: return withInteger(ORO_CALL(Scan), NoValue());
    case Call::Reduce: return withInteger(ORO_CALL(Reduce), NoValue());
    case Call::SegmentedSum: return withInteger(ORO_CALL(SegmentedSum), NoValue());
    case Call::Select: return withNumber(ORO_CALL(Select), NoValue());
    case Call::Partition: return withNumber(ORO_CALL(Partition), NoValue());
    case Call::SumByKey: return withInteger(ORO_CALL(SumByKey), uint32_t());
    case Call::Histogram: return withNumber(ORO_CALL(Histogram), NoValue());
    }
#undef ORO_CALL
}

/// An item of any of these types. A record's other words tell it from its equals.
template <class T>
ORO_BENCH_ANYWHERE T itemAt(const Pattern& pattern, uint64_t index) {
    if constexpr (std::is_arithmetic_v<T>)
        return pattern.at<T>(index);
    else
        return {{pattern.at<uint32_t>(index), static_cast<uint32_t>(index), static_cast<uint32_t>(~index)}};
}

/// What goes with the items.
constexpr Pattern valuesOf(uint64_t count) { return {count, count, Spread::Uniform, 64}; }

/// A selection keeps the items below this one.
template <class T>
T limitOf(const Cell& cell) {
    return cell.items.at<T>(mixed(cell.seed) % cell.items.count);
}

/// A histogram's bins run from 0 to this.
inline int64_t rangeOf(const Cell& cell) { return int64_t{1} << (cell.items.bits - cell.items.fractionBits); }

/// Fills the inputs, and computes what the standard library gives.
void fillOnHost(const Cell& cell, const Operands& operands);
void runOnHost(const Cell& cell, const Operands& operands);

/// The same in the default stream. With null scratch it only sets the size, which is 0 if this CUB lacks the call.
void fillWithCuda(const Cell& cell, const Operands& operands);
void runCubCell(const Cell& cell, const Operands& operands, void* scratch, size_t& size);

} // namespace orochi::bench
