// Runs oroc++ and what it builds, in a fresh folder.
#pragma once

#include "../support/support.h"

namespace orochi::test {

/// For what needs no clang.
class DriverTest : public testing::Test {
protected:
    using Arguments = std::vector<std::string>;
    using Result = platform::ProcessResult;

    DriverTest() {
        for (const char* name : {"ORO_TARGETS", "MAKEFLAGS", "CUDAFLAGS", "CUDAARCHS", "CUDAHOSTCXX"})
            platform::setVariable(name, nullptr);
        std::filesystem::current_path(platform::toPath(m_folder.path()));
    }

    ~DriverTest() override { std::filesystem::current_path(m_start); }

    /// The folder above bin.
    static std::string toolkit() { return platform::folderOf(platform::folderOf(platform::executablePath())); }
    static std::string compiler() { return toolkit() + "/bin/oroc++"; }

    /// For arguments that have no blanks.
    static Arguments words(const std::string& line) { return split(line, " "); }

    static Result run(const Arguments& command) { return platform::runProcess(command, 600); }

    static Result compile(Arguments arguments) {
        arguments.insert(arguments.begin(), compiler());
        return run(arguments);
    }

    static testing::AssertionResult worked(const Result& result) {
        if (result.succeeded()) return testing::AssertionSuccess();
        return testing::AssertionFailure() << "status " << result.code << ":\n" << result.output;
    }

    static testing::AssertionResult builds(const std::string& line) { return worked(compile(words(line))); }

    /// What oroc++ prints as it fails, or "no error".
    static std::string errorOf(const std::string& line) {
        const Result result = compile(words(line));
        return result.end == Result::End::Exited && result.code == 1 ? result.output : "no error";
    }

    /// What a program prints on the host device, and then its status unless that is 0.
    static std::string outputOf(const std::string& program) {
        const Result result = platform::runProcess({platform::absolutePath(program)}, 600, "ORO_BACKEND=host");
        return result.succeeded() ? result.output : concat(result.output, "status ", result.code);
    }

    std::string write(const std::string& name, const std::string& content) const {
        return m_folder.write(name, content);
    }

    static std::string read(const std::string& path) {
        return platform::readFile(path, size_t{1} << 30U).value_or("there is no " + path);
    }

    const std::filesystem::path m_start = std::filesystem::current_path();
    TemporaryFolder m_folder;
};

/// Skips if clang or a vendor's piece is not installed.
class CompilerTest : public DriverTest {
protected:
    void SetUp() override {
        const Result planned = compile({"-###", "-c", "-x", "cu", sourceFile("LICENSE")});
        if (contains(planned.output, "--install-dependencies")) GTEST_SKIP() << planned.output;
    }
};

} // namespace orochi::test
