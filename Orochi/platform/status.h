// Passing failures on as status codes.
#pragma once

#include <exception>
#include <new>

/// Returns from the calling function unless the call succeeds.
#define ORO_TRY(call)                                                                                                  \
    do {                                                                                                               \
        if (const auto oroTried = (call); oroTried != 0) return oroTried;                                              \
    } while (false)

// These go around the body of a C function, since the standard library throws when memory or threads run out. `fail`
// takes an oroError_t and a message, and must not allocate. Other exceptions pass, so a thread can still be cancelled.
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
