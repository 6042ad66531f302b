// A build through the cache sees what a compiler would see now, whatever has been edited.
#include "real.h"

#include <array>
#include <random>
#include <regex>

namespace orochi::test {
namespace {

namespace fs = std::filesystem;

// Each file adds terms to one sum, so the program's answer tells which files were read, and how often.
class IncludeTree {
public:
    explicit IncludeTree(unsigned seed) : m_random(seed) {
        for (int i = 0; i < kHeaders; ++i) write("last", i);
        writeMain();
        write("src", kHeaders);
    }

    void edit() {
        const char* const folder = std::array{"src", "first", "last"}[pick(3)];
        const int header = pick(kHeaders + 2);
        const int kind = pick(10);
        if (kind == 0) return writeMain();
        if (kind == 1) return void(m_hasFlag = !m_hasFlag);
        if (kind > 3 || (folder[0] == 'l' && header < kHeaders)) return write(folder, header);
        fs::remove(platform::toPath(m_root / concat(folder, "/h", header, ".h")));
    }

    std::string main() const { return m_root / "src/main.cu"; }

    std::vector<std::string> options() const {
        return {"-I" + m_root / "first", "-isystem", m_root / "last", m_hasFlag ? "-DFLAG" : "-UFLAG"};
    }

private:
    static constexpr int kHeaders = 6; // and two more that need not exist

    int pick(int count) { return static_cast<int>(m_random() % static_cast<unsigned>(count)); }

    std::string includeOfOneAfter(int header, bool mayQuote) {
        const int next = header + 1 + pick(kHeaders + 1 - header);
        const std::string bare = concat('h', next, ".h"), angled = concat('<', bare, '>');
        const std::string name = mayQuote && pick(2) == 0 && next < kHeaders ? concat('"', bare, '"') : angled;
        if (next >= kHeaders)
            return pick(2) == 0 ? concat("#if __has_include(", name, ")\n#include ", name, "\n#endif\n")
                                : concat("#if HAS(", name, ")\n+ 7\n#endif\n");
        switch (pick(5)) {
        case 0: return concat("#undef NAME\n#define NAME ", name, "\n#include NAME\n");
        case 1: return concat("#include NUMBERED(", next, ")\n");
        case 2: return concat("#ifdef FLAG\n#include ", name, "\n#endif\n");
        default: return concat("#include ", name, '\n');
        }
    }

    // The same size and time as before, so that only the content can tell.
    void save(const std::string& name, std::string text) {
        if (pick(3) == 0) text = std::regex_replace(text, std::regex("\n"), "\r\n");
        text.resize(1000, ' ');
        const fs::path path = platform::toPath(m_root / name);
        const fs::file_time_type time = fs::exists(path) ? fs::last_write_time(path) : fs::file_time_type::clock::now();
        m_root.write(name, text);
        fs::last_write_time(path, time);
    }

    void write(const std::string& folder, int header) {
        std::string text = concat("+ ", pick(100000), '\n');
        // Compilers differ on where #include_next starts in a file that was found beside its includer.
        for (int i = header < kHeaders ? pick(3) : 0; i != 0; --i) text += includeOfOneAfter(header, folder != "first");
        if (folder == "first" && header < kHeaders && pick(2) == 0) text += concat("#include_next <h", header, ".h>\n");
        save(concat(folder, "/h", header, ".h"), text);
    }

    void writeMain() {
        std::string text =
            "#define HAS(name) __has_include(name)\n#define JOIN(a, b) a##b\n#define NUMBERED(n) <JOIN(h, n).h>\n"
            "__device__ int answer = 1\n";
        for (int i = 0; i < 3; ++i) text += includeOfOneAfter(i - 1, true);
        save("src/main.cu", text + ";\n");
    }

    TemporaryFolder m_root;
    std::mt19937 m_random;
    bool m_hasFlag = false;
};

std::string answerIn(const std::string& ptx) {
    std::smatch match;
    return std::regex_search(ptx, match, std::regex("answer = (\\d+)")) ? match[1].str() : ptx;
}

// The system's preprocessor reads the real files, and shares nothing with Orochi.
std::string answerOfPreprocessor(const IncludeTree& tree) {
    std::vector<std::string> command = tree.options();
    command.insert(command.begin(), {platform::findHostCompiler(), "-E", "-P", "-x", "c++", tree.main(), "-idirafter",
                                     platform::folderOf(tree.main())});
    const platform::ProcessResult result = platform::runProcess(command, 60);
    EXPECT_TRUE(result.succeeded()) << result.output;
    int sum = 0;
    for (const std::string& word : split(result.output, " +;\r\n")) sum += isDigit(word[0]) ? std::stoi(word) : 0;
    return concat(sum);
}

class Staleness : public testing::Test {
protected:
    void SetUp() override {
        if (!useNvrtc12()) GTEST_SKIP() << kNeedsNvrtc12;
        setVariable("ORO_CACHE_DIR", m_cache.path());
    }

