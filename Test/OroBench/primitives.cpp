#include "bench.h"
#include "cub.h"

#include <Orochi/platform/system.h>
#include <ParallelPrimitives/RadixSort.h>

#include <cstring>
#include <numeric>

namespace orochi::bench {
namespace {

#ifdef ORO_BENCH_CUB
constexpr bool kHasCub = true;
#else
constexpr bool kHasCub = false;
#endif

constexpr const char* kDistributions[] = {"uniform", "low-entropy", "equal", "sorted", "reversed", "morton"};

constexpr const char* kHelperSource = R"(
using u64 = unsigned long long;
__device__ u64 mix(u64 x) {
    x = (x ^ x >> 31) * 0x9e3779b97f4a7c15; x = (x ^ x >> 29) * 0xbf58476d1ce4e5b9; x = (x ^ x >> 32) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}
// Points on a sphere's surface, as a renderer's BVH build sorts them.
__device__ u64 morton(u64 bits, int bitsPerAxis) {
    float p[3], length = 1e-9f;
    for (int a = 0; a < 3; ++a) { p[a] = (bits >> 21 * a & 0x1fffff) / 1048576.0f - 1; length += p[a] * p[a]; }
    u64 code = 0;
    for (int a = 0; a < 3; ++a) {
        const u64 cell = (u64)((p[a] * rsqrtf(length) * 0.499f + 0.5f) * (1 << bitsPerAxis));
        for (int b = 0; b < bitsPerAxis; ++b) code |= (cell >> b & 1) << (3 * b + a);
    }
    return code;
}
extern "C" __global__ void generate(void* out, u64 count, int isWide, int kind) {
    const u64 i = blockIdx.x * (u64)blockDim.x + threadIdx.x, step = (isWide ? ~0ULL : 0xffffffffULL) / count;
    if (i >= count) return;
    const u64 values[] = {mix(i + 1), mix(i + 1) & mix(i + count + 1) & mix(i + 2 * count + 1), 0x1234567812345678, i * step, (count - 1 - i) * step};
    const u64 value = kind < 5 ? values[kind] : morton(mix(i + 1), isWide ? 21 : 10);
    if (isWide) ((u64*)out)[i] = value; else ((unsigned*)out)[i] = (unsigned)value;
}
extern "C" __global__ void differ(const unsigned* a, const unsigned* b, u64 count, unsigned* differences) {
    const u64 i = blockIdx.x * (u64)blockDim.x + threadIdx.x;
    if (i < count && a[i] != b[i]) *differences = 1;
})";

struct Case {
    const char* name;
    Task task;
    double passes; ///< reads and writes of the data that cannot be avoided, in copies
};

constexpr Case kCases[] = {{"keys32", Task::Keys32, 4.5}, {"pairs32", Task::Pairs32, 8.5},
                           {"keys64", Task::Keys64, 8.5}, {"overwrite32", Task::Keys32Overwriting, 4.5},
                           {"scan", Task::Scan, 1},       {"select", Task::Select, 0.75},
                           {"reduce", Task::Reduce, 0.5}};

using Words = Oro::Buffer<uint32_t>;

class Trial {
public:
    Trial(const Oro::Program& helpers, Task task, uint64_t count, int distribution)
        : m_generate(helpers.kernel("generate")), m_differ(helpers.kernel("differ")), m_distribution(distribution),
          m_words(task == Task::Keys64 ? 2 * count : count), m_input(m_words), m_output(m_words),
          m_valuesIn(task == Task::Pairs32 ? count : 2), m_valuesOut(m_valuesIn.size()),
          m_work{task, count, m_input.data(), m_output.data(), m_valuesIn.data(), m_valuesOut.data()} {
        generate();
        m_generate(blocksFor(m_valuesIn.size()), 256, nullptr, m_valuesIn, uint64_t{m_valuesIn.size()}, 0, 3);
    }

