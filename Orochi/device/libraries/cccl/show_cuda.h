// While CCCL configures itself, it sees a CUDA compiler in every dialect and for every target. hide_cuda.h ends that.
#include "../../target/detect.h"

// nvrtc has no push_macro, and only HIP's dialect hides anything there.
#if defined(__ORO_NVRTC) && defined(__ORO_HIP)
#include "../../target/show_cuda.h"
#elif !defined(__ORO_NVRTC)

#pragma push_macro("__CUDACC__")
#pragma push_macro("__CUDACC_RTC__")
#pragma push_macro("__NVCC__")
#pragma push_macro("__CUDA_ARCH__")
#undef __CUDACC__
#undef __NVCC__
#define __CUDACC__ 1
#define __NVCC__ 1

#if !defined(__OROCXX__) && !defined(__CUDACC_RTC__)
#define __CUDACC_RTC__ 1
#endif

// With this number the other targets get atomics, and few of the branches that have PTX.
#ifndef __ORO_HOST_PASS
#if !defined(__ORO_NVIDIA)
#undef __CUDA_ARCH__
#define __CUDA_ARCH__ 700
#elif !defined(__CUDA_ARCH__)
#define __CUDA_ARCH__ __CUDA_ARCH_LIST__
#endif
#endif

#endif
