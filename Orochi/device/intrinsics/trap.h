// Ways to end a launch, or to pause a thread.
#pragma once

#include "../target/base.h"

#if defined(__ORO_AMD)
__ORO_FALLBACK void __trap() { __builtin_trap(); }
__ORO_FALLBACK void __brkpt() { __builtin_debugtrap(); }

// One step sleeps for about 64 cycles.
__ORO_FALLBACK void __nanosleep(unsigned nanoseconds) {
    for (unsigned steps = (nanoseconds < 1000000 ? nanoseconds : 1000000) / 32 + 1; steps != 0; --steps)
        __builtin_amdgcn_s_sleep(1);
}
#else
template <class = void>
__ORO_ANYWHERE void abort() {
    __trap();
}
#endif

#if defined(__ORO_NVRTC)
#define __builtin_trap() __trap()
#elif defined(__ORO_HOST)
__ORO_FALLBACK void __brkpt() { __trap(); }
#endif
