// Searches the tile shapes on the device at hand, and prints them as a function for
// ParallelPrimitives/common/tuning.cc.
#include "trial.h"

#include <ParallelPrimitives/common/call.h>
#include <ParallelPrimitives/sort/kernels/sort_layout.h>

#include <algorithm>
#include <set>

namespace orochi::bench {
namespace {

using primitives::Shape;
using primitives::SortShapes;
using primitives::SortTier;
using primitives::Tuning;

std::string textOf(const Shape& s) {
    const auto field = [](const char* name, unsigned value, unsigned usual) {
        return value != usual ? concat(".with", name, '(', value, ')') : "";
    };
    return concat("Shape{", s.threads, ", ", s.items, '}', field("BlocksPerUnit", s.blocksPerUnit, 1),
                  field("LookBack", s.lookBack, 0), field("Prefetch", s.prefetch, 0));
}

std::string functionFor(const Tuning& t) {
    std::string text = "constexpr Tuning newTuning() {\n    Tuning t;\n";
    const auto set = [&](const std::string& field, const std::string& value) {
        text += concat("    t.", field, " = ", value, ";\n");
    };
    const auto setEach = [&](const std::string& prefix, std::initializer_list<std::pair<const char*, Shape>> shapes) {
        for (const auto& [name, shape] : shapes) set(prefix + name, textOf(shape));
    };
    const auto setSorts = [&](const std::string& prefix, const SortShapes& s) {
        setEach(prefix,
                {{".keys32", s.keys32}, {".pairs32", s.pairs32}, {".keys64", s.keys64}, {".pairs64", s.pairs64}});
    };
    for (size_t i = 0; i < t.sortTiers.size() && t.sortTiers[i].mostItems != 0; ++i) {
        const uint64_t most = t.sortTiers[i].mostItems;
        set(concat("sortTiers[", i, "].mostItems"), most == primitives::kMostItems ? "kMostItems" : concat(most));
        setSorts(concat("sortTiers[", i, "].shapes"), t.sortTiers[i].shapes);
    }
    setSorts("localSort", t.localSort);
    set("sortPlanRoom", concat(t.sortPlanRoom));
    set("histogramCounters", concat(t.histogramCounters));
    setEach("", {{"shortSort", t.shortSort},
                 {"oneBlockSort", t.oneBlockSort},
                 {"sortPlan", t.sortPlan},
                 {"shortLocalSort", t.shortLocalSort},
                 {"scan", t.scan},
                 {"select", t.select},
                 {"partition", t.partition},
                 {"partitionToEnds", t.partitionToEnds},
                 {"reduce", t.reduce},
                 {"segmentedScan", t.segmentedScan},
                 {"segmentedReduce", t.segmentedReduce},
                 {"runKeys", t.runKeys},
                 {"runTotals", t.runTotals},
                 {"segmentSort.keys32", t.segmentSort.keys32},
                 {"segmentSort.pairs32", t.segmentSort.pairs32},
                 {"segmentSort.keys64", t.segmentSort.keys64},
                 {"segmentSort.pairs64", t.segmentSort.pairs64}});
    return text + "    return t;\n}";
}

/// A power of two about halfway between two counts, if there is one.
uint64_t boundaryBetween(uint64_t count, uint64_t next) {
    uint64_t boundary = 1;
    while (boundary < count || 4 * boundary * boundary <= count * next) boundary *= 2;
    return std::min(boundary, next - 1);
}

class Search {
public:
    Search(Bench& bench, const primitives::KernelStore& store)
        : m_bench(bench), m_limits(store.limits), m_tuning(store.tuning) {
        m_tuning.computeUnits = 1; // so that no shape gives way to the tier before it
    }