    size_t entryCount() const { return platform::listFolder(m_cache.path()).size(); }

    TemporaryFolder m_cache;
};

TEST_F(Staleness, RandomEditsToRandomTreesAreAllSeen) {
    for (unsigned seed = 1; seed <= 6; ++seed) {
        IncludeTree tree(seed);
        for (int step = 0; step < 25; ++step, tree.edit()) {
            SCOPED_TRACE(concat("seed ", seed, ", step ", step));
            compile::Description description;
            description.path = tree.main();
            description.options = tree.options();
            compile::Job job;
            compile::SharedImage cached;
            compile::Image uncached;
            ASSERT_ORO(compile::prepareJob(job, description, {compile::Target::Kind::Ptx, "compute_80"}));
            ASSERT_ORO(compile::obtainImage(cached, job));
            ASSERT_ORO(compile::compileImage(uncached, job));
            ASSERT_EQ(answerIn(cached->code), answerIn(uncached.code));
            ASSERT_EQ(answerIn(cached->code), answerOfPreprocessor(tree));
        }
    }
    EXPECT_GT(entryCount(), 20U);
}

TEST_F(Staleness, EveryWayToNameAFileOrAFolderIsSeen) {
    const TemporaryFolder root;
    fs::current_path(platform::toPath(root.path()));
    root.write("options.txt", "-I in");
    const std::vector<std::vector<const char*>> ways = {{"-Iin"},
                                                        {"--include-path=in"},
                                                        {"-isystem", "in"},
                                                        {"-iquote", "in"},
                                                        {"-idirafter", "in"},
                                                        {"@options.txt"},
                                                        {"-include", "in/value.h"},
                                                        {"--pre-include=in/value.h"},
                                                        {"-DHEADER=\"in/value.h\""}};
    int value = 0;
    for (const std::vector<const char*>& options : ways) {
        oroProgramDesc desc = ORO_PROGRAM_DESC_INIT;
        desc.source = "#ifdef HEADER\n#include HEADER\n#elif !defined VALUE\n#include \"value.h\"\n#endif\n__device__ "
                      "int answer = VALUE;";
        desc.options = options.data();
        desc.optionCount = options.size();
        for (int i = 0; i < 2; ++i) {
            root.write("in/value.h", concat("#define VALUE ", ++value));
            EXPECT_EQ(answerIn(codeOrError("compute_80", desc)), concat(value)) << options[0];
        }
    }
    fs::current_path(platform::toPath(m_cache.path()).parent_path());
}

TEST_F(Staleness, AProgramThatHasTheClockGoesUncached) {
    oroProgramDesc desc = ORO_PROGRAM_DESC_INIT;
    const char* option = "-DBUILT=__TIME__";
    desc.options = &option;
    desc.optionCount = 1;
    desc.source = "__device__ char built[] = BUILT;";
    EXPECT_TEXT(codeOrError("compute_80", desc), "built[9]");
    EXPECT_EQ(entryCount(), 0U);
    desc.optionCount = 0;
    desc.source = "// __DATE__\n__device__ int answer = 1;";
    EXPECT_EQ(answerIn(codeOrError("compute_80", desc)), "1");
    EXPECT_EQ(entryCount(), 1U);
}

TEST_F(RealHip, TheCompilersVariablesAreInTheKey) {
    if (!isReady()) return;
    const TemporaryFolder root;
    setVariable("ORO_CACHE_DIR", root / "cache");
    fs::current_path(platform::toPath(root.path()));
    oroProgramDesc desc = ORO_PROGRAM_DESC_INIT;
    desc.path = "src/k.cu";
    desc.source = "#include <name.h>\nextern \"C\" __global__ void NAME() {}";
    int serial = 0;
    const auto seesEdits = [&](const char* header) {
        for (int i = 0; i < 2; ++i) {
            root.write(header, concat("#define NAME kernel", ++serial));
            EXPECT_TEXT(codeOrError("gfx1100", desc), concat("kernel", serial, ".kd"));
        }
    };
    setVariable("CPATH", ":absent");
    seesEdits("name.h");
    setVariable("HIPRTC_COMPILE_OPTIONS_APPEND", "-Iappended");
    seesEdits("appended/name.h");
    fs::current_path(platform::toPath(root.path()).parent_path());
}

} // namespace
} // namespace orochi::test
