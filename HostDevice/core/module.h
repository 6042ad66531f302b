#pragma once

#include "../language/abi.h"
#include "status.h"

#include <atomic>
#include <map>
#include <memory>
#include <vector>

/// A kernel.
struct ihipModuleSymbol_t {
    std::string name;
    const oro_host::Entry* entry;
    ihipModule_t* module;
    size_t staticSharedBytes;
    unsigned maxThreads;
};

struct ihipModule_t : std::enable_shared_from_this<ihipModule_t> {
    struct Variable {
        std::string symbol;
        size_t offset, size;
    };

    struct Needs {
        size_t sharedBytes, maxThreads;
    };

    /// Fills in what follows from the library's file, once that is loaded.
    void readTables(std::string_view elf);

    bool holds(const void* address) const { return offsetOf(address) < size; }
    uintptr_t offsetOf(const void* address) const { return reinterpret_cast<uintptr_t>(address) - base; }

    /// The calling thread's copy of the library's thread-local storage.
    char* threadLocalStorage() const;

    void* library = nullptr;
    int file = -1;
    std::string path;
    unsigned abiVersion = 0;
    std::map<std::string, ihipModuleSymbol_t> kernels;

    uintptr_t base = 0, size = 0;
    bool isChecked = false, hasLines = false;
    std::atomic<size_t>* wholeSpans = nullptr; ///< a checked module's table, which language/checks.h describes
    /// Offsets into the thread-local storage. The dynamic array is among the shared variables, and the rest is private.
    std::vector<Variable> sharedVariables, privateVariables;
    size_t threadLocalSize = 0;
    /// Offsets from the base, in order. The sections hold the variables that can be written.
    std::vector<Variable> globals, dataSections;
    std::vector<std::pair<uintptr_t, unsigned>> callRanks;
    std::map<uintptr_t, Needs> needs;
};

namespace orochi::host {

/// Fails for a kernel whose module was unloaded.
hipError_t checkKernel(const void* kernel);
std::string nameOfKernel(const void* kernel);

} // namespace orochi::host
