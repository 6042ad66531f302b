#include "support.h"

#include <algorithm>
#include <random>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace orochi::test {

testing::AssertionResult succeeded(int result) {
    if (result == 0) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "error " << result << ": " << lastMessage();
}

testing::AssertionResult hasText(const std::string& text, const std::string& part) {
    if (contains(text, part)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << '"' << part << "\" is not in:\n" << text;
}

std::string loadReport() {
    std::string text(oroGetLoadReport(nullptr, 0), '\0');
    text.resize(oroGetLoadReport(text.data(), text.size()) - 1);
    return text;
}

std::string builtLibrary(const std::string& name) {
    return platform::realPath(concat(platform::folderOf(platform::executablePath()), "/../lib/lib", name,
                                     platform::kWindows ? ".dll" : ".so"));
}

// A program for another processor runs under an emulator, which its children need too.
static platform::ProcessResult runOwnProgram(std::vector<std::string> arguments, int timeLimit) {
    if (const std::string emulator = platform::variable("ORO_TEST_EMULATOR"); !emulator.empty())
        arguments.insert(arguments.begin(), emulator);
    return platform::runProcess(arguments, timeLimit);
}

platform::ProcessResult runTool(const std::string& name, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), concat(platform::folderOf(platform::executablePath()), '/', name,
                                               platform::kWindows ? ".exe" : ""));
    return runOwnProgram(arguments, 300);
}

std::string sourceFile(const std::string& name) {
    return concat(platform::folderOf(platform::executablePath()), "/" ORO_TEST_SOURCE_ROOT "/", name);
}

std::string corpusFile(const std::string& name) { return sourceFile(concat("UnitTest/corpus/", name, ".cu")); }

std::vector<std::string> corpusNames() {
    std::vector<std::string> names;
    for (const std::string& file : platform::listFolder(platform::folderOf(corpusFile("any"))))
        if (endsWith(file, ".cu")) names.push_back(file.substr(0, file.size() - 3));
    std::sort(names.begin(), names.end());
    return names;
}

bool corpusKernelIsFor(const std::string& name, const std::string& vendor) {
    const std::string text = platform::readFile(corpusFile(name), size_t{1} << 20U).value_or("");
    return !startsWith(text, "// targets:") || contains(text.substr(0, text.find('\n')), vendor);
}

platform::ProcessResult runThisTestAgain(int timeLimit) {
    const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
    return runOwnProgram(
        {platform::executablePath(), concat("--gtest_filter=", test.test_suite_name(), '.', test.name())}, timeLimit);
}

intptr_t inheritable(intptr_t file) { return dup(static_cast<int>(file)); }

TemporaryFolder::TemporaryFolder()
    : m_path(concat(platform::realPath(platform::fromPath(std::filesystem::temp_directory_path())),
                    "/oro t\xC3\xA9st \xE6\x97\xA5 ", std::random_device()())) {
    platform::makePrivateFolder(m_path);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored; // Windows cannot remove a loaded library
    std::filesystem::remove_all(platform::toPath(m_path), ignored);
}

std::string TemporaryFolder::write(const std::string& name, const std::string& content) const {
    std::string file = *this / name;
    platform::makePrivateFolder(platform::folderOf(file));
    EXPECT_TRUE(platform::writeFile(file, content)) << file;
    return file;
}

std::string TemporaryFolder::copy(const std::string& from, const std::string& name) const {
    const std::optional<std::string> content = platform::readFile(from, size_t{1} << 30U);
    EXPECT_TRUE(content) << from;
    std::string file = write(name, content.value_or(""));
    std::filesystem::permissions(platform::toPath(file), std::filesystem::perms::owner_all);
    return file;
}

void clearVariables() {
    for (const std::string& name :
         split("ORO_BACKEND ORO_LOG ORO_HIP_LIBRARY ORO_HIPRTC_LIBRARY ORO_CUDA_LIBRARY ORO_NVRTC_LIBRARY ORO_CACHE "
               "ORO_CACHE_DIR "
               "ORO_CACHE_SIZE ORO_HOST_WAVE_SIZE ORO_HOST_DEVICES ORO_HOST_HOSTILE ORO_HOST_DEBUG ORO_HOST_CHECK "
               "ROCM_PATH HIP_PATH "
               "CUDA_PATH "
               "CUDA_HOME CONDA_PREFIX VIRTUAL_ENV LD_LIBRARY_PATH CUDA_VISIBLE_DEVICES HIP_VISIBLE_DEVICES "
               "ROCR_VISIBLE_DEVICES GPU_DEVICE_ORDINAL HSA_OVERRIDE_GFX_VERSION",
               " "))
        platform::setVariable(name.c_str(), nullptr);
}

} // namespace orochi::test
