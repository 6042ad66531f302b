// <cooperative_groups/scan.h>
#pragma once

#include "functional.h"

namespace cooperative_groups {

template <class Group, class T, class Combine = plus<T>>
__ORO_DEVICE T inclusive_scan(const Group& group, T value, Combine combine = {}) {
#pragma unroll
    for (unsigned distance = 1; distance < group.size(); distance *= 2) {
        const T before = group.shfl_up(value, distance);
        if (group.thread_rank() >= distance) value = combine(before, value);
    }
    return value;
}

/// The first thread gets T().
template <class Group, class T, class Combine = plus<T>>
__ORO_DEVICE T exclusive_scan(const Group& group, T value, Combine combine = {}) {
    const T before = group.shfl_up(cooperative_groups::inclusive_scan(group, value, combine), 1);
    return group.thread_rank() == 0 ? T() : before;
}

} // namespace cooperative_groups
