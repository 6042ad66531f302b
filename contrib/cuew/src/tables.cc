#include "../include/cuew_tables.h"

namespace cuew {

Driver driver;
Compiler compiler;

void bindDriver(void* library, Lookup lookup) {
#define CUEW_BIND(result, name, parameters)                                                                            \
    driver.fn##name = reinterpret_cast<decltype(driver.fn##name)>(lookup(library, "cu" #name));
    CUEW_DRIVER_FUNCTIONS(CUEW_BIND)
#undef CUEW_BIND
}

void bindCompiler(void* library, Lookup lookup) {
#define CUEW_BIND(result, name, parameters)                                                                            \
    compiler.fn##name = reinterpret_cast<decltype(compiler.fn##name)>(lookup(library, "nvrtc" #name));
    CUEW_COMPILER_FUNCTIONS(CUEW_BIND)
#undef CUEW_BIND
}

} // namespace cuew
