// Qualifiers and macros of the kernel language that only one vendor has.
#pragma once

#include "base.h"

#ifndef __grid_constant__
#define __grid_constant__
#endif
#ifndef __inline_hint__
#define __inline_hint__
#endif
#ifndef __maxnreg__
#define __maxnreg__(count)
#endif
#ifndef __managed__
#define __managed__ __attribute__((managed))
#endif
#ifndef __builtin_align__
#define __builtin_align__(bytes) __align__(bytes)
#endif
#ifndef HIP_DYNAMIC_SHARED
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#endif
#ifndef HIP_KERNEL_NAME
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#endif
#ifndef HIP_SYMBOL
#define HIP_SYMBOL(name) name
#endif

#ifndef hipThreadIdx_x
#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z
#endif

#if defined(__ORO_HOST) && !defined(__clang__)
#define __builtin_assume(...) static_cast<void>(0)
#endif

#ifdef __ORO_AMD
// One step sleeps for about 64 cycles.
__ORO_FALLBACK void __nanosleep(unsigned nanoseconds) {
    for (unsigned steps = min(nanoseconds, 1000000U) / 32 + 1; steps != 0; --steps) __builtin_amdgcn_s_sleep(1);
}
#endif
