// The commands and steps that take a device's IR to its images.
#pragma once

#include "front_end.h"

namespace orochi::toolchain {

struct Image : Output {
    compile::Target target;
};

/// `module` is complete, and `name` starts the names of the files. `tracksLanes` is read once the module is written.
std::vector<Image> planImages(Plan& plan, const Options& options, const Installation& installation,
                              const DevicePass& pass, const Output& module, const std::string& name,
                              const std::shared_ptr<bool>& tracksLanes);

} // namespace orochi::toolchain
