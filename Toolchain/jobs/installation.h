// Where clang, the vendors' pieces and our own headers are.
#pragma once

#include <string>
#include <vector>

namespace orochi::toolchain {

/// Each function throws a Failure that names what is missing, and the command that installs it.
class Installation {
public:
    /// The start of a command: clang++, with the options that make it compile for this host.
    std::vector<std::string> clang(const std::string& hostTriple) const;
    std::string lld() const;
    std::string ptxas() const;
    std::string libdevice() const;
    std::string amdLibraryFolder() const; ///< which has ocml.bc

    std::string includeFolder() const; ///< beside bin
    std::string libraryFolder() const; ///< likewise
};

} // namespace orochi::toolchain
