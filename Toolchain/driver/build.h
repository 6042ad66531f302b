#pragma once

#include "../jobs/installation.h"
#include "request.h"

namespace orochi::toolchain {

/// Plans and runs what a command line asks for, and prints the diagnostics. Returns the exit status.
int build(Request request, const Installation& installation);

} // namespace orochi::toolchain
