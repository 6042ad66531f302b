// CCCL takes oroc++ for clang's CUDA, and a run-time compiler for
// nvrtc, since that mode needs no standard library.
#pragma once

#if !defined(__OROCXX__) && !defined(ORO_WAVE_SIZE)
#include_next <cuda/std/__cccl/compiler.h>
#else

#include "../../../show_cuda.h"
#include_next <cuda/std/__cccl/compiler.h>

#undef _CCCL_CUDA_COMPILER_NVCC
#undef _CCCL_CUDACC
#define _CCCL_CUDA_COMPILER_NVCC() _CCCL_VERSION_INVALID()
#define _CCCL_CUDACC() (12, 9)

// Or it would take clang's built-in maths, some of which a GPU lacks or only approximates.
#undef _CCCL_CUDA_COMPILER_CLANG
#define _CCCL_CUDA_COMPILER_CLANG() _CCCL_COMPILER_CLANG()

#ifndef __OROCXX__
#undef _CCCL_COMPILER_NVRTC
#undef _CCCL_CUDA_COMPILER_NVRTC
#ifdef __ORO_NVRTC
#undef _CCCL_CUDACC
#define _CCCL_CUDACC() (__CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__)
#endif
#define _CCCL_COMPILER_NVRTC() _CCCL_CUDACC()
#define _CCCL_CUDA_COMPILER_NVRTC() _CCCL_CUDACC()
#endif

#include "../../../hide_cuda.h"

#endif
