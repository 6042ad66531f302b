// The primitives with no compiler.
#include "primitives_fixture.h"

#include <Orochi/compile/compilers/compilation.h>
#include <Orochi/compile/store/cache.h>
#include <ParallelPrimitives/common/variant_source.h>
#include <ParallelPrimitives/sort/sorting.h>

namespace orochi::test {
namespace {

class PrimitiveBundles : public WithPrimitives {
protected:
    std::string target() const { return Oro::Device::fromHandle(m_device).target(); }

    /// Whether this is the process that `runWithout` started. It then uses the bundle.
    static bool usesGivenBundle() {
        const std::string file = platform::variable("ORO_TEST_BUNDLE");
        if (file.empty()) return false;
        const std::string bundle = *platform::readFile(file, 1U << 30U);
        Oro::check(oroPrimitivesUseBundle(bundle.data(), bundle.size()), "oroPrimitivesUseBundle");
        return true;
    }

    static void runWithoutCompiler(const std::string& bundle) {
        setVariable("ORO_TEST_BUNDLE", bundle);
        setVariable("ORO_CACHE", "off");
        for (const char* compiler : {"ORO_NVRTC_LIBRARY", "ORO_HIPRTC_LIBRARY"})
            setVariable(compiler, bundle + ".absent");
        const platform::ProcessResult child = runThisTestAgain();
        EXPECT_TRUE(child.succeeded()) << child.output;
    }

    void runWithKeptBundle(const char* revision) const {
#if !defined(__x86_64__) || !defined(__linux__)
        if (isHost()) GTEST_SKIP() << "the kept bundle is for Linux on x86-64";
#endif
        const std::string file =
            concat(platform::folderOf(corpusFile("")), "/../primitives/revision", revision, '/', target(), ".orob");
        if (!platform::readFile(file, 1U << 30U)) GTEST_SKIP() << "no bundle of it is kept for " << target();
        runWithoutCompiler(file);
    }

    void runEachAlgorithm() {
        for (const size_t count : {size_t{900}, size_t{30000}}) {
            std::vector<uint32_t> keys = randomBelow<uint32_t>(count, 1000), sums(count);
            const std::vector<unsigned char> verdicts = randomBelow<unsigned char>(count, 2);
            const Guarded<uint32_t> in(keys), sorted(count), values(count), scanned(count), total(1), parted(count),
                selected(count);
            const Guarded<unsigned char> flags(verdicts);
            m_primitives.sortPairs(in.data(), sorted.data(), in.data(), values.data(), count);
            m_primitives.exclusiveScan(in.data(), scanned.data(), count, 4);
            m_primitives.reduce(in.data(), total.data(), count);
            m_primitives.partition(in.data(), parted.data(), count, nullptr, flags.data());
            m_primitives.select(in.data(), selected.data(), count, nullptr, flags.data());
            std::exclusive_scan(keys.begin(), keys.end(), sums.begin(), 4U);
            EXPECT_TRUE(scanned.holds(sums) && total.holds({sums.back() + keys.back() - 4}));
            std::vector<uint32_t> parts[2];
            for (size_t i = 0; i < count; ++i) parts[verdicts[i]].push_back(keys[i]);
            EXPECT_TRUE(selected.holds(parts[1]));
            parts[1].insert(parts[1].end(), parts[0].begin(), parts[0].end());
            EXPECT_TRUE(parted.holds(parts[1]));
            std::sort(keys.begin(), keys.end());
            EXPECT_TRUE(sorted.holds(keys) && values.holds(keys));
        }
    }

    void sortSegments() {
        std::vector<uint32_t> keys = randomBytes<uint32_t>(30000);
        const Guarded<uint32_t> in(keys), sorted(30000), moved(30000), offsets(std::vector<uint32_t>{0, 9, 30000});
        m_primitives.segmentedSortPairs(in.data(), sorted.data(), in.data(), moved.data(), 30000, offsets.data(), 2);
        std::sort(keys.begin(), keys.begin() + 9), std::sort(keys.begin() + 9, keys.end());
        EXPECT_TRUE(sorted.holds(keys) && moved.holds(keys));
    }

