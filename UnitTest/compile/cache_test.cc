// The cache, with a fake compiler that counts its runs.
#include "../support/fakes.h"

#include <Orochi/OrochiUtils.h>
#include <Orochi/compile/store/cache.h>
#include <Orochi/compile/store/disk_cache.h>

#include <random>
#include <thread>

namespace orochi::test {
namespace {

namespace fs = std::filesystem;

class Cache : public FakeMachine {
protected:
    void SetUp() override {
        if (!isChild()) installCuda();
        ASSERT_ORO(initialize());
    }

    static int compiles() { return countOf("FakeNvrtc", "fakeCompiles"); }
    static std::vector<compile::DiskCache::Entry> entries() { return compile::DiskCache("").entries(); }

    /// What the fake compiler was given, or the error.
    std::string codeOf(const std::string& source, const std::vector<const char*>& options = {},
                       const char* target = "sm_86") const {
        oroProgramDesc desc = ORO_PROGRAM_DESC_INIT;
        const std::string path = isChild() ? "main.cu" : m_root / "main.cu";
        desc.source = source.c_str();
        desc.path = path.c_str();
        desc.options = options.data();
        desc.optionCount = options.size();
        compile::Target parsed;
        compile::Job job;
        compile::SharedImage image;
        const bool worked = compile::parseTarget(parsed, target) == 0 && compile::prepareJob(job, desc, parsed) == 0 &&
                            compile::obtainImage(image, job) == 0;
        return worked ? image->code : lastMessage();
    }

