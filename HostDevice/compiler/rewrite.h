// Turns preprocessed kernel source into C++, keeping every token on its line.
#pragma once

#include <string>
#include <string_view>

namespace orochi::host {

/// Registers each kernel, makes shared memory thread-local, and tells barriers and wave operations where they stand.
std::string rewriteKernels(std::string_view preprocessed);

} // namespace orochi::host