    void sortAndSum() {
        std::vector<uint64_t> keys(30000);
        std::generate(keys.begin(), keys.end(), std::ref(m_random));
        std::vector<uint32_t> values(keys.begin(), keys.end());
        const Guarded<uint64_t> sorted(keys);
        const Guarded<uint32_t> moved(values), total(1);
        m_primitives.sortPairs(sorted.data(), sorted.data(), moved.data(), moved.data(), keys.size());
        m_primitives.reduce(moved.data(), total.data(), keys.size());
        std::sort(keys.begin(), keys.end());
        values.assign(keys.begin(), keys.end());
        EXPECT_TRUE(sorted.holds(keys) && moved.holds(values));
        EXPECT_TRUE(total.holds({std::accumulate(values.begin(), values.end(), 0U)}));
    }
};

TEST_P(PrimitiveBundles, StandInForTheCompilerWithTheirOwnShapes) {
    if (usesGivenBundle()) {
        const Oro::Buffer<int> data(Ints(50000, 2)), sums(50000);
        m_primitives.reduce(data.data(), sums.data(), 3);
        EXPECT_EQ(sums.download()[0], 6);
        m_primitives.inclusiveScan(data.data(), sums.data(), 50000);
        EXPECT_EQ(sums.download()[49999], 100000);
        EXPECT_TEXT(thrownBy([&] { m_primitives.sort(data.data(), data.data(), 3); }), "bundle lacks sort_small-u32");
        return;
    }
    const TemporaryFolder folder;
    const platform::ProcessResult made =
        runTool("orocc", {"--primitives", "reduce-i32-sum", "--arch", target(), "-o", folder / "p.orob"});
    ASSERT_TRUE(made.succeeded()) << made.output;

    // A scan with a shape that this release would not choose.
    primitives::Variant scan(primitives::kScan, {128, 4});
    scan.input = scan.value = primitives::kNumbers[oroDataTypeInt32];
    scan.operation = ORO_OPERATOR_SUM;
    compile::Bundle bundle;
    compile::Target parsed;
    compile::Job job;
    ASSERT_ORO(compile::readBundle(bundle, *platform::readFile(folder / "p.orob", 1U << 30U)));
    compile::Image& image = bundle.images.emplace_back();
    const primitives::VariantSource source(scan);
    ASSERT_ORO(compile::parseTarget(parsed, target()) || compile::prepareJob(job, source.desc(), parsed) ||
               compile::compileImage(image, job));
    image.program = scan.name();
    image.target = target();
    runWithoutCompiler(folder.write("both.orob", compile::writeBundle(bundle)));
}

TEST_P(PrimitiveBundles, OfRevisionTwoStillRun) {
    if (!usesGivenBundle()) return runWithKeptBundle("2");
    runEachAlgorithm();
    const Oro::Buffer<uint32_t> items(4), total(1);
    EXPECT_TEXT(thrownBy([&] {
                    m_primitives.reduce(items.data(), total.data(), Oro::Count{items.data() + 1, 1});
                }),
                "bundle lacks reduce-u32-sum");
}

// It has no local sort.
TEST_P(PrimitiveBundles, OfRevisionThreeStillRun) {
    if (!usesGivenBundle()) return runWithKeptBundle("3");
    sortAndSum();
}

TEST_P(PrimitiveBundles, OfRevisionFourStillRun) {
    if (!usesGivenBundle()) return runWithKeptBundle("4");
    runEachAlgorithm();
    sortAndSum();
}

// Today these have other parameters, or other kernels.
TEST_P(PrimitiveBundles, OfRevisionFourStillCountReduceSegmentsAndMoveNarrowItems) {
    if (!usesGivenBundle()) return runWithKeptBundle("4-changed");
    const std::vector<uint32_t> items = randomBelow<uint32_t>(30000, 20000);
    const Guarded<uint32_t> in(items), offsets(std::vector<uint32_t>{0, 9, 30000}), sums(2);
    for (const uint32_t bins : {100U, 20000U}) {
        std::vector<uint32_t> expected(bins);
        for (const uint32_t item : items) ++expected[item / (20000 / bins)];
        const Guarded<uint32_t> counters(bins);
        m_primitives.histogram(in.data(), items.size(), counters.data(), bins, 0, 20000);
        EXPECT_TRUE(counters.holds(expected));
    }
    m_primitives.segmentedReduce(in.data(), sums.data(), items.size(), offsets.data(), 2);
    EXPECT_TRUE(
        sums.holds({std::accumulate(&items[0], &items[9], 0U), std::accumulate(items.begin() + 9, items.end(), 0U)}));
    const Guarded<uint16_t> narrow(std::vector<uint16_t>{7, 8, 9}), selected(3), moved(3);
    const Guarded<unsigned char> flags(std::vector<unsigned char>{1, 0, 1});
    const Guarded<uint32_t> keys(std::vector<uint32_t>{2, 0, 1}), sorted(3);
    m_primitives.select(narrow.data(), selected.data(), 3, nullptr, flags.data());
    m_primitives.sortPairs(keys.data(), sorted.data(), narrow.data(), moved.data(), 3);
    EXPECT_TRUE(selected.holds({7, 9}) && moved.holds({8, 9, 7}));
}

TEST_P(PrimitiveBundles, OfRevisionFourStillSortSegments) {
    if (!usesGivenBundle()) return runWithKeptBundle("4-segments");
    sortSegments();
}

TEST_P(PrimitiveBundles, OfRevisionFiveStillRun) {
    if (!usesGivenBundle()) return runWithKeptBundle("5");
    sortSegments();
    sortAndSum();
    std::vector<uint32_t> items = randomBelow<uint32_t>(30000, 20000), expected(20000);
    const Guarded<uint32_t> in(items), counters(20000), merged(30000), least(1), sums(2),
        offsets(std::vector<uint32_t>{0, 0, 30000});
    m_primitives.histogram(in.data(), items.size(), counters.data(), 20000, 0, 20000);
    m_primitives.mergeSort(in.data(), merged.data(), items.size());
    m_primitives.topK(in.data(), least.data(), items.size(), 1, Oro::Keep::Smallest);
    m_primitives.segmentedReduce(in.data(), sums.data(), items.size(), offsets.data(), 2);
    for (const uint32_t item : items) ++expected[item];
    std::sort(items.begin(), items.end());
    EXPECT_TRUE(counters.holds(expected) && merged.holds(items) && least.holds({items[0]}));
    EXPECT_TRUE(sums.holds({0, std::accumulate(items.begin(), items.end(), 0U)}));
}

// In revision 4 the same label stood for both.
TEST_P(PrimitiveBundles, DoNotMergePairsWithTheKernelForKeys) {
    if (usesGivenBundle()) {
        EXPECT_TEXT(thrownBy([&] { sortSegments(); }), "bundle lacks segmented_sort_long-u32-v32");
        return;
    }
    const TemporaryFolder folder;
    const std::string list = folder.write("list.txt", "segmented_sort_short-u32-origins\nsegmented_sort_long-u32\n");
    const platform::ProcessResult made =
        runTool("orocc", {"--primitives-list", list, "--arch", target(), "-o", folder / "p.orob"});
    ASSERT_TRUE(made.succeeded()) << made.output;
    runWithoutCompiler(folder / "p.orob");
}

TEST_P(PrimitiveBundles, ThatLackALocalSortMakeAllPasses) {
    if (usesGivenBundle()) return sortAndSum();
    const TemporaryFolder folder;
    const primitives::Variant sort = sortVariant(tuning(), 30000, primitives::kNumbers[oroDataTypeUint64], 4, true);
    const platform::ProcessResult made = runTool(
        "orocc", {"--primitives", sort.name() + ",reduce-u32-sum", "--arch", target(), "-o", folder / "p.orob"});
    ASSERT_TRUE(made.succeeded()) << made.output;
    compile::Bundle bundle;
    ASSERT_ORO(compile::readBundle(bundle, *platform::readFile(folder / "p.orob", 1U << 30U)));
    const auto localSorts = std::remove_if(bundle.images.begin(), bundle.images.end(),
                                           [](const auto& image) { return startsWith(image.program, "sort_finish"); });
    ASSERT_NE(localSorts, bundle.images.end()) << "a sort brings its local sort along";
    bundle.images.erase(localSorts, bundle.images.end());
    runWithoutCompiler(folder.write("less.orob", compile::writeBundle(bundle)));
}

TEST_P(PrimitiveBundles, ThatAreDamagedAreRefused) {
    std::string bytes = compile::writeBundle({"", {{"scan-u32-sum-256x16.2.0.0-r2", target(), "code", "", {}}}});
    EXPECT_NE(oroPrimitivesUseBundle(bytes.data(), bytes.size() - 1), oroSuccess);
    bytes[bytes.find("code")] = 'm';
    EXPECT_NE(oroPrimitivesUseBundle(bytes.data(), bytes.size()), oroSuccess);
    EXPECT_TEXT(lastMessage(), "damaged");
}

DEVICE_SUITE(PrimitiveBundles);

} // namespace
} // namespace orochi::test
