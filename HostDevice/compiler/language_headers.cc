#include "build.h"

// The assembler finds the files through an include path that the build sets.
#define ORO_LANGUAGE_FILES(X)                                                                                          \
    X(abi)                                                                                                             \
    X(atomics)                                                                                                         \
    X(bits)                                                                                                            \
    X(checks)                                                                                                          \
    X(loops) X(cooperative_groups) X(entries) X(maths) X(prelude) X(standard_maths) X(threads) X(vectors) X(waves)

#define ORO_EMBED(name)                                                                                                \
    __asm__(".pushsection .rodata\noroHostText_" #name ":\n.incbin \"language/" #name ".h\"\n.byte 0\n.popsection");   \
    extern "C" __attribute__((visibility("hidden"))) const char oroHostText_##name[];
ORO_LANGUAGE_FILES(ORO_EMBED)

namespace orochi::host {

std::vector<SourceFile> languageHeaders() {
#define ORO_LIST(name) {"oro_host/" #name ".h", oroHostText_##name},
    std::vector<SourceFile> headers = {ORO_LANGUAGE_FILES(ORO_LIST)};
    for (const char* name :
         {"hip/hip_runtime.h", "hip/hip_vector_types.h", "cuda_runtime.h", "device_launch_parameters.h",
          "vector_types.h", "assert.h", "cassert", "stdio.h", "cstdio"})
        headers.push_back({name, "\n"});
    for (const char* name : {"math.h", "cmath"}) headers.push_back({name, "#include <oro_host/standard_maths.h>\n"});
    for (const char* name : {"cooperative_groups.h", "hip/hip_cooperative_groups.h"})
        headers.push_back({name, "#include <oro_host/cooperative_groups.h>\n"});
    return headers;
}

} // namespace orochi::host
