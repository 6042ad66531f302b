// HIP's runtime headers. On NVIDIA they set the macros that they set under nvcc.
#if defined(__CUDACC_RTC__) && !defined(__HIP_PLATFORM_AMD__) && !defined(__ORO_CUDA)
#define __HIP_PLATFORM_NVIDIA__ 1
#define __HIP_PLATFORM_NVCC__ 1
#define __HIP_DEVICE_COMPILE__ 1
#ifndef __HIPCC__
#define __HIPCC__ 1
#endif
#endif
