// Searches seeded cells for those in which CUB is faster, and checks each result.
#include "bench.h"
#include "cell.h"
#include "comparing.h"

#include <ParallelPrimitives/Primitives.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace orochi::bench {
namespace {

void runOurs(const Oro::Primitives& p, const Cell& cell, const Operands& on) {
    withTypesOf(cell, [&](auto call, auto item, auto value) {
        using T = decltype(item);
        using Value = decltype(value);
        constexpr Call kCall = decltype(call)::value;
        constexpr bool kHasValues = !std::is_same_v<Value, NoValue>;
        const auto* const in = static_cast<const T*>(on.items);
        auto* const out = static_cast<T*>(on.output);
        [[maybe_unused]] const auto* const values = static_cast<const Value*>(on.values);
        [[maybe_unused]] auto* const moved = static_cast<Value*>(on.secondOutput);
        [[maybe_unused]] const uint64_t count = cell.items.count, segments = cell.offsets.size() - 1;
        if constexpr (kCall == Call::Sort && kHasValues)
            p.sortPairs(in, out, values, moved, count);
        else if constexpr (kCall == Call::Sort)
            p.sort(in, out, count);
        else if constexpr (kCall == Call::SegmentedSort && kHasValues)
            p.segmentedSortPairs(in, out, values, moved, count, on.offsets, segments);
        else if constexpr (kCall == Call::SegmentedSort)
            p.segmentedSort(in, out, count, on.offsets, segments);
        else if constexpr (kCall == Call::MergeSort && kHasValues)
            p.mergeSortPairs(in, out, values, moved, count);
        else if constexpr (kCall == Call::MergeSort && std::is_class_v<T>)
            p.mergeSort(in, out, count,
                        Oro::Expression("a.key < b.key")
                            .withInputType("Record")
                            .withSource("struct Record { unsigned key, rest[2]; };"));
        else if constexpr (kCall == Call::MergeSort)
            p.mergeSort(in, out, count);
        else if constexpr (kCall == Call::TopK && kHasValues)
            p.topKPairs(in, out, values, moved, count, cell.groups);
        else if constexpr (kCall == Call::TopK)
            p.topK(in, out, count, cell.groups);
        else if constexpr (kCall == Call::Scan)
            p.exclusiveScan(in, out, count);
        else if constexpr (kCall == Call::Reduce)
            p.reduce(in, out, count);
        else if constexpr (kCall == Call::SegmentedSum)
            p.segmentedReduce(in, out, count, on.offsets, segments);
        else if constexpr (kCall == Call::Select)
            p.selectIf(in, out, count, on.resultCount, "x < argument", limitOf<T>(cell));
        else if constexpr (kCall == Call::Partition)
            p.partitionToEndsIf(in, out, count, on.resultCount, "x < argument", limitOf<T>(cell));
        else if constexpr (kCall == Call::SumByKey)
            p.reduceByKey(in, out, values, moved, count, on.resultCount);
        else
            p.histogram(in, count, static_cast<uint32_t*>(on.output), cell.groups, 0, rangeOf(cell));
    });
}

/// The arrays of a cell. Each has the same size in host and in device memory, and starts out as zeros.
class Layout {
public:
    enum Array { kItems, kValues, kOutput, kSecondOutput, kResultCount, kArrays };

    explicit Layout(const Cell& cell) {
        withTypesOf(cell, [&](auto /*call*/, auto item, auto value) {
            const size_t valueBytes = std::is_same_v<decltype(value), NoValue> ? 0 : sizeof value;
            const bool hasBins = cell.call == Call::Histogram;
            const uint64_t count = cell.items.count,
                           outputs = hasBins ? cell.groups : std::max<uint64_t>(count, cell.offsets.size());
            m_arrays = {{{sizeof item, count},
                         {valueBytes, count},
                         {hasBins ? 4 : sizeof item, outputs},
                         {valueBytes, count},
                         {8, 1}}};
        });
        m_skipped = cell.skipped;
    }

