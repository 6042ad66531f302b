// Where the CUDA toolkit's headers and libraries lie: beside the nvrtc in use, in a toolkit, pip or conda layout.
#pragma once

#include "probes.h"

namespace orochi::compile {

/// `roots` are toolkits to fall back on if nvrtc has no headers beside it.
std::vector<std::string> findToolkitHeaders(Prober& prober, const std::vector<std::string>& roots);

/// The library that lets a kernel launch another. Empty if it is not installed.
std::string findDeviceRuntime();

} // namespace orochi::compile
