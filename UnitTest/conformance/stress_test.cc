// Threads make, use and drop objects in a seeded random order, on all devices, inside and outside captures.
// ORO_TEST_STEPS sets the length of these tests.
#include "device.h"

#include <Orochi/Graph.h>
#include <Orochi/Texture.h>
#include <Orochi/ownership/registry.h>
#include <ParallelPrimitives/Primitives.h>

#include <deque>
#include <future>
#include <random>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace orochi::test {
namespace {

constexpr size_t kStressItems = 64;

int stepsOr(int usual) {
    const std::string given = platform::variable("ORO_TEST_STEPS");
    return given.empty() ? usual : std::stoi(given);
}

// The host device's memory is on the heap too.
long long heapBytes() {
#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 33
    return static_cast<long long>(mallinfo2().uordblks + mallinfo2().hblkhd);
#else
    return 0;
#endif
}

/// What all threads share of a device.
struct Site {
    Oro::Device device;
    Oro::Kernel add, addTexel;
    bool hasTextures;
};

/// One thread's objects on one device, each buffer with the number that all its items must have.
class Workshop {
public:
    Workshop(const Site& site, const Oro::Primitives& primitives, std::mt19937& random)
        : m_site(site), m_primitives(primitives), m_random(random) {}

    void step() {
        if (m_streams.empty() || pick(12) == 0) replaceStream();
        Cell& cell = m_cells[pick(std::size(m_cells))];
        Recorded& recorded = m_graphs[pick(std::size(m_graphs))];
        if (!cell) return void(cell = makeCell(m_streams[pick(m_streams.size())]));
        switch (pick(8)) {
        case 0: cell = nullptr; break;
        case 1: EXPECT_EQ(cell->buffer.download(), Ints(kStressItems, cell->value)); break;
        case 2:
            cell->buffer.upload(Ints(kStressItems, cell->value = static_cast<int>(pick(100))).data(), kStressItems);
            break;
        case 3: cell->value += change(*cell, streamFor(*cell)); break;
        case 4: record(recorded, cell); break;
        case 5: recorded = {}; break;
        default: launch(recorded);
        }
    }

private:
    struct Contents {
        Oro::Buffer<int> buffer;
        int value = 0;
        Oro::Event lastUse;
    };
    using Cell = std::shared_ptr<Contents>;

    struct Recorded {
        Oro::Graph graph;
        std::weak_ptr<Contents> cell; ///< which may be dropped before the launches
        int amount = 0;
    };

    size_t pick(size_t count) { return m_random() % count; }

    void replaceStream() {
        m_site.device.select();
        if (m_streams.size() == 3) m_streams.erase(m_streams.begin());
        m_streams.emplace_back(oroStreamNonBlocking);
    }

    Cell makeCell(const Oro::Stream& stream) {
        m_site.device.select();
        auto cell = std::make_shared<Contents>();
        cell->buffer = pick(2) == 0 ? Oro::Buffer<int>(kStressItems) : Oro::Buffer<int>(kStressItems, stream);
        cell->buffer.fillBytes(0);
        return cell;
    }

    const Oro::Stream& streamFor(const Contents& cell) {
        const Oro::Stream& stream = m_streams[pick(m_streams.size())];
        stream.wait(cell.lastUse);
        return stream;
    }

    /// Adds a number to all items through objects that end at once, and gives that number.
    int enqueueChange(const Contents& cell, const Oro::Stream& stream) {
        const int amount = static_cast<int>(pick(9)) + 1;
        const size_t way = pick(m_site.hasTextures ? 4 : 3);
        if (way == 3) {
            m_site.device.select();
            const Oro::TextureArray<int> texels(1, 1);
            texels.copyFrom(Oro::Buffer<int>(Ints{amount}), stream);
            m_site.addTexel(1, kStressItems, stream, cell.buffer, Oro::Texture(texels));
            return amount;
        }
        const Oro::Buffer<int> between(kStressItems, stream);
        between.copyFrom(cell.buffer, stream);
        m_site.add(1, kStressItems, stream, between, amount);
        if (way == 0) cell.buffer.copyFrom(between, stream);
        if (way == 1) m_primitives.inclusiveScan(between, cell.buffer, ORO_OPERATOR_MAX, stream);
        if (way == 2) {
            const Oro::PinnedBuffer<int> host(kStressItems);
            between.downloadAsync(host, stream);
            cell.buffer.uploadAsync(host, stream);
        }
        return amount;
    }

    int change(const Contents& cell, const Oro::Stream& stream) {
        const int amount = enqueueChange(cell, stream);
        cell.lastUse.record(stream);
        return amount;
    }

