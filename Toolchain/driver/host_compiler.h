// The commands for C and C++ files, for the link and for an archive.
#pragma once

#include "../jobs/installation.h"
#include "request.h"

namespace orochi::toolchain {

/// All but the action, the source and the output.
Arguments plainCommand(const Request& request, const Installation& installation, const std::string& language);

/// `inputs` have objects in the place of the sources.
Arguments linkCommand(const Request& request, const Installation& installation, const std::vector<Input>& inputs,
                      const std::string& output);

Arguments archiveCommand(const Request& request, const Arguments& objects, const std::string& output);

/// The objects and archives of the user's that the link will read, also through -l.
Arguments staticInputs(const Request& request);

/// Refuses the vendors' libraries that we lack.
void checkLibraries(Request& request, const Installation& installation);

/// The end of a link's command, as -v shows it to CMake.
std::string runtimeLinkLine(const Installation& installation);

} // namespace orochi::toolchain
