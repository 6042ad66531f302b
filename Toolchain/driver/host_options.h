// Options in the spelling of g++ and clang, from -Xcompiler or as hipcc passes them on.
#pragma once

#include "request.h"

namespace orochi::toolchain {

/// Gives each to the passes, the plain files and the link, as far as it concerns them.
void addHostOptions(Request& request, const Arguments& options);

/// For the preprocessor and the parser of every source.
void addLanguageOption(Request& request, const Arguments& words);

/// `option` is -I or -isystem.
void addIncludeFolder(Request& request, const std::string& option, const std::string& folder);

/// Without the options that only g++ knows and that do not change what a program means.
Arguments forClang(Arguments options);

} // namespace orochi::toolchain
