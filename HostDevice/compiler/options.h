#pragma once

#include <string>
#include <vector>

namespace orochi::host {

/// The vendors' compile options, as far as they mean anything on the CPU.
struct Options {
    std::vector<std::string> preprocessor;
    std::string macros; ///< as directives, to follow the prelude, whose own names they must not touch
    std::string standard = "c++17";
    unsigned waveSize;
    bool debug, checks;
    bool isRelocatable = false;
    bool hasBuiltIns = true; ///< as hiprtc has; Orochi's own compiles bring theirs
    std::string problem;

    explicit Options(const std::vector<std::string>& given);
};

} // namespace orochi::host
