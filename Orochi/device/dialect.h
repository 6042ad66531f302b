// Every source is compiled after this. __ORO_CUDA or __ORO_HIP names its dialect, and neither stands for the native
// one.
#pragma once

#include "target/detect.h"

#if defined(__ORO_CUDA) && !defined(__ORO_NVIDIA)
#undef __HIP__
#undef __HIPCC__
#undef __HIPCC_RTC__
#undef __HIP_DEVICE_COMPILE__
#undef __HIP_PLATFORM_AMD__
#undef __HIP_PLATFORM_HCC__
#undef HIP_VERSION_MAJOR
#undef HIP_VERSION_MINOR
#undef HIP_VERSION_PATCH
#define __CUDACC__ 1
#define __CUDACC_RTC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0
#ifndef __CUDA_ARCH__
#define __CUDA_ARCH__ 800
#endif
#endif

#if defined(__ORO_NVIDIA) && !defined(_WIN32) && !defined(_WIN64) && !defined(__linux__)
#define __linux__ 1
#endif

#if defined(__ORO_CUDA) && !defined(__NVCC__)
#define __NVCC__ 1
#endif

#if defined(__ORO_HIP) && defined(__ORO_NVIDIA)
#include "include/hip/hip_runtime.h"
#define __HIP__ 1
#define __HIPCC_RTC__ 1
#include "target/hide_cuda.h"
#elif defined(__ORO_HIP) && !defined(__HIP__)
#define __HIP__ 1
#endif

#if defined(__ORO_HIP) && !defined(__ORO_AMD) && !defined(HIP_VERSION_MAJOR)
#define HIP_VERSION_MAJOR 6
#define HIP_VERSION_MINOR 4
#define HIP_VERSION_PATCH 0
#endif

#if defined(__ORO_HIP) && !defined(__AMDGCN_WAVEFRONT_SIZE)
#define __AMDGCN_WAVEFRONT_SIZE ORO_WAVE_SIZE
#endif
#if defined(__ORO_HIP) && !defined(__AMDGCN_WAVEFRONT_SIZE__)
#define __AMDGCN_WAVEFRONT_SIZE__ ORO_WAVE_SIZE
#endif

#include "target/keywords.h"
