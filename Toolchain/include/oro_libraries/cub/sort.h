// CUB's device-wide sorts and merges. All of them are stable.
#pragma once

#include "../algorithms/merging.h"
#include "../algorithms/sorting.h"
#include "call.h"

#define __ORO_UNWRAP(...) __VA_ARGS__

/// The four calls of one direction. Each passes its Sorted, whether that is a DoubleBuffer's, and `arguments` to `run`.
#define __ORO_CUB_SORTS(Keys, Pairs, isDescending, extraTypes, parameters, arguments)                                  \
    template <class Key __ORO_UNWRAP extraTypes>                                                                       \
    static Status Keys(__ORO_STORAGE, const Key* keysIn, Key* keysOut, __ORO_UNWRAP parameters, __ORO_STREAM) {        \
        return run(storage, bytes, stream, Sorted<Key>{keysIn, keysOut}, false, isDescending, __ORO_UNWRAP arguments); \
    }                                                                                                                  \
    template <class Key, class Value __ORO_UNWRAP extraTypes>                                                          \
    static Status Pairs(__ORO_STORAGE, const Key* keysIn, Key* keysOut, const Value* valuesIn, Value* valuesOut,       \
                        __ORO_UNWRAP parameters, __ORO_STREAM) {                                                       \
        return run(storage, bytes, stream, Sorted<Key, Value>{keysIn, keysOut, valuesIn, valuesOut}, false,            \
                   isDescending, __ORO_UNWRAP arguments);                                                              \
    }                                                                                                                  \
    template <class Key __ORO_UNWRAP extraTypes>                                                                       \
    static Status Keys(__ORO_STORAGE, DoubleBuffer<Key>& keys, __ORO_UNWRAP parameters, __ORO_STREAM) {                \
        DoubleBuffer<NullType> none;                                                                                   \
        return Pairs(storage, bytes, keys, none, __ORO_UNWRAP arguments, stream);                                      \
    }                                                                                                                  \
    template <class Key, class Value __ORO_UNWRAP extraTypes>                                                          \
    static Status Pairs(__ORO_STORAGE, DoubleBuffer<Key>& keys, DoubleBuffer<Value>& values, __ORO_UNWRAP parameters,  \
                        __ORO_STREAM) {                                                                                \
        const Sorted<Key, Value> sorted = {keys.Current(), keys.Alternate(), values.Current(), values.Alternate()};    \
        const Status status = run(storage, bytes, stream, sorted, true, isDescending, __ORO_UNWRAP arguments);         \
        if (storage && status == Status() && !isEmpty(__ORO_UNWRAP arguments))                                         \
            keys.selector ^= 1, values.selector ^= 1;                                                                  \
        return status;                                                                                                 \
    }

