// Rewrites an include graph as files in memory that name each other outright, so that the compiler searches nowhere.
#pragma once

#include "respell.h"

namespace orochi::compile {

/// The file that hiprtc must read before its own header.
constexpr std::string_view kHiddenNamesFile = "oro_hidden_names.h";

/// What __has_include becomes in a macro, in case that is expanded in a way that was not foreseen.
constexpr std::string_view kHiddenHeaderTest = "__oro_unforeseen_has_include";

struct FlatSources {
    struct File {
        std::string name, text;
    };
    std::vector<File> files;                    ///< the main one first
    std::map<std::string, std::string> missing; ///< the real name for each made-up one that leads nowhere
};

FlatSources flatten(IncludeGraph& graph, const Respeller& respeller, const Target& target);

} // namespace orochi::compile
