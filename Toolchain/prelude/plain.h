// Lets a compiler that builds only host code read half, bfloat16 and complex numbers. They need C++17.
#pragma once

#include <math.h>
#include <stddef.h>

#include "../../oro_runtime/vectors.h"

#define __ORO_HOST_DEVICE__ 1
#define __ORO_PLAIN 1

namespace oro_host {
[[noreturn]] void stop(const char* expression, const char* file, int line);
}
