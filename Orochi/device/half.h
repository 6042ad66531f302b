// <cuda_fp16.h> and <hip/hip_fp16.h>
#pragma once

#include "small_float/constants.h"
#include "small_float/format.h"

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

// hiprtc has the types and most functions, which win over ours. It truncates in these, whatever their name says.
#ifdef __ORO_AMD
#define __ORO_IS_BUILT_IN 1
#define __half2short_rn __oro_half2short_rn
#define __half2short_ru __oro_half2short_ru
#define __half2short_rd __oro_half2short_rd
#define __half2ushort_rn __oro_half2ushort_rn
#define __half2ushort_ru __oro_half2ushort_ru
#define __half2ushort_rd __oro_half2ushort_rd
#define __half2int_rn __oro_half2int_rn
#define __half2int_ru __oro_half2int_ru
#define __half2int_rd __oro_half2int_rd
#define __half2uint_rn __oro_half2uint_rn
#define __half2uint_ru __oro_half2uint_ru
#define __half2uint_rd __oro_half2uint_rd
#define __half2ll_rn __oro_half2ll_rn
#define __half2ll_ru __oro_half2ll_ru
#define __half2ll_rd __oro_half2ll_rd
#define __half2ull_rn __oro_half2ull_rn
#define __half2ull_ru __oro_half2ull_ru
#define __half2ull_rd __oro_half2ull_rd
#endif

#include "small_float/all.h"

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

__ORO_FALLBACK __half2 __half2half2(__half a) { return __half2(a, a); }
