// orocc's outputs: what it refuses to overwrite, and what it writes through.
#include "../support/fakes.h"

#include <ParallelPrimitives/common/algorithms.h>
#include <ParallelPrimitives/common/variant_list.h>
#include <ParallelPrimitives/sort/sorting.h>

#include <future>

#ifndef _WIN32
#include <sys/stat.h>
#endif

namespace orochi::test {
namespace {

class OroccOutput : public FakeMachine {
protected:
    void SetUp() override {
        FakeMachine::SetUp();
        setVariable("ORO_NVRTC_LIBRARY", builtLibrary("FakeNvrtc"));
        setVariable("ORO_HIPRTC_LIBRARY", builtLibrary("FakeHiprtc"));
        m_header = m_root.write("a b/$c#.h", "header");
        m_source = m_root.write("k.cu", "#include \"a b/$c#.h\"\nkernel");
    }

    platform::ProcessResult build(std::vector<std::string> words, const char* targets = "sm_86") const {
        words.insert(words.end(), {m_source, "--arch", targets});
        return runTool("orocc", words);
    }

    static std::string contentOf(const std::string& path) {
        return platform::readFile(path, size_t{1} << 24U).value_or("");
    }

    std::string m_header, m_source;
};

TEST_F(OroccOutput, IsNeverAnInputUnderAnyName) {
    std::filesystem::create_hard_link(platform::toPath(m_header), platform::toPath(m_root / "twin"));
    for (const char* targets : {"sm_86", "gfx90a,gfx1100"}) {
        for (const std::string& output : {m_header, m_root / "a b/../k.cu", m_root / "twin"}) {
            EXPECT_TEXT(build({"-o", output}, targets).output, "-o would overwrite");
            EXPECT_TEXT(build({"-o", m_root / "k.orob", "--depfile", output}, targets).output,
                        "--depfile would overwrite");
        }
    }
    EXPECT_EQ(contentOf(m_header), "header");
    EXPECT_FALSE(platform::exists(m_root / "k.orob"));
}

TEST_F(OroccOutput, HasADepfileWithEveryHeaderAndAPartForEachAmdTarget) {
    const platform::ProcessResult made =
        build({"-o", m_root / "k.orob", "--depfile", m_root / "k.d"}, "gfx90a,sm_86,gfx1100");
    ASSERT_TRUE(made.succeeded()) << made.output;
    for (const char* part : {"k.orob: \\\n", "/a\\ b/$$c\\#.h", "/k.cu"}) EXPECT_TEXT(contentOf(m_root / "k.d"), part);
    for (const char* part : {"gfx90a", "sm_86", "gfx1100"})
        EXPECT_TEXT(runTool("orocc", {"--list", m_root / "k.orob"}).output, part);
}

TEST_F(OroccOutput, ListsAHeaderThatAPartFindsThroughItsOptions) {
    m_root.write("near/first.h", "header");
    m_root.write("far/second.h", "header");
    m_root.write("k.cu", "#include <first.h>\n#include <second.h>\nkernel");
    const platform::ProcessResult made = build({"-I", m_root / "near", "-I" + m_root / "far", "--fast-math",
                                                "-o" + m_root / "k.orob", "--depfile=" + m_root / "k.d"},
                                               "gfx90a,gfx1100");
    ASSERT_TRUE(made.succeeded()) << made.output;
    for (const char* part : {"first.h", "second.h"}) EXPECT_TEXT(contentOf(m_root / "k.d"), part);
}

#ifndef _WIN32
TEST_F(OroccOutput, GoesThroughLinksAndPipes) {
    namespace fs = std::filesystem;
    fs::permissions(m_root.write("real", "old"), fs::perms::owner_all);
    fs::create_symlink("real", m_root / "link");
    fs::create_symlink("absent", m_root / "dangling");
    fs::create_hard_link(m_root.write("first", "old"), m_root / "second");
    for (const auto& [output, target] : {std::pair("link", "real"), {"dangling", "absent"}, {"second", "first"}}) {
        ASSERT_TRUE(build({"-o", m_root / output}).succeeded());
        EXPECT_TRUE(startsWith(contentOf(m_root / target), "OROBUNDL")) << output;
    }
    EXPECT_EQ(fs::status(m_root / "real").permissions(), fs::perms::owner_all);
    ASSERT_EQ(mkfifo((m_root / "pipe").c_str(), 0600), 0);
    auto piped = std::async(std::launch::async, [&] {
        return platform::runProcess({"/bin/cat", m_root / "pipe"}, 60).output;
    });
    EXPECT_TRUE(build({"-o", m_root / "pipe"}).succeeded());
    EXPECT_EQ(piped.get(), contentOf(m_root / "real"));
}
#endif

TEST_F(OroccOutput, HasExactlyTheListedPrimitives) {
    primitives::Variant custom(primitives::kReduce, {128, 4});
    custom.input = custom.value = primitives::kNumbers[oroDataTypeFloat32];
    custom.operation = "// \"100%\" \\\r\na * b";
    const std::string line = primitives::lineFor(custom, "host32");
    std::deque<std::string> texts;
    EXPECT_TRUE(primitives::variantsIn(line, "sm_86", texts).at(0).identity() == custom.identity()) << line;
    std::string ofRevision3 = line;
    ofRevision3.at(line.find(' ') + 1) = '3';
    EXPECT_EQ(primitives::variantsIn(ofRevision3, "sm_86", texts).size(), 1U) << ofRevision3;

    const std::string list =
        m_root.write("list.txt", concat("\xEF\xBB\xBF# kept\r\n", line, "\r\n\r\nsort_gather \r\nsort_gather"));
    const platform::ProcessResult made = build({"-o", m_root / "k.orob", "--primitives-list", list});
    ASSERT_TRUE(made.succeeded()) << made.output;
    const std::string listed = runTool("orocc", {"--list", m_root / "k.orob"}).output;
    EXPECT_EQ(split(listed, "\n").size(), 3U) << listed;
    EXPECT_TEXT(listed, custom.name());
    m_root.write("list.txt", line.substr(0, line.size() - 9));
    EXPECT_TEXT(build({"-o", m_root / "k.orob", "--primitives-list", list}).output, "names no primitive");
}

} // namespace
} // namespace orochi::test
