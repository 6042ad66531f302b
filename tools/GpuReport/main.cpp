// Runs the diagnosis, the conformance suite and a short benchmark, and writes one report to attach to a bug report.
#include "../parse_options.h"
#include "redact.h"

#include <Orochi/platform/files.h>
#include <Orochi/platform/process.h>
#include <Orochi/platform/system.h>
#include <Orochi/platform/text.h>
#include <Orochi/support/parallel.h>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <map>
#include <mutex>
#include <random>
#include <set>
#include <stdexcept>
#include <system_error>
#include <utility>

using namespace orochi;
using platform::ProcessResult;

namespace {

constexpr const char* kUsage = R"(Usage: GpuReport [--output FILE] [--tests FILTER] [--seconds N]

Runs DeviceEnum --diagnose, test64, the conformance suite and a short benchmark on every GPU. Each runs in a process of
its own, so a crash or a hang is reported and the rest goes on. The exit status is 1 if anything failed.

  --output   the report, by default orochi-report.txt; it holds neither your user name nor your home folder
  --tests    a GoogleTest filter, such as '*Graphs*'
  --seconds  the time limit of each test, by default 600
)";

using Words = std::vector<std::string>;

std::string describeEnd(const ProcessResult& result) {
    switch (result.end) {
    case ProcessResult::End::NotStarted: return "did not start";
    case ProcessResult::End::Crashed: return concat("crashed (", result.code, ')');
    case ProcessResult::End::TimedOut: return "hung";
    default: return result.code == 0 ? "passed" : "failed";
    }
}

struct Test {
    std::string name;
    enum class Result { Failed, Passed, Skipped } result = Result::Failed;
    std::string skipReason;
};

/// The tests in GoogleTest's JSON output. A process that died leaves none, or half of it.
std::vector<Test> testsIn(const std::string& text) try {
    const nlohmann::json output = nlohmann::json::parse(text);
    std::vector<Test> tests;
    for (const nlohmann::json& suite : output.at("testsuites"))
        for (const nlohmann::json& entry : suite.at("testsuite")) {
            Test& test = tests.emplace_back();
            test.name = concat(suite.at("name").get<std::string>(), '.', entry.at("name").get<std::string>());
            const std::string result = entry.contains("failures") ? "" : entry.value("result", "");
            if (result == "COMPLETED") test.result = Test::Result::Passed;
            if (result == "SKIPPED") test.result = Test::Result::Skipped;
            test.skipReason = entry.value("skip_reason", ""); // from UnitTest/conformance/skip_reasons.cc
        }
    return tests;
} catch (const nlohmann::json::exception&) {
    return {};
}

class Report {
public:
    Report(std::string path, int seconds) : m_path(std::move(path)), m_seconds(seconds) { save("has not begun"); }

    void addTool(const std::string& title, const Words& command) {
        std::printf("%s\n", title.c_str());
        std::fflush(stdout);
        const ProcessResult result = run(command);
        ++m_counts[result.succeeded() ? "passed" : "failed"];
        m_body += concat("\n== ", title, ": ", describeEnd(result), "\n\n", result.output);
        save("stopped after " + title);
    }

    /// Returns the devices that the tests are for.
    std::set<std::string> addConformance(const std::string& filter) {
        const Words names = listTests(filter);
        m_body += "\n== Conformance\n\n";
        runInParallel(
            names.size(), [&](size_t i) { addTest(names[i], names.size()); }, std::min(coreCount(), 4U));
        std::set<std::string> devices = {"0"};
        for (const std::string& name : names)
            if (startsWith(name, "Device/")) devices.insert(name.substr(name.rfind('/') + 1));
        return devices;
    }

    bool finish() {
        save("complete");
        if (!m_problem.empty()) throw std::runtime_error(m_problem);
        std::printf("%s\nThe report is in %s\n", summary().c_str(), platform::absolutePath(m_path).c_str());
        return m_counts["failed"] == 0;
    }

    const std::string& problem() const { return m_problem; }

private:
    ProcessResult run(Words command) const {
        command[0] =
            concat(platform::folderOf(platform::executablePath()), '/', command[0], platform::kWindows ? ".exe" : "");
        return platform::runProcess(command, m_seconds);
    }

