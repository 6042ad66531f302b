// Every pass over a source prints much the same diagnostics, and the user must see each once.
#pragma once

#include "runner.h"

namespace orochi::toolchain {

std::string mergeDiagnostics(const std::vector<Plan::Job>& jobs, const std::vector<JobResult>& results);

} // namespace orochi::toolchain
