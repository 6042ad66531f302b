// The sorts, the scan, the selection and the reduction, beside CUB's.
#include "trial.h"

#include <Orochi/platform/system.h>

namespace orochi::bench {
namespace {

struct Case {
    const char* name;
    Task task;
    unsigned keyBits;
    double passes; ///< the reads and writes of the data that sorting on every digit takes, in copies
    bool dependsOnData;
};

constexpr Case kCases[] = {{"keys32", Task::Keys, 32, 4.5, true},
                           {"pairs32", Task::Pairs, 32, 8.5, true},
                           {"keys64", Task::Keys, 64, 8.5, true},
                           {"pairs64", Task::Pairs, 64, 12.5, true},
                           {"overwrite32", Task::KeysOverwriting, 32, 4.5, false},
                           {"scan", Task::Scan, 32, 1, false},
                           {"select", Task::Select, 32, 0.75, true},
                           {"reduce", Task::Reduce, 32, 0.5, false}};

} // namespace

void benchPrimitives(Bench& bench) {
    if constexpr (kIsBuiltWithCub)
        if (hasCub())
            bench.system +=
                concat("; CUB ", cubVersion() / 100000, '.', cubVersion() / 100 % 1000, '.', cubVersion() % 100);
    for (const Case& c : kCases)
        for (const Data& data : allData()) {
            const std::string name = concat(c.name, '/', data.name);
            if (bitsOf(data.type) != c.keyBits || !bench.wants(name)) continue;
            if (!c.dependsOnData && std::string_view(data.name) != "uniform") continue;
            for (const uint64_t count : bench.counts)
                if (count <= bench.mostItems()) bench.add(Trial(c.task, data, count).run(name, c.passes));
        }
}

double timeFirstSort(const std::string& kind, uint32_t count) {
    const Oro::Buffer<uint64_t> in(std::vector<uint64_t>(count, 1)), out(count);
    const Words values(2 * size_t{count});
    auto* const narrowIn = reinterpret_cast<uint32_t*>(in.data());
    auto* const narrowOut = reinterpret_cast<uint32_t*>(out.data());
    return hostMicroseconds([&] {
        const Oro::Primitives primitives;
        if (kind == "keys32") primitives.sort(narrowIn, narrowOut, count);
        if (kind == "pairs32") primitives.sortPairs(narrowIn, narrowOut, narrowIn + count, narrowOut + count, count);
        if (kind == "keys64") primitives.sort(in.data(), out.data(), count);
        if (kind == "pairs64") primitives.sortPairs(in.data(), out.data(), values.data(), values.data() + count, count);
        Oro::check(oroDeviceSynchronize(), "oroDeviceSynchronize");
    });
}

void benchFirstSort(Bench& bench) {
    const auto withCache = [](const char* state, const char* kind, uint32_t count) {
        return [=] {
            platform::setVariable("ORO_CACHE", state);
            const double time = timeInChild({"first-sort", kind, concat(count)});
            platform::setVariable("ORO_CACHE", nullptr);
            return time;
        };
    };
    for (const char* kind : {"keys32", "pairs32", "keys64", "pairs64"})
        for (const unsigned power : {20U, 24U}) { // the kernel for large counts has the most to compile
            bench.compare(concat("first-sort/cold/", kind, "/2^", power), withCache("off", kind, 1U << power));
            bench.compare(concat("first-sort/warm/", kind, "/2^", power), withCache("on", kind, 1U << power));
        }
}

} // namespace orochi::bench
