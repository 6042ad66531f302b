// The ways in which nvcc packs several words into one argument or a file.
#pragma once

#include "../jobs/options.h"

namespace orochi::toolchain {

/// Parted by commas, and without quotes and brackets: "sm_80,compute_80" or [sm_80,compute_80].
Arguments splitList(const std::string& text);

/// Parted by commas, unless the whole is a path that exists.
Arguments splitPaths(const std::string& text);

/// A=1,B is two macros, but LIST=1,2 and MAX(a,b)=... are one each.
Arguments splitMacros(const std::string& text);

/// The value of -Xcompiler and its kin: commas and blanks part it, unless quotes or a backslash hold them.
Arguments splitOptions(const std::string& text);

Arguments readResponseFile(const std::string& path);

} // namespace orochi::toolchain
