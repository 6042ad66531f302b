// AMD's generic targets, whose code runs on a whole family of processors.
#pragma once

#include <string>
#include <string_view>

namespace orochi::runtime {

/// Whether a target such as gfx11-generic covers a processor, or will if it is a later one than we know.
bool isInFamily(std::string_view processor, std::string_view genericTarget);

/// A copy of a generic code object that names one processor, since HIP before 6.4 refuses any other. Empty for a
/// processor that we do not know, which only a later HIP can drive.
std::string specialize(std::string_view image, std::string_view processor);

} // namespace orochi::runtime
