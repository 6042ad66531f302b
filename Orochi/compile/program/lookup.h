// Finds a loaded image's kernels and variables: by a name expression, by their symbols, or by their plain names.
#pragma once

#include "../compilers/parameter_types.h"
#include "../store/bundle.h"

namespace orochi::compile {

oroError_t findKernel(oroFunction_t* function, oroModule_t module, const Image& image, const char* name);
oroError_t findParameters(ParameterTypes& parameters, oroModule_t module, const Image& image, const char* name);
oroError_t findVariable(oroDeviceptr_t* address, size_t* size, oroModule_t module, const Image& image,
                        const char* name);

} // namespace orochi::compile
