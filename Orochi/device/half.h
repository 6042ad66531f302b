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

// hiprtc has the types and most functions, which win over ours. Those that it gets wrong are renamed.
#ifdef __ORO_AMD
#define __ORO_IS_BUILT_IN 1

// These ignore the rounding in their names, or have only 32 bits.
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
#define __half2ll_rz __oro_half2ll_rz
#define __half2ll_ru __oro_half2ll_ru
#define __half2ll_rd __oro_half2ll_rd
#define __half2ull_rn __oro_half2ull_rn
#define __half2ull_rz __oro_half2ull_rz
#define __half2ull_ru __oro_half2ull_ru
#define __half2ull_rd __oro_half2ull_rd
#define __short2half_rz __oro_short2half_rz
#define __short2half_ru __oro_short2half_ru
#define __short2half_rd __oro_short2half_rd
#define __ushort2half_rz __oro_ushort2half_rz
#define __ushort2half_ru __oro_ushort2half_ru
#define __ushort2half_rd __oro_ushort2half_rd
#define __int2half_rz __oro_int2half_rz
#define __int2half_ru __oro_int2half_ru
#define __int2half_rd __oro_int2half_rd
#define __uint2half_rz __oro_uint2half_rz
#define __uint2half_ru __oro_uint2half_ru
#define __uint2half_rd __oro_uint2half_rd
#define __ll2half_rz __oro_ll2half_rz
#define __ll2half_ru __oro_ll2half_ru
#define __ll2half_rd __oro_ll2half_rd
#define __ull2half_rz __oro_ull2half_rz
#define __ull2half_ru __oro_ull2half_ru
#define __ull2half_rd __oro_ull2half_rd

// These differ for NaN or an infinity, or in the last bit.
#define __hadd_sat __oro_hadd_sat
#define __hsub_sat __oro_hsub_sat
#define __hmul_sat __oro_hmul_sat
#define __hfma_sat __oro_hfma_sat
#define __hadd2_sat __oro_hadd2_sat
#define __hsub2_sat __oro_hsub2_sat
#define __hmul2_sat __oro_hmul2_sat
#define __hfma2_sat __oro_hfma2_sat
#define __hdiv __oro_hdiv
#define __h2div __oro_h2div
#define __hisinf __oro_hisinf
#define __hisnan2 __oro_hisnan2
#define __hne __oro_hne
#define __hne2 __oro_hne2
#define __hbne2 __oro_hbne2
#define __hbequ2 __oro_hbequ2
#define __hbltu2 __oro_hbltu2
#define __hbleu2 __oro_hbleu2
#define __hbgtu2 __oro_hbgtu2
#define __hbgeu2 __oro_hbgeu2
#endif

#include "small_float/all.h"

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

__ORO_FALLBACK __half2 __half2half2(__half a) { return __half2(a, a); }
