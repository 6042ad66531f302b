// Each built-in function of functions.txt must have the type, and give the bits, that nvcc's own build gave on an H200.
//
// ORO_TEST_RECORD names a file that gets the lines of nvcc.txt, from nvcc and the first device. That file has only a
// digest of each function's results. To see which inputs differ, set ORO_TEST_VALUES to an empty folder, and run the
// test first where it passes.
//
// For a GPU whose machine has no clang, set ORO_TEST_FATBINS to an empty folder and ORO_TARGETS to a list with that
// GPU, run the test here, and take the folder there.
#include "../conformance/device.h"
#include "table.h"

#include <Orochi/compile/dialect/name_index.h>
#include <Orochi/compile/sources/scanner.h>
#include <Orochi/platform/hash.h>
#include <Toolchain/abi/device_code.h>

#include <cstring>
#include <fstream>
#include <map>
#include <set>

namespace orochi::test::meanings {
namespace {

std::string textOf(const std::string& name) {
    return platform::readFile(sourceFile("UnitTest/meanings/" + name), size_t{1} << 24U).value_or("");
}

const std::vector<Group>& groups() {
    static const std::vector<Group> kGroups = readTable(textOf("functions.txt"));
    return kGroups;
}

class Meanings : public testing::TestWithParam<size_t> {
protected:
    using Words = std::vector<uint64_t>;

    void SetUp() override {
        if (Oro::Device::all().empty()) GTEST_SKIP() << "there is no GPU";
        Oro::Device().select();
    }

    Oro::Program buildWithNvcc() const {
        const TemporaryFolder folder;
        std::vector<std::string> command = {"nvcc",
                                            "-std=c++17",
                                            "-cubin",
                                            "--expt-relaxed-constexpr",
                                            "-arch=" + Oro::Device().target(),
                                            folder.write("k.cu", m_group.source()),
                                            "-o",
                                            folder / "k.cubin"};
        if (m_group.hasFastMaths) command.emplace_back("--use_fast_math");
        const platform::ProcessResult made = platform::runProcess(command, 600);
        if (!made.succeeded()) throw std::runtime_error(made.output);
        return Oro::Program::loadFile(platform::toPath(folder / "k.cubin"));
    }

    Oro::Program build() const {
        Oro::CompileOptions options;
        options.flags = m_group.hasFastMaths ? oroCompileFastMath : 0;
        return Oro::Program::fromSource(m_group.source(), options);
    }

    platform::ProcessResult buildWithOrocxx(const std::string& output) const {
        const TemporaryFolder folder;
        std::vector<std::string> command = {platform::folderOf(platform::executablePath()) + "/oroc++", "-fatbin",
                                            folder.write("k.cu", m_group.source()), "-o", output};
        if (platform::variable("ORO_TARGETS").empty()) command.push_back("--targets=" + Oro::Device().target());
        if (m_group.hasFastMaths) command.emplace_back("--use_fast_math");
        return platform::runProcess(command, 600);
    }

    static Oro::Program loadImage(const std::string& path) {
        const std::string code = platform::readFile(path, size_t{1} << 28U).value();
        toolchain::CodeHeader header;
        std::memcpy(&header, code.data(), sizeof header);
        for (size_t i = 0; i < header.imageCount; ++i) {
            toolchain::ImageEntry image;
            std::memcpy(&image, &code[sizeof header + i * sizeof image], sizeof image);
            if (image.target == Oro::Device().target()) return Oro::Program::load(&code[image.offset], image.size);
        }
        throw std::runtime_error(path + " has no code for this device");
    }

    void expectRecorded(const std::vector<std::string>& outcomes) const {
        const Words earlier = earlierValues();
        const std::string recorded = textOf("nvcc.txt");
        for (size_t row = 0; row < outcomes.size(); ++row)
            EXPECT_TRUE(contains(recorded, lineFor(row, outcomes)))
                << "nvcc.txt does not have " << trim(lineFor(row, outcomes)) << examplesFor(row, earlier);
    }

    std::string lineFor(size_t row, const std::vector<std::string>& outcomes) const {
        return concat('[', m_group.name, "] ", m_group.functions[row].name(), " => ", outcomes[row], '\n');
    }

    /// Gives each function's type and digest.
    std::vector<std::string> run(const Oro::Program& program) {
        const size_t count = m_group.functions.size();
        std::map<std::vector<std::string>, Words> byTypes;
        for (const Function& function : m_group.functions) {
            Words& inputs = byTypes[function.types];
            if (inputs.empty()) inputs = inputsFor(function.types);
            m_inputs.insert(m_inputs.end(), inputs.begin(), inputs.end());
        }
        const Oro::Buffer<uint64_t> results(count * kInputs), inputs(m_inputs);
        const Oro::Buffer<uint32_t> types(count);
        program.kernel("k")(dim3(kInputs / 128, static_cast<unsigned>(count)), 128, nullptr, results, types, inputs);
        m_results = results.download();
        std::vector<std::string> outcomes;
        for (const uint32_t type : types.download())
            outcomes.push_back(
                concat(resultType(type), ' ', toText(digestOf(bytesOfRow(outcomes.size()))).substr(0, 12)));
        return outcomes;
    }

