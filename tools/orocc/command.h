// What orocc is asked to compile.
#pragma once

#include <string>
#include <vector>

namespace orochi::orocc {

extern const char* const kUsage;

struct Command {
    enum class Task { Build, List, ShowCache, ClearCache };

    Task task = Task::Build;
    std::vector<std::string> sources, primitives, primitiveLists, targets, names, options, cudaOptions, hipOptions;
    std::string output, depfile, symbol;
    unsigned flags = 0;
    bool isPart = false;               ///< of another orocc's bundle; its note then lists the files that were read
    std::vector<std::string> forParts; ///< the words that do not concern targets and outputs
};

Command parseCommand(const std::vector<std::string>& words);

} // namespace orochi::orocc
