// The jobs of one command line. All are decided first, so that -### can print them, and then they run in parallel.
#pragma once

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

    /// A program, started with no shell. If one that `parses` a CUDA or HIP source fails, there is a lenient attempt.
    Id run(std::vector<std::string> command, Ids after = {}, bool parses = false);

    /// Work of the driver's own, which may throw a Failure. It runs on any thread.
    Id step(std::string description, std::function<void()> work, Ids after = {});

    /// A new path that ends in this name, in a folder that is removed afterwards.
    std::string temporary(const std::string& name);
};

/// These throw a Failure that names the file and the cause.
std::string readWholeFile(const std::string& path);
void writeWholeFile(const std::string& path, const std::string& content);

} // namespace orochi::toolchain
