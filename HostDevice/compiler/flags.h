#pragma once

#include "assembly.h"

namespace orochi::host {

/// How the C++ compiler is to translate a part.
std::vector<std::string> codeFlags(const Part& part, bool isForDebugger, bool isClang);

/// How it is to link parts into a code object's library.
std::vector<std::string> linkFlags(bool checks);

} // namespace orochi::host
