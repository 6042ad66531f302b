/* The qualifiers, for a compiler that builds only host code. */
#ifndef ORO_RUNTIME_QUALIFIERS_H
#define ORO_RUNTIME_QUALIFIERS_H

#ifndef __OROCXX__
#ifndef __host__
#define __host__
#endif
#ifndef __device__
#define __device__
#endif
#ifndef __global__
#define __global__
#endif
#ifndef __shared__
#define __shared__
#endif
#ifndef __constant__
#define __constant__
#endif
#ifndef __managed__
#define __managed__
#endif
#ifndef __grid_constant__
#define __grid_constant__
#endif
#ifndef __launch_bounds__
#define __launch_bounds__(...)
#endif
#ifndef __device_builtin__
#define __device_builtin__
#endif

#if defined(__GNUC__) || defined(__clang__)
#ifndef __forceinline__
#define __forceinline__ __inline__ __attribute__((always_inline))
#endif
#ifndef __align__
#define __align__(bytes) __attribute__((aligned(bytes)))
#endif
#else
#ifndef __forceinline__
#define __forceinline__ __forceinline
#endif
#ifndef __align__
#define __align__(bytes) __declspec(align(bytes))
#endif
#ifndef __restrict__
#define __restrict__ __restrict
#endif
#endif
#endif

#ifndef __builtin_align__
#define __builtin_align__(bytes) __align__(bytes)
#endif

#endif
