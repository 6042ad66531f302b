#include "hip.h"

#include "binding.h"

hipewRuntimeTable hipewRuntime;
hipewCompilerTable hipewCompiler;

#define HIPEW_RUNTIME_NAME(result, name, parameters) "hip" #name "\0"
#define HIPEW_COMPILER_NAME(result, name, parameters) "hiprtc" #name "\0"

const char hipewRuntimeNames[] = HIPEW_RUNTIME_FUNCTIONS(HIPEW_RUNTIME_NAME);

void hipewBindRuntime(void* library, hipewLookup lookup) {
    orochi::bindPointers(&hipewRuntime, hipewRuntimeNames, library, lookup);
}

void hipewBindCompiler(void* library, hipewLookup lookup) {
    orochi::bindPointers(&hipewCompiler, HIPEW_COMPILER_FUNCTIONS(HIPEW_COMPILER_NAME), library, lookup);
}
