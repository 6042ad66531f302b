// CTest runs each test in a process of its own, since a process can load its drivers only once.
#include <Orochi/platform/files.h>
#include <Orochi/platform/system.h>
#include <Orochi/platform/text.h>

#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>

using namespace orochi;

namespace {

/// Fails a test that skips for a reason that its configuration has not declared.
class SkipGuard : public testing::EmptyTestEventListener {
public:
    SkipGuard(const std::string& path, const std::string& configuration) {
        bool applies = false;
        for (const std::string& line : split(platform::readFile(path, size_t{1} << 20U).value_or(""), "\n")) {
            if (line[0] == '[')
                applies = contains(concat(' ', line.substr(1, line.size() - 2), ' '), concat(' ', configuration, ' '));
            else if (applies && line[0] != '#')
                m_reasons.push_back(line);
        }
    }

    // It must end the process, as CTest would take GoogleTest's summary for an ordinary skip.
    void OnTestPartResult(const testing::TestPartResult& result) override {
        if (!result.skipped()) return;
        for (const std::string& reason : m_reasons)
            if (contains(result.message(), reason)) return;
        std::printf("This configuration does not expect a test to skip because: %s\n", result.message());
        std::fflush(stdout);
        std::_Exit(1);
    }

private:
    std::vector<std::string> m_reasons;
};

} // namespace

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    if (const std::string path = platform::variable("ORO_TEST_EXPECTED_SKIPS"); !path.empty())
        testing::UnitTest::GetInstance()->listeners().Append(
            new SkipGuard(path, platform::variable("ORO_TEST_CONFIGURATION")));
    return RUN_ALL_TESTS();
}