    size_t wordsOf(size_t array) const { return (m_skipped + m_arrays[array].second) * m_arrays[array].first / 4 + 8; }

    template <class Memory>
    Operands operandsIn(Memory& inputs, Memory& outputs, const uint32_t* offsets) const {
        const auto at = [&](Memory& memory, size_t array) {
            return reinterpret_cast<char*>(memory[array].data()) + m_skipped * m_arrays[array].first;
        };
        return {at(inputs, kItems),
                at(inputs, kValues),
                at(outputs, kOutput),
                at(outputs, kSecondOutput),
                reinterpret_cast<uint64_t*>(at(outputs, kResultCount)),
                offsets};
    }

private:
    std::array<std::pair<size_t, uint64_t>, kArrays> m_arrays; ///< an item's bytes, and the items
    size_t m_skipped = 0;
};

class CellTrial {
public:
    CellTrial(const Oro::Primitives& primitives, const Cell& cell, bool usesCub)
        : m_primitives(primitives), m_cell(cell), m_layout(cell), m_offsets(cell.offsets) {
        for (size_t array = 0; array < Layout::kArrays; ++array) {
            (m_own[array] = Words(m_layout.wordsOf(array))).fillBytes(0);
            if (array >= Layout::kOutput) (m_expected[array] = Words(m_layout.wordsOf(array))).fillBytes(0);
        }
        m_ours = m_layout.operandsIn(m_own, m_own, m_offsets.data());
        m_theirs = m_layout.operandsIn(m_own, m_expected, m_offsets.data());
        if constexpr (kIsBuiltWithCub) {
            if (usesCub) runCubCell(cell, m_theirs, nullptr, m_cubBytes);
            m_cubScratch = Oro::Buffer<char>(m_cubBytes);
        }
        const bool fillsOnDevice = kIsBuiltWithCub && usesCub;
        if constexpr (kIsBuiltWithCub)
            if (fillsOnDevice) fillWithCuda(cell, m_ours);
        // CUB's top-k has neither a fixed order nor a fixed choice among ties.
        m_cubBytes != 0 && cell.call != Call::TopK ? runCub() : expectFromHost(fillsOnDevice);
    }

    /// Throws unless our outputs are the expected ones, and nothing is written beside them.
    void check() const {
        runOurs(m_primitives, m_cell, m_ours);
        for (size_t array = Layout::kOutput; array < Layout::kArrays; ++array) {
            if (!startAlike(m_own[array], m_expected[array], m_own[array].size()))
                throw std::runtime_error(concat(m_cell.name(), " of ", m_cell.items.count,
                                                " items gave a wrong result: ", m_cell.description()));
        }
    }

    Result time() {
        const DeviceTimer timer;
        std::vector<Timed> contenders = {
            [&] { return timer.microsecondsOf([&] { runOurs(m_primitives, m_cell, m_ours); }); }};
        if (m_cubBytes != 0) contenders.emplace_back([&] { return timer.microsecondsOf([&] { runCub(); }); });
        std::vector<Timing> timings = measure(contenders);
        timings.resize(2);
        return {m_cell.name(), m_cell.items.count, timings[0], m_cubBytes != 0 ? "CUB" : "", timings[1]};
    }

private:
    void runCub() {
        if constexpr (kIsBuiltWithCub) runCubCell(m_cell, m_theirs, m_cubScratch.data(), m_cubBytes);
    }

    void expectFromHost(bool isFilled) {
        std::array<std::vector<uint32_t>, Layout::kArrays> host;
        for (size_t array = 0; array < Layout::kArrays; ++array) host[array] = m_own[array].download();
        const Operands operands = m_layout.operandsIn(host, host, m_cell.offsets.data());
        if (!isFilled) fillOnHost(m_cell, operands);
        runOnHost(m_cell, operands);
        for (size_t array = 0; array < Layout::kArrays; ++array)
            (array < Layout::kOutput ? m_own : m_expected)[array].upload(host[array].data(), host[array].size());
    }

