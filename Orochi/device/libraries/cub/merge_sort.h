// cub::BlockMergeSort and cub::WarpMergeSort.
#pragma once

#include "teams.h"

namespace __oro {

/// How many of the first `count` items of two runs' stable merge come from the first run.
template <class Index, class Left, class Right, class Order>
__ORO_DEVICE Index mergePath(Left left, Index leftCount, Right right, Index rightCount, Index count, Order& isBefore) {
    Index least = count > rightCount ? count - rightCount : 0, most = count < leftCount ? count : leftCount;
    while (least < most) {
        const Index probe = least + (most - least) / 2;
        if (isBefore(right[count - 1 - probe], left[probe]))
            most = probe;
        else
            least = probe + 1;
    }
    return least;
}

/// Every sort here is stable.
template <class Key, class Value, class Team, int Items>
class MergeSort {
    static constexpr int kTile = Team::kThreads * Items;

public:
    struct TempStorage {
        union {
            Slots<Key, kTile> keys;
            Slots<Value, kTile> values;
        };
    };
    __ORO_CUB_COLLECTIVE(MergeSort)

    template <class Order>
    __ORO_DEVICE void Sort(Key (&keys)[Items], Order isBefore) {
        sort(isBefore, kTile, keys);
    }
    template <class Order>
    __ORO_DEVICE void Sort(Key (&keys)[Items], Order isBefore, int valid, Key padding) {
        pad(keys, valid, padding);
        sort(isBefore, valid, keys);
    }
    template <class Order>
    __ORO_DEVICE void Sort(Key (&keys)[Items], Value (&values)[Items], Order isBefore) {
        sort(isBefore, kTile, keys, values);
    }
    template <class Order>
    __ORO_DEVICE void Sort(Key (&keys)[Items], Value (&values)[Items], Order isBefore, int valid, Key padding) {
        pad(keys, valid, padding);
        sort(isBefore, valid, keys, values);
    }
    template <class... Arguments>
    __ORO_DEVICE void StableSort(Arguments&&... arguments) {
        Sort(arguments...);
    }

private:
    static __ORO_DEVICE void pad(Key (&keys)[Items], int valid, const Key& padding) {
#pragma unroll
        for (int i = 0; i < Items; ++i)
            if (int(Team::thread()) * Items + i >= valid) keys[i] = padding;
    }

    template <class T>
    static __ORO_DEVICE void swapWithNext(T (&items)[Items], int i) {
        const T earlier = items[i];
        items[i] = items[i + 1];
        items[i + 1] = earlier;
    }

    template <class T>
    static __ORO_DEVICE void share(Slots<T, kTile>& slots, const T (&items)[Items]) {
        Team::sync();
#pragma unroll
        for (int i = 0; i < Items; ++i) slots[Team::thread() * Items + i] = items[i];
        Team::sync();
    }

    __ORO_DEVICE void follow(Value (&values)[Items], const int (&sources)[Items]) {
        share(m_shared.values, values);
#pragma unroll
        for (int i = 0; i < Items; ++i) values[i] = m_shared.values[sources[i]];
    }

    template <class Order, class... MaybeValues>
    __ORO_DEVICE void sort(Order isBefore, int valid, Key (&keys)[Items], MaybeValues&... values) {
        const int first = Team::thread() * Items;
        valid = cub::Min()(valid, +kTile);
#pragma unroll
        for (int round = 0; round < Items; ++round) {
#pragma unroll
            for (int i = round % 2; i + 1 < Items; i += 2)
                if (first + i + 1 < valid && isBefore(keys[i + 1], keys[i]))
                    swapWithNext(keys, i), (swapWithNext(values, i), ...);
        }
        const Key* const tile = &m_shared.keys[0];
        for (unsigned threads = 1; int(threads) * Items < valid; threads *= 2) {
            share(m_shared.keys, keys);
            const int begin = cub::Min()(int(Team::thread() & (0 - 2 * threads)) * Items, valid);
            const int middle = cub::Min()(begin + int(threads) * Items, valid);
            const int end = cub::Min()(middle + int(threads) * Items, valid), before = cub::Min()(first, end) - begin;
            int left = begin + mergePath(tile + begin, middle - begin, tile + middle, end - middle, before, isBefore);
            int right = middle + before - (left - begin), sources[Items];
#pragma unroll
            for (int i = 0; i < Items; ++i) {
                const bool takesRight = right < end && (left >= middle || isBefore(tile[right], tile[left]));
                sources[i] = first + i >= valid ? first + i : takesRight ? right++ : left++;
                keys[i] = tile[sources[i]];
            }
            (follow(values, sources), ...);
        }
    }
};

namespace cub {

template <class Key, int DimX, int Items, class Value = NullType, int DimY = 1, int DimZ = 1>
using BlockMergeSort = MergeSort<Key, Value, BlockTeam<DimX, DimY, DimZ>, Items>;

template <class Key, int Items, int Threads = kLanes, class Value = NullType, int = 0>
using WarpMergeSort = MergeSort<Key, Value, WarpTeam<Threads>, Items>;

} // namespace cub
} // namespace __oro
