// Qualifiers of the kernel language that a compiler lacks, or has with another meaning.
#pragma once

#include "detect.h"

// nvrtc refuses a function for the host, even one that is never called.
#ifdef __ORO_NVRTC
#undef __host__
#define __host__
#define __extension__
#define __asm__ asm
#define __volatile__ volatile
#endif
#define register

#ifndef __grid_constant__
#define __grid_constant__
#endif
#ifndef __inline_hint__
#define __inline_hint__
#endif
#ifndef __device_builtin__
#define __device_builtin__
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

#if defined(__ORO_HOST) && !defined(__clang__)
#define __builtin_assume(...) static_cast<void>(0)
#endif

// CUDA's second number counts blocks and HIP's counts waves, so it is a hint that only its own vendor can take.
#ifdef __ORO_AMD
#undef __launch_bounds__
#define __launch_bounds__(...) __ORO_BOUNDS(__VA_ARGS__, 1, )
#ifdef __ORO_CUDA
#define __ORO_BOUNDS(threads, ...) __attribute__((amdgpu_flat_work_group_size(1, threads)))
#else
#define __ORO_BOUNDS(threads, waves, ...)                                                                              \
    __attribute__((amdgpu_flat_work_group_size(1, threads), amdgpu_waves_per_eu(waves)))
#endif
#endif
