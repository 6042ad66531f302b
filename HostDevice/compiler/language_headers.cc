#include "../../Orochi/compile/device_headers.gen.h"
#include "build.h"

// The assembler finds the files through an include path that the build sets.
#define ORO_LANGUAGE_FILES(X)                                                                                          \
    X(abi) X(address_spaces) X(checks) X(entries) X(loops) X(maths) X(prelude) X(threads) X(waves)

#define ORO_EMBED(name)                                                                                                \
    __asm__(".pushsection .rodata\noroHostText_" #name ":\n.incbin \"language/" #name ".h\"\n.byte 0\n.popsection");   \
    extern "C" __attribute__((visibility("hidden"))) const char oroHostText_##name[];
ORO_LANGUAGE_FILES(ORO_EMBED)

namespace orochi::host {

std::vector<SourceFile> languageHeaders(bool hasBuiltIns) {
#define ORO_LIST(name) {"oro_host/" #name ".h", oroHostText_##name},
    std::vector<SourceFile> headers = {ORO_LANGUAGE_FILES(ORO_LIST)};
    if (!hasBuiltIns) return headers;
    static const std::vector<SourceFile>& builtIns = *[] { // a compile may outlast the globals
        auto* const files = new std::vector<SourceFile>;
        for (const EmbeddedFile& file : kOroDeviceHeaders)
            files->push_back({std::string("oro_host/device/") + file.name, file.text()});
        return files;
    }();
    headers.insert(headers.end(), builtIns.begin(), builtIns.end());
    for (const char* name :
         {"hip/hip_fp16.h", "cuda_fp16.h", "cooperative_groups.h", "hip/hip_cooperative_groups.h", "hip/hip_runtime.h",
          "hip/hip_vector_types.h", "cuda_runtime.h", "device_launch_parameters.h", "vector_types.h", "assert.h",
          "cassert", "stdio.h", "cstdio"})
        headers.push_back({name, "\n"});
    for (const char* name : {"math.h", "cmath"}) headers.push_back({name, "#include <oro_host/device/std/cmath.h>\n"});
    return headers;
}

} // namespace orochi::host
