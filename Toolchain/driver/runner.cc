#include "runner.h"

#include "../../Orochi/platform/process.h"
#include "../../Orochi/platform/system.h"
#include "../../Orochi/platform/text.h"
#include "system.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace orochi::toolchain {
namespace {

using State = JobResult::State;

JobResult failure(const std::string& message) { return {State::Failed, concat("oroc++: error: ", message, '\n')}; }

JobResult runCommand(const std::vector<std::string>& command) {
    using End = platform::ProcessResult::End;
    constexpr int kWeek = 7 * 24 * 3600;
    const platform::ProcessResult process = platform::runProcess(command, kWeek);
    if (process.succeeded()) return {State::Succeeded, process.output};
    if (process.end == End::NotStarted) return failure(concat("cannot start ", command.front(), ": ", process.output));
    if (process.end == End::Exited && !process.output.empty()) return {State::Failed, process.output};
    JobResult result = failure(
        concat(command.front(), " ended with ", process.end == End::Exited ? "status " : "signal ", process.code));
    result.output.insert(0, process.output);
    return result;
}

JobResult runJob(const Plan::Job& job) {
    try {
        if (!job.command.empty()) return runCommand(job.command);
        platform::callWithDeepStack([&] { job.work(); });
        return {State::Succeeded, ""};
    } catch (const std::exception& error) {
        return failure(error.what());
    }
}

/// Under make -jN we take our share of the cores. Two jobs at least keep the last file of a build from lagging.
unsigned usualThreadCount() {
    const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
    for (const std::string& word : split(platform::variable("MAKEFLAGS"), " ")) {
        if (word == "--") break;
        if (!startsWith(word, "-j")) continue;
        const std::vector<int> count = numbersIn(word);
        const unsigned share = count.empty() ? 0 : cores / static_cast<unsigned>(std::max(1, count.front()));
        return std::min(cores, std::max(2U, share));
    }
    return cores;
}

class Runner {
public:
    Runner(const Plan& plan, const RunSettings& settings)
        : m_jobs(plan.jobs()), m_settings(settings), m_results(m_jobs.size()),
          m_limit(settings.threads != 0 ? settings.threads : usualThreadCount()) {}

    std::vector<JobResult> run() {
        std::unique_lock lock(m_mutex);
        for (startReadyJobs(); m_running != 0; startReadyJobs()) {
            m_changed.wait_for(lock, std::chrono::milliseconds(50)); // a signal's handler cannot wake us
            if (isInterrupted()) interruptChildren();
        }
        lock.unlock();
        for (std::thread& thread : m_threads) thread.join();
        return std::move(m_results);
    }

private:
    bool isReady(size_t id) const {
        const auto hasSucceeded = [&](Plan::Id other) { return m_results[other].state == State::Succeeded; };
        return m_results[id].state == State::Waiting &&
               std::all_of(m_jobs[id].after.begin(), m_jobs[id].after.end(), hasSucceeded);
    }

    void startReadyJobs() {
        for (size_t id = 0; id < m_jobs.size() && m_running < m_limit && !m_isStopped && !isInterrupted(); ++id) {
            if (!isReady(id)) continue;
            // Ninja does not say how many other compilers it runs.
            if (m_settings.threads == 0 && m_running >= 2 && isMachineOverloaded()) return;
            try {
                m_threads.emplace_back([this, id] { finish(id, runJob(m_jobs[id])); });
            } catch (const std::system_error& error) {
                if (m_running == 0) m_results[id] = failure(concat("cannot start a thread: ", error.what()));
                return;
            }
            m_results[id].state = State::Running;
            ++m_running;
        }
    }

    void finish(size_t id, JobResult result) {
        const std::lock_guard lock(m_mutex);
        if (result.state == State::Failed && m_settings.hasNextAttempt(m_jobs[id])) m_isStopped = true;
        m_results[id] = std::move(result);
        --m_running;
        m_changed.notify_one();
    }

    const std::vector<Plan::Job>& m_jobs;
    const RunSettings m_settings;
    std::vector<JobResult> m_results;
    const unsigned m_limit;
    unsigned m_running = 0;
    bool m_isStopped = false;
    std::vector<std::thread> m_threads;
    std::mutex m_mutex;
    std::condition_variable m_changed;
};

} // namespace

std::vector<JobResult> runJobs(const Plan& plan, const RunSettings& settings) { return Runner(plan, settings).run(); }

std::string quoteForShell(const std::string& word) {
    if (!word.empty() && word.find_first_of(" \t\r\n\"'\\$`!*?&|;<>()[]{}#~") == std::string::npos) return word;
    std::string quoted = "\"";
    for (const char c : word) {
        if (c == '"' || c == '\\' || c == '$' || c == '`') quoted += '\\';
        quoted += c;
    }
    return quoted + '"';
}

std::string describe(const Plan::Job& job) {
    if (job.command.empty()) return "# " + job.description;
    std::vector<std::string> words(job.command.size());
    std::transform(job.command.begin(), job.command.end(), words.begin(), quoteForShell);
    return join(words, " ");
}

} // namespace orochi::toolchain
