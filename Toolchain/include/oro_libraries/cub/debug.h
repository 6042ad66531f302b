// CUB's macros that report a failed call.
#pragma once

#include "../algorithms/launch.h"

#include <cstdio>

namespace __oro::cub {
inline namespace __ORO_DIALECT {

inline Status Debug(Status status, const char* file, int line) {
#ifdef CUB_STDERR
    if (status != Status())
        std::fprintf(stderr, "CUDA error %d [%s, %d]: %s\n", int(status), file, line,
                     __ORO_RUNTIME(GetErrorString)(status));
#endif
    return static_cast<void>(file), static_cast<void>(line), status;
}

} // namespace __ORO_DIALECT
} // namespace __oro::cub

#define CubDebug(status) __oro::cub::Debug(__oro::Status(status), __FILE__, __LINE__)
#define CubDebugExit(status)                                                                                           \
    if (CubDebug(status) != __oro::Status()) {                                                                         \
        exit(1);                                                                                                       \
    }
#define HipcubDebug(status) CubDebug(status)
