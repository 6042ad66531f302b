// Runs the diagnosis, the conformance suite and a short benchmark, and writes one report to attach to a bug report.
#include "../run_tool.h"
#include "redact.h"

#include <Orochi/platform/files.h>
#include <Orochi/platform/process.h>
#include <Orochi/platform/system.h>
#include <Orochi/platform/text.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <map>
#include <mutex>
#include <set>
#include <stdexcept>
#include <thread>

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

std::string skipReason(const std::string& output) {
    const Words lines = split(output, "\n");
    const auto marker =
        std::find_if(lines.begin(), lines.end(), [](const std::string& line) { return endsWith(line, ": Skipped"); });
    return lines.end() - marker > 1 ? marker[1] : "";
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
        std::atomic<size_t> next{0};
        const auto work = [&] {
            for (size_t i = 0; (i = next++) < names.size();) addTest(names[i], names.size());
        };
        std::vector<std::thread> workers(std::clamp(std::thread::hardware_concurrency(), 1U, 4U));
        for (std::thread& worker : workers) worker = std::thread(work);
        for (std::thread& worker : workers) worker.join();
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

    Words listTests(const std::string& filter) {
        const ProcessResult list = run({"Conformance", "--gtest_list_tests", "--gtest_filter=" + filter});
        Words names;
        std::string suite;
        for (const std::string& line : list.succeeded() ? split(list.output, "\n") : Words()) {
            const std::string word = line.substr(0, line.find(' '));
            if (endsWith(word, "."))
                suite = word;
            else if (!suite.empty() && contains(list.output, "\n  " + word))
                names.push_back(suite + word);
        }
        if (!names.empty()) return names;
        ++m_counts["failed"];
        m_body += concat("\n== Listing the tests found none: ", describeEnd(list), "\n\n", list.output);
        return {};
    }

    void addTest(const std::string& name, size_t total) {
        constexpr size_t kMostOutput = 6000;
        const ProcessResult result = run({"Conformance", "--gtest_filter=" + name});
        const bool isSkipped = result.succeeded() && contains(result.output, "[  SKIPPED ]");
        const bool hasPassed = result.succeeded() && contains(result.output, "[  PASSED  ] 1 test");
        const char* const kind = isSkipped ? "skipped" : hasPassed ? "passed" : "failed";
        const std::string line = concat(result.succeeded() ? kind : describeEnd(result), ' ', name);
        const std::lock_guard<std::mutex> lock(m_mutex);
        ++m_counts[kind];
        m_body += isSkipped   ? concat(line, ": ", skipReason(result.output), '\n')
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
    std::mutex m_mutex;
    std::string m_body, m_problem;
    std::map<std::string, size_t> m_counts;
    size_t m_testsDone = 0;
};

int run(const Words& words) {
    std::map<std::string, std::string> options = {
        {"--output", "orochi-report.txt"}, {"--tests", "*"}, {"--seconds", "600"}};
    for (size_t i = 0; i < words.size(); i += 2) {
        if (options.count(words[i]) == 0 || i + 1 == words.size())
            throw std::invalid_argument(words[i] + " is not an option, or lacks its value");
        options[words[i]] = words[i + 1];
    }
    const std::string& seconds = options["--seconds"];
    if (seconds.empty() || seconds.size() > 6 || !std::all_of(seconds.begin(), seconds.end(), isDigit) ||
        std::stoi(seconds) == 0)
        throw std::invalid_argument(concat('"', seconds, "\" is not a number of seconds"));

    Report report(options["--output"], std::stoi(seconds));
    if (!report.problem().empty()) throw std::runtime_error(report.problem());
    report.addTool("Diagnosis", {"DeviceEnum", "--diagnose"});
    report.addTool("test64", {"test64"});
    for (const std::string& device : report.addConformance(options["--tests"]))
        report.addTool("Benchmark on device " + device,
                       {"OroBench", "--device", device, "--counts", "2^12,2^20", "keys32/uniform", "pairs32/uniform",
                        "scan/uniform", "select/uniform", "reduce/uniform", "layer/launch"});
    return report.finish() ? 0 : 1;
}

} // namespace

int main(int argc, char** argv) { return runTool("GpuReport", kUsage, argc, argv, run); }
