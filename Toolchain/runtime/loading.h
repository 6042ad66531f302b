// What the registered code has become in each context. It is loaded there on first use.
#pragma once

#include "../abi/device_code.h"
#include "types.h"

#include <vector>

namespace orochi::runtime {

/// In the thread's context. After the first time it takes no lock.
oroError_t findFunction(oroFunction_t& function, const void* kernel);

/// The same in place, for the calls that take either as a `const void*`.
oroError_t toFunction(const void*& kernel);

/// The kernel that a function was loaded for. A module's function stands for itself from then on.
const void* kernelOf(oroFunction_t function);

/// The device's addresses of a variable, as Orochi's calls take a symbol: one for each module that has it.
oroError_t findSymbols(std::vector<const void*>& symbols, const void* variable);

/// Replaces a variable with the first of those.
oroError_t toSymbol(const void*& variable);

/// For a context that has been destroyed.
void forgetContext(oroCtx_t context);

/// Makes this copy of the runtime hear when any copy resets a device.
void watchResets();

// For the registry, which holds its lock.
void forgetKernel(const void* kernel);
void abandonModules(const toolchain::CodeHeader* code);

} // namespace orochi::runtime
