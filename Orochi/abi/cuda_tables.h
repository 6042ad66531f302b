// The part of CUDA's driver and nvrtc ABIs that Orochi calls. It defines none of CUDA's own names, so it can be
// included beside cuda.h. Where HIP and CUDA lay a type out alike, HIP's declaration stands for both.
#ifndef CUEW_TABLES_H
#define CUEW_TABLES_H

#include "cuda_constants.h"
#include "cuda_functions.gen.h"
#include "cuda_types.h"

namespace cuew {

// NOLINTNEXTLINE(bugprone-macro-parentheses): a declarator cannot be parenthesised
#define CUEW_POINTER(result, name, parameters) result(*fn##name) parameters;

struct Driver {
    CUEW_DRIVER_FUNCTIONS(CUEW_POINTER)
};

struct Compiler {
    CUEW_COMPILER_FUNCTIONS(CUEW_POINTER)
};

#undef CUEW_POINTER

/// A member is null until bound, and stays null if the library lacks it.
extern Driver driver;
extern Compiler compiler;

/// The names of the driver's members, with a null after each.
extern const char kDriverNames[];

using Lookup = void* (*)(void* library, const char* symbol);

void bindDriver(void* library, Lookup lookup);
void bindCompiler(void* library, Lookup lookup);

} // namespace cuew

#endif
