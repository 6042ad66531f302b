// The qualifiers, and the macros by which a program knows its compiler. clang compiles both dialects as HIP.
#pragma once

#ifndef __HIP_DEVICE_COMPILE__
#define __ORO_HOST_PASS 1
#define __ORO_HOST_DEVICE__ 1
#endif

// clang compiles for the host device as if for NVIDIA, and the driver then changes the code's target.
#ifdef __ORO_HOST_DEVICE__
#undef __NVPTX__
#undef __PTX__
#undef __CUDA_ARCH__
#endif

#if defined(__NVPTX__)
#undef __CUDA_ARCH__
#define __CUDA_ARCH__ __ORO_ARCH
#define __CUDA_ARCH_LIST__ __ORO_ARCH
#endif

#include "../device/target/detect.h"

#ifdef __ORO_CUDA
#undef __HIP__
#undef __HIPCC__
#undef __HIP_DEVICE_COMPILE__
#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 9
#define __CUDACC_VER_BUILD__ 0
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDACC_RELAXED_CONSTEXPR__ 1
#ifdef __CLANG_RDC__
#define __CUDACC_RDC__ 1
#endif
#if !defined(__ORO_HOST_PASS) && !defined(__CUDA_ARCH__)
#define __CUDA_ARCH__ 800
#endif
#else
#undef __CUDA_ARCH__
// The platform is the same in all passes, or host and device would disagree on what a program derives from it.
#ifndef __HIP_PLATFORM_NVIDIA__
#define __HIP_PLATFORM_AMD__ 1
#endif
#undef __AMDGCN_WAVEFRONT_SIZE
#undef __AMDGCN_WAVEFRONT_SIZE__
#define __AMDGCN_WAVEFRONT_SIZE ORO_WAVE_SIZE
#define __AMDGCN_WAVEFRONT_SIZE__ ORO_WAVE_SIZE
#endif

// clang shows the host's pass the macros of an AMD GPU.
#ifndef __ORO_AMD
#undef __AMDGCN__
#undef __AMDGPU__
#undef __AMD__
#endif

// Each keeps its name in the preprocessed text, where the driver looks for it.
#define __host__ __attribute__((__host__))
#define __device__ __attribute__((__device__))
#define __global__ __attribute__((__global__))
#define __shared__ __attribute__((__shared__))
#define __constant__ __attribute__((__constant__))

#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))

#include "../device/target/keywords.h"
