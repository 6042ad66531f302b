// Child processes, started from an argument list and never through a shell.
#pragma once

#include "function_ref.h"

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
/// `setting` is NAME=VALUE for its environment; Windows ignores it.
ProcessResult runProcess(const std::vector<std::string>& arguments, int timeLimit, const char* setting = nullptr);

#ifdef _WIN32
constexpr bool kCanFork = false;
#else
constexpr bool kCanFork = true;
#endif

struct ForkResult {
    bool hasDied = false, hasHung = false;
    std::string text; ///< what the function returned, or the last that it printed before it died
};

/// Calls a function that may end the process, in a copy of the process. The result is empty if no copy can be made.
/// Windows has no copies, and calls it in this process.
ForkResult runForked(FunctionRef<std::string()> function, int timeLimit);

} // namespace orochi::platform