    Tuning run() {
        std::set<uint64_t> counts;
        for (const uint64_t count : m_bench.counts) counts.insert(std::min(count, m_bench.mostItems()));
        if (counts.size() > m_tuning.sortTiers.size())
            throw std::invalid_argument(concat("--tune takes up to ", m_tuning.sortTiers.size(), " counts"));
        placeTiers(counts);
        SortTier* tier = m_tuning.sortTiers.data();
        for (const uint64_t count : counts) {
            for (const KeyType type : {KeyType::Uint32, KeyType::Uint64})
                for (const Task task : {Task::Keys, Task::Pairs}) tuneSort(*tier, task, type, count);
            ++tier;
        }
        for (const KeyType type : {KeyType::Uint32, KeyType::Uint64})
            for (const Task task : {Task::Keys, Task::Pairs}) tuneLocalSort(task, type, *counts.rbegin());
        tuneStreaming("scan", m_tuning.scan, Task::Scan, 0, *counts.rbegin());
        tuneStreaming("select", m_tuning.select, Task::Select, sizeof(uint32_t), *counts.rbegin());
        return m_tuning;
    }

private:
    /// One for each count, which starts with the present shapes.
    void placeTiers(const std::set<uint64_t>& counts) {
        const auto present = std::exchange(m_tuning.sortTiers, {});
        SortTier* tier = m_tuning.sortTiers.data();
        for (auto count = counts.begin(); count != counts.end(); ++count, ++tier) {
            *tier = *std::find_if(present.begin(), present.end(), [&](const auto& t) { return *count <= t.mostItems; });
            const auto next = std::next(count);
            tier->mostItems = next == counts.end() ? primitives::kMostItems : boundaryBetween(*count, *next);
        }
    }

    /// How many such blocks fit on a unit, if a thread has so many registers.
    unsigned blocksThatFit(unsigned threads, unsigned registers, unsigned sharedBytes) const {
        if (!primitives::fitsWithin(m_limits.sharedPerBlock, sharedBytes)) return 0;
        return std::min(m_limits.registersPerBlock / (threads * registers), m_limits.threadsPerUnit / threads);
    }

    void tuneSort(SortTier& tier, Task task, KeyType type, uint64_t count) {
        const bool hasValues = task == Task::Pairs;
        const std::string name = concat("tune/", hasValues ? "pairs" : "keys", bitsOf(type));
        if (!m_bench.wants(name)) return;
        const unsigned keyBytes = bitsOf(type) / 8;
        Shape& best = tier.shapes.*SortShapes::kindOf(keyBytes, hasValues);
        std::vector<Shape> shapes;
        for (const unsigned threads : {256U, 512U}) {
            const auto blocksFor = [&](unsigned items) {
                const unsigned registers = items * keyBytes <= 32 ? 64 : 128;
                return items * keyBytes > 264
                           ? 0
                           : blocksThatFit(threads, registers,
                                           primitives::sortSharedBytes(threads, items, keyBytes, hasValues));
            };
            for (unsigned items = 7; blocksFor(items) != 0; items += 2)
                if (items % 10 == 7 || items == 11 || blocksFor(items + 2) == 0)
                    shapes.push_back({threads, items, blocksFor(items), best.lookBack, best.prefetch});
        }
        Trial trial(task, dataNamed("uniform", type), count);
        choose(name, trial, count, best, shapes);
        choose(name, trial, count, best, varied(best, &Shape::lookBack, {2, 4, 8, 12}));
        if (prefetches()) choose(name, trial, count, best, varied(best, &Shape::prefetch, {0, 1}));
    }

