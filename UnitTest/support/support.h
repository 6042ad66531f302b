// What all the suites share.
#pragma once

#include <Orochi/Kernel.h>
#include <Orochi/platform/files.h>
#include <Orochi/platform/process.h>
#include <Orochi/platform/system.h>
#include <Orochi/platform/text.h>

#include <gtest/gtest.h>

namespace orochi::test {

testing::AssertionResult succeeded(int result);
testing::AssertionResult hasText(const std::string& text, const std::string& part);

#define ASSERT_ORO(call) ASSERT_TRUE(::orochi::test::succeeded(call))
#define EXPECT_ORO(call) EXPECT_TRUE(::orochi::test::succeeded(call))
#define EXPECT_TEXT(text, part) EXPECT_TRUE(::orochi::test::hasText(text, part))

inline std::string lastMessage() { return oroGetLastErrorInfo()->message; }
std::string loadReport();

/// What an action throws, or "nothing".
template <class Action>
std::string thrownBy(Action action) {
    try {
        action();
    } catch (const std::exception& error) {
        return error.what();
    }
    return "nothing";
}

/// A built library. Everything is found from the test's own place, so a build can run on another machine.
std::string builtLibrary(const std::string& name);
platform::ProcessResult runTool(const std::string& name, std::vector<std::string> arguments = {});

/// A file of the project, by its path from the root.
std::string sourceFile(const std::string& name);

/// The names of the kernels in UnitTest/corpus, each of which checks itself.
std::vector<std::string> corpusNames();
std::string corpusFile(const std::string& name);

/// Whether such a kernel is for "nvidia", "amd" or "host". Most are for all.
bool corpusKernelIsFor(const std::string& name, const std::string& vendor);

/// Runs the current test in a child process. Set a variable first, by which it knows that it is the child.
platform::ProcessResult runThisTestAgain(int timeLimit = 300);

/// A copy of a file descriptor that child processes get.
intptr_t inheritable(intptr_t file);

/// A fresh folder, with a space and non-ASCII letters in its name.
class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const std::string& path() const { return m_path; }
    std::string operator/(const std::string& name) const { return m_path + '/' + name; }

    /// These make the folders on the way, and return the file's path.
    std::string write(const std::string& name, const std::string& content) const;
    std::string copy(const std::string& from, const std::string& name) const;

private:
    std::string m_path;
};

inline void setVariable(const char* name, const std::string& value) { platform::setVariable(name, value.c_str()); }

/// Removes every variable that steers Orochi or a vendor.
void clearVariables();

} // namespace orochi::test
