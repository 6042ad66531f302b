// The jobs of one command line. All are decided first, so that -### can print them, and then they run in parallel.
#pragma once

#include <atomic>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace orochi::toolchain {

/// Ends the build with a message.
struct Failure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class Plan {
public:
    using Id = size_t;
    using Ids = std::vector<Id>;

    struct Job {
        std::vector<std::string> command; ///< empty for a step
        std::string description, target;
        std::function<void()> work;
        Ids after;
        bool parses = false;
        size_t source = 0;
    };

    /// With a folder, the temporary files go there and stay.
    explicit Plan(std::string keptFolder = "");
    ~Plan();
    Plan(const Plan&) = delete;
    Plan& operator=(const Plan&) = delete;

    /// A program, started with no shell. If one that `parses` a CUDA or HIP source fails, a more lenient attempt
    /// follows. `target` names its pass, for an error that the other passes do not have.
    Id run(std::vector<std::string> command, Ids after = {}, bool parses = false, std::string target = "");

    /// Work of the driver's own, which may throw a Failure. It runs on any thread.
    Id step(std::string description, std::function<void()> work, Ids after = {});

    /// A new path that ends in this name, in a folder that is removed afterwards.
    std::string temporary(const std::string& name);
    bool isTemporary(const std::string& path) const;

    /// The jobs that follow are for another source, whose diagnostics are shown apart.
    size_t startSource() { return ++m_source; }

    /// A job comes after those that it waits for.
    const std::vector<Job>& jobs() const { return m_jobs; }

private:
    std::vector<Job> m_jobs;
    std::string m_folder;
    bool m_isKept;
    size_t m_source = 0;
    std::atomic<size_t> m_fileCount = 0;
};

/// These throw a Failure that names the file and the cause.
std::string readWholeFile(const std::string& path);
void writeWholeFile(const std::string& path, const std::string& content);

} // namespace orochi::toolchain
