/* HIP's API and its launches. oroc++ includes it in each .hip file. */
#ifndef HIP_INCLUDE_HIP_HIP_RUNTIME_H
#define HIP_INCLUDE_HIP_HIP_RUNTIME_H

#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "hip_runtime_api.h"

#include "../oro_runtime/launch.h"

#ifndef HIP_KERNEL_NAME
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#endif

#ifdef __OROCXX__
#include <algorithm>
#include <limits>

/* The parentheses keep the commas of HIP_KERNEL_NAME's expansion in one argument. */
#define hipLaunchKernelGGL(kernel, ...) ORO_LAUNCH((kernel), __VA_ARGS__)
#define ORO_LAUNCH(kernel, grid, block, sharedMem, stream, ...)                                                        \
    do {                                                                                                               \
        kernel<<<(grid), (block), (sharedMem), (stream)>>>(__VA_ARGS__);                                               \
    } while (0)
#endif

#endif
