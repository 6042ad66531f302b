// <cuda_fp16.h> and <hip/hip_fp16.h>
#pragma once

#include "../small_float/constants.h"
#include "../small_float/format.h"

#define __ORO_ONE __half
#define __ORO_TWO __half2
#define __ORO_RAW(suffix) __half##suffix
#define __ORO_NAME(prefix, suffix) prefix##half##suffix
#define __ORO_FRACTION __oro::kHalfFraction
#define __ORO_PTX "f16"
#define __ORO_FUSES_FROM_SM 53
#define __ORO_COMPUTES_FROM_SM 53

#if defined(__CUDA_NO_HALF_CONVERSIONS__) || defined(__HIP_NO_HALF_CONVERSIONS__)
#define __ORO_CONVERSION explicit
#else
#define __ORO_CONVERSION
#endif
#if !defined(__CUDA_NO_HALF_OPERATORS__) && !defined(__HIP_NO_HALF_OPERATORS__)
#define __ORO_HAS_OPERATORS 1
#endif
#if !defined(__CUDA_NO_HALF2_OPERATORS__) && !defined(__HIP_NO_HALF_OPERATORS__)
#define __ORO_HAS_PAIR_OPERATORS 1
#endif

#include "../small_float/all.h"

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

__ORO_FALLBACK __half2 __half2half2(__half a) { return __half2(a, a); }

#if !defined(__ORO_AMD) && !defined(__ORO_HAS_FLOAT16)
#define _Float16 __half
#endif
