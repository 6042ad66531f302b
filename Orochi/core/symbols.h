// The *Symbol* calls take the address that oroModuleGetGlobal gave, so core remembers each global's size.
#pragma once

#include "../Orochi.h"

namespace orochi {

/// Finishes oroModuleGetGlobal: remembers the global and writes the outputs that the caller asked for.
void publishGlobal(oroModule_t module, void* address, size_t size, oroDeviceptr_t* addressOut, size_t* sizeOut);

void forgetGlobals(oroModule_t module);

} // namespace orochi
