// What every tool's main does: it answers --help, and turns an exception into a message and an exit code.
#pragma once

#include <Orochi/platform/system.h>

#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

namespace orochi {

/// `run` gets the arguments and gives the exit code. A UsageError's message is followed by the usage.
template <class UsageError = std::invalid_argument>
int runTool(const char* name, const char* usage, int argc, char** argv,
            int (*run)(const std::vector<std::string>&)) try {
    const std::vector<std::string> words = platform::programArguments(argc, argv);
    if (words.empty() || (words[0] != "--help" && words[0] != "-h")) return run(words);
    std::fputs(usage, stdout);
    return 0;
} catch (const UsageError& error) {
    std::fprintf(stderr, "%s: %s\n%s", name, error.what(), usage);
    return 2;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", name, error.what());
    return 1;
}

} // namespace orochi
