// No exception leaves a C function. The standard library throws when memory or threads run out.
#pragma once

#include <exception>
#include <new>

// These go around a function's body. `fail` takes an oroError_t and a message, and must not allocate.
// Other exceptions pass, so that a thread can still be cancelled.
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define ORO_BOUNDARY try
#define ORO_BOUNDARY_END(fail)                                                                                         \
    catch (const std::bad_alloc&) {                                                                                    \
        return (fail)(oroErrorOutOfMemory, "the process is out of host memory");                                       \
    }                                                                                                                  \
    catch (const std::exception& exception) {                                                                          \
        return (fail)(oroErrorOperatingSystem, exception.what());                                                      \
    }
#else
#define ORO_BOUNDARY
#define ORO_BOUNDARY_END(fail)
#endif
