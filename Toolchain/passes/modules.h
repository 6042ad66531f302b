// What the driver changes in the IR between clang's front end and its back end.
#pragma once

#include "../../Orochi/compile/target.h"

#include <string>
#include <vector>

namespace orochi::toolchain {

/// A host's module that calls our runtime, and holds its device code.
std::string withDeviceCode(const std::string& module, const std::string& code);

/// Likewise, but the device link supplies the code, from `unit`, which the final link drops.
std::string withRelocatableCode(const std::string& module, const std::string& id, const std::string& unit);

/// The module that supplies it. The final link drops `record` too.
std::string deviceLinkModule(const std::vector<std::string>& ids, const std::string& code, const std::string& record);

/// A device's module that will be linked with others.
std::string relocatableDeviceModule(const std::string& module);

/// A device's module that is complete, so that what no kernel reaches is dropped.
std::string finishedDeviceModule(const std::string& module, const compile::Target& target);

/// The same for the host device, from a module that was compiled as if for NVIDIA.
std::string movedToHostDevice(const std::string& module, bool checks);

} // namespace orochi::toolchain
