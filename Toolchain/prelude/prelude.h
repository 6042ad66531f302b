// Every CUDA and HIP source is compiled after this, in every pass. It gives clang what nvrtc and hiprtc have built in,
// so that the headers of Orochi/device can stand on it.
//
// The driver defines __OROCXX__, __ORO_CUDA or __ORO_HIP for the dialect, and ORO_WAVE_SIZE. The host's pass is read as
// if it were for the host device, whose functions are plain C++.
#pragma once
#pragma clang system_header

#include "dialect.h"

#if defined(__ORO_NVIDIA)
#include "nvidia.h"
#elif defined(__ORO_AMD)
#include "amd.h"
#else
#include "host.h"
#endif

// These come before the standard library's headers, which then take them into std.
#include "c_library.h"
#include "maths.h"

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "new.h"

// Half and complex numbers are made of these, and host code has those too.
#pragma clang force_cuda_host_device begin
#include "../device/intrinsics/bits.h"
#include "../device/intrinsics/directed.h"
#pragma clang force_cuda_host_device end

#include "../device/intrinsics/address_spaces.h"
#include "../device/intrinsics/aligned_vectors.h"
#include "../device/intrinsics/atomics.h"
#include "../device/intrinsics/indexes.h"
#include "../device/intrinsics/integers.h"
#include "../device/intrinsics/maths.h"
#include "../device/intrinsics/memory.h"
#include "../device/intrinsics/simd.h"
#include "../device/intrinsics/trap.h"
#include "../device/intrinsics/warp.h"
#include "../device/intrinsics/warp_size.h"

// With this even a file that has no kernel registers itself, and so tells where the host device's library is.
__attribute__((weak)) __device__ char __oro_file;

#ifdef __ORO_REWRITTEN
#include "../device/intrinsics/ptx.h"
#include "../device/workarounds/alignas_after_shared.h"
#endif

#ifdef __ORO_HIP
#include "../device/intrinsics/vector_integer_operators.h"

#include <hip/hip_runtime.h>
#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda_runtime.h> // as under nvcc
#endif
#else
#include "ordered_atomics.h"

#include <cuda_runtime.h>
#define hipTextureObject_t cudaTextureObject_t
#define hipSurfaceObject_t cudaSurfaceObject_t
#define hipSurfaceBoundaryMode cudaSurfaceBoundaryMode
#define hipBoundaryModeZero cudaBoundaryModeZero
#define hipBoundaryModeTrap cudaBoundaryModeTrap
#define hipBoundaryModeClamp cudaBoundaryModeClamp
#endif

// The host device's functions have no qualifiers.
#pragma clang attribute push(__attribute__((device)), apply_to = function)
#include "../device/intrinsics/textures.h"
#pragma clang attribute pop

#undef hipTextureObject_t
#undef hipSurfaceObject_t
#undef hipSurfaceBoundaryMode
#undef hipBoundaryModeZero
#undef hipBoundaryModeTrap
#undef hipBoundaryModeClamp
