// Choosing among several installed HIP runtimes.
#pragma once

#include "component.h"

namespace orochi::loader {

/// Loads the first runtime that sees a device, or failing that the first that opens, and records why each other one
/// was passed over. Returns false, having done nothing, unless there are several to choose from.
bool chooseHipRuntime(Component& runtime, const PathList& exactPaths);

/// The runtime and hiprtc open comgr by bare name, and crash on another installation's. Returns why the one beside a
/// library does not open, or nothing.
std::string preloadComgrBeside(const std::string& library);

} // namespace orochi::loader
