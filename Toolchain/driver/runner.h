// Runs a plan's jobs over the cores.
#pragma once

#include "../jobs/plan.h"

namespace orochi::toolchain {

struct JobResult {
    enum class State { Waiting, Running, Succeeded, Failed };
    State state = State::Waiting;
    std::string output;
};

struct RunSettings {
    unsigned threads = 0; ///< 0 leaves it to the cores and their load

    /// If such a job fails, the rest of this attempt is of no use.
    std::function<bool(const Plan::Job&)> hasNextAttempt;
};

/// One result for each job. A job whose inputs failed stays Waiting, as all do after a signal.
std::vector<JobResult> runJobs(const Plan& plan, const RunSettings& settings);

/// A job as -v and -### show it.
std::string describe(const Plan::Job& job);

/// A word as a shell would need it.
std::string quoteForShell(const std::string& word);

} // namespace orochi::toolchain
