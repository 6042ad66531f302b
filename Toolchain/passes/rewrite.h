// Edits to a preprocessed source. Every token stays on its line.
#pragma once

#include "../../Orochi/compile/target.h"

#include <optional>
#include <string>

namespace orochi::toolchain {

struct Rewriting {
    std::optional<compile::Target> target; ///< none for the host's pass
    bool isLenient = false;
    bool tracksLanes = false; ///< on the host device; it is set if the source needs it
    std::string ccclFolder;
};

/// Translates inline PTX, and gives the host device what it needs in loops and barriers. If lenient, it also mends
/// what nvcc accepts and clang does not.
std::string rewriteSource(const std::string& text, Rewriting& rewriting);

} // namespace orochi::toolchain
