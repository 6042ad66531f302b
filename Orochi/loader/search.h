// Where the vendors' libraries may be.
#pragma once

#include "../platform/function_ref.h"

#include <atomic>
#include <string>
#include <vector>

namespace orochi::loader {

enum class Sdk { None, Rocm, Cuda };

/// The files that may be one library.
struct LibraryName {
    std::string stem;                    ///< the start of its file name, before any version
    std::vector<std::string> usualNames; ///< the names to ask the system loader for, best first
    Sdk sdk;                             ///< with None, part of a driver: only the usual names count

    bool matches(const std::string& fileName) const;

    /// The version in a file's name, after following links. Empty if it has none.
    std::vector<int> versionOf(const std::string& path) const;
};

LibraryName hipRuntimeName();
LibraryName hiprtcName();
LibraryName comgrName();
LibraryName cudaDriverName();
LibraryName nvrtcName();
LibraryName cudartName(int major);

/// The library's distinct files in some folders, newest first.
std::vector<std::string> findInFolders(const LibraryName& name, const std::vector<std::string>& folders);

/// Offers candidates, best first, until `accept` takes one. Bare names come last. Never looks in the current folder.
bool searchLibrary(const LibraryName& name, FunctionRef<bool(const std::string& path)> accept);

/// One more folder for hostDeviceCandidates, from a program that knows where it was built. It is never freed.
extern std::atomic<const char*> hostDeviceFolder;

/// Where libOrochiHost.so may be, in a build tree or an installed one.
std::vector<std::string> hostDeviceCandidates();

} // namespace orochi::loader
