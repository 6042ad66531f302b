// CUDA's own functions, for programs that call them through the pointers of cuew.h.
#pragma once

#include <string>
#include <vector>

namespace orochi::loader {

/// These files replace the search for cudart.
void setCudartPaths(std::vector<std::string> paths);

} // namespace orochi::loader
