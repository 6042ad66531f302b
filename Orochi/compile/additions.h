// Reads a compiler's errors for what the source expects and this compiler lacks. A program gets nothing that it
// compiles without, so its own definitions never meet ours.
#pragma once

#include "include_graph.h"

namespace orochi::compile {

/// Returns whether the setup has changed.
bool addWhatIsMissing(Setup& setup, std::string_view log, const IncludeGraph& graph, const Job& job);

/// Lines that define the other vendor's macros, for a source that tests only those. Empty for other sources.
std::vector<std::string> foreignMacrosFor(const IncludeGraph& graph, const Target& target);

/// Whether a source takes a wave to be 32 lanes wide and the target's are wider.
bool needsNarrowWaves(const IncludeGraph& graph, const Job& job);

constexpr const char* kNarrowWaves = "#include \"narrow_waves.h\"";

/// Whether a source for another target includes CUDA's headers, and tests CUDA's macros and not HIP's.
bool asksOnlyForCuda(const IncludeGraph& graph, const Target& target);

/// The includes that replace those functions of hiprtc's which a source uses, and which differ from NVIDIA's.
std::vector<std::string> correctionsFor(const IncludeGraph& graph, const Target& target);

size_t countErrors(std::string_view log);

} // namespace orochi::compile
