// The options of nvrtc, clang and gcc that take a value, in all their spellings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace orochi {

enum class OptionKind {
    Define,
    Undefine,
    Include,
    IncludeMacros,
    Folder,
    SystemFolder,
    QuoteFolder,
    LateFolder,
    Prefix,
    InPrefix,
    OptionFile,
    Dialect,
    // The preprocessor has no use for the rest.
    Standard,
    Architecture,
    DependencyFile,
    Tuning,
    Other ///< it takes no value, or is not known
};

OptionKind kindOfOption(std::string_view option);

/// It follows the option at once, after '=', or as the next word, to which `index` then moves. Empty if it is missing.
std::string_view takeOptionValue(const std::vector<std::string>& words, size_t& index);

} // namespace orochi
