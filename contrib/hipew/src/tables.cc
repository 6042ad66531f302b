#include "../include/hipew.h"

hipewRuntimeTable hipewRuntime;
hipewCompilerTable hipewCompiler;

void hipewBindRuntime(void* library, hipewLookup lookup) {
#define HIPEW_BIND(result, name, parameters)                                                                           \
    hipewRuntime.fn##name = reinterpret_cast<decltype(hipewRuntime.fn##name)>(lookup(library, "hip" #name));
    HIPEW_RUNTIME_FUNCTIONS(HIPEW_BIND)
#undef HIPEW_BIND
}

void hipewBindCompiler(void* library, hipewLookup lookup) {
#define HIPEW_BIND(result, name, parameters)                                                                           \
    hipewCompiler.fn##name = reinterpret_cast<decltype(hipewCompiler.fn##name)>(lookup(library, "hiprtc" #name));
    HIPEW_COMPILER_FUNCTIONS(HIPEW_BIND)
#undef HIPEW_BIND
}
