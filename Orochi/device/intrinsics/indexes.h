// threadIdx and its kin, in forms that convert to the dialect's uint3 and dim3.
#pragma once

#include "vector_types.h"

#if defined(__ORO_HIPRTC)
#define __ORO_READ_INDEX(name, axis) __ORO_OF_HIPRTC(name).axis
#endif

#ifdef __ORO_READ_INDEX
#define __ORO_AXIS(name, axis)                                                                                         \
    static __ORO_DEVICE unsigned __##axis() { return __ORO_READ_INDEX(name, axis); }                                   \
    __declspec(property(get = __##axis)) unsigned axis;
#define __ORO_INDEX(name)                                                                                              \
    struct __oro_##name {                                                                                              \
        using IsIndex = void;                                                                                          \
        __ORO_AXIS(name, x) __ORO_AXIS(name, y) __ORO_AXIS(name, z) __ORO_DEVICE operator uint3() const {              \
            return {x, y, z};                                                                                          \
        }                                                                                                              \
    };                                                                                                                 \
    static constexpr __device__ __oro_##name name{};
__ORO_INDEX(threadIdx)
__ORO_INDEX(blockIdx)
__ORO_INDEX(blockDim)
__ORO_INDEX(gridDim)
#endif

#ifndef hipThreadIdx_x
#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z
#endif
