#pragma once

#include "../language/abi.h"
#include "status.h"

#include <map>
#include <memory>
#include <vector>

/// A kernel.
struct ihipModuleSymbol_t {
    std::string name;
    const oro_host::Entry* entry;
    ihipModule_t* module;
    size_t staticSharedBytes;
};

struct ihipModule_t {
    /// A range of the library's thread-local storage.
    struct SharedVariable {
        std::string symbol;
        size_t offset, size;
    };

    void* library = nullptr;
    int file = -1;
    std::vector<SharedVariable> sharedVariables;
    std::map<std::string, ihipModuleSymbol_t> kernels;

    /// Fills the calling thread's copy of all shared memory with a pattern.
    void poisonSharedMemory(size_t dynamicBytes) const;
};
