// All memory is the process's own. A registry of allocations lets copies be checked.
#pragma once

#include "status.h"

namespace orochi::host {

constexpr int kPoison = 0xa5;

/// Fails if a range starts in an allocation and leaves it, or must be an allocation and is not.
hipError_t checkRange(const void* start, size_t size, bool mustBeKnown);

/// Whether this is device, managed or pinned memory, which stays valid while a copy is queued.
bool isKnownMemory(const void* address);

void freeAllocationsOf(int device);
void noteGlobal(hipModule_t module, void* address, size_t size);
void forgetGlobals(hipModule_t module);

} // namespace orochi::host
