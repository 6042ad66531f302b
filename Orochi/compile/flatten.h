// Rewrites an include graph as files in memory that name each other outright, so that the compiler searches nowhere.
#pragma once

#include "include_graph.h"

namespace orochi::compile {

/// What __DATE__ and its kin become until a program is seen to need them.
constexpr std::string_view kHiddenClock = "__oro_clock";

/// What __has_include becomes in a macro, in case that is expanded in a way that was not foreseen.
constexpr std::string_view kHiddenHeaderTest = "__oro_unforeseen_has_include";

struct FlatSources {
    struct File {
        std::string name, text;
    };
    std::vector<File> files;                    ///< the main one first
    std::map<std::string, std::string> missing; ///< the real name for each made-up one that leads nowhere
    bool hidesClock = false, hidesUsersHeaderTest = false;
};

FlatSources flatten(IncludeGraph& graph, const Setup& setup, const Target& target);

} // namespace orochi::compile
