// The commands and steps that take a source to IR, for the host or for one device target.
#pragma once

#include "../jobs/installation.h"
#include "../jobs/options.h"
#include "../jobs/plan.h"

#include <memory>

namespace orochi::toolchain {

/// A file that a job will have written.
struct Output {
    Plan::Id job = 0;
    std::string path;
};

struct Parsed : Output {
    std::string dependencyFile;
    std::shared_ptr<bool> tracksLanes; ///< for the host device, once the job has run
};

class FrontEnd {
public:
    /// `id` makes the file's private names its own, and is the same in every pass and build.
    FrontEnd(Plan& plan, const Options& options, const Installation& installation, const Source& source, std::string id)
        : m_plan(plan), m_options(options), m_installation(installation), m_source(source), m_id(std::move(id)) {}

    /// With no target, these are the host's pass.
    Parsed preprocess(const std::optional<compile::Target>& target, const std::string& output = "");
    Parsed parse(const std::optional<compile::Target>& target, const Plan::Ids& after = {});

private:
    Arguments command(const std::optional<compile::Target>& target) const;
    Arguments sourceOptions(const std::optional<compile::Target>& target, const std::string& dependencyFile) const;
    Arguments deviceOptions(const compile::Target& target) const;
    bool isRewritten(const std::optional<compile::Target>& target) const;
    std::string temporary(const std::optional<compile::Target>& target, const char* extension);

    Plan& m_plan;
    const Options& m_options;
    const Installation& m_installation;
    const Source m_source;
    const std::string m_id;
};

template <class Outputs>
Plan::Ids jobsOf(const Outputs& outputs) {
    Plan::Ids jobs;
    for (const Output& output : outputs) jobs.push_back(output.job);
    return jobs;
}

inline void append(Arguments& arguments, const Arguments& more) {
    arguments.insert(arguments.end(), more.begin(), more.end());
}

bool isChecked(const compile::Target& target);

/// sm_80 for compute_80, and any other target's own name.
std::string processorFor(const compile::Target& target);

/// The options that choose a device's optimisation, debug information and form of code, in both ends of clang.
Arguments codeOptions(const Options& options, const compile::Target& target);

/// Such as main.gfx90a.ll, with nothing that a file system would refuse.
std::string fileNameFor(const std::string& source, const std::string& target, const char* extension);

} // namespace orochi::toolchain
