// In the place of thrust/system/cuda/config.h, and of the headers of CUB that Thrust's plumbing includes.
#pragma once

#include <thrust/detail/config.h>

#include <cuda/std/__exception/terminate.h>
#include <cuda_runtime_api.h>

#define THRUST_RUNTIME_FUNCTION _CCCL_HOST

// A kernel that calls an algorithm runs it in its own thread. Its pass must still instantiate the host's kernels.
#if _CCCL_DEVICE_COMPILATION()
#define THRUST_CDP_DISPATCH(parallel, sequential)                                                                      \
    static_cast<void>([&] { NV_IF_TARGET(NV_ANY_TARGET, parallel) });                                                  \
    NV_IF_TARGET(NV_ANY_TARGET, sequential)
#else
#define THRUST_CDP_DISPATCH(parallel, sequential) NV_IF_TARGET(NV_ANY_TARGET, parallel)
#endif

THRUST_NAMESPACE_BEGIN
namespace cub {

_CCCL_HOST_DEVICE inline cudaError_t SyncStream([[maybe_unused]] cudaStream_t stream) {
#if _CCCL_DEVICE_COMPILATION()
    return cudaSuccess;
#else
    return cudaStreamSynchronize(stream);
#endif
}

namespace detail::transform {
struct always_true_predicate {};
} // namespace detail::transform

} // namespace cub
THRUST_NAMESPACE_END
