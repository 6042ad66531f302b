// Make's rules for what a source includes.
#pragma once

#include "../jobs/installation.h"
#include "../jobs/plan.h"
#include "request.h"

namespace orochi::toolchain {

/// One rule for all that the passes read. `files` are the passes' own rules, and `target` holds unless -MT names one.
std::string mergeDependencies(const Request& request, const Installation& installation, const Plan& plan,
                              const std::string& target, const std::string& source, const Arguments& files);

} // namespace orochi::toolchain
