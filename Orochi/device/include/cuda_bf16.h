// <cuda_bf16.h>
#pragma once

#include "../small_float/format.h"
#include "cuda_fp16.h"

#define __ORO_ONE __nv_bfloat16
#define __ORO_TWO __nv_bfloat162
#define __ORO_RAW(suffix) __nv_bfloat16##suffix
#define __ORO_NAME(prefix, suffix) prefix##bfloat16##suffix
#define __ORO_FRACTION __oro::kBfloatFraction
#define __ORO_PTX "bf16"
#define __ORO_FUSES_FROM_SM 80
#define __ORO_COMPUTES_FROM_SM 90

#if defined(__CUDA_NO_BFLOAT16_CONVERSIONS__) || defined(__HIP_NO_BFLOAT16_CONVERSIONS__)
#define __ORO_CONVERSION explicit
#else
#define __ORO_CONVERSION
#endif
#if !defined(__CUDA_NO_BFLOAT16_OPERATORS__) && !defined(__HIP_NO_BFLOAT16_OPERATORS__)
#define __ORO_HAS_OPERATORS 1
#endif
#if !defined(__CUDA_NO_BFLOAT162_OPERATORS__) && !defined(__HIP_NO_BFLOAT16_OPERATORS__)
#define __ORO_HAS_PAIR_OPERATORS 1
#endif

#include "../small_float/all.h"

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

__ORO_FALLBACK __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 a) { return __nv_bfloat162(a, a); }
