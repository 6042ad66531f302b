// Child processes, started from an argument list and never through a shell.
#pragma once

#include <string>
#include <vector>

namespace orochi::platform {

struct ProcessResult {
    enum class End { NotStarted, Exited, Crashed, TimedOut };
    End end = End::NotStarted;
    int code = 0;       ///< the exit status, or the signal or exception that ended it
    std::string output; ///< standard output and error together, up to 16 MiB; or why it did not start

    bool succeeded() const { return end == End::Exited && code == 0; }
};

constexpr size_t kMaxProcessOutput = size_t{16} << 20U;

/// Runs a program to its end, or kills it after `timeLimit` seconds. A bare name is looked for in PATH.
ProcessResult runProcess(const std::vector<std::string>& arguments, int timeLimit);

} // namespace orochi::platform
