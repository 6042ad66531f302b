#include "binding.h"
#include "cuda_tables.h"

#define CUEW_DRIVER_NAME(result, name, parameters) "cu" #name "\0"
#define CUEW_COMPILER_NAME(result, name, parameters) "nvrtc" #name "\0"

namespace cuew {

Driver driver;
Compiler compiler;

const char kDriverNames[] = CUEW_DRIVER_FUNCTIONS(CUEW_DRIVER_NAME);

void bindDriver(void* library, Lookup lookup) { orochi::bindPointers(&driver, kDriverNames, library, lookup); }

void bindCompiler(void* library, Lookup lookup) {
    orochi::bindPointers(&compiler, CUEW_COMPILER_FUNCTIONS(CUEW_COMPILER_NAME), library, lookup);
}

} // namespace cuew