    Result run(const std::string& name, double passes, bool usesCub) {
        oroScratch needs = {};
        runOurs(&needs);
        size_t cubSize = 0;
        if constexpr (kHasCub)
            if (usesCub) runCub(m_work, nullptr, cubSize);
        if (usesCub && needs.size > cubSize + (1U << 20U))
            std::printf("note: the scratch is %zu bytes, and CUB's %zu\n", needs.size, cubSize);
        const Oro::Buffer<char> cubScratch(cubSize + 1);
        const auto cub = [&]() -> const void* {
            if constexpr (kHasCub) return runCub(m_work, cubScratch.data(), cubSize);
            return nullptr;
        };
        if (!(usesCub ? matchesPeer(cub) : matchesHost()))
            throw std::runtime_error(concat(name, " of ", m_work.count, " items gave a wrong result"));

        std::vector<Timed> contenders = {
            timed([&] { runOurs(nullptr); }), timed([&] {
                Oro::check(oroMemcpyDtoDAsync(m_output.data(), m_input.data(), m_words * 4, nullptr), "copy");
            })};
        if (usesCub) contenders.push_back(timed(cub));
        std::vector<Timing> timings = measure(contenders);
        timings.resize(3);
        return {name,       m_work.count,
                timings[0], usesCub ? "CUB" : "",
                timings[2], passes * timings[1].microseconds / timings[0].microseconds};
    }

private:
    static dim3 blocksFor(uint64_t count) { return static_cast<unsigned>(count / 256 + 1); }

    void generate() const {
        m_generate(blocksFor(m_work.count), 256, nullptr, m_input, m_work.count, int{m_work.task == Task::Keys64},
                   m_distribution);
    }

    template <class Action>
    Timed timed(Action action) {
        return [this, action] {
            if (m_work.task == Task::Keys32Overwriting) generate();
            Oro::check(oroDeviceSynchronize(), "oroDeviceSynchronize");
            m_start.record();
            action();
            m_stop.record();
            return 1000.0 * m_stop.millisecondsSince(m_start);
        };
    }

    void runOurs(oroScratch* scratch) const {
        const Oro::Execution on(nullptr, scratch);
        const uint32_t* const in = m_input.data();
        uint32_t* const out = m_output.data();
        Oro::SortOptions options;
        options.overwriteInput = m_work.task == Task::Keys32Overwriting;
        switch (m_work.task) {
        case Task::Keys32:
        case Task::Keys32Overwriting: return m_primitives.sort(in, out, m_work.count, options, on);
        case Task::Pairs32:
            return m_primitives.sortPairs(in, out, m_work.valuesIn, m_work.valuesOut, m_work.count, options, on);
        case Task::Keys64:
            return m_primitives.sort(static_cast<uint64_t*>(m_work.input), static_cast<uint64_t*>(m_work.output),
                                     m_work.count, options, on);
        case Task::Scan: return m_primitives.exclusiveScan(in, out, m_work.count, 0, ORO_OPERATOR_SUM, on);
        case Task::Reduce: return m_primitives.reduce(in, out, m_work.count, ORO_OPERATOR_SUM, {}, on);
        case Task::Select:
            return m_primitives.selectIf(in, out, m_work.count, reinterpret_cast<uint64_t*>(m_work.valuesOut),
                                         "x < argument", kHalfOfAll, on);
        }
    }

    void clearOutputs() {
        m_output.fillBytes(0);
        m_valuesOut.fillBytes(0);
        generate();
    }

    template <class Peer>
    bool matchesPeer(Peer peer) {
        const Words theirs(m_words), theirValues(m_valuesOut.size()), differences(std::vector<uint32_t>{0});
        clearOutputs();
        Oro::check(oroMemcpy(theirs.data(), peer(), m_words * 4, oroMemcpyDeviceToDevice), "copy");
        Oro::check(oroMemcpy(theirValues.data(), m_valuesOut.data(), theirValues.size() * 4, oroMemcpyDeviceToDevice),
                   "copy");
        clearOutputs();
        runOurs(nullptr);
        m_differ(blocksFor(m_words), 256, nullptr, m_output, theirs, m_words, differences);
        m_differ(blocksFor(theirValues.size()), 256, nullptr, m_valuesOut, theirValues, uint64_t{theirValues.size()},
                 differences);
        return differences.download()[0] == 0;
    }