    std::pair<ProcessResult, std::vector<Test>> runConformance(Words arguments) const {
        const std::filesystem::path file = m_temporary / concat("orochi-report-", std::random_device()(), ".json");
        arguments.insert(arguments.begin(), {"Conformance", "--gtest_output=json:" + platform::fromPath(file)});
        ProcessResult result = run(arguments);
        const std::string text = platform::readFile(platform::fromPath(file), size_t{1} << 26U).value_or("");
        std::error_code ignored;
        std::filesystem::remove(file, ignored);
        return {result, result.succeeded() ? testsIn(text) : std::vector<Test>()};
    }

    Words listTests(const std::string& filter) {
        const auto [list, tests] = runConformance({"--gtest_list_tests", "--gtest_filter=" + filter});
        Words names;
        for (const Test& test : tests) names.push_back(test.name);
        if (!names.empty()) return names;
        ++m_counts["failed"];
        m_body += concat("\n== Listing the tests found none: ", describeEnd(list), "\n\n", list.output);
        return {};
    }

    void addTest(const std::string& name, size_t total) {
        constexpr size_t kMostOutput = 6000;
        const auto [result, tests] = runConformance({"--gtest_filter=" + name});
        const Test test = tests.size() == 1 ? tests[0] : Test();
        const bool isSkipped = test.result == Test::Result::Skipped, hasPassed = test.result == Test::Result::Passed;
        const char* const kind = isSkipped ? "skipped" : hasPassed ? "passed" : "failed";
        const std::string line = concat(result.succeeded() ? kind : describeEnd(result), ' ', name);
        const std::lock_guard<std::mutex> lock(m_mutex);
        ++m_counts[kind];
        m_body += isSkipped   ? concat(line, ": ", test.skipReason, '\n')
                  : hasPassed ? line + '\n'
                              : concat(line, '\n', redact(result.output).substr(0, kMostOutput), "\n\n");
        std::printf("[%zu/%zu] %s\n", ++m_testsDone, total, line.c_str());
        std::fflush(stdout);
        save("stopped after " + name);
    }

    std::string summary() {
        return concat(m_counts["passed"], " passed, ", m_counts["failed"], " failed, ", m_counts["skipped"],
                      " skipped");
    }

    // After every step, in case a driver takes the machine down with it.
    void save(const std::string& state) {
        std::string error;
        const std::string text = concat("Orochi GPU report (", state, ")\n", summary(), '\n', redact(m_body));
        m_problem = platform::writeFile(m_path, text, &error) ? "" : concat("cannot write ", m_path, ": ", error);
    }

    const std::string m_path;
    const int m_seconds;
    const std::filesystem::path m_temporary = std::filesystem::temp_directory_path();
    std::mutex m_mutex;
    std::string m_body, m_problem;
    std::map<std::string, size_t> m_counts;
    size_t m_testsDone = 0;
};

int run(const Words& words) {
    std::string output = "orochi-report.txt", filter = "*", seconds = "600";
    cxxopts::Options options("GpuReport");
    options.add_options("", {{"output", "", cxxopts::value(output)},
                             {"tests", "", cxxopts::value(filter)},
                             {"seconds", "", cxxopts::value(seconds)}});
    const Words operands = parseOptions(options, words).unmatched();
    if (!operands.empty()) throw UsageError("unknown argument " + operands[0]);

    Report report(output, numberFor("--seconds", seconds, 1, 999999));
    if (!report.problem().empty()) throw std::runtime_error(report.problem());
    report.addTool("Diagnosis", {"DeviceEnum", "--diagnose"});
    report.addTool("test64", {"test64"});
    for (const std::string& device : report.addConformance(filter))
        report.addTool("Benchmark on device " + device,
                       {"OroBench", "--device", device, "--counts", "2^12,2^20", "keys32/uniform", "pairs32/uniform",
                        "scan/uniform", "select/uniform", "reduce/uniform", "layer/launch"});
    return report.finish() ? 0 : 1;
}

} // namespace

int main(int argc, char** argv) { return runTool("GpuReport", kUsage, argc, argv, run); }
