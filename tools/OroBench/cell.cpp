#include "cell.h"

#include <Orochi/platform/text.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <numeric>

namespace orochi::bench {
namespace {

constexpr const char* kCallNames[] = {"sort",      "segmented-sort", "merge-sort",    "top-k",
                                      "scan",      "reduce",         "segmented-sum", "select",
                                      "partition", "sum-by-key",     "histogram"};
constexpr const char* kTypeNames[] = {"u8", "u16", "u32", "f32", "u64"};
constexpr unsigned kTypeBits[] = {8, 16, 32, 32, 64};
constexpr const char* kSpreadNames[] = {"uniform", "bell", "skewed", "clustered", "rising", "falling"};

/// Unlike a distribution of the standard library, it gives the same numbers everywhere.
class Dice {
public:
    explicit Dice(uint64_t seed) : m_state(mixed(seed + 1)) {}

    uint64_t below(uint64_t limit) { return mixed(++m_state) % limit; }
    bool oneIn(uint64_t chances) { return below(chances) == 0; }

    template <class T>
    T among(std::initializer_list<T> choices) {
        return choices.begin()[below(choices.size())];
    }

    /// Each power of two is about as likely.
    uint64_t between(uint64_t least, uint64_t most) {
        unsigned doublings = 0;
        while (least << (doublings + 1) <= most) ++doublings;
        const uint64_t start = least << below(doublings + 1);
        return std::min(start + below(start), most);
    }

private:
    uint64_t m_state;
};

Pattern patternFor(Dice& dice, uint64_t count, unsigned bits) {
    Pattern p = {dice.below(UINT64_MAX), count, static_cast<Spread>(dice.below(std::size(kSpreadNames)))};
    p.bits = dice.oneIn(4) ? bits - static_cast<unsigned>(dice.below(bits * 3 / 4)) : bits;
    if (dice.oneIn(5)) p.runLength = dice.between(2, 5000);
    if (dice.oneIn(4)) p.distinct = dice.between(1, count);
    if (dice.oneIn(5)) p.heavyPercent = dice.among({10U, 50U, 90U});
    if (dice.oneIn(4)) p.strayPercent = dice.among({1U, 5U});
    p.repeatsBytes = dice.oneIn(6);
    if (dice.oneIn(4)) {
        const uint64_t field = (uint64_t{2} << dice.below(12)) - 1;
        p.constantField = field << dice.below(p.bits);
    }
    return p;
}

void cutIntoSegments(Cell& cell, Dice& dice) {
    const uint64_t count = cell.items.count, length = dice.between(std::min<uint64_t>(4, count), count),
                   kind = dice.below(4);
    const std::string names[] = {concat("of ", length), concat("of up to ", length), "by a power law",
                                 concat("of ", length, " and then seven of 20")};
    cell.lengths = names[kind];
    for (cell.offsets = {0}; cell.offsets.back() < count;) {
        const uint64_t lengths[] = {length, dice.below(length + 1), count / (dice.below(count) + 1),
                                    cell.offsets.size() % 8 == 1 ? length : 20};
        cell.offsets.push_back(static_cast<uint32_t>(std::min(cell.offsets.back() + lengths[kind], count)));
    }
}

template <class Key, class Value>
void sortOnHost(const Cell& cell, const Operands& on) {
    const auto* const keys = static_cast<const Key*>(on.items);
    std::vector<uint32_t> order(cell.items.count);
    std::iota(order.begin(), order.end(), 0U);
    const auto isBefore = [&](uint32_t a, uint32_t b) { return keys[a] < keys[b]; };
    if (cell.offsets.empty()) std::stable_sort(order.begin(), order.end(), isBefore);
    for (size_t i = 1; i < cell.offsets.size(); ++i)
        std::stable_sort(order.begin() + cell.offsets[i - 1], order.begin() + cell.offsets[i], isBefore);
    for (size_t i = 0; i < order.size(); ++i) {
        static_cast<Key*>(on.output)[i] = keys[order[i]];
        if constexpr (!std::is_same_v<Value, NoValue>)
            static_cast<Value*>(on.secondOutput)[i] = static_cast<const Value*>(on.values)[order[i]];
    }
}

template <class Key, class Value>
void topKOnHost(const Cell& cell, const Operands& on) {
    const auto* const keys = static_cast<const Key*>(on.items);
    std::vector<Key> greatest(keys, keys + cell.items.count);
    const auto last = greatest.begin() + static_cast<ptrdiff_t>(cell.groups) - 1;
    std::nth_element(greatest.begin(), last, greatest.end(), std::greater<>());
    auto ties = std::count(greatest.begin(), last + 1, *last);
    for (size_t i = 0, kept = 0; kept < cell.groups; ++i) {
        if (keys[i] < *last || (keys[i] == *last && ties-- <= 0)) continue;
        if constexpr (!std::is_same_v<Value, NoValue>)
            static_cast<Value*>(on.secondOutput)[kept] = static_cast<const Value*>(on.values)[i];
        static_cast<Key*>(on.output)[kept++] = keys[i];
    }
}

template <Call Which, class T>
void streamOnHost(const Cell& cell, const Operands& on) {
    const T *const in = static_cast<const T*>(on.items), *const end = in + cell.items.count;
    T* const out = static_cast<T*>(on.output);
    const auto add = [](T a, T b) { return static_cast<T>(a + b); };
    if (Which == Call::Scan) std::exclusive_scan(in, end, out, T(), add);
    if (Which == Call::Reduce) *out = std::accumulate(in, end, T(), add);
    for (size_t i = 1; i < cell.offsets.size(); ++i)
        out[i - 1] = std::accumulate(in + cell.offsets[i - 1], in + cell.offsets[i], T(), add);
    if (Which == Call::Select || Which == Call::Partition) {
        const auto isKept = [limit = limitOf<T>(cell)](T x) { return x < limit; };
        T* const rest = std::copy_if(in, end, out, isKept);
        *on.resultCount = static_cast<uint64_t>(rest - out);
        if (Which == Call::Partition)
            std::remove_copy_if(in, end, std::reverse_iterator(out + cell.items.count), isKept);
    }
    for (uint64_t i = 0, &runs = *on.resultCount; Which == Call::SumByKey && i < cell.items.count; ++i) {
        if (i == 0 || in[i] != in[i - 1]) out[runs++] = in[i];
        static_cast<uint32_t*>(on.secondOutput)[runs - 1] += static_cast<const uint32_t*>(on.values)[i];
    }
    const double binWidth =
        Which == Call::Histogram ? static_cast<double>(rangeOf(cell)) / static_cast<double>(cell.groups) : 0;
    for (const T* item = in; Which == Call::Histogram && item != end; ++item)
        ++static_cast<uint32_t*>(on.output)[static_cast<size_t>(static_cast<double>(*item) / binWidth)];
}

} // namespace

Cell Cell::from(uint64_t seed, uint64_t leastCount, uint64_t mostCount) {
    constexpr Call kTurns[] = {Call::Sort,      Call::Scan,      Call::SegmentedSort, Call::Sort,
                               Call::Histogram, Call::MergeSort, Call::Sort,          Call::Select,
                               Call::TopK,      Call::Sort,      Call::SegmentedSum,  Call::SegmentedSort,
                               Call::Sort,      Call::Reduce,    Call::Partition,     Call::Sort,
                               Call::SumByKey,  Call::MergeSort, Call::Sort,          Call::Histogram};
    Dice dice(seed);
    Cell cell = {};
    cell.seed = seed;
    cell.call = kTurns[seed % std::size(kTurns)];
    cell.type = dice.among({ItemType::Uint8, ItemType::Uint16, ItemType::Uint32, ItemType::Uint32, ItemType::Float32,
                            ItemType::Float32, ItemType::Uint64, ItemType::Uint64});
    const bool adds = cell.call == Call::Scan || cell.call == Call::Reduce || cell.call == Call::SegmentedSum ||
                      cell.call == Call::SumByKey;
    if (adds && cell.type == ItemType::Float32) cell.type = ItemType::Uint32; // the order of a sum changes its bits
    const bool isWideInteger = cell.type == ItemType::Uint32 || cell.type == ItemType::Uint64;
    if (cell.call <= Call::TopK) cell.valueBytes = dice.among({0U, 4U});
    if (cell.call == Call::Sort && isWideInteger && dice.oneIn(3)) cell.valueBytes = dice.among({1U, 2U, 8U, 12U});
    if (cell.call == Call::MergeSort && dice.oneIn(3)) cell.valueBytes = 12, cell.type = ItemType::Uint32;
    if (cell.call == Call::SumByKey) cell.valueBytes = 4;
    cell.skipped = dice.among({0U, 0U, 1U, 3U});
    const uint64_t count = dice.between(leastCount, mostCount);
    const unsigned typeBits = kTypeBits[static_cast<size_t>(cell.type)];
    Pattern& p = cell.items = patternFor(dice, count, typeBits);
    if (cell.type == ItemType::Float32) p.fractionBits = p.bits - dice.among({0U, 3U, 8U}), p.isCentred = dice.oneIn(2);
    if (cell.call == Call::SegmentedSort || cell.call == Call::SegmentedSum) cutIntoSegments(cell, dice);
    if (cell.call == Call::TopK) cell.groups = dice.between(1, count);
    if (cell.call == Call::Histogram) {
        // Narrow bins suit CUB, which divides. With powers of two every way of rounding gives the same bins.
        const unsigned binBits = std::min(dice.among({4U, 8U, 12U, 14U, 16U, 20U}), typeBits);
        cell.groups = uint64_t{1} << binBits;
        p.bits = std::min(binBits + 2, typeBits);
        p.fractionBits = cell.type == ItemType::Float32 ? 2 : 0, p.isCentred = false;
    }
    return cell;
}

std::string Cell::name() const {
    return concat("cliffs/", kCallNames[static_cast<size_t>(call)], '/', kTypeNames[static_cast<size_t>(type)],
                  valueBytes != 0 ? concat('+', valueBytes) : "", '/', seed);
}

std::string Cell::description() const {
    const Pattern& p = items;
    std::vector<std::string> parts = {concat(kSpreadNames[static_cast<size_t>(p.spread)], " on ", p.bits, " bits")};
    const auto add = [&](bool holds, const auto&... words) {
        if (holds) parts.push_back(concat(words...));
    };
    add(p.runLength != 1, "runs of ", p.runLength);
    add(p.distinct != 0, p.distinct, " values");
    add(p.heavyPercent != 0, p.heavyPercent, "% equal");
    add(p.strayPercent != 0, p.strayPercent, "% strays");
    add(p.repeatsBytes, "repeated bytes");
    add(p.constantField != 0, "a constant field");
    add(skipped != 0, skipped, " items off alignment");
    add(!lengths.empty(), "segments ", lengths);
    add(groups != 0, call == Call::TopK ? "k = " : "bins = ", groups);
    return join(parts, ", ");
}

void fillOnHost(const Cell& cell, const Operands& on) {
    withTypesOf(cell, [&](auto /*call*/, auto item, auto value) {
        using Value = decltype(value);
        for (uint64_t i = 0; i < cell.items.count; ++i) {
            static_cast<decltype(item)*>(on.items)[i] = itemAt<decltype(item)>(cell.items, i);
            if constexpr (!std::is_same_v<Value, NoValue>)
                static_cast<Value*>(on.values)[i] = itemAt<Value>(valuesOf(cell.items.count), i);
        }
    });
}

void runOnHost(const Cell& cell, const Operands& on) {
    withTypesOf(cell, [&](auto call, auto item, auto value) {
        if constexpr (decltype(call)::value == Call::TopK)
            topKOnHost<decltype(item), decltype(value)>(cell, on);
        else if constexpr (decltype(call)::value < Call::TopK)
            sortOnHost<decltype(item), decltype(value)>(cell, on);
        else
            streamOnHost<decltype(call)::value, decltype(item)>(cell, on);
    });
}

} // namespace orochi::bench
