// Shared libraries.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace orochi::platform {

/// Opens a full path, or a bare name from the system's own folders. Returns null and the system's message on failure.
void* openLibrary(const std::string& path, std::string& error);
void closeLibrary(void* library);
void* findSymbol(void* library, const char* symbol);

/// The file of the library or program that holds an address.
std::string fileContaining(const void* address);

std::vector<std::string> loadedLibraries();

/// Full paths of the files that the system loader knows and whose names start with `prefix`, in its order.
std::vector<std::string> systemLibraries(std::string_view prefix);

struct BinaryInfo {
    bool isForThisMachine = true; ///< false only when its header says otherwise
    std::vector<std::string> imports;
};

/// Reads an ELF or PE file's header and the names of the libraries that it needs, without loading it.
BinaryInfo inspectBinary(const std::string& path);

} // namespace orochi::platform
