// Which built-in header, or which single line, supplies a name that a compiler lacks.
#pragma once

#include <string>
#include <string_view>

namespace orochi::compile {

/// The line that includes a built-in header.
std::string includeLine(std::string_view path);

/// Empty for a name that nothing supplies.
std::string additionForGlobal(const std::string& name);

/// For a name in namespace std.
std::string additionForStandard(const std::string& name);

bool builtInMentions(const std::string& path, const std::string& name);

} // namespace orochi::compile