    /// For a test whose child part builds one program.
    static std::string logOfChild() {
        setVariable("ORO_LOG", "cache,load");
        const platform::ProcessResult child = runThisTestAgain();
        EXPECT_TRUE(child.succeeded()) << child.output;
        return child.output;
    }
};

TEST_F(Cache, EveryIngredientIsInTheKey) {
    const std::string source = "#include \"outer.h\"\n#if __has_include(<optional.h>)\n#endif\n";
    const std::string first = "-I" + m_root / "first", second = "-I" + m_root / "second";
    m_root.write("outer.h", "#if 0\n#include <inner.h>\n#endif");
    m_root.write("second/inner.h", "one");
    std::vector<const char*> options = {first.c_str(), second.c_str()};
    int expected = 0;
    const auto compilesOnce = [&](const std::string& text, const char* part, const char* target = "sm_86") {
        for (int i = 0; i < 2; ++i) EXPECT_TEXT(codeOf(text, options, target), part);
        EXPECT_EQ(compiles(), ++expected) << part;
    };
    compilesOnce(source, "one");
    compilesOnce(source + "more", "more");
    const fs::path inner = platform::toPath(m_root / "second/inner.h");
    const fs::file_time_type time = fs::last_write_time(inner);
    m_root.write("second/inner.h", "two");
    fs::last_write_time(inner, time);
    compilesOnce(source, "two");
    m_root.write("first/inner.h", "shadow");
    compilesOnce(source, "shadow");
    m_root.write("second/optional.h", "appeared");
    compilesOnce(source, "? (1)");
    options.push_back("-DX");
    compilesOnce(source, "#define X 1");
    compilesOnce(source, "=sm_90", "sm_90");
}

TEST_F(Cache, AnotherProcessHitsWithoutLoadingTheCompilerAndMissesAreExplained) {
    if (isChild()) return void(Oro::Program::fromSource("kernel " + platform::variable("ORO_TEST_TEXT")));
    const std::string compiler = m_root.copy(builtLibrary("FakeNvrtc"), "nvrtc.dll");
    setVariable("ORO_NVRTC_LIBRARY", compiler);
    EXPECT_TEXT(logOfChild(), "has no entry for it");
    const std::string hit = logOfChild();
    EXPECT_TEXT(hit, "kernel.cu: found in");
    EXPECT_FALSE(contains(hit, "nvrtc: loaded"));
    setVariable("ORO_TEST_TEXT", "edited");
    EXPECT_TEXT(logOfChild(), "changed since its last entry: \"kernel.cu\"");
    fs::last_write_time(platform::toPath(compiler), fs::file_time_type::clock::now() - std::chrono::hours(5));
    EXPECT_TEXT(logOfChild(), "the compiler");
    setVariable("ORO_CACHE", "off");
    EXPECT_TEXT(logOfChild(), "the disk cache is off");
}

TEST_F(Cache, ADamagedEntryIsRebuilt) {
    if (isChild()) return void(Oro::Program::fromSource("intact").kernel("intact"));
    logOfChild();
    const std::string path = entries().at(0).path;
    const std::string whole = *platform::readFile(path, 1U << 20U);
    for (const std::string& damaged : {whole.substr(0, whole.size() / 2), std::string(),
                                       std::string(whole).replace(whole.rfind("intact"), 1, "X")}) {
        platform::writeFile(path, damaged);
        EXPECT_TEXT(logOfChild(), "its entry cannot be used");
        EXPECT_EQ(platform::readFile(path, 1U << 20U), whole);
    }
}

TEST_F(Cache, SixteenProcessesShareItWhileSomeAreKilled) {
    const auto sourceOf = [](unsigned i) { return concat("program ", i, ';', std::string(200000, 'x')); };
    if (isChild()) {
        std::mt19937 random(std::random_device{}());
        // Half die at some moment of their work, which is mostly writing.
        if (random() % 2 == 0)
            std::thread([wait = random() % 60000] {
                std::this_thread::sleep_for(std::chrono::microseconds(wait)), std::_Exit(9);
            }).detach();
        for (int i = 0; i < 40; ++i) {
            const unsigned program = random() % 64;
            ASSERT_TRUE(contains(codeOf(sourceOf(program)), sourceOf(program)));
        }
        return;
    }
    setVariable("ORO_CACHE_SIZE", "3M");
    std::vector<std::thread> parents(16);
    for (std::thread& parent : parents)
        parent = std::thread([] {
            const platform::ProcessResult child = runThisTestAgain();
            EXPECT_TRUE(child.succeeded() || child.code == 9) << child.output.substr(0, 2000);
        });
    for (std::thread& parent : parents) parent.join();
    EXPECT_FALSE(entries().empty());
    for (const compile::DiskCache::Entry& entry : entries()) {
        compile::Bundle bundle;
        EXPECT_TRUE(contains(entry.path, ".tmp-") ||
                    compile::readBundle(bundle, *platform::readFile(entry.path, 1U << 20U)) == oroSuccess);
    }
}

TEST_F(Cache, EvictsItsOwnLeastRecentlyUsedEntries) {
    setVariable("ORO_CACHE_SIZE", "25 KiB");
    const compile::DiskCache disk("");
    const std::string foreign = m_root.write("cache/notes.orocache", std::string(50000, 'x'));
    const compile::CacheEntry image = {{"p", "sm_86", std::string(10000, 'x'), "", {}}, {}};
    disk.store({"a", "a"}, image);
    disk.store({"b", "b"}, image);
    const std::string abandoned = entries().at(0).path + ".tmp-1";
    platform::writeFile(abandoned, "half");
    for (const compile::DiskCache::Entry& entry : entries())
        fs::last_write_time(platform::toPath(entry.path), entry.lastUse - std::chrono::hours(2));
    ASSERT_TRUE(disk.find({"a", "a"}, ""));
    disk.store({"c", "c"}, image);
    EXPECT_TRUE(disk.find({"a", "a"}, "") && disk.find({"c", "c"}, ""));
    EXPECT_FALSE(disk.find({"b", "b"}, ""));
    EXPECT_FALSE(platform::exists(abandoned));
    EXPECT_TEXT(runTool("orocc", {"--cache"}).output, "2 entries");
    EXPECT_TRUE(runTool("orocc", {"--clear-cache"}).succeeded());
    EXPECT_EQ(platform::listFolder(disk.folder()), std::vector<std::string>{"notes.orocache"}) << foreign;
}

TEST_F(Cache, ALargeOneIsSeldomExaminedAndStillKeepsItsCap) {
    setVariable("ORO_CACHE_SIZE", "16M");
    const compile::DiskCache disk("");
    const compile::CacheEntry image = {{"p", "sm_86", std::string(1000, 'x'), "", {}}, {}};
    const std::string huge = concat("cache/", std::string(48, 'a'), ".orocache");
    int examinations = 0;
    for (int i = 0; i < 150; ++i) {
        const fs::path path = platform::toPath(m_root.write(huge, ""));
        fs::resize_file(path, disk.capacity());
        fs::last_write_time(path, fs::last_write_time(path) - std::chrono::hours(1));
        disk.store({"p", concat(i)}, image);
        examinations += fs::exists(path) ? 0 : 1;
    }
    EXPECT_NEAR(examinations, 10, 7);
}

TEST_F(Cache, ItsFolderIsPrivateOverridableAndOptional) {
    platform::setVariable("ORO_CACHE_DIR", nullptr);
    setVariable(platform::kWindows ? "LOCALAPPDATA" : "XDG_CACHE_HOME", m_root / "user");
    codeOf("a");
    EXPECT_EQ(platform::listFolder(m_root / "user/orochi").size(), 1U);
    EXPECT_TRUE(platform::kWindows || fs::status(m_root / "user/orochi").permissions() == fs::perms::owner_all);
    OrochiUtils utils;
    utils.m_cacheDirectory = m_root / "own";
    EXPECT_TRUE(utils.getFunction(cudaDevice(0), "b", "b.cu", "b", nullptr));
    EXPECT_EQ(platform::listFolder(m_root / "own").size(), 1U);
    utils.m_cacheDirectory = m_root.write("a file", "") + "/cannot be a folder";
    EXPECT_TRUE(utils.getFunction(cudaDevice(0), "c", "c.cu", "c", nullptr));
}

TEST_F(Cache, ErrorsAreNeverCached) {
    for (int i = 0; i < 2; ++i)
        EXPECT_TEXT(thrownBy([] { Oro::Program::fromSource("#error"); }), ". an #error") << "the end of a long log";
    EXPECT_EQ(compiles(), 2);
    EXPECT_TRUE(entries().empty());
    for (int i = 0; i < 2; ++i) EXPECT_EQ(Oro::Program::fromSource("#warning").log(), "fake: a #warning");
}

TEST_F(Cache, EqualProgramsCompileOnceAndDifferentOnesTogether) {
    const auto inThreads = [this](const std::vector<std::string>& sources) {
        std::vector<std::thread> threads;
        threads.reserve(sources.size());
        for (const std::string& source : sources) threads.emplace_back([&] { EXPECT_TEXT(codeOf(source), source); });
        for (std::thread& thread : threads) thread.join();
    };
    inThreads(std::vector<std::string>(8, "slow"));
    EXPECT_EQ(compiles(), 1);
    inThreads({"rendezvous 1", "rendezvous 2"});
    EXPECT_EQ(countOf("FakeNvrtc", "fakeMostConcurrentCompiles"), 2);
}

TEST_F(Cache, ModulesBelongToAContextAndEndWithIt) {
    OrochiUtils utils;
    const auto get = [&](const char* name) {
        return utils.getFunction(cudaDevice(0), "first second", "k.cu", name, nullptr);
    };
    oroFunction old = nullptr;
    {
        const Oro::Context context;
        old = get("first");
        EXPECT_TRUE(get("second"));
        EXPECT_EQ(countOf("FakeCuda", "fakeModules"), 1);
    }
    {
        const Oro::Context sameAddress;
        EXPECT_NE(get("first"), old);
        utils.unloadKernelCache();
        EXPECT_EQ(countOf("FakeCuda", "fakeModules"), 1) << "the first context's is not touched again";
        get("first");
    }
    utils.unloadKernelCache();
    EXPECT_EQ(countOf("FakeCuda", "fakeContextsMade"), 2) << "releasing makes no context";
    EXPECT_EQ(compiles(), 1);
}

TEST_F(Cache, AWrongSourceTakesOneCompileAndNamesItsDialect) {
    EXPECT_TEXT(codeOf("#include <cstdint>\n#ifdef __HIPCC__\n#error half\n#endif"), "in the dialect cuda");
    EXPECT_EQ(compiles(), 1);
}

TEST_F(Cache, TheTargetIsExactUnlessTheGpuIsNewerThanNvrtc) {
    EXPECT_TRUE(startsWith(codeOf("k"), "-DORO_WAVE_SIZE=32 -std=c++17 -default-device --gpu-architecture=sm_86 "));
    const std::string newer = codeOf("k", {}, "sm_120");
    EXPECT_TRUE(startsWith(newer, "PTX"));
    EXPECT_TEXT(newer, "=compute_90");
    EXPECT_FALSE(contains(codeOf("k", {"-arch=sm_75"}), "sm_86"));
}

TEST_F(Cache, HiprtcGetsTheFullTargetAndItsUsableBitcodeIsTaken) {
    installHip();
    ASSERT_ORO(initialize());
    std::vector<char> data;
    OrochiUtils::getData(hipDevice(0), "#error extern_only", "k.hip", nullptr, data);
    EXPECT_TEXT(std::string(data.begin(), data.end()), "BC -DORO_WAVE_SIZE=64 -std=c++17 ");
    EXPECT_TEXT(std::string(data.begin(), data.end()), " --offload-arch=gfx90a:sramecc+:xnack- ");
    OrochiUtils::getData(hipDevice(0), "#error", "k.hip", nullptr, data);
    EXPECT_TRUE(data.empty());
}

TEST_F(Cache, LimitsAndBadSourcesAreRefused) {
    for (int i = 0; i < 201; ++i) m_root.write(concat(i, ".h"), concat("#include \"", i + 1, ".h\""));
    EXPECT_TEXT(codeOf("#include \"0.h\""), "nested 200 deep");
    fs::resize_file(platform::toPath(m_root.write("huge.h", "")), (size_t{64} << 20U) + 1);
    EXPECT_TEXT(codeOf("#include \"huge.h\""), "larger than the limit");
    m_root.write("binary.h", std::string("abc\0def", 7));
    EXPECT_TEXT(codeOf("#include \"binary.h\""), "binary.h is not text");
    EXPECT_TEXT(codeOf("k", {nullptr}), "options[0] is null");
    EXPECT_TEXT(thrownBy([] { Oro::Program::fromFile("absent.cu"); }), "cannot read absent.cu");
    EXPECT_EQ(compiles(), 0);
}

} // namespace
} // namespace orochi::test
