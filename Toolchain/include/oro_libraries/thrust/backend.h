// What the algorithms of our back end for Thrust share, and rocThrust's policies.
#pragma once

#include <thrust/system/cuda/detail/execution_policy.h>

#include "../algorithms/launch.h"

#include <thrust/detail/raw_reference_cast.h>
#include <thrust/type_traits/unwrap_contiguous_iterator.h>

// Programs get these from any algorithm's header with the CUDA back end, and so forget to include them.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <thrust/advance.h>
#include <thrust/distance.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/reverse_iterator.h>
#include <thrust/pair.h>
#include <thrust/zip_function.h>

#include <cuda/functional>
#include <cuda/std/tuple>

/// Offers Thrust each overload of the function of this name in `backend`.
#define __ORO_THRUST_ALGORITHM(name)                                                                                   \
    template <class Derived, class... Arguments>                                                                       \
    _CCCL_HOST_DEVICE auto name(execution_policy<Derived>& policy, Arguments... arguments)                             \
        ->decltype(backend::name(policy, arguments...)) {                                                              \
        THRUST_CDP_DISPATCH((return backend::name(policy, arguments...);),                                             \
                            (auto sequential = cvt_to_seq(policy); return name(sequential, arguments...);))            \
    }

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {
namespace backend {

using __oro::Index;

template <class Iterator>
auto raw(Iterator iterator) {
    return thrust::try_unwrap_contiguous_iterator(iterator);
}

template <class Policy>
__oro::Stream streamOf(Policy& policy) {
    const cudaStream_t handle = cuda_cub::stream(policy);
    return handle == cudaStreamLegacy && cuda_cub::default_stream() == handle ? nullptr
                                                                              : reinterpret_cast<__oro::Stream>(handle);
}

template <class Policy>
void finish(Policy& policy, __oro::Status status, const char* name) {
    throw_on_error(static_cast<cudaError_t>(status), name);
    throw_on_error(synchronize_optional(policy), name);
}

} // namespace backend
} // namespace cuda_cub

#ifdef __ORO_HIP
// rocThrust's policies.
namespace hip {

template <class Policy>
struct OnHipStream : Policy {
    auto on(hipStream_t stream) const { return Policy::on(reinterpret_cast<cudaStream_t>(stream)); }
};

using cuda_cub::execution_policy;
using cuda_cub::tag;
_CCCL_GLOBAL_CONSTANT OnHipStream<cuda_cub::par_t> par;
_CCCL_GLOBAL_CONSTANT OnHipStream<cuda_cub::par_nosync_t> par_nosync;

} // namespace hip
#endif
THRUST_NAMESPACE_END
