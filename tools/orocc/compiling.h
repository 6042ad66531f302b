// Compiles a command's sources and primitives for all its targets, in parallel.
#pragma once

#include "command.h"

#include <Orochi/compile/store/bundle.h>

#include <set>

namespace orochi::orocc {

struct Compiled {
    std::vector<compile::Image> images;
    std::set<std::string> inputs; ///< the absolute path of every file that was read
};

Compiled compileAll(const Command& command);

/// Throws the last failure, with the compiler's log.
void require(oroError_t result);

std::string stemOf(const std::string& path);

} // namespace orochi::orocc
