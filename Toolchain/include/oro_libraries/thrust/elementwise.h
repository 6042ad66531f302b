// The start of our back end for Thrust: the algorithms that visit each item. Thrust's generic code builds most others
// on these, and on those of algorithms.h.
#pragma once

#include <thrust/system/cuda/detail/execution_policy.h>

#ifdef __OROCXX__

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

template <class Policy, class In, class Size, class Function>
In for_each_n(Policy& policy, In first, Size count, Function function) {
    const auto visit = [in = raw(first), function] __device__(Index i) mutable {
        function(raw_reference_cast(*(in + i)));
    };
    if (count > 0) finish(policy, __oro::forEach(streamOf(policy), Index(count), visit), "for_each failed");
    return first + count;
}

template <class Policy, class In, class Function>
In for_each(Policy& policy, In first, In last, Function function) {
    return backend::for_each_n(policy, first, last - first, function);
}

template <class Policy, class Out, class Function, class... Ins>
Out transformAll(Policy& policy, Index count, Out result, Function function, Ins... ins) {
    const auto compute = [=] __device__(Index i) mutable { return function(raw_reference_cast(*(ins + i))...); };
    const auto store = [out = raw(result)] __device__(Index i, auto&& item) mutable {
        *(out + i) = static_cast<decltype(item)>(item);
    };
    if (count > 0) finish(policy, __oro::map(streamOf(policy), count, compute, store), "transform failed");
    return result + count;
}

template <class Policy, class In, class Other, class Out, class Function>
Out transform(Policy& policy, In first, In last, Other other, Out result, Function function) {
    return transformAll(policy, last - first, result, function, raw(first), raw(other));
}

template <class In, class Out>
_CCCL_HOST_DEVICE void construct(In from, Out to) {
    ::new (static_cast<void*>(&raw_reference_cast(*to))) thrust::detail::it_value_t<Out>(raw_reference_cast(*from));
}

template <class Policy, class In, class Size, class Out>
Out uninitialized_copy_n(Policy& policy, In first, Size count, Out result) {
    const auto construct = [in = raw(first), out = raw(result)] __device__(Index i) mutable {
        backend::construct(in + i, out + i);
    };
    if (count > 0)
        finish(policy, __oro::forEach(streamOf(policy), Index(count), construct), "uninitialized_copy failed");
    return result + count;
}

} // namespace backend

__ORO_THRUST_ALGORITHM(for_each)
__ORO_THRUST_ALGORITHM(for_each_n)
__ORO_THRUST_ALGORITHM(transform)

// Thrust's copy calls these three.

template <class Derived, class In, class Size, class Out>
Out _CCCL_HOST_DEVICE uninitialized_copy_n(execution_policy<Derived>& policy, In first, Size count, Out result) {
    THRUST_CDP_DISPATCH(
        (return backend::uninitialized_copy_n(policy, first, count, result);),
        (for (Size i = 0; i < count; ++i) backend::construct(first + i, result + i); return result + count;))
}

template <class Derived, class In, class Out, class Function>
Out _CCCL_API _CCCL_FORCEINLINE transform(execution_policy<Derived>& policy, In first, In last, Out result,
                                          Function function) {
    THRUST_CDP_DISPATCH(
        (return backend::transformAll(policy, last - first, result, function, backend::raw(first));),
        (for (; first != last; ++first, ++result)* result = function(raw_reference_cast(*first)); return result;))
}

namespace __transform {
template <class Derived, class Offset, class... Ins, class Out, class Function, class Predicate>
Out _CCCL_API _CCCL_FORCEINLINE cub_transform_many(execution_policy<Derived>& policy, ::cuda::std::tuple<Ins...> firsts,
                                                   Out result, Offset count, Function function, Predicate /*always*/) {
    return ::cuda::std::apply(
        [&](auto... ins) { return backend::transformAll(policy, count, result, function, backend::raw(ins)...); },
        firsts);
}
} // namespace __transform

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

#endif
