// What stands before a source. The source behaves as if every built-in name were declared there, but only the headers
// whose names it can spell are read.
#pragma once

#include "../sources/include_graph.h"

namespace orochi::compile {

Prelude makePrelude(const IncludeGraph& graph, const Job& job);

/// Two texts, for before and after hiprtc's own header. They move aside its declarations of the names that we define.
std::pair<std::string, std::string> hideHiprtcsNames(const Target& target);

} // namespace orochi::compile
