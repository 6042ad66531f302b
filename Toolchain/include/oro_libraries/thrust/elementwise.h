// Thrust's algorithms that visit each item. Its generic code builds most others on these.
#pragma once

#include <thrust/system/cuda/detail/execution_policy.h>

#ifdef __OROCXX__

#include "backend.h"

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {
namespace backend {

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

THRUST_NAMESPACE_END

#endif
