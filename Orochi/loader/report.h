// The load report: every attempt to load or start a component.
#pragma once

#include "../Orochi.h"

#include <string>

namespace orochi::loader {

/// Adds an attempt, unless the same one is there already, and prints it under ORO_LOG=load.
void recordAttempt(oroApi component, oroLoadOutcome outcome, const std::string& path, const std::string& message,
                   const std::string& version = "");

std::string describeAttempt(const oroLoadAttempt& attempt);

} // namespace orochi::loader
