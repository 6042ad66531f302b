#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace orochi::host {

/// Such as ", at kernel.cu:12": the user's innermost line among the calls that return to these offsets in a file.
/// Empty if the file does not tell.
std::string describeLine(const std::string& path, const std::vector<uintptr_t>& returnOffsets);

/// A variable's own name, from its symbol.
std::string plainName(const std::string& symbol);

/// As the source has it, if it is a mangled name.
std::string demangled(const std::string& symbol);

} // namespace orochi::host
