// Where the pieces lie that `oroc++ --install-dependencies` installs.
#pragma once

#include "../platform/function_ref.h"

#include <string>
#include <vector>

namespace orochi {

/// Empty if the user has no home.
std::string usualDependencyFolder();

/// The folders that may have Thrust and libcu++, best first.
std::vector<std::string> ccclFolders(const std::string& dependencyFolder);

/// The first that does, or nothing.
std::string findCccl(const std::vector<std::string>& folders, FunctionRef<bool(const std::string& path)> isFile);

} // namespace orochi
