// The language of each file, and the options that follow from it.
#pragma once

#include "request.h"

namespace orochi::toolchain {

/// An object or a library, by its name.
bool isForLinker(const std::string& path);

/// Checks that the files exist, gives each its language, and completes the options.
void settleLanguages(Request& request);

/// The option for a plain file of this language, if it needs one.
Arguments plainStandard(const Request& request, const std::string& language);

} // namespace orochi::toolchain
