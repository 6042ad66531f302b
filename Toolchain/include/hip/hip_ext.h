/* HIP's launch between two events. */
#ifndef HIP_INCLUDE_HIP_HIP_EXT_H
#define HIP_INCLUDE_HIP_HIP_EXT_H

#include "hip_runtime.h"

#ifdef __cplusplus
template <class... Parameters, class... Arguments>
static inline void hipExtLaunchKernelGGL(void (*kernel)(Parameters...), dim3 grid, dim3 block, uint32_t sharedMem,
                                         hipStream_t stream, hipEvent_t start, hipEvent_t stop, uint32_t flags,
                                         Arguments... arguments) {
    [&](Parameters... converted) {
        void* addresses[] = {(void*)&converted..., nullptr};
        hipExtLaunchKernel((const void*)kernel, grid, block, addresses, sharedMem, stream, start, stop, (int)flags);
    }(arguments...);
}
#endif

#endif
