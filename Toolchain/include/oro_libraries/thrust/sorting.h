// Thrust's sorts, merges and operations on sets.
#pragma once

#include "elementwise.h"

#ifdef __OROCXX__

#include "../algorithms/merging.h"
#include "../algorithms/sorting.h"
#include "running.h"

#include <functional>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub {
namespace backend {

using ::cuda::std::pair;

template <class Order, class Key, template <class> class... Standard>
constexpr bool kIsAmong = (__oro::kIsOneOf<Order, Standard<Key>, Standard<void>> || ...);

/// Numbers in a standard order take the radix sort.
template <class Key, class Value, class Order>
void sortInOrder(Work& work, __oro::Sorted<Key, Value> sorted, Index count, Order isBefore) {
    constexpr bool kRises = kIsAmong<Order, Key, ::cuda::std::less, ::std::less>;
    constexpr bool kFalls = kIsAmong<Order, Key, ::cuda::std::greater, ::std::greater>;
    if constexpr ((__oro::kIsInteger<Key> || __oro::kIsFloatKey<Key>)&&(kRises || kFalls))
        __oro::radixSort(work, sorted, count, __oro::RadixOrder<Key>{kFalls});
    else
        __oro::mergeSort(work, sorted, count, isBefore);
}

template <class Policy, class Keys, class Order>
void stable_sort(Policy& policy, Keys first, Keys last, Order isBefore) {
    run(policy, "sort failed", [&, keys = raw(first), count = last - first](Work& work) {
        __oro::sortKeys(work, keys, keys, count, [&](auto sorted) { sortInOrder(work, sorted, count, isBefore); });
    });
}

template <class Policy, class Keys, class Values, class Order>
void stable_sort_by_key(Policy& policy, Keys first, Keys last, Values values, Order isBefore) {
    run(policy, "sort_by_key failed", [&, keys = raw(first), count = last - first](Work& work) {
        __oro::sortPairs(work, keys, keys, raw(values), raw(values), count,
                         [&](auto sorted) { sortInOrder(work, sorted, count, isBefore); });
    });
}

template <class Left, class Right, class Order>
auto merging(Left left, Left leftEnd, Right right, Right rightEnd, Order isBefore) {
    return __oro::Merging{raw(left), Index(leftEnd - left), raw(right), Index(rightEnd - right), isBefore};
}

template <class Policy, class Left, class Right, class Out, class Order>
Out merge(Policy& policy, Left left, Left leftEnd, Right right, Right rightEnd, Out out, Order isBefore) {
    const auto in = merging(left, leftEnd, right, rightEnd, isBefore);
    run(policy, "merge failed", [&](Work& work) { __oro::merge(work, in, __oro::writingKeys(raw(out))); });
    return out + in.count();
}

template <class Policy, class Left, class Right, class LeftValues, class RightValues, class KeysOut, class Out,
          class Order>
pair<KeysOut, Out> merge_by_key(Policy& policy, Left left, Left leftEnd, Right right, Right rightEnd,
                                LeftValues leftValues, RightValues rightValues, KeysOut keysOut, Out out,
                                Order isBefore) {
    const auto in = merging(left, leftEnd, right, rightEnd, isBefore);
    const auto write = __oro::writingPairs(raw(keysOut), raw(leftValues), in.leftCount, raw(rightValues), raw(out));
    run(policy, "merge_by_key failed", [&](Work& work) { __oro::merge(work, in, write); });
    return {keysOut + in.count(), out + in.count()};
}

// Thrust's generic code makes the forms with keys of these.
#define __ORO_THRUST_SETS(name, ...)                                                                                   \
    template <class Policy, class Left, class Right, class Out, class Order>                                           \
    Out name(Policy& policy, Left left, Left leftEnd, Right right, Right rightEnd, Out out, Order isBefore) {          \
        const auto in = merging(left, leftEnd, right, rightEnd, isBefore);                                             \
        return out + run(policy, #name " failed", [&](Work& work) {                                                    \
                   return __oro::combineSets(work, in, {__VA_ARGS__}, __oro::writingKeys(raw(out)));                   \
               });                                                                                                     \
    }
__ORO_THRUST_SETS(set_union, true, true, true)
__ORO_THRUST_SETS(set_intersection, true, false, false)
__ORO_THRUST_SETS(set_difference, false, true, false)
__ORO_THRUST_SETS(set_symmetric_difference, false, true, true)
#undef __ORO_THRUST_SETS

} // namespace backend

__ORO_THRUST_ALGORITHM(stable_sort)
__ORO_THRUST_ALGORITHM(stable_sort_by_key)
__ORO_THRUST_ALGORITHM(merge)
__ORO_THRUST_ALGORITHM(merge_by_key)
__ORO_THRUST_ALGORITHM(set_union)
__ORO_THRUST_ALGORITHM(set_intersection)
__ORO_THRUST_ALGORITHM(set_difference)
__ORO_THRUST_ALGORITHM(set_symmetric_difference)

} // namespace cuda_cub
THRUST_NAMESPACE_END

#endif
