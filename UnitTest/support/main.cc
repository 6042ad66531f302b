// Runs each test in a process of its own, since a process can load its drivers only once.
// --in-process runs them all here, for debuggers and compute-sanitizer.
#include <Orochi/platform/process.h>
#include <Orochi/platform/system.h>
#include <Orochi/platform/text.h>

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <mutex>
#include <thread>

using namespace orochi;

namespace {

constexpr int kTestSeconds = 900;
constexpr int kAllSkipped = 77;

platform::ProcessResult runSelf(const std::string& filter, const char* more) {
    return platform::runProcess({platform::executablePath(), "--in-process", "--gtest_filter=" + filter, more},
                                kTestSeconds);
}

std::vector<std::string> listTests(const std::string& filter) {
    std::vector<std::string> names;
    std::string suite;
    for (const std::string& line : split(runSelf(filter, "--gtest_list_tests").output, "\n")) {
        const std::string word = line.substr(0, line.find(' '));
        if (contains(word, ":")) continue; // a log line
        endsWith(word, ".") ? void(suite = word) : names.push_back(suite + word);
    }
    return names;
}

std::string skipReason(const std::string& output) {
    const std::vector<std::string> lines = split(output, "\n");
    const auto marker =
        std::find_if(lines.begin(), lines.end(), [](const std::string& line) { return endsWith(line, ": Skipped"); });
    return lines.end() - marker > 1 ? marker[1] : "";
}

int runIsolated(const std::string& filter) {
    const std::vector<std::string> names = listTests(filter);
    std::atomic<size_t> next{0};
    std::mutex printing;
    size_t passed = 0;
    size_t skipped = 0;
    const auto work = [&] {
        for (size_t i = 0; (i = next++) < names.size();) {
            const platform::ProcessResult result = runSelf(names[i], "--gtest_print_time=0");
            const std::lock_guard<std::mutex> lock(printing);
            if (!platform::variable("ORO_LOG").empty()) std::fputs(result.output.c_str(), stderr);
            if (result.succeeded() && contains(result.output, "[  SKIPPED ]")) {
                std::printf("skipped %s: %s\n", names[i].c_str(), skipReason(result.output).c_str());
                ++skipped;
            } else if (result.succeeded() && contains(result.output, "[  PASSED  ] 1 test")) {
                ++passed;
            } else {
                std::printf("FAILED %s (status %d)\n%s\n", names[i].c_str(), result.code, result.output.c_str());
            }
            std::fflush(stdout);
        }
    };
    std::vector<std::thread> workers(std::clamp(std::thread::hardware_concurrency(), 1U, 6U));
    for (std::thread& worker : workers) worker = std::thread(work);
    for (std::thread& worker : workers) worker.join();
    std::printf("%zu passed, %zu skipped, %zu failed\n", passed, skipped, names.size() - passed - skipped);
    if (names.empty() || passed + skipped != names.size()) return 1;
    return passed == 0 ? kAllSkipped : 0;
}

} // namespace

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    const bool isInProcess = (argc > 1 && std::string(argv[1]) == "--in-process") || GTEST_FLAG_GET(list_tests);
    return isInProcess ? RUN_ALL_TESTS() : runIsolated(GTEST_FLAG_GET(filter));
}
