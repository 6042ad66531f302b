// Thrust's reductions, scans and selections, on the primitives.
#pragma once

#include "elementwise.h"

#ifdef __OROCXX__

#include "../algorithms/streaming.h"
#include "running.h"

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {
namespace backend {

using ::cuda::std::pair;

template <class Policy, class In, class T, class Operator>
T reduceItems(Policy& policy, In in, Index count, T initial, Operator combine) {
    if (count == 0) return initial;
    using Total = __oro::Choose<std::is_arithmetic_v<T>, __oro::ResultOf<Operator, T, ItemOf<In>>, T>;
    return static_cast<T>(run(policy, "reduce failed", [&](Work& work) {
        Total* const total = work.take<Total>(1);
        __oro::reduce<Total>(work, in, total, count, combine, Total(initial));
        return total;
    }));
}

template <class Policy, class In, class T, class Operator>
T reduce(Policy& policy, In first, In last, T initial, Operator combine) {
    return reduceItems(policy, raw(first), last - first, initial, combine);
}

// The generic forms of these two would convert each item to the type of the initial value.

template <class Function, class... Ins>
auto transformed(Function function, Ins... ins) {
    const auto item = [=] __device__(Index i) mutable { return function(raw_reference_cast(*(ins + i))...); };
    return __oro::computed<__oro::ResultOf<std::remove_const_t<decltype(item)>, Index>>(item);
}

template <class Policy, class In, class Function, class T, class Operator>
T transform_reduce(Policy& policy, In first, In last, Function function, T initial, Operator combine) {
    return reduceItems(policy, transformed(function, raw(first)), last - first, initial, combine);
}

template <class Policy, class In, class Other, class T, class Operator, class Product>
T inner_product(Policy& policy, In first, In last, Other other, T initial, Operator combine, Product multiply) {
    return reduceItems(policy, transformed(multiply, raw(first), raw(other)), last - first, initial, combine);
}

template <class Policy, class Keys, class In, class KeysOut, class Out, class Equal, class Operator>
pair<KeysOut, Out> reduce_by_key(Policy& policy, Keys first, Keys last, In in, KeysOut keysOut, Out out, Equal areEqual,
                                 Operator combine) {
    const Index count = run(policy, "reduce_by_key failed", [&](Work& work) {
        return __oro::reduceByKey<ItemOf<In>>(work, raw(first), raw(in), raw(keysOut), raw(out), last - first, combine,
                                              areEqual);
    });
    return {keysOut + count, out + count};
}

template <class Policy, class In, class Out, class Operator>
Out inclusive_scan(Policy& policy, In first, In last, Out out, Operator combine) {
    run(policy, "inclusive_scan failed",
        [&](Work& work) { __oro::inclusiveScan<ItemOf<In>>(work, raw(first), raw(out), last - first, combine); });
    return out + (last - first);
}

template <class Policy, class In, class Out, class T, class Operator>
Out inclusive_scan(Policy& policy, In first, In last, Out out, T initial, Operator combine) {
    using Total = __oro::ResultOf<Operator, T, ItemOf<In>>;
    run(policy, "inclusive_scan failed", [&](Work& work) {
        __oro::inclusiveScan<Total>(work, raw(first), raw(out), last - first, combine, Total(initial));
    });
    return out + (last - first);
}

template <class Policy, class In, class Out, class T, class Operator>
Out exclusive_scan(Policy& policy, In first, In last, Out out, T initial, Operator combine) {
    run(policy, "exclusive_scan failed",
        [&](Work& work) { __oro::exclusiveScan<T>(work, raw(first), raw(out), last - first, combine, initial); });
    return out + (last - first);
}

template <class Policy, class Keys, class In, class Out, class Equal, class Operator>
Out inclusive_scan_by_key(Policy& policy, Keys first, Keys last, In in, Out out, Equal areEqual, Operator combine) {
    run(policy, "inclusive_scan_by_key failed", [&](Work& work) {
        __oro::inclusiveScanByKey<ItemOf<In>>(work, raw(first), raw(in), raw(out), last - first, combine, areEqual);
    });
    return out + (last - first);
}

template <class Policy, class Keys, class In, class Out, class T, class Equal, class Operator>
Out exclusive_scan_by_key(Policy& policy, Keys first, Keys last, In in, Out out, T initial, Equal areEqual,
                          Operator combine) {
    run(policy, "exclusive_scan_by_key failed", [&](Work& work) {
        __oro::exclusiveScanByKey<T>(work, raw(first), raw(in), raw(out), last - first, combine, areEqual, initial);
    });
    return out + (last - first);
}

template <class Policy, class In, class Out, class Subtract>
Out adjacent_difference(Policy& policy, In first, In last, Out out, Subtract subtract) {
    const Index count = last - first;
    run(policy, "adjacent_difference failed", [&](Work& work) {
        if constexpr (is_contiguous_iterator_v<In> && is_contiguous_iterator_v<Out>)
            __oro::subtractNeighbours(work, __oro::apartFrom(work, raw(first), raw(out), count), raw(out), count,
                                      subtract, -1);
        else
            __oro::subtractNeighbours(work, work.copyOf(raw(first), count), raw(out), count, subtract, -1);
    });
    return out + count;
}

template <class Policy, class In, class Out, class Predicate>
Out copy_if(Policy& policy, In first, In last, Out out, Predicate holds) {
    return out + run(policy, "copy_if failed",
                     [&](Work& work) { return __oro::selectIf(work, raw(first), raw(out), last - first, holds); });
}

template <class Policy, class In, class Stencil, class Out, class Predicate>
Out copy_if(Policy& policy, In first, In last, Stencil stencil, Out out, Predicate holds) {
    return out + run(policy, "copy_if failed", [&](Work& work) {
               return __oro::selectIf(work, raw(first), raw(stencil), raw(out), last - first, holds);
           });
}

template <class Policy, class Items, class Predicate>
Items remove_if(Policy& policy, Items first, Items last, Predicate holds) {
    return backend::copy_if(policy, first, last, first, ::cuda::std::not_fn(holds));
}

template <class Policy, class Items, class Stencil, class Predicate>
Items remove_if(Policy& policy, Items first, Items last, Stencil stencil, Predicate holds) {
    return backend::copy_if(policy, first, last, stencil, first, ::cuda::std::not_fn(holds));
}

/// `toEnds(work, ends)` judges each item once, and leaves the others backwards.
template <class Policy, class Items, class ToEnds>
Items partitionInPlace(Policy& policy, Items first, Index count, ToEnds toEnds) {
    return first + run(policy, "partition failed", [&](Work& work) {
               ItemOf<Items>* const ends = work.take<ItemOf<Items>>(count);
               const uint64_t* const selected = toEnds(work, ends);
               const auto inOrder = [=] __device__(Index i) {
                   return ends[i < Index(*selected) ? i : count - 1 - i + *selected];
               };
               work.copy(__oro::computed<ItemOf<Items>>(inOrder), raw(first), count);
               return selected;
           });
}

template <class Policy, class Items, class Predicate>
Items stable_partition(Policy& policy, Items first, Items last, Predicate holds) {
    return partitionInPlace(policy, first, last - first, [&](Work& work, auto* ends) {
        return __oro::selectIf<__oro::Others::Backwards>(work, raw(first), ends, last - first, holds);
    });
}

template <class Policy, class Items, class Stencil, class Predicate>
Items stable_partition(Policy& policy, Items first, Items last, Stencil stencil, Predicate holds) {
    return partitionInPlace(policy, first, last - first, [&](Work& work, auto* ends) {
        return __oro::selectIf<__oro::Others::Backwards>(work, raw(first), raw(stencil), ends, last - first, holds);
    });
}

template <class Policy, class In, class Stencil, class Chosen, class Others, class Predicate>
pair<Chosen, Others> stable_partition_copy(Policy& policy, In first, In last, Stencil stencil, Chosen chosen,
                                           Others others, Predicate holds) {
    const Index count = last - first;
    const auto write = [count, a = raw(chosen), b = raw(others)] __device__(Index i, const ItemOf<In>& item,
                                                                            bool isChosen) mutable {
        if (isChosen)
            a[i] = item;
        else
            b[count - 1 - i] = item;
    };
    const Index selected = run(policy, "partition_copy failed", [&](Work& work) {
        return __oro::selectByStencil<__oro::Others::Backwards>(work, raw(first), raw(stencil), count, holds, write);
    });
    return {chosen + selected, others + (count - selected)};
}

template <class Policy, class In, class Chosen, class Others, class Predicate>
pair<Chosen, Others> stable_partition_copy(Policy& policy, In first, In last, Chosen chosen, Others others,
                                           Predicate holds) {
    return backend::stable_partition_copy(policy, first, last, first, chosen, others, holds);
}

template <class Policy, class In, class Out, class Equal>
Out unique_copy(Policy& policy, In first, In last, Out out, Equal areEqual) {
    return out + run(policy, "unique_copy failed",
                     [&](Work& work) { return __oro::unique(work, raw(first), raw(out), last - first, areEqual); });
}

template <class Policy, class Items, class Equal>
Items unique(Policy& policy, Items first, Items last, Equal areEqual) {
    return first + run(policy, "unique failed", [&](Work& work) {
               return __oro::unique(work, work.copyOf(raw(first), last - first), raw(first), last - first, areEqual);
           });
}

template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Equal>
pair<KeysOut, ValuesOut> unique_by_key_copy(Policy& policy, Keys first, Keys last, Values values, KeysOut keysOut,
                                            ValuesOut valuesOut, Equal areEqual) {
    const Index count = run(policy, "unique_by_key_copy failed", [&](Work& work) {
        return __oro::uniqueByKey(work, raw(first), raw(values), raw(keysOut), raw(valuesOut), last - first, areEqual);
    });
    return {keysOut + count, valuesOut + count};
}

template <class Policy, class Keys, class Values, class Equal>
pair<Keys, Values> unique_by_key(Policy& policy, Keys first, Keys last, Values values, Equal areEqual) {
    const Index count = run(policy, "unique_by_key failed", [&, all = last - first](Work& work) {
        return __oro::uniqueByKey(work, work.copyOf(raw(first), all), work.copyOf(raw(values), all), raw(first),
                                  raw(values), all, areEqual);
    });
    return {first + count, values + count};
}

} // namespace backend

__ORO_THRUST_ALGORITHM(reduce)
__ORO_THRUST_ALGORITHM(transform_reduce)
__ORO_THRUST_ALGORITHM(inner_product)
__ORO_THRUST_ALGORITHM(reduce_by_key)
__ORO_THRUST_ALGORITHM(inclusive_scan)
__ORO_THRUST_ALGORITHM(exclusive_scan)
__ORO_THRUST_ALGORITHM(inclusive_scan_by_key)
__ORO_THRUST_ALGORITHM(exclusive_scan_by_key)
__ORO_THRUST_ALGORITHM(adjacent_difference)
__ORO_THRUST_ALGORITHM(copy_if)
__ORO_THRUST_ALGORITHM(remove_if)
__ORO_THRUST_ALGORITHM(stable_partition)
__ORO_THRUST_ALGORITHM(stable_partition_copy)
__ORO_THRUST_ALGORITHM(unique)
__ORO_THRUST_ALGORITHM(unique_copy)
__ORO_THRUST_ALGORITHM(unique_by_key)
__ORO_THRUST_ALGORITHM(unique_by_key_copy)

} // namespace cuda_cub
THRUST_NAMESPACE_END

#endif
