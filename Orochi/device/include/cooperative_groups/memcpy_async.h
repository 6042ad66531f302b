// <cooperative_groups/memcpy_async.h>. The group shares the copy, which has arrived once the group has waited.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {

template <class Group>
__ORO_DEVICE void memcpy_async(const Group& group, void* to, const void* from, size_t bytes) {
    const auto copy = [&](auto word) {
        using Word = decltype(word);
        for (size_t i = group.thread_rank(); i < bytes / sizeof word; i += group.size())
            static_cast<Word*>(to)[i] = static_cast<const Word*>(from)[i];
    };
    const size_t alignment = reinterpret_cast<size_t>(to) | reinterpret_cast<size_t>(from) | bytes;
    if (alignment % 16 == 0)
        copy(uint4());
    else if (alignment % 4 == 0)
        copy(0U);
    else
        copy('\0');
}

template <class Group, class T>
__ORO_DEVICE void memcpy_async(const Group& group, T* to, size_t capacity, const T* from, size_t count) {
    cooperative_groups::memcpy_async(group, to, from, (count < capacity ? count : capacity) * sizeof(T));
}

template <class Group>
__ORO_DEVICE void wait(const Group& group) {
    group.sync();
}
template <unsigned Stages, class Group>
__ORO_DEVICE void wait_prior(const Group& group) {
    group.sync();
}

} // namespace cooperative_groups
