#ifndef _WIN32

#include "process.h"

#include "text.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <thread>

namespace orochi::platform {

static int spawnProcess(pid_t& child, const std::vector<std::string>& arguments, int output, const char* setting) {
    std::vector<char*> argv;
    argv.reserve(arguments.size() + 1);
    for (const std::string& argument : arguments) argv.push_back(const_cast<char*>(argument.c_str()));
    argv.push_back(nullptr);
    std::vector<char*> environment;
    const size_t nameSize = setting ? std::string_view(setting).find('=') + 1 : 0;
    for (char** entry = environ; entry && *entry; ++entry)
        if (!setting || std::string_view(*entry).substr(0, nameSize) != std::string_view(setting, nameSize))
            environment.push_back(*entry);
    environment.insert(environment.end(), {const_cast<char*>(setting), nullptr});
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environment.data());
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

// Reads a child's output to its end, closes the pipe, and waits for the child.
static ProcessResult collect(pid_t child, int output, int timeLimit) {
    using End = ProcessResult::End;
    using Clock = std::chrono::steady_clock;
    ProcessResult result;
    const Clock::time_point deadline = Clock::now() + std::chrono::seconds(timeLimit);
    for (pollfd pipe = {output, POLLIN, 0}; Clock::now() < deadline;) {
        if (poll(&pipe, 1, 100) <= 0) continue;
        char bytes[4096];
        const ssize_t size = read(pipe.fd, bytes, sizeof bytes);
        if (size == 0 || (size < 0 && errno != EINTR)) break;
        if (size > 0 && result.output.size() < kMaxProcessOutput)
            result.output.append(bytes, static_cast<size_t>(size));
    }
    close(output);

    // A process stuck in a driver may never die, so nothing here waits without a limit. Where the program ignores
    // SIGCHLD there is no status, and the child counts as having succeeded.
    int status = 0;
    const auto endsBefore = [&](Clock::time_point limit) {
        for (; waitpid(child, &status, WNOHANG) == 0; std::this_thread::sleep_for(std::chrono::microseconds(200)))
            if (Clock::now() >= limit) return false;
        return true;
    };
    if (endsBefore(deadline)) {
        result.end = WIFSIGNALED(status) ? End::Crashed : End::Exited;
        result.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    } else {
        kill(child, SIGKILL);
        endsBefore(Clock::now() + std::chrono::seconds(1));
        result.end = End::TimedOut;
    }
    return result;
}

ProcessResult runProcess(const std::vector<std::string>& arguments, int timeLimit, const char* setting) {
    using End = ProcessResult::End;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return {End::NotStarted, errno, std::generic_category().message(errno)};
    pid_t child = 0;
    const int error = spawnProcess(child, arguments, ends[1], setting);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        return {End::NotStarted, error, std::generic_category().message(error)};
    }
    return collect(child, ends[0], timeLimit);
}

// The copy must run none of the program's own handlers for exits and crashes, nor leave a core file.
[[noreturn]] static void serveAsCopy(FunctionRef<std::string()> function, int output, std::string_view mark) {
    std::atexit([] { _exit(1); });
    for (const int fault : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP}) std::signal(fault, SIG_DFL);
    const rlimit none = {0, 0};
    setrlimit(RLIMIT_CORE, &none);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    const std::string answer = [&]() noexcept { return std::string(mark) + function(); }();
    _exit(write(output, answer.data(), answer.size()) < 0 ? 1 : 0);
}

ForkResult runForked(FunctionRef<std::string()> function, int timeLimit) {
    constexpr std::string_view kReturned = "\n\1returned\1";
    constexpr size_t kLastWords = 500;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return {};
    const pid_t child = fork();
    if (child == 0) serveAsCopy(function, ends[1], kReturned);
    close(ends[1]);
    if (child < 0) {
        close(ends[0]);
        return {};
    }
    const ProcessResult result = collect(child, ends[0], timeLimit);
    if (const size_t at = result.output.rfind(kReturned); at != std::string::npos)
        return {false, false, result.output.substr(at + kReturned.size())};
    if (result.end == ProcessResult::End::TimedOut) return {false, true, ""};
    const std::string_view said = trim(result.output);
    if (said.empty())
        return {true, false, concat(result.end == ProcessResult::End::Crashed ? "signal " : "status ", result.code)};
    return {true, false, std::string(said.substr(said.size() - std::min(said.size(), kLastWords)))};
}

} // namespace orochi::platform

#endif
