// What stands before a source. The source behaves as if every built-in name were declared there, but only the headers
// whose names it can spell are read.
#pragma once

#include "dialect.h"

#include <map>
#include <string>

namespace orochi::compile {

struct Target;

struct Prelude {
    std::string text;

    /// Places in the user's text, each with a name that is the user's own from there on. Until then it is a macro of
    /// ours.
    std::map<const char*, std::string_view> ownDeclarations;
};

Prelude makePrelude(const IncludeGraph& graph, const Job& job);

/// Two texts, for before and after hiprtc's own header. They move aside its declarations of the names that we define.
std::pair<std::string, std::string> hideHiprtcsNames(const Target& target);

} // namespace orochi::compile
