// __managed__ variables. The registry's lock must be held for all of this.
#pragma once

#include "registry.h"

namespace orochi::runtime {

/// Gives a variable managed memory with its first value. Where there is none, it stays host memory.
void placeManaged(void** pointer, ManagedVariable& variable);

void abandonManaged(const ManagedVariable& variable);

/// Places the variables that a device's reset has freed. False if there are none.
bool replaceManaged(oroDevice device);

/// Tells a module that has just been loaded where its variables are.
oroError_t bindManaged(oroModule_t module, const toolchain::CodeHeader* code, oroDevice device);

} // namespace orochi::runtime
