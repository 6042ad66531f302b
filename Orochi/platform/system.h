// The process and its environment.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace orochi::platform {

#ifdef _WIN32
constexpr bool kWindows = true;
#else
constexpr bool kWindows = false;
#endif

/// A variable exactly as it is set. A setuid program sees none.
std::optional<std::string> rawVariable(const char* name);

/// A variable without the blanks and quotes that batch files leave around it. Empty when unset.
std::string variable(const char* name);

/// The absolute folders in a variable such as PATH. Relative ones would search the current folder.
std::vector<std::string> foldersInVariable(const char* name);

std::string executablePath();

/// Runs a function in the child after each fork, where there is fork.
void callInForkedChild(void (*function)());

/// A path of the operating system, such as /dev/kfd. Tests move them all by setting ORO_SYSTEM_ROOT.
std::string systemPath(const std::string& path);

} // namespace orochi::platform
