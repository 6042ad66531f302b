// Segments, runs, histograms and structs beside CUB, and counts on the device beside counts from the host.
#include "bench.h"
#include "comparing.h"
#include "cub_frame.h"

#include <ParallelPrimitives/Primitives.h>

#include <random>

namespace orochi::bench {
namespace {

constexpr const char* kFrameHelpers = R"(
using u64 = unsigned long long;
__device__ u64 mix(u64 x) { x = (x ^ x >> 31) * 0x9e3779b97f4a7c15; x = (x ^ x >> 29) * 0xbf58476d1ce4e5b9; return x ^ x >> 32; }
#define EACH for (u64 i = blockIdx.x * 256ULL + threadIdx.x; i < count; i += gridDim.x * 256ULL)
extern "C" __global__ void items(unsigned* out, u64 count, unsigned limit) { EACH out[i] = (mix(mix(i + 1)) >> 32) % limit; }
// A run begins at one item in 16.
extern "C" __global__ void keys(unsigned* out, u64 count) { EACH { u64 head = i; while (mix(mix(head)) % 16 != 0) --head; out[i] = head; } })";

constexpr const char* kFrameTypes = R"(
struct Box { float low[3], high[3]; };
struct alignas(16) Particle { unsigned age, rest[7]; };
__device__ Box merge(Box a, const Box& b) {
    for (int i = 0; i < 3; ++i) a.low[i] = fminf(a.low[i], b.low[i]), a.high[i] = fmaxf(a.high[i], b.high[i]);
    return a;
})";

struct FrameCase {
    const char* name;
    FrameTask task;
    uint32_t parameter = 0; ///< the bins, or the segments' mean length; 0 for a power law
    uint64_t itemWords = 1;
};

constexpr FrameCase kFrameCases[] = {{"segmented-sort/16", FrameTask::SegmentedSort, 16},
                                     {"segmented-sort/256", FrameTask::SegmentedSort, 256},
                                     {"segmented-sort/8192", FrameTask::SegmentedSort, 8192},
                                     {"segmented-sort/power-law", FrameTask::SegmentedSort},
                                     {"segmented-sum/16", FrameTask::SegmentedSum, 16},
                                     {"segmented-sum/256", FrameTask::SegmentedSum, 256},
                                     {"segmented-sum/8192", FrameTask::SegmentedSum, 8192},
                                     {"segmented-sum/power-law", FrameTask::SegmentedSum},
                                     {"run-lengths", FrameTask::RunLengths},
                                     {"unique", FrameTask::Unique},
                                     {"sum-by-key", FrameTask::SumByKey},
                                     {"scan-by-key", FrameTask::ScanByKey},
                                     {"histogram/256", FrameTask::Histogram, 256},
                                     {"histogram/4096", FrameTask::Histogram, 4096},
                                     {"histogram/2^20", FrameTask::Histogram, 1U << 20U},
                                     {"boxes", FrameTask::Boxes, 0, 6},
                                     {"particles", FrameTask::Particles, 0, 8},
                                     {"partition", FrameTask::Partition},
                                     {"partition-to-ends", FrameTask::PartitionToEnds},
                                     {"sort", FrameTask::Sort},
                                     {"scan", FrameTask::Scan},
                                     {"select", FrameTask::Select},
                                     {"reduce", FrameTask::Reduce}};

std::vector<uint32_t> offsetsFor(const FrameCase& c, uint64_t count) {
    std::mt19937_64 random(2026);
    std::vector<uint32_t> offsets = {0};
    while (offsets.back() < count && (c.task == FrameTask::SegmentedSort || c.task == FrameTask::SegmentedSum)) {
        const uint64_t length = c.parameter != 0 ? random() % (2 * c.parameter + 1) : UINT64_MAX / (random() | 1U);
        offsets.push_back(static_cast<uint32_t>(offsets.back() + (std::min)(length, count - offsets.back())));
    }
    return offsets;
}

class FrameTrial {
public:
    using Action = std::function<void(const FrameWork&)>;

    FrameTrial(const FrameCase& c, uint64_t count)
        : m_items(count * c.itemWords), m_keys(count), m_offsets(offsetsFor(c, count)),
          m_count(std::vector<uint64_t>{count}),
          m_work{c.task,
                 count,
                 m_items.data(),
                 m_keys.data(),
                 m_offsets.data(),
                 c.task == FrameTask::Histogram ? c.parameter : static_cast<uint32_t>(m_offsets.size() - 1),
                 nullptr,
                 nullptr,
                 nullptr} {
        m_helpers.kernel("items")(gridFor(count), 256, nullptr, m_items, uint64_t{m_items.size()},
                                  c.task == FrameTask::Histogram ? c.parameter * kBinWidth : kItemLimit);
        m_helpers.kernel("keys")(gridFor(count), 256, nullptr, m_keys, count);
    }

    Action ours(bool countIsOnDevice) const {
        return [this, countIsOnDevice](const FrameWork& w) {
            run(w, countIsOnDevice ? Oro::Count{m_count.data(), w.count} : w.count);
        };
    }

    Action cub() {
        if constexpr (kIsBuiltWithCub) {
            if (!hasCub()) return nullptr;
            size_t size = 0;
            runCubFrame(m_work, nullptr, size);
            m_cubScratch = Oro::Buffer<char>(size + 1);
            return [this, size](const FrameWork& w) mutable { runCubFrame(w, m_cubScratch.data(), size); };
        }
        return nullptr;
    }

