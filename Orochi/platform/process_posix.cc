#ifndef _WIN32

#include "process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <system_error>
#include <thread>

namespace orochi::platform {

static int spawnProcess(pid_t& child, const std::vector<std::string>& arguments, int output) {
    std::vector<char*> argv;
    argv.reserve(arguments.size() + 1);
    for (const std::string& argument : arguments) argv.push_back(const_cast<char*>(argument.c_str()));
    argv.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

ProcessResult runProcess(const std::vector<std::string>& arguments, int timeLimit) {
    using End = ProcessResult::End;
    using Clock = std::chrono::steady_clock;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return {End::NotStarted, errno, std::generic_category().message(errno)};
    pid_t child = 0;
    const int error = spawnProcess(child, arguments, ends[1]);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        return {End::NotStarted, error, std::generic_category().message(error)};
    }

    ProcessResult result;
    const Clock::time_point deadline = Clock::now() + std::chrono::seconds(timeLimit);
    for (pollfd pipe = {ends[0], POLLIN, 0}; Clock::now() < deadline;) {
        if (poll(&pipe, 1, 100) <= 0) continue;
        char bytes[4096];
        const ssize_t size = read(pipe.fd, bytes, sizeof bytes);
        if (size == 0 || (size < 0 && errno != EINTR)) break;
        if (size > 0 && result.output.size() < kMaxProcessOutput)
            result.output.append(bytes, static_cast<size_t>(size));
    }
    close(ends[0]);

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

} // namespace orochi::platform

#endif
