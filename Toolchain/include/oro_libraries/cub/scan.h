// cub::DeviceScan and cub::DeviceAdjacentDifference.
#pragma once

#include "call.h"

namespace __oro::cub {
inline namespace __ORO_DIALECT {

struct DeviceScan {
    template <class In, class Out, class Operator>
    static Status InclusiveScan(__ORO_STORAGE, In in, Out out, Operator combine, Index count, __ORO_STREAM) {
        using Total = ResultOf<Operator, ItemOf<In>, ItemOf<In>>;
        return runTwoPhase(storage, bytes, stream,
                           [&](Work& work) { inclusiveScan<Total>(work, in, out, count, combine); });
    }

    template <class In, class Out, class Operator, class T>
    static Status InclusiveScanInit(__ORO_STORAGE, In in, Out out, Operator combine, T initial, Index count,
                                    __ORO_STREAM) {
        using Total = ResultOf<Operator, T, ItemOf<In>>;
        return runTwoPhase(storage, bytes, stream,
                           [&](Work& work) { inclusiveScan<Total>(work, in, out, count, combine, Total(initial)); });
    }

    template <class In, class Out, class Operator, class T,
              class = If<!std::is_arithmetic_v<Operator> && !std::is_empty_v<Out>>>
    static Status ExclusiveScan(__ORO_STORAGE, In in, Out out, Operator combine, T initial, Index count, __ORO_STREAM) {
        using Total = ResultOf<Operator, T, ItemOf<In>>;
        return runTwoPhase(storage, bytes, stream,
                           [&](Work& work) { exclusiveScan<Total>(work, in, out, count, combine, Total(initial)); });
    }

    template <class In, class Out, class = IfIterator<Out>>
    static Status InclusiveSum(__ORO_STORAGE, In in, Out out, Index count, __ORO_STREAM) {
        return InclusiveScan(storage, bytes, in, out, Sum(), count, stream);
    }

    template <class In, class Out, class = IfIterator<Out>>
    static Status ExclusiveSum(__ORO_STORAGE, In in, Out out, Index count, __ORO_STREAM) {
        return ExclusiveScan(storage, bytes, in, out, Sum(), ItemOf<In>{}, count, stream);
    }

    template <class Items, class Operator>
    static Status InclusiveScan(__ORO_STORAGE, Items items, Operator combine, Index count, __ORO_STREAM) {
        return InclusiveScan(storage, bytes, items, items, combine, count, stream);
    }

    template <class Items, class Operator, class T>
    static Status ExclusiveScan(__ORO_STORAGE, Items items, Operator combine, T initial, Index count, __ORO_STREAM) {
        return ExclusiveScan(storage, bytes, items, items, combine, initial, count, stream);
    }

    template <class Items>
    static Status InclusiveSum(__ORO_STORAGE, Items items, Index count, __ORO_STREAM) {
        return InclusiveSum(storage, bytes, items, items, count, stream);
    }

    template <class Items>
    static Status ExclusiveSum(__ORO_STORAGE, Items items, Index count, __ORO_STREAM) {
        return ExclusiveSum(storage, bytes, items, items, count, stream);
    }

    template <class Keys, class In, class Out, class Operator, class Equal = Equality>
    static Status InclusiveScanByKey(__ORO_STORAGE, Keys keys, In in, Out out, Operator combine, Index count,
                                     Equal areEqual = {}, __ORO_STREAM) {
        using Total = ResultOf<Operator, ItemOf<In>, ItemOf<In>>;
        return runTwoPhase(storage, bytes, stream, [&](Work& work) {
            inclusiveScanByKey<Total>(work, keys, in, out, count, combine, areEqual);
        });
    }

    template <class Keys, class In, class Out, class Operator, class T, class Equal = Equality>
    static Status ExclusiveScanByKey(__ORO_STORAGE, Keys keys, In in, Out out, Operator combine, T initial, Index count,
                                     Equal areEqual = {}, __ORO_STREAM) {
        using Total = ResultOf<Operator, T, ItemOf<In>>;
        return runTwoPhase(storage, bytes, stream, [&](Work& work) {
            exclusiveScanByKey<Total>(work, keys, in, out, count, combine, areEqual, Total(initial));
        });
    }

    template <class Keys, class In, class Out, class Equal = Equality>
    static Status InclusiveSumByKey(__ORO_STORAGE, Keys keys, In in, Out out, Index count, Equal areEqual = {},
                                    __ORO_STREAM) {
        return InclusiveScanByKey(storage, bytes, keys, in, out, Sum(), count, areEqual, stream);
    }

    template <class Keys, class In, class Out, class Equal = Equality>
    static Status ExclusiveSumByKey(__ORO_STORAGE, Keys keys, In in, Out out, Index count, Equal areEqual = {},
                                    __ORO_STREAM) {
        return ExclusiveScanByKey(storage, bytes, keys, in, out, Sum(), ItemOf<In>{}, count, areEqual, stream);
    }
};

struct DeviceAdjacentDifference {
#define __ORO_CUB_SUBTRACT(Name, step)                                                                                 \
    template <class In, class Out, class Subtract = Difference>                                                        \
    static Status Name##Copy(__ORO_STORAGE, In in, Out out, Index count, Subtract subtract = {}, __ORO_STREAM) {       \
        return runTwoPhase(storage, bytes, stream,                                                                     \
                           [&](Work& work) { subtractNeighbours(work, in, out, count, subtract, step); });             \
    }                                                                                                                  \
    template <class Items, class Subtract = Difference>                                                                \
    static Status Name(__ORO_STORAGE, Items items, Index count, Subtract subtract = {}, __ORO_STREAM) {                \
        return runTwoPhase(storage, bytes, stream, [&](Work& work) {                                                   \
            subtractNeighbours(work, work.copyOf(items, count), items, count, subtract, step);                         \
        });                                                                                                            \
    }
    __ORO_CUB_SUBTRACT(SubtractLeft, -1)
    __ORO_CUB_SUBTRACT(SubtractRight, 1)
#undef __ORO_CUB_SUBTRACT
};
} // namespace __ORO_DIALECT
} // namespace __oro::cub