    std::string_view bytesOfRow(size_t row) const {
        return {reinterpret_cast<const char*>(&m_results[row * kInputs]), kInputs * sizeof(uint64_t)};
    }

    /// The values of an earlier run. If there are none, this run's are kept.
    Words earlierValues() const {
        const std::string folder = platform::variable("ORO_TEST_VALUES"), path = concat(folder, '/', m_group.name);
        Words values(m_results.size());
        const auto bytes = static_cast<std::streamsize>(values.size() * sizeof(uint64_t));
        if (folder.empty()) return {};
        if (std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(values.data()), bytes)) return values;
        std::ofstream(path, std::ios::binary).write(reinterpret_cast<const char*>(m_results.data()), bytes);
        return {};
    }

    std::string examplesFor(size_t row, const Words& earlier) const {
        std::string text;
        for (size_t i = 0, shown = 0; i < kInputs && shown < 3 && !earlier.empty(); ++i) {
            const size_t at = row * kInputs + i;
            if (earlier[at] == m_results[at]) continue;
            text += "\n  ";
            for (size_t n = 0; n < m_group.functions[row].types.size(); ++n)
                text += hexadecimal(m_inputs[(row * kMostArguments + n) * kInputs + i]) + ' ';
            text += concat("gave ", hexadecimal(m_results[at]), " in place of ", hexadecimal(earlier[at]));
            ++shown;
        }
        return text;
    }

    const Group& m_group = groups()[GetParam()];
    Words m_inputs, m_results;
};

TEST_P(Meanings, AreThoseOfNvcc) {
    const std::string recording = platform::variable("ORO_TEST_RECORD");
    if (recording.empty()) return expectRecorded(run(build()));
    const std::vector<std::string> outcomes = run(buildWithNvcc());
    for (size_t row = 0; row < outcomes.size(); ++row)
        std::ofstream(recording, std::ios::app) << lineFor(row, outcomes);
    GTEST_SKIP() << "the values were recorded, not compared";
}

TEST_P(Meanings, AreThoseOfNvccInAWholeProgram) {
    const TemporaryFolder folder;
    const std::string kept = platform::variable("ORO_TEST_FATBINS");
    const std::string path = concat(kept.empty() ? folder.path() : kept, '/', m_group.name, ".fatbin");
    if (!platform::isFile(path)) {
        const platform::ProcessResult made = buildWithOrocxx(path);
        if (made.end == platform::ProcessResult::End::NotStarted || contains(made.output, "--install-dependencies"))
            GTEST_SKIP() << "oroc++ cannot run: " << made.output;
        ASSERT_TRUE(made.succeeded()) << made.output;
    }
    expectRecorded(run(loadImage(path)));
}

/// The words of a source once its macros have been expanded.
void addWords(std::set<std::string>& words, std::string source) {
    for (const char* directive : {"#include", "#error"})
        for (size_t at = 0; (at = source.find(directive, at)) != std::string::npos;) source.replace(at, 1, "//");
    const TemporaryFolder folder;
    const platform::ProcessResult expanded =
        platform::runProcess({"cpp", "-P", "-xc++", folder.write("k.cu", source)}, 60);
    ASSERT_TRUE(expanded.succeeded()) << expanded.output;
    const compile::Scan scan = compile::scanSource(expanded.output);
    words.insert(scan.words.begin(), scan.words.end());
}

// A function that is approximate, or that nvcc lacks, has no result to record. A kernel of the corpus checks it.
// The conformance suite has the textures and surfaces.
TEST(BuiltInFunctions, AreEachInTheTableOrTheCorpus) {
    if (!platform::runProcess({"cpp", "--version"}, 60).succeeded()) GTEST_SKIP() << "cpp is not installed";
    std::set<std::string> words, untested;
    for (const Group& group : groups()) addWords(words, group.source());
    for (const std::string& name : corpusNames())
        addWords(words, platform::readFile(corpusFile(name), 1U << 20U).value_or(""));
    for (const char* targetName : {"sm_90", "gfx942", "host32"}) {
        compile::Target target;
        ASSERT_ORO(compile::parseTarget(target, targetName));
        for (const compile::BuiltInName& entry : compile::builtInNames(target))
            if (entry.kind == compile::NameKind::Function && !contains(entry.name, "::") &&
                !endsWith(entry.header, "/textures.h") && words.count(std::string(entry.name)) == 0)
                untested.emplace(entry.name);
    }
    EXPECT_EQ(join({untested.begin(), untested.end()}, " "), "");
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, Meanings, testing::Range(size_t{0}, groups().size()),
                         [](const auto& group) { return groups()[group.param].name; });

} // namespace
} // namespace orochi::test::meanings
