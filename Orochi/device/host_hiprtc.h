// What hiprtc has with no include, for a program that goes straight to the host device's compiler.
#pragma once

#define HIP_VERSION_MAJOR 6
#define HIP_VERSION_MINOR 4
#define HIP_VERSION_PATCH 0

#include "include/cuda_fp16.h"
#include "include/hip/hip_complex.h"
#include "include/hip/hip_cooperative_groups.h"
#include "intrinsics/atomics.h"
#include "intrinsics/indexes.h"
#include "intrinsics/integers.h"
#include "intrinsics/maths.h"
#include "intrinsics/memory.h"
#include "intrinsics/textures.h"
#include "intrinsics/trap.h"
#include "intrinsics/type_names.h"
#include "intrinsics/vector_integer_operators.h"
#include "intrinsics/warp.h"
#include "intrinsics/warp_size.h"

// The program may include the system's <type_traits>, so the build makes these a part of std only where it does not.
#define std __oro_std
#include "std/basic_traits.h"
#undef std