    void compare(Bench& bench, const std::string& name, const Action& action, const char* peerName,
                 const Action& peer) const {
        const Outputs own(*this, action), theirs(*this, peer);
        if (peer && !agree(own, theirs))
            throw std::runtime_error(concat(name, " of ", m_work.count, " items gave a wrong result"));
        std::vector<Timed> contenders = {timed(action, own.work)};
        if (peer) contenders.push_back(timed(peer, theirs.work));
        std::vector<Timing> timings = measure(contenders);
        timings.resize(2);
        bench.add({name, m_work.count, timings[0], peer ? peerName : "", timings[1]});
    }

private:
    struct Outputs {
        Words first, second;
        Oro::Buffer<uint64_t> count{std::vector<uint64_t>{0}};
        FrameWork work;

        Outputs(const FrameTrial& trial, const Action& action)
            : first((std::max<size_t>)(trial.m_items.size(), trial.m_work.groups)), second(trial.m_keys.size()),
              work(trial.m_work) {
            first.fillBytes(0), second.fillBytes(0);
            work.output = first.data(), work.secondOutput = second.data(), work.resultCount = count.data();
            if (action) action(work);
        }
    };

    static dim3 gridFor(uint64_t count) { return static_cast<unsigned>((std::min<uint64_t>)(count / 256 + 1, 4096)); }

    bool agree(const Outputs& a, const Outputs& b) const {
        const uint64_t found = a.count.download()[0];
        // CUB's partition reverses the other items.
        const uint64_t words = m_work.task == FrameTask::Partition ? found : a.first.size();
        return startAlike(a.first, b.first, words) && startAlike(a.second, b.second, a.second.size()) &&
               found == b.count.download()[0];
    }

    Timed timed(const Action& action, const FrameWork& work) const {
        return [&] { return m_timer.microsecondsOf([&] { action(work); }); };
    }

    void run(const FrameWork& w, Oro::Count count) const {
        const Oro::Primitives& p = m_primitives;
        switch (w.task) {
        case FrameTask::SegmentedSort:
            return p.segmentedSortPairs(w.items, w.output, w.keys, w.secondOutput, count, w.offsets, w.groups);
        case FrameTask::SegmentedSum: return p.segmentedReduce(w.items, w.output, count, w.offsets, w.groups);
        case FrameTask::RunLengths: return p.runLengthEncode(w.keys, w.output, w.secondOutput, count, w.resultCount);
        case FrameTask::Unique: return p.unique(w.keys, w.output, count, w.resultCount);
        case FrameTask::SumByKey: return p.reduceByKey(w.keys, w.output, w.items, w.secondOutput, count, w.resultCount);
        case FrameTask::ScanByKey: return p.inclusiveScanByKey(w.keys, w.items, w.output, count);
        case FrameTask::Histogram:
            return p.histogram(w.items, count, w.output, w.groups, 0, int64_t{w.groups} * kBinWidth);
        case FrameTask::Boxes:
            return p.reduce(reinterpret_cast<const Box*>(w.items), reinterpret_cast<Box*>(w.output), count,
                            Oro::Expression("merge(a, b)").withSource(kFrameTypes).withInputType("Box"),
                            Box{{9, 9, 9}, {}});
        case FrameTask::Particles:
            return p.selectIf(
                reinterpret_cast<const Particle*>(w.items), reinterpret_cast<Particle*>(w.output), count, w.resultCount,
                Oro::Expression("x.age < argument").withSource(kFrameTypes).withInputType("Particle"), kItemLimit / 2);
        case FrameTask::Partition:
            return p.partitionIf(w.items, w.output, count, w.resultCount, "x < argument", kItemLimit / 2);
        case FrameTask::PartitionToEnds:
            return p.partitionToEndsIf(w.items, w.output, count, w.resultCount, "x < argument", kItemLimit / 2);
        case FrameTask::Sort: return p.sort(w.items, w.output, count);
        case FrameTask::Scan: return p.exclusiveScan(w.items, w.output, count);
        case FrameTask::Select:
            return p.selectIf(w.items, w.output, count, w.resultCount, "x < argument", kItemLimit / 2);
        case FrameTask::Reduce: return p.reduce(w.items, w.output, count);
        }
    }

    const Oro::Program m_helpers = Oro::Program::fromSource(kFrameHelpers);
    const Words m_items, m_keys, m_offsets;
    const Oro::Buffer<uint64_t> m_count;
    const FrameWork m_work;
    Oro::Buffer<char> m_cubScratch;
    const DeviceTimer m_timer;
    const Oro::Primitives m_primitives;
};

} // namespace

void benchFrame(Bench& bench) {
    for (const FrameCase& c : kFrameCases) {
        const std::string name = concat("frame/", c.name), counted = concat("device-count/", c.name);
        const bool wantsCub = c.task < FrameTask::Sort && bench.wants(name);
        for (const uint64_t count : bench.counts) {
            if (!(wantsCub || bench.wants(counted)) ||
                count * c.itemWords > bench.device->properties().totalGlobalMem / 64)
                continue;
            FrameTrial trial(c, count);
            if (wantsCub) trial.compare(bench, name, trial.ours(false), "CUB", trial.cub());
            if (bench.wants(counted)) trial.compare(bench, counted, trial.ours(true), "host count", trial.ours(false));
        }
    }
}

} // namespace orochi::bench
