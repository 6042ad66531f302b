#include "system.h"

#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/process.h"
#include "../../Orochi/platform/system.h"
#include "../../Orochi/platform/text.h"
#include "../jobs/plan.h"

#include <atomic>
#include <csignal>
#include <system_error>

#ifndef _WIN32
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace orochi::toolchain {
namespace {

#ifdef _WIN32
constexpr int kEndingSignals[] = {SIGINT, SIGTERM};
#else
constexpr int kEndingSignals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGQUIT};
#endif

std::atomic<int> g_signal = 0;

// A signal that our parent ignores, as nohup does, stays ignored.
void handleEndingSignals(void (*handler)(int)) {
    for (const int number : kEndingSignals)
        if (std::signal(number, handler) == SIG_IGN) std::signal(number, SIG_IGN);
}

} // namespace

void deferSignals() {
    handleEndingSignals([](int number) { g_signal = number; });
}

bool isInterrupted() { return g_signal != 0; }

void raiseDeferredSignal() {
    handleEndingSignals(SIG_DFL);
    if (isInterrupted()) std::raise(g_signal);
}

#ifdef _WIN32

void interruptChildren() {} // they have no console to signal, so the build waits for them

int runAttached(const std::vector<std::string>& command) {
    constexpr int kWeek = 7 * 24 * 3600;
    const platform::ProcessResult result = platform::runProcess(command, kWeek);
    if (result.end == platform::ProcessResult::End::NotStarted)
        throw Failure(concat("cannot start ", command.front(), ": ", result.output));
    std::fwrite(result.output.data(), 1, result.output.size(), stdout);
    return result.code;
}

bool wantsColour() { return false; }

bool isMachineOverloaded() { return false; }

#else

// runProcess keeps its child's id to itself, so the system is asked.
void interruptChildren() {
    for (const std::string& name : platform::listFolder("/proc")) {
        if (!isDigit(name.front())) continue;
        const std::string status = platform::readFile(concat("/proc/", name, "/status"), 1U << 20U).value_or("");
        if (contains(status, concat("\nPPid:\t", getpid(), '\n'))) kill(numbersIn(name).front(), SIGTERM);
    }
}

int runAttached(const std::vector<std::string>& command) {
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
    words.push_back(nullptr);
    pid_t child = 0;
    if (const int error = posix_spawnp(&child, words.front(), nullptr, nullptr, words.data(), environ); error != 0)
        throw Failure(concat("cannot start ", command.front(), ": ", std::generic_category().message(error)));
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

bool wantsColour() {
    const std::string terminal = platform::variable("TERM");
    return isatty(STDERR_FILENO) != 0 && !terminal.empty() && terminal != "dumb" &&
           platform::variable("NO_COLOR").empty();
}

bool isMachineOverloaded() {
    const std::vector<std::string> fields = split(platform::readFile("/proc/loadavg", 4096).value_or(""), " ");
    const std::vector<int> threads = fields.size() > 3 ? numbersIn(fields[3]) : std::vector<int>();
    return !threads.empty() && threads.front() > 2 * sysconf(_SC_NPROCESSORS_ONLN);
}

#endif

} // namespace orochi::toolchain
