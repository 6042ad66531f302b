// The core of the kernel language on the CPU, on which Orochi/device builds. Every source is compiled after this. As in
// the vendors' run-time compilers, no standard header is included, so a kernel may declare its own uint32_t or
// namespace std.
#pragma once
#pragma GCC system_header

#define __ORO_HOST_DEVICE__ 1
#define __HIPCC__ 1
#define __HIPCC_RTC__ 1
#define __HIP_DEVICE_COMPILE__ 1

// The compiler's rewriting step gives these three their meaning.
#define __global__ __oro_global__
#define __shared__ __oro_shared__
#define __launch_bounds__(...) __oro_launch_bounds__(__VA_ARGS__)

#define __device__
#define __host__
#define __constant__
#define __managed__
#define __grid_constant__
#define __forceinline__ inline
#define __noinline__ __attribute__((noinline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define NULL __null
#define assert(...) ((__VA_ARGS__) ? void(0) : oro_host::stop(#__VA_ARGS__, __FILE__, __LINE__))

// The compiler cannot see that other threads run during a barrier, and would take this as a promise that none does.
#define __restrict__
#define __restrict

// Parts that are linked share these variables. Otherwise the optimiser gains by knowing all their uses.
#ifdef ORO_HOST_RELOCATABLE
#define ORO_HOST_THREAD_LOCAL __attribute__((visibility("hidden"))) inline thread_local
#else
#define ORO_HOST_THREAD_LOCAL static __thread
#endif

#include "abi.h"

using size_t = oro_host::Size;
using ptrdiff_t = long;

// Every `extern __shared__` array is another name for this.
extern "C" {
alignas(128) __attribute__((used, weak)) __thread char oroHostDynamicShared[oro_host::kMaxSharedBytes];
}

#include "threads.h"

#include "address_spaces.h"
#include "entries.h"
#include "loops.h"
#include "maths.h"
#include "waves.h"

#ifdef ORO_HOST_CHECKS
#include "checks.h"
#endif

extern "C" {
int printf(const char*, ...);
void* malloc(size_t) noexcept;
void free(void*) noexcept;
void* memcpy(void*, const void*, size_t) noexcept;
void* memset(void*, int, size_t) noexcept;
}
