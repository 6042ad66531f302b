/* CUDA's driver API, on any GPU that Orochi can use. It shares its devices and handles with the runtime API. */
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__

#ifndef CUDA_VERSION
#define CUDA_VERSION 12090
#endif

#define CUDAAPI
#define CUDA_CB

#include <stdint.h>
#include <stdlib.h>

#include "oro_runtime/calls.h"
#include "oro_runtime/cuda_handles.gen.h"

#include "oro_runtime/cuda_driver_types.gen.h"

#include "oro_runtime/cuda_driver_functions.gen.h"

#ifdef __cplusplus
extern "C++" {
/* As in CUDA 13. */
static inline CUresult cuCtxCreate(CUcontext* ctx, const CUctxCreateParams* params, unsigned flags, CUdevice device) {
    if (params && (params->numExecAffinityParams != 0 || params->cigParams)) return CUDA_ERROR_NOT_SUPPORTED;
    return ::cuCtxCreate(ctx, flags, device);
}
}
#endif

#endif
