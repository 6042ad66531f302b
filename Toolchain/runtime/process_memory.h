// What lets the libraries of a process share state when none of them exports a symbol, and any may be closed.
#pragma once

#include <cstddef>
#include <string>

namespace orochi::runtime {

/// The memory that has this name in this process. It starts as zeros, and lasts as long as the process. Throws
/// std::bad_alloc if there is none to be had.
void* mapProcessMemory(const std::string& name, size_t size);

/// A key to a value of each thread, which starts as null. Throws likewise.
unsigned makeThreadKey();
void* threadValue(unsigned key);
void setThreadValue(unsigned key, void* value);

} // namespace orochi::runtime