    bool hasStableValues(const std::vector<uint32_t>& keys) const {
        const std::vector<uint32_t> before = m_valuesIn.download(), after = m_valuesOut.download();
        std::vector<uint32_t> order(keys.size());
        std::iota(order.begin(), order.end(), 0U);
        std::stable_sort(order.begin(), order.end(), [&](uint32_t a, uint32_t b) { return keys[a] < keys[b]; });
        return std::equal(order.begin(), order.end(), after.begin(),
                          [&](uint32_t origin, uint32_t value) { return before[origin] == value; });
    }

    bool matchesHost() {
        std::vector<uint32_t> expected = m_input.download();
        clearOutputs();
        runOurs(nullptr);
        const std::vector<uint32_t> actual = m_output.download();
        if (m_work.task == Task::Keys64) {
            std::vector<uint64_t> keys(m_work.count);
            std::memcpy(keys.data(), expected.data(), m_words * 4);
            std::sort(keys.begin(), keys.end());
            std::memcpy(expected.data(), keys.data(), m_words * 4);
        } else if (m_work.task == Task::Scan) {
            std::exclusive_scan(expected.begin(), expected.end(), expected.begin(), 0U);
        } else if (m_work.task == Task::Reduce) {
            expected = {std::accumulate(expected.begin(), expected.end(), 0U)};
        } else if (m_work.task == Task::Select) {
            expected.erase(std::remove_if(expected.begin(), expected.end(), [](uint32_t x) { return x >= kHalfOfAll; }),
                           expected.end());
        } else {
            if (m_work.task == Task::Pairs32 && !hasStableValues(expected)) return false;
            std::sort(expected.begin(), expected.end());
        }
        return std::equal(expected.begin(), expected.end(), actual.begin());
    }

    const Oro::Kernel m_generate, m_differ;
    const int m_distribution;
    const uint64_t m_words;
    Words m_input, m_output, m_valuesIn, m_valuesOut;
    const Work m_work;
    const Oro::Event m_start, m_stop;
    const Oro::Primitives m_primitives;
};

} // namespace

void benchPrimitives(Bench& bench) {
    const bool usesCub = kHasCub && oroGetCurAPI() == ORO_API_CUDADRIVER;
    if constexpr (kHasCub)
        bench.system +=
            usesCub ? concat("; CUB ", cubVersion() / 100000, '.', cubVersion() / 100 % 1000, '.', cubVersion() % 100)
                    : "";
    const uint64_t most = bench.device->properties().totalGlobalMem / 48;
    for (const Case& c : kCases) {
        const bool dependsOnData =
            c.task == Task::Keys32 || c.task == Task::Pairs32 || c.task == Task::Keys64 || c.task == Task::Select;
        for (int distribution = 0; distribution < (dependsOnData ? 6 : 1); ++distribution) {
            const std::string name = concat(c.name, '/', kDistributions[distribution]);
            if (!bench.wants(name)) continue;
            const Oro::Program helpers = Oro::Program::fromSource(kHelperSource);
            for (const uint64_t count : bench.counts)
                if (count <= most) bench.add(Trial(helpers, c.task, count, distribution).run(name, c.passes, usesCub));
        }
    }
}

double timeFirstSort(uint32_t count) {
    const Oro::Buffer<uint32_t> in(std::vector<uint32_t>(count, 1)), out(count);
    OrochiUtils utils;
    return hostMicroseconds([&] {
        Oro::RadixSort(0, utils).sort(in.data(), out.data(), count, 0, 32);
        Oro::check(oroGetLastError(), "sort");
        Oro::check(oroDeviceSynchronize(), "oroDeviceSynchronize");
    });
}

void benchFirstSort(Bench& bench) {
    const auto withCache = [](const char* state, uint32_t count) {
        return [state, count] {
            platform::setVariable("ORO_CACHE", state);
            const double time = timeInChild({"first-sort", concat(count)});
            platform::setVariable("ORO_CACHE", nullptr);
            return time;
        };
    };
    for (const unsigned power : {20U, 24U}) { // the kernel for large counts has the most to compile
        bench.compare(concat("first-sort/cold/2^", power), withCache("off", 1U << power));
        bench.compare(concat("first-sort/warm/2^", power), withCache("on", 1U << power));
    }
}

} // namespace orochi::bench
