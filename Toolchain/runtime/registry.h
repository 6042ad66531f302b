// The kernels and variables that the program's files have registered.
#pragma once

#include "../abi/calls.h"
#include "types.h"

#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

namespace orochi::runtime {

/// A kernel or a variable in one file's code.
struct Definition {
    const toolchain::Unit* unit;
    const toolchain::CodeHeader* code;
    const char* name;
};

struct ManagedVariable {
    void* initialValue = nullptr;
    size_t size = 0;
    unsigned alignment = 1;
    std::vector<Definition> definitions;
    void* allocation = nullptr; ///< null if another copy of the runtime has made it, or it is host memory
    oroDevice device = 0;
    std::string failure; ///< why it is host memory
};

struct Registry {
    /// Also guards what is loaded.
    std::mutex mutex;

    // By the address that host code has. The file that registered first comes first.
    std::unordered_map<const void*, std::vector<Definition>> kernels, variables;
    std::unordered_map<void**, ManagedVariable> managed;

    std::unordered_map<const toolchain::CodeHeader*, int> unitCounts;
};

Registry& registry();

} // namespace orochi::runtime