    void tuneLocalSort(Task task, KeyType type, uint64_t count) {
        const bool hasValues = task == Task::Pairs;
        const std::string name = concat("tune/local-sort-", hasValues ? "pairs" : "keys", bitsOf(type));
        if (!m_bench.wants(name)) return;
        const unsigned keyBytes = bitsOf(type) / 8;
        Shape& best = m_tuning.localSort.*SortShapes::kindOf(keyBytes, hasValues);
        std::vector<Shape> shapes;
        for (const unsigned threads : {256U, 512U, 1024U})
            for (unsigned items = 9; items <= 23 && threads * items < primitives::kMostLocalSortItems; items += 2) {
                const unsigned sharedBytes = primitives::localSortSharedBytes(threads, items, keyBytes);
                const unsigned blocks = std::min(blocksThatFit(threads, 24 + items * (keyBytes / 4 + 1), sharedBytes),
                                                 m_limits.sharedPerUnit / (sharedBytes + 1024));
                if (blocks != 0 && threads * items > 4096) shapes.push_back({threads, items, blocks, 0, best.prefetch});
            }
        Trial trial(task, dataNamed("uniform", type), count);
        choose(name, trial, count, best, shapes);
        choose(name, trial, count, best, varied(best, &Shape::prefetch, {0, 1}));
    }

    void tuneStreaming(const char* primitive, Shape& best, Task task, unsigned sharedBytesEach, uint64_t count) {
        const std::string name = concat("tune/", primitive);
        if (!m_bench.wants(name)) return;
        std::vector<Shape> shapes;
        for (const unsigned threads : {256U, 512U})
            for (const unsigned items : {12U, 20U, 28U, 32U})
                if (const unsigned blocks = blocksThatFit(threads, 64, threads * items * sharedBytesEach))
                    shapes.push_back({threads, items, blocks, 0, best.prefetch});
        Trial trial(task, dataNamed("uniform", KeyType::Uint32), count);
        choose(name, trial, count, best, shapes);
        const unsigned units = m_limits.computeUnits;
        if (prefetches())
            choose(name, trial, count, best, varied(best, &Shape::prefetch, {0, units / 2, units, 2 * units}));
    }

    /// Only NVIDIA's kernels do.
    bool prefetches() const { return startsWith(m_bench.device->target(), "sm_"); }

    static std::vector<Shape> varied(Shape shape, unsigned Shape::*field, std::initializer_list<unsigned> values) {
        std::vector<Shape> shapes;
        for (const unsigned value : values)
            if (shape.*field != value) shapes.emplace_back(shape).*field = value;
        return shapes;
    }

    /// `best` is a part of the tuning. It changes only for a gain that is beyond the noise.
    void choose(const std::string& name, Trial& trial, uint64_t count, Shape& best, std::vector<Shape> shapes) {
        shapes.insert(shapes.begin(), best);
        const auto use = [&](const Shape& shape) {
            best = shape;
            trial.primitives().handle()->trialTuning = m_tuning;
        };
        trial.primitives().prepare([&] {
            for (const Shape& shape : shapes) use(shape), trial.runOurs(nullptr);
        });
        std::vector<Timed> contenders;
        contenders.reserve(shapes.size());
        for (const Shape& shape : shapes)
            contenders.emplace_back([&use, shape, time = trial.timeOurs()] { return use(shape), time(); });
        const std::vector<Timing> timings = measure(contenders);
        size_t fastest = 0;
        for (size_t i = 0; i < shapes.size(); ++i) {
            m_bench.add({concat(name, ' ', textOf(shapes[i])), count, timings[i], "", {}});
            if (timings[i].microseconds < timings[fastest].microseconds * (1 - timings[fastest].noise)) fastest = i;
        }
        use(shapes[fastest]);
        trial.check(concat(name, ' ', textOf(best)));
    }

    Bench& m_bench;
    const primitives::DeviceLimits& m_limits;
    Tuning m_tuning;
};

} // namespace

void tuneShapes(Bench& bench) {
    primitives::KernelStore* store = nullptr;
    Oro::check(primitives::KernelStore::ofCurrentContext(store), "reading the device's limits");
    const Tuning tuning = Search(bench, *store).run();
    if (!bench.isEmpty())
        std::printf("\n// For %s, measured on %s\n%s\n", store->limits.target.c_str(), bench.system.c_str(),
                    functionFor(tuning).c_str());
}

} // namespace orochi::bench