    const Oro::Primitives& m_primitives;
    const Cell& m_cell;
    const Layout m_layout;
    const Words m_offsets;
    std::array<Words, Layout::kArrays> m_own, m_expected;
    Operands m_ours = {}, m_theirs = {};
    size_t m_cubBytes = 0;
    Oro::Buffer<char> m_cubScratch;
};

struct Outcome {
    std::string algorithm, line;
    double ratio, lenientRatio; ///< the second allows for a microsecond of noise
};

/// They are in order from the worst.
std::string summaryOf(const std::vector<Outcome>& outcomes) {
    double sumOfLogs = 0;
    size_t slower = 0;
    for (const Outcome& each : outcomes) sumOfLogs += std::log(each.ratio), slower += each.lenientRatio < 0.95 ? 1 : 0;
    return concat(outcomes.size(), " cells have a geometric mean of ",
                  decimal(std::exp(sumOfLogs / static_cast<double>(outcomes.size()))), ", and ", slower,
                  " are below 0.95 by more than 1 us. The worst is ", outcomes[0].line);
}

void summariseCells(Bench& bench, std::vector<Outcome> outcomes) {
    constexpr size_t kShown = 15;
    std::sort(outcomes.begin(), outcomes.end(),
              [](const Outcome& a, const Outcome& b) { return a.lenientRatio < b.lenientRatio; });
    std::map<std::string, std::vector<Outcome>> byAlgorithm;
    for (const Outcome& each : outcomes) byAlgorithm[each.algorithm].push_back(each);
    for (const auto& [algorithm, own] : byAlgorithm) bench.addRemark(algorithm, summaryOf(own));
    bench.addRemark("cliffs", summaryOf(outcomes));
    for (size_t i = 0; i < std::min(kShown, outcomes.size()); ++i)
        bench.addRemark(concat("worst ", i + 1), outcomes[i].line);
}

} // namespace

void benchCliffs(Bench& bench) {
    // Even the cells' names take seconds to make, and have the words of other cases in them.
    const auto namesCells = [](const std::string& filter) { return startsWith(filter, "cliffs"); };
    if (!bench.filters.empty() && std::none_of(bench.filters.begin(), bench.filters.end(), namesCells)) return;
    const auto [least, most] = std::minmax_element(bench.counts.begin(), bench.counts.end());
    const uint64_t mostCount = std::min(*most, bench.mostItems());
    const auto forEachCell = [&, leastCount = std::min(*least, mostCount)](const auto& visit) {
        for (uint64_t seed = bench.firstSeed; seed < bench.firstSeed + bench.cellCount; ++seed)
            if (const Cell cell = Cell::from(seed, leastCount, mostCount); bench.wants(cell.name())) visit(cell);
    };
    const Oro::Primitives primitives;
    // On all cores. A check alone loads only the kernels of its counts.
    if (!bench.onlyChecks)
        primitives.prepare([&] { forEachCell([&](const Cell& cell) { runOurs(primitives, cell, {}); }); });
    std::vector<Outcome> outcomes;
    forEachCell([&](const Cell& cell) {
        CellTrial trial(primitives, cell, hasCub() && !bench.onlyChecks);
        trial.check();
        if (bench.onlyChecks)
            return bench.addRemark(cell.name(), concat(cell.items.count, " items are right: ", cell.description()));
        const Result result = trial.time();
        bench.add(result);
        if (result.peerName.empty()) return;
        const double ours = result.ours.microseconds, cubs = result.peer.microseconds;
        const std::string line =
            concat(decimal(cubs / ours), " for ", cell.name(), ", ", cell.items.count, " items, ", cell.description());
        outcomes.push_back({split(cell.name(), "/")[1], line, cubs / ours, (cubs + 1) / ours});
    });
    if (!outcomes.empty()) summariseCells(bench, outcomes);
}

} // namespace orochi::bench
