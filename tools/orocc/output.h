// Writes the bundle and the depfile, and destroys nothing else.
#pragma once

#include "compiling.h"

namespace orochi::orocc {

/// Throws if an output is one of these files, under any name.
void protectInputs(const Command& command, const std::set<std::string>& inputs);

void writeOutputs(const Command& command, Compiled compiled);

} // namespace orochi::orocc
