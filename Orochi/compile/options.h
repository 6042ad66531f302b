// Takes from a compiler's options all that concerns the preprocessor, in the spellings of nvrtc, clang and gcc.
#pragma once

#include "dialect.h"
#include "probes.h"
#include "target.h"

namespace orochi::compile {

struct CompilerOptions {
    std::vector<std::string> passed; ///< what the compiler is given
    std::string macros;              ///< -D and -U, as directives
    std::string forcedIncludes;      ///< as directives
    std::vector<std::string> quoteFolders, folders, lateFolders;
    std::optional<Dialect> dialect;
    bool namesStandard = false;
    bool compilerReadsFiles = false; ///< a variable of its own makes it include a file

    bool has(std::initializer_list<std::string_view> prefixes) const;
    bool asksForOldStandard() const; ///< one before C++17

    /// The value of the last option that names an architecture. Empty if there is none.
    std::string architecture() const;
};

/// Also reads the variables through which the target's compiler takes options.
oroError_t readOptions(CompilerOptions& options, const std::vector<std::string>& given, const Target& target,
                       Prober& prober);

} // namespace orochi::compile
