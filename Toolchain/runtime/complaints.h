// Programs often check no result, so a failure that would not happen with the vendor's own tools is also printed.
#pragma once

#include "types.h"

#include <string>

namespace orochi::runtime {

/// Prints a line, unless it has been printed before.
void sayOnce(const std::string& line);

/// Does so for the thread's last failure, and returns its code.
oroError_t complain(oroError_t error);

/// Makes the thread's last failure the last error of CUDA's and HIP's APIs.
void noteLastError(oroError_t error);

} // namespace orochi::runtime
