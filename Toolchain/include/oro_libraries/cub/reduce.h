// cub::DeviceReduce and cub::DeviceSegmentedReduce.
#pragma once

#include "call.h"

namespace __oro {
inline namespace __ORO_DIALECT {

template <class T>
T greatestOf() {
    if constexpr (oro::primitives::kIsHalf<T>)
        return bitCast<T, uint16_t>(std::is_same_v<T, __half> ? 0x7bff : 0x7f7f);
    else
        return cub::Traits<T>::Max();
}

template <class T>
T lowestOf() {
    if constexpr (oro::primitives::kIsHalf<T>)
        return bitCast<T, uint16_t>(bitsOf(greatestOf<T>()) | 0x8000U);
    else
        return cub::Traits<T>::Lowest();
}

/// Calls `write(position, item)` for the first of the extreme items. With no items, the position is 1.
template <bool IsGreatest, class In, class Write>
void findExtreme(Work& work, In in, Index count, Write write) {
    using T = ItemOf<In>;
    using Number = oro::primitives::Widened<T>;
    uint64_t* const position = work.take<uint64_t>(1);
    const auto find = [&](auto numbers) {
        work.primitive([&](auto& p, auto on) {
            IsGreatest ? p.argMax(numbers, count, position, nullptr, on)
                       : p.argMin(numbers, count, position, nullptr, on);
        });
    };
    if constexpr (std::is_same_v<T, Number>) {
        if (count != 0) find(in);
    } else if (count != 0) {
        find(computed<Number>([in] __device__(Index i) mutable { return Number(T(in[i])); }));
    }
    work.forEach(1, [=, none = IsGreatest ? lowestOf<T>() : greatestOf<T>()] __device__(Index) mutable {
        count == 0 ? write(1, none) : write(*position, T(in[*position]));
    });
}

/// A block combines each segment, since their lengths are known only on the device.
template <class T, class Read, class Write, class Begins, class Ends, class Operator>
__global__ void __launch_bounds__(kBlockThreads)
    reduceSegmentsKernel(Read read, Write write, Index segments, Begins begins, Ends ends, Operator combine) {
    using Reduce = cub::BlockReduce<T, kBlockThreads>;
    __shared__ typename Reduce::TempStorage storage;
    for (Index segment = blockIdx.x; segment < segments; segment += gridDim.x) {
        const Index begin = begins[segment], length = Index(ends[segment]) - begin;
        if (length <= 0) {
            if (threadIdx.x == 0) write(segment, static_cast<T*>(nullptr));
            continue;
        }
        T total = read(begin, min(Index{threadIdx.x}, length - 1));
#pragma unroll 8
        for (Index i = threadIdx.x + kBlockThreads; i < length; i += kBlockThreads)
            total = combine(total, read(begin, i));
        total = Reduce(storage).Reduce(total, combine, int(min(length, Index{kBlockThreads})));
        if (threadIdx.x == 0) write(segment, &total);
        if (segments > gridDim.x) __syncthreads();
    }
}
} // namespace __ORO_DIALECT

namespace cub {
inline namespace __ORO_DIALECT {

struct DeviceReduce {
    template <class In, class Out, class Operator, class T>
    static Status Reduce(__ORO_STORAGE, In in, Out out, Index count, Operator combine, T initial, __ORO_STREAM) {
        using Total = ResultOf<Operator, T, ItemOf<In>>;
        return runTwoPhase(storage, bytes, stream,
                           [&](Work& work) { reduce<Total>(work, in, out, count, combine, Total(initial)); });
    }

    template <class In, class Out, class Operator, class Function, class T>
    static Status TransformReduce(__ORO_STORAGE, In in, Out out, Index count, Operator combine, Function transform,
                                  T initial, __ORO_STREAM) {
        const auto items = computed<ResultOf<Function, ItemOf<In>>>(
            [=] __device__(Index i) mutable { return applied(transform, ItemOf<In>(in[i])); });
        return Reduce(storage, bytes, items, out, count, combine, initial, stream);
    }

    template <class In, class Out>
    static Status Sum(__ORO_STORAGE, In in, Out out, Index count, __ORO_STREAM) {
        return Reduce(storage, bytes, in, out, count, cub::Sum(), OutputOr<Out, In>{}, stream);
    }

    template <class In, class Out>
    static Status Min(__ORO_STORAGE, In in, Out out, Index count, __ORO_STREAM) {
        return Reduce(storage, bytes, in, out, count, cub::Min(), greatestOf<ItemOf<In>>(), stream);
    }

    template <class In, class Out>
    static Status Max(__ORO_STORAGE, In in, Out out, Index count, __ORO_STREAM) {
        return Reduce(storage, bytes, in, out, count, cub::Max(), lowestOf<ItemOf<In>>(), stream);
    }

#define __ORO_CUB_EXTREME(Name, isGreatest)                                                                            \
    template <class In, class Out>                                                                                     \
    static Status Name(__ORO_STORAGE, In in, Out out, Index count, __ORO_STREAM) {                                     \
        using Pair = oro::primitives::WrittenTo<Out, KeyValuePair<int, ItemOf<In>>>;                                   \
        const auto write = [out] __device__(Index i, ItemOf<In> item) mutable { *out = Pair(i, item); };               \
        return runTwoPhase(storage, bytes, stream, [&](Work& w) { findExtreme<isGreatest>(w, in, count, write); });    \
    }                                                                                                                  \
    template <class In, class Out, class IndexOut, class = IfIterator<IndexOut>>                                       \
    static Status Name(__ORO_STORAGE, In in, Out out, IndexOut indexOut, Index count, __ORO_STREAM) {                  \
        const auto write = [=] __device__(Index i, ItemOf<In> item) mutable { *out = item, *indexOut = i; };           \
        return runTwoPhase(storage, bytes, stream, [&](Work& w) { findExtreme<isGreatest>(w, in, count, write); });    \
    }
    __ORO_CUB_EXTREME(ArgMin, false)
    __ORO_CUB_EXTREME(ArgMax, true)
#undef __ORO_CUB_EXTREME

    template <class Keys, class KeysOut, class In, class Out, class CountOut, class Operator>
    static Status ReduceByKey(__ORO_STORAGE, Keys keys, KeysOut keysOut, In in, Out out, CountOut runCount,
                              Operator combine, Index count, __ORO_STREAM) {
        using Total = ResultOf<Operator, ItemOf<In>, ItemOf<In>>;
        return runCounting(storage, bytes, stream, runCount, [&](Work& work) {
            return reduceByKey<Total>(work, keys, in, keysOut, out, count, combine, Equality());
        });
    }
};

struct DeviceSegmentedReduce {
    template <class In, class Out, class Begins, class Ends, class Operator, class T>
    static Status Reduce(__ORO_STORAGE, In in, Out out, Index segments, Begins begins, Ends ends, Operator combine,
                         T initial, __ORO_STREAM) {
        using Total = ResultOf<Operator, T, ItemOf<In>>;
        return run<Total>(
            storage, bytes, stream, segments, begins, ends, combine,
            [in] __device__(Index begin, Index i) mutable { return Total(ItemOf<In>(in[begin + i])); },
            [=] __device__(Index i, Total * total) mutable {
                out[i] = total ? Total(combine(initial, *total)) : Total(initial);
            });
    }

    template <class In, class Out, class Begins, class Ends>
    static Status Sum(__ORO_STORAGE, In in, Out out, Index segments, Begins begins, Ends ends, __ORO_STREAM) {
        return Reduce(storage, bytes, in, out, segments, begins, ends, cub::Sum(), OutputOr<Out, In>{}, stream);
    }

#define __ORO_CUB_EXTREME(Name, noneOf)                                                                                \
    template <class In, class Out, class Begins, class Ends>                                                           \
    static Status Name(__ORO_STORAGE, In in, Out out, Index segments, Begins begins, Ends ends, __ORO_STREAM) {        \
        return Reduce(storage, bytes, in, out, segments, begins, ends, cub::Name(), noneOf<ItemOf<In>>(), stream);     \
    }                                                                                                                  \
    template <class In, class Out, class Begins, class Ends>                                                           \
    static Status Arg##Name(__ORO_STORAGE, In in, Out out, Index segments, Begins begins, Ends ends, __ORO_STREAM) {   \
        using Pair = oro::primitives::WrittenTo<Out, KeyValuePair<int, ItemOf<In>>>;                                   \
        const Pair none(1, noneOf<ItemOf<In>>());                                                                      \
        return run<Pair>(                                                                                              \
            storage, bytes, stream, segments, begins, ends, cub::Arg##Name(),                                          \
            [in] __device__(Index begin, Index i) mutable { return Pair(i, in[begin + i]); },                          \
            [=] __device__(Index i, Pair * found) mutable { out[i] = found ? *found : none; });                        \
    }
    __ORO_CUB_EXTREME(Min, greatestOf)
    __ORO_CUB_EXTREME(Max, lowestOf)
#undef __ORO_CUB_EXTREME

    template <class T, class Begins, class Ends, class Operator, class Read, class Write>
    static Status run(__ORO_STORAGE, Stream stream, Index segments, Begins begins, Ends ends, Operator combine,
                      Read read, Write write) {
        return runTwoPhase(storage, bytes, stream, [&](Work& work) {
            work.launch(reduceSegmentsKernel<T, Read, Write, Begins, Ends, Operator>, segments, read, write, segments,
                        begins, ends, combine);
        });
    }
};
} // namespace __ORO_DIALECT
} // namespace cub
} // namespace __oro
