#pragma once

#include "assembly.h"
#include "options.h"
#include "toolchain.h"

namespace orochi::host {

/// How the C++ compiler is to translate a part.
Arguments codeFlags(const Part& part, const Options& options, bool isClang);

} // namespace orochi::host
