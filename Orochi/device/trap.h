// Ways to end a launch.
#pragma once

#include "base.h"

#if defined(__ORO_AMD)
__ORO_FALLBACK void __trap() { __builtin_trap(); }
__ORO_FALLBACK void __brkpt() { __builtin_debugtrap(); }
#else
template <class = void>
__ORO_ANYWHERE void abort() {
    __trap();
}
#endif

#if defined(__ORO_NVIDIA)
#define __builtin_trap() __trap()
#elif defined(__ORO_HOST)
__ORO_FALLBACK void __brkpt() { __trap(); }
#endif
