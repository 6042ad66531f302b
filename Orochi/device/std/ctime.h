// <ctime>, of which a device has clock, and the vendors' other names for their counters.
#pragma once

#include "cstddef.h"

#ifndef __ORO_NVIDIA
typedef long clock_t;
#endif

#ifdef __ORO_HOST
__ORO_FALLBACK clock_t clock() { return static_cast<clock_t>(clock64()); }
#endif

#ifndef __ORO_AMD
__ORO_FALLBACK long long __clock() { return clock64(); }
__ORO_FALLBACK long long __clock64() { return clock64(); }
#endif

#ifdef __ORO_NVIDIA
__ORO_FALLBACK long long wall_clock64() {
    long long nanoseconds;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds));
    return nanoseconds;
}
#endif

namespace std {
using ::clock, ::clock_t;
} // namespace std
