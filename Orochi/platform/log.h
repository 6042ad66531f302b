// Messages on standard error. ORO_LOG turns categories on.
#pragma once

#include <string_view>

namespace orochi {

enum class Log : unsigned { Load = 1, Api = 2, Cache = 4 };

bool isLogged(Log category);

/// Prints a line if its category is on.
void logLine(Log category, std::string_view line);

/// Prints a line always. For a mistake that no result can carry, such as a bad variable.
void warn(std::string_view line);

} // namespace orochi