#define __ORO_CUB_SORTS_BOTH_WAYS(prefix, ...)                                                                         \
    __ORO_CUB_SORTS(prefix##Keys, prefix##Pairs, false, __VA_ARGS__)                                                   \
    __ORO_CUB_SORTS(prefix##KeysDescending, prefix##PairsDescending, true, __VA_ARGS__)

#define __ORO_CUB_BITS int beginBit = 0, int endBit = 8 * sizeof(Key)
#define __ORO_CUB_SEGMENTS Index count, Index segments, Begins begins, Ends ends

namespace __oro::cub {
inline namespace __ORO_DIALECT {

struct DeviceRadixSort {
    __ORO_CUB_SORTS_BOTH_WAYS(Sort, (), (Index count, __ORO_CUB_BITS), (count, beginBit, endBit))

private:
    static bool isEmpty(Index count, ...) { return count == 0; }

    template <class Key, class Value>
    static Status run(__ORO_STORAGE, Stream stream, Sorted<Key, Value> sorted, bool mayOverwrite, bool isDescending,
                      Index count, int beginBit, int endBit) {
        return runTwoPhase(storage, bytes, stream, [&](Work& work) {
            radixSort(work, sorted, count, RadixOrder<Key>{isDescending, beginBit, endBit}, mayOverwrite);
        });
    }
};

class SegmentedSorts {
protected:
    template <class... Rest>
    static bool isEmpty(Index count, Index segments, Rest... /*rest*/) {
        return count == 0 || segments == 0;
    }

    template <class Key, class Value, class Begins, class Ends>
    static Status run(__ORO_STORAGE, Stream stream, Sorted<Key, Value> sorted, bool /*mayOverwrite*/, bool isDescending,
                      __ORO_CUB_SEGMENTS, __ORO_CUB_BITS) {
        return runTwoPhase(storage, bytes, stream, [&](Work& work) {
            sortSegments(work, sorted, count, begins, ends, segments, RadixOrder<Key>{isDescending, beginBit, endBit});
        });
    }
};

struct DeviceSegmentedRadixSort : SegmentedSorts {
    __ORO_CUB_SORTS_BOTH_WAYS(Sort, (, class Begins, class Ends), (__ORO_CUB_SEGMENTS, __ORO_CUB_BITS),
                              (count, segments, begins, ends, beginBit, endBit))
};

struct DeviceSegmentedSort : SegmentedSorts {
    __ORO_CUB_SORTS_BOTH_WAYS(Sort, (, class Begins, class Ends), (__ORO_CUB_SEGMENTS), (count, segments, begins, ends))
    __ORO_CUB_SORTS_BOTH_WAYS(StableSort, (, class Begins, class Ends), (__ORO_CUB_SEGMENTS),
                              (count, segments, begins, ends))
};

struct DeviceMergeSort {
    template <class Keys, class KeysOut, class Order>
    static Status SortKeysCopy(__ORO_STORAGE, Keys keys, KeysOut keysOut, Index count, Order isBefore, __ORO_STREAM) {
        return runTwoPhase(storage, bytes, stream, [&](Work& work) {
            sortKeys(work, keys, keysOut, count, [&](auto sorted) { mergeSort(work, sorted, count, isBefore); });
        });
    }

    template <class Keys, class Values, class KeysOut, class ValuesOut, class Order>
    static Status SortPairsCopy(__ORO_STORAGE, Keys keys, Values values, KeysOut keysOut, ValuesOut valuesOut,
                                Index count, Order isBefore, __ORO_STREAM) {
        return runTwoPhase(storage, bytes, stream, [&](Work& work) {
            sortPairs(work, keys, keysOut, values, valuesOut, count,
                      [&](auto sorted) { mergeSort(work, sorted, count, isBefore); });
        });
    }

    template <class Keys, class Order>
    static Status SortKeys(__ORO_STORAGE, Keys keys, Index count, Order isBefore, __ORO_STREAM) {
        return SortKeysCopy(storage, bytes, keys, keys, count, isBefore, stream);
    }

    template <class Keys, class Values, class Order>
    static Status SortPairs(__ORO_STORAGE, Keys keys, Values values, Index count, Order isBefore, __ORO_STREAM) {
        return SortPairsCopy(storage, bytes, keys, values, keys, values, count, isBefore, stream);
    }

    template <class Keys, class KeysOut, class Order>
    static Status StableSortKeysCopy(__ORO_STORAGE, Keys keys, KeysOut keysOut, Index count, Order isBefore,
                                     __ORO_STREAM) {
        return SortKeysCopy(storage, bytes, keys, keysOut, count, isBefore, stream);
    }

    template <class Keys, class Order>
    static Status StableSortKeys(__ORO_STORAGE, Keys keys, Index count, Order isBefore, __ORO_STREAM) {
        return SortKeys(storage, bytes, keys, count, isBefore, stream);
    }

    template <class Keys, class Values, class Order>
    static Status StableSortPairs(__ORO_STORAGE, Keys keys, Values values, Index count, Order isBefore, __ORO_STREAM) {
        return SortPairs(storage, bytes, keys, values, count, isBefore, stream);
    }
};

struct DeviceMerge {
    template <class Left, class Right, class Out, class Order = oro::Less>
    static Status MergeKeys(__ORO_STORAGE, Left left, Index leftCount, Right right, Index rightCount, Out out,
                            Order isBefore = {}, __ORO_STREAM) {
        return runTwoPhase(storage, bytes, stream, [&](Work& work) {
            merge(work, Merging{left, leftCount, right, rightCount, isBefore}, writingKeys(out));
        });
    }

    template <class Left, class LeftValues, class Right, class RightValues, class Out, class ValuesOut,
              class Order = oro::Less>
    static Status MergePairs(__ORO_STORAGE, Left left, LeftValues leftValues, Index leftCount, Right right,
                             RightValues rightValues, Index rightCount, Out out, ValuesOut valuesOut,
                             Order isBefore = {}, __ORO_STREAM) {
        return runTwoPhase(storage, bytes, stream, [&](Work& work) {
            merge(work, Merging{left, leftCount, right, rightCount, isBefore},
                  writingPairs(out, leftValues, leftCount, rightValues, valuesOut));
        });
    }
};
} // namespace __ORO_DIALECT
} // namespace __oro::cub

#undef __ORO_UNWRAP
#undef __ORO_CUB_SORTS
#undef __ORO_CUB_SORTS_BOTH_WAYS
#undef __ORO_CUB_BITS
#undef __ORO_CUB_SEGMENTS
