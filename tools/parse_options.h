// Joins cxxopts to runTool, for the tools that may depend on a package.
#pragma once

#include "run_tool.h"

#define CXXOPTS_NO_REGEX // <regex> is slow to compile
#include <cxxopts.hpp>

namespace orochi {

/// The operands are the result's `unmatched()`.
inline cxxopts::ParseResult parseOptions(cxxopts::Options& options, const std::vector<std::string>& words) try {
    options.add_options()("h,help", "");
    std::vector<const char*> pointers = {""};
    for (const std::string& word : words) pointers.push_back(word.c_str());
    cxxopts::ParseResult result = options.parse(static_cast<int>(pointers.size()), pointers.data());
    if (result.count("help") != 0) throw HelpRequest();
    return result;
} catch (const cxxopts::exceptions::parsing& error) {
    throw UsageError(error.what());
}

} // namespace orochi
