// Tells the target from the compiler's macros, before a dialect changes them.
#pragma once

// __ORO_NVRTC and __ORO_HIPRTC name a compiler that has built-in functions of its own. Under oroc++, which defines
// __OROCXX__, those come from its prelude.
#if defined(__ORO_HOST_DEVICE__)
#define __ORO_HOST 1
#define __ORO_INLINE inline
#elif defined(__CUDACC_RTC__)
#define __ORO_NVIDIA 1
#define __ORO_NVRTC 1
#define __ORO_INLINE __forceinline__
#else
#if defined(__NVPTX__)
#define __ORO_NVIDIA 1
#elif defined(__OROCXX__)
#define __ORO_AMD 1
#else
#define __ORO_AMD 1
#define __ORO_HIPRTC 1
#endif
#define __ORO_INLINE inline __attribute__((always_inline))
#endif

#if !defined(__ORO_NVIDIA)
#define __ORO_SM 0
#elif defined(__CUDA_ARCH_LIST__)
#define __ORO_SM (__CUDA_ARCH_LIST__ / 10)
#else
#define __ORO_SM (__CUDA_ARCH__ / 10)
#endif
