// Turns the options that name GPUs into passes.
#pragma once

#include "request.h"

namespace orochi::toolchain {

/// Fills the request's passes, and adds a warning for each target that had to be changed.
void chooseTargets(Request& request);

/// The numbers of the NVIDIA architectures that ptxas knows.
const std::vector<int>& nvidiaArchitectures();

} // namespace orochi::toolchain
