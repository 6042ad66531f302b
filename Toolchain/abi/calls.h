// The calls that oroc++ puts into a file's host code. They are clang's calls for HIP under names of ours, so that a
// real HIP can be in the same process.
#pragma once

#include "device_code.h"

#include <cstddef>

namespace orochi::toolchain {

struct CodeWrapper {
    int magic, version;
    const CodeHeader* code; ///< files that were linked as relocatable code share one, and so share their modules
    const void* unused;
};

/// What the runtime keeps of one file.
struct Unit;

} // namespace orochi::toolchain

extern "C" {

// A constructor that runs before the program's own makes these calls, and atexit makes the last.
orochi::toolchain::Unit* oroRuntimeRegisterUnit(const orochi::toolchain::CodeWrapper* wrapper);

/// `kernel` is the address that host code has for it. Several files may register one template's.
int oroRuntimeRegisterKernel(orochi::toolchain::Unit* unit, const void* kernel, const char*, const char* name, int,
                             void*, void*, void*, void*, int*);

void oroRuntimeRegisterVariable(orochi::toolchain::Unit* unit, const void* variable, const char*, const char* name,
                                int isExtern, size_t size, int isConstant, int);

/// Host code reads `*pointer` at each use, with no call. In each image, `name` is a pointer that must get that value.
void oroRuntimeRegisterManaged(orochi::toolchain::Unit* unit, void** pointer, void* initialValue, const char* name,
                               size_t size, unsigned alignment);

void oroRuntimeUnregisterUnit(orochi::toolchain::Unit* unit);

// A launch first calls hipConfigureCall, which the runtime's headers declare. It then evaluates its arguments, which
// may launch other kernels, and makes these calls. It stops at the first that does not return 0.
int oroRuntimeAddArgument(void* argument, size_t size, size_t offset);
int oroRuntimeLaunch(const void* kernel);
}
