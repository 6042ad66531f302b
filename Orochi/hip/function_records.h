// What is remembered of each kernel, because HIP does not keep it or is slow to tell.
#pragma once

#include "backend.h"

namespace orochi::hip {

void noteFunction(oroFunction_t function, oroModule_t module, int ordinal);
void forgetFunctions(oroModule_t module);

/// The dynamic shared memory that fits into a block beside the kernel's static one.
oroError_t getSharedRoom(int& room, oroFunction_t function);

/// HIP compares only the dynamic part with what the device has, and dispatches what cannot run.
oroError_t checkSharedMemory(oroFunction_t function, unsigned dynamicBytes);

/// It is -1 until it is set. A kernel that other code looked up keeps none.
int carveoutOf(oroFunction_t function);
void noteCarveout(oroFunction_t function, int percent);

} // namespace orochi::hip
