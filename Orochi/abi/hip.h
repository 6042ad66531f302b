/* HIP 6's ABI, with its entry points as pointers that are null until oroInitialize has loaded them.
 *
 * hipMalloc and its kin are macros for members of the two tables below. No symbol here has one of HIP's
 * names, so the real HIP can be linked into the same program. */
#ifndef HIPEW_H
#define HIPEW_H

#include "export.h"
#include "hip_flags.h"
#include "hip_functions.gen.h"
#include "hip_types.h"

/* The version whose layouts these headers have, not the version that is loaded. */
#define HIP_VERSION_MAJOR 6
#define HIP_VERSION_MINOR 0
#define HIP_VERSION_PATCH 0
#define HIP_VERSION (HIP_VERSION_MAJOR * 10000000 + HIP_VERSION_MINOR * 100000 + HIP_VERSION_PATCH)

#define HIP_CB OROAPI

#ifndef HIPEW_NO_FUNCTION_MACROS
#define hipGetDeviceProperties hipGetDevicePropertiesR0600
#define hipChooseDevice hipChooseDeviceR0600
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a declarator cannot be parenthesised */
#define HIPEW_POINTER(result, name, parameters) result(*fn##name) parameters;

/** The runtime's entry points. */
typedef struct hipewRuntimeTable {
    HIPEW_RUNTIME_FUNCTIONS(HIPEW_POINTER)
} hipewRuntimeTable;

/** hiprtc's entry points. */
typedef struct hipewCompilerTable {
    HIPEW_COMPILER_FUNCTIONS(HIPEW_POINTER)
} hipewCompilerTable;

#undef HIPEW_POINTER

ORO_EXPORT extern hipewRuntimeTable hipewRuntime;
ORO_EXPORT extern hipewCompilerTable hipewCompiler;

/** The names of hipewRuntime's members, with a null after each. */
extern const char hipewRuntimeNames[];

/** Returns a library's export, or null. */
typedef void* (*hipewLookup)(void* library, const char* symbol);

/** Fill the tables from an open library. oroInitialize calls them. */
void hipewBindRuntime(void* library, hipewLookup lookup);
void hipewBindCompiler(void* library, hipewLookup lookup);

enum { HIP_SUCCESS, HIP_ERROR_INVALID_VALUE, HIP_ERROR_NOT_INITIALIZED, HIP_ERROR_LAUNCH_OUT_OF_RESOURCES };
enum { HIPEW_INIT_HIPDRIVER = 1, HIPEW_INIT_HIPRTC = 2 };
enum {
    HIPEW_SUCCESS = 0,
    HIPEW_ERROR_OPEN_FAILED = -1,
    HIPEW_ERROR_ATEXIT_FAILED = -2,
    HIPEW_NOT_INITIALIZED = -3,
    HIPEW_ERROR_OLD_DRIVER = -4
};

/** As oroInitialize for HIP's runtime, its compiler or both, with a result for each. */
#ifdef __cplusplus
ORO_EXPORT void hipewInit(int* resultDriver, int* resultRtc, unsigned int flags, const char** hipPaths = nullptr,
                          const char** hiprtcPaths = nullptr);
}
#else
ORO_EXPORT void hipewInit(int* resultDriver, int* resultRtc, unsigned int flags, const char** hipPaths,
                          const char** hiprtcPaths);
#endif

#endif
