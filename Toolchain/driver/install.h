#pragma once

#include "../jobs/installation.h"

namespace orochi::toolchain {

/// Has micromamba, mamba or conda fetch clang and the vendors' pieces from conda-forge. A dry run prints the command.
void installDependencies(const Installation& installation, bool isDryRun);

} // namespace orochi::toolchain
