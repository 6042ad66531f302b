#pragma once

#include "../../Orochi/platform/status.h"
#include "../../Orochi/platform/text.h"
#include "../exports.h"

#include <string>

namespace orochi::host {

/// Returns the error, and makes hipGetErrorString explain it on this thread.
hipError_t failWith(hipError_t error, const std::string& reason);

struct Failure {
    hipError_t error = hipSuccess;
    std::string reason;
};

} // namespace orochi::host
