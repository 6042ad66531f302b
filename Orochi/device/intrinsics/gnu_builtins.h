// The built-in functions of clang and gcc that HIP kernels use and nvrtc lacks.
#pragma once

#include "special_values.h"

#ifdef __ORO_NVRTC
#define __builtin_inff() __ORO_INFINITY
#define __builtin_huge_valf() __ORO_INFINITY
#define __builtin_inf() static_cast<double>(__ORO_INFINITY)
#define __builtin_huge_val() static_cast<double>(__ORO_INFINITY)
#define __builtin_nanf(payload) __ORO_NAN
#define __builtin_nan(payload) static_cast<double>(__ORO_NAN)
#define __builtin_memcpy memcpy
#define __builtin_memset memset
#define __builtin_popcount __popc
#define __builtin_popcountll __popcll
#define __builtin_clz __clz
#define __builtin_clzll __clzll
#define __builtin_ffs __ffs
#define __builtin_ffsll __ffsll
#define __builtin_ctz(...) __clz(__brev(__VA_ARGS__))
#define __builtin_ctzll(...) __clzll(__brevll(__VA_ARGS__))
#endif
