// Where clang, the vendors' pieces and our own headers are.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace orochi::toolchain {

/// Each function throws a Failure that names what is missing, and the command that installs it.
class Installation {
public:
    /// `dependencyFolder` is the one that --install-dependencies fills. Empty means the usual one.
    explicit Installation(std::string dependencyFolder = "");

    /// The start of a command: clang++, with the options that make it compile for this host.
    std::vector<std::string> clang(const std::string& hostTriple) const;
    std::string lld() const;
    std::string ptxas() const;
    std::string libdevice() const;
    std::string amdLibraryFolder() const; ///< which has ocml.bc

    std::string includeFolder() const; ///< beside bin
    std::string libraryFolder() const; ///< likewise; it has the host device's library
    std::string runtimeFolder() const; ///< likewise; it has the runtime under the vendors' names
    std::string root() const { return m_root; }

    std::string ccclFolder() const; ///< empty if it is not installed, as few programs need it

    /// The options that find CCCL after our headers.
    std::vector<std::string> libraryIncludeOptions() const;

    std::string openMpLibrary() const;
    std::string dependencyFolder() const;

private:
    std::vector<std::string> prefixes() const;

    template <class Find>
    std::string remembered(const std::string& name, Find find) const;

    std::string m_root, m_dependencyFolder;
    mutable std::recursive_mutex m_mutex;
    mutable std::map<std::string, std::string> m_found;
};

/// What programs are built for unless an option names another system.
std::string nativeTriple();

/// The first file of this name in PATH, or nothing.
std::string findInPath(const std::string& program);

} // namespace orochi::toolchain
