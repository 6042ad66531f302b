#pragma once

#include "assembly.h"
#include "toolchain.h"

#include <optional>

namespace orochi::host {

/// What stands for LLVM bitcode here.
std::string toBitcode(const Part& part);
std::optional<Part> fromBitcode(std::string_view bitcode);

/// Makes a code object of one or more parts.
bool link(std::string& image, const std::vector<Part>& parts, Toolchain& toolchain);

} // namespace orochi::host