    void record(Recorded& recorded, const Cell& cell) {
        const Oro::Stream& stream = m_streams[pick(m_streams.size())];
        const Cell held = cell;
        recorded.graph.update(stream, [&] {
            recorded.amount = enqueueChange(*held, stream);
            if (pick(3) == 0) m_cells[pick(std::size(m_cells))] = nullptr;
        });
        recorded.cell = held;
    }

    void launch(const Recorded& recorded) {
        if (!recorded.graph) return;
        const Cell cell = recorded.cell.lock();
        const Oro::Stream& stream = cell ? streamFor(*cell) : m_streams.back();
        recorded.graph.launch(stream);
        if (cell) cell->value += recorded.amount, cell->lastUse.record(stream);
        if (!cell) stream.synchronize();
    }

    const Site& m_site;
    const Oro::Primitives& m_primitives;
    std::mt19937& m_random;
    std::vector<Oro::Stream> m_streams;
    Cell m_cells[4];
    Recorded m_graphs[2];
};

using Stress = OnDevice;

TEST_P(Stress, ResultsAreRightAndMemoryStaysFlat) {
    const Oro::Primitives primitives;
    std::vector<Site> sites;
    for (const Oro::Device& device : Oro::Device::all()) {
        device.select();
        const bool hasTextures = fetch(oroDeviceGetAttribute, oroDeviceAttributeImageSupport, device.handle()) != 0;
        const char* const source =
            "__global__ void add(int* v, cudaTextureObject_t t) { v[threadIdx.x] += tex2D<int>(t, 0, 0); }";
        sites.push_back(
            {device, compile(kAddSource, "add"), hasTextures ? compile(source, "add") : Oro::Kernel(), hasTextures});
        primitives.prepare([&] { primitives.inclusiveScan<int, int>(nullptr, nullptr, 0, ORO_OPERATOR_MAX); });
    }
    const auto work = [&](unsigned seed) {
        std::mt19937 random(seed);
        std::deque<Workshop> workshops;
        for (const Site& site : sites) workshops.emplace_back(site, primitives, random);
        for (int step = stepsOr(isSimulated() ? 60 : 400); step > 0 && !HasFailure(); --step)
            workshops[random() % workshops.size()].step();
    };
    const auto round = [&](unsigned seed) {
        std::vector<std::future<void>> threads;
        for (unsigned thread = 0; thread < 3; ++thread)
            threads.push_back(std::async(std::launch::async, work, seed * 3 + thread));
        for (std::future<void>& thread : threads) thread.get();
        for (const Site& site : sites) { // how much scratch is busy at once is a matter of timing
            site.device.select();
            EXPECT_ORO(oroDeviceSynchronize());
            Oro::Stream().synchronize();
            primitives.trim();
        }
        return ownership::resourceCount(); // the heap follows the timing too, so the next test has that
    };
    const size_t resources = round(0);
    for (unsigned seed = 1; seed < 4; ++seed) EXPECT_EQ(round(seed), resources);
}

TEST_P(Stress, UpdatesOfAGraphKeepMemoryFlat) {
    const Oro::Stream stream;
    const Oro::Kernel add = compile(kAddSource, "add");
    const Oro::Primitives primitives;
    const Oro::Buffer<int> in(Ints(isSimulated() ? 9000 : 40000, 0)), out(in.size());
    Oro::Graph graph;
    const int updates = stepsOr(10000);
    const auto run = [&](int count) {
        for (int update = 0; update < count; ++update) {
            graph.update(stream, [&] {
                add(1, 1, stream, in, update);
                primitives.inclusiveScan(in, out, {}, stream);
            });
            if (update % (isSoftware() ? 500 : 1) == 0) graph.launch(stream);
        }
        stream.synchronize();
        size_t available = 0;
        EXPECT_ORO(oroMemGetInfo(&available, nullptr));
        return std::tuple(heapBytes(), primitives.scratchSize(), available);
    };
    const auto [heap, scratch, available] = run(updates / 10);
    const auto [laterHeap, laterScratch, laterAvailable] = run(updates);
    std::printf("%d updates: %lld more bytes of heap, %lld fewer on the device\n", updates, laterHeap - heap,
                static_cast<long long>(available - laterAvailable));
    EXPECT_LT(laterHeap - heap, 200000);
    EXPECT_GT(scratch, 0U);
    EXPECT_EQ(laterScratch, scratch);
}

DEVICE_SUITE(Stress);

} // namespace
} // namespace orochi::test
