// The kernels of the algorithms that take iterators. Each function here offers them while `call` runs, and gives that
// the addresses for the host code.
#pragma once

#include "offer.h"

#include <cstring>

namespace oro::primitives {

/// The operands of a scan or a reduction from the type T to the type R.
template <class T, class R, class In, class Out, class Operator>
struct Combining {
    using Item = T;
    using Result = R;
    static constexpr u32 kBytes = kLargest<T, R>;

    In input;
    Out output;
    OnStored<R, R, Operator> combine;
    Stored<R> initial;

    Stored<T>* inputAddress() const { return addressOf<Stored<T>>(input); }
    Stored<R>* outputAddress() const { return addressOf<Stored<R>>(output); }
};

template <class T, class Result, class In, class Out, class Operator>
auto combining(In in, Out out, Operator combine, const Result* initial) {
    using R = Either<std::is_same_v<Operator, Sum>, Widened<Result>, Result>;
    Combining<T, R, decltype(readerOf<T>(in)), decltype(writerOf<R, Result>(out)), Operator> c = {
        readerOf<T>(in), writerOf<R, Result>(out), {combine}, {}};
    if (!initial) return c;
    const R first = *initial;
    std::memcpy(&c.initial, &first, sizeof first);
    return c;
}

template <const Policy& Fields, class C, class Key = None>
using PolicyFor = CompiledPolicy<Fields, Key, typename C::Item, typename C::Result>;

template <class C, class Call>
void withScan(const C& c, Call call) {
    using P = PolicyFor<portable::kScan<C::kBytes>, C>;
    const auto closure = [c] __device__(const ScanParams& params) {
        scan<P>(params, c.input, c.output, c.combine, c.initial);
    };
    const Offer offer({kernelsOf<P, ScanParams>(AlgorithmId::Scan, closure)});
    call(c.inputAddress(), c.outputAddress());
}

template <class C, class Keys, class Equality, class Call>
void withSegmentedScan(const C& c, Keys keys, Equality areEqual, Call call) {
    using Key = ItemOf<Keys>;
    static_assert(sizeof(Key) <= 64, "a run's key may have up to 64 bytes");
    using P = PolicyFor<portable::kSegmentedScan<maxOf(C::kBytes, kLargest<Key>), !std::is_same_v<Key, None>>, C, Key>;
    const auto closure = [c, from = readerOf<Key>(keys),
                          equal = onStored<bool, Key>(areEqual)] __device__(const SegmentedScanParams& params) {
        scanSegments<P>(params, from, c.input, c.output, equal, c.combine, c.initial);
    };
    const Offer offer({kernelsOf<P, SegmentedScanParams>(AlgorithmId::SegmentedScan, closure)});
    call(c.inputAddress(), c.outputAddress());
}

template <class C, class Call>
void withReduce(const C& c, Call call) {
    using P = PolicyFor<portable::kReduce<C::kBytes>, C>;
    const auto closure = [c] __device__(const ReduceParams& params) {
        reduce<P>(params, c.input, c.output, c.combine, c.initial);
    };
    const Offer offer({kernelsOf<P, ReduceParams>(AlgorithmId::Reduce, closure)});
    call(c.inputAddress(), c.outputAddress());
}

template <class C, class Call>
void withSegmentedReduce(const C& c, Call call) {
    using Many = PolicyFor<portable::kSegmentedReduce<C::kBytes>, C>;
    using Few = PolicyFor<portable::kFewSegmentsReduce<C::kBytes>, C>;
    const auto many = [c] __device__(const SegmentedReduceParams& params) {
        reduceSegments<Many>(params, c.input, c.output, c.combine, c.initial);
    };
    const auto few = [c] __device__(const SegmentedReduceParams& params) {
        if constexpr (C::kBytes <= kMostBytesForFewSegments)
            reduceFewSegments<Few>(params, c.input, c.output, c.combine, c.initial);
    };
    const Offer offer({kernelsOf<Many, SegmentedReduceParams>(AlgorithmId::SegmentedReduce, many),
                       kernelsOf<Few, SegmentedReduceParams>(AlgorithmId::FewSegmentsReduce, few)});
    call(c.inputAddress(), c.outputAddress());
}

/// With None for the predicate, the flags decide.
template <bool KeepsRest, unsigned Options = 0, class In, class Out, class Predicate, class Call>
void withSelect(In in, Out out, Predicate predicate, Call call) {
    using T = ItemOf<In>;
    static_assert(sizeof(T) <= 256, "a compiled selection takes items of up to 256 bytes");
    constexpr unsigned kOptions = Options | optionIf(std::is_same_v<Predicate, None>, kOptionUsesFlags);
    using P = CompiledPolicy<portable::kSelect<sizeof(T), kOptions, KeepsRest>, None, T>;
    const auto from = readerOf<T>(in);
    const auto to = writerOf<T>(out);
    const auto holds = onStored<bool, T>(predicate);
    const auto first = [from, to, holds] __device__(const SelectParams& params) {
        if constexpr (KeepsRest)
            countSelected<P>(params, from, to, holds);
        else
            select<P, false>(params, from, to, holds);
    };
    const auto second = [from, to, holds] __device__(const SelectParams& params) {
        if constexpr (KeepsRest)
            partition<P>(params, from, to, holds);
        else
            select<P, true>(params, from, to, holds);
    };
    const Offer offer({KeepsRest ? kernelsOf<P, SelectParams>(AlgorithmId::Select, nullptr, first, second)
                                 : kernelsOf<P, SelectParams>(AlgorithmId::Select, first, nullptr, nullptr, second)});
    call(addressOf<T>(in), addressOf<T>(out));
}

template <unsigned Options, class C, class Keys, class Unique, class Equality, class Call>
void withRuns(const C& c, Keys keys, Unique unique, Equality areEqual, Call call) {
    using Key = ItemOf<Keys>;
    static_assert(sizeof(Key) <= 64, "a run's key may have up to 64 bytes");
    using P = PolicyFor<portable::kRuns<maxOf(C::kBytes, kLargest<Key>), Options>, C, Key>;
    const auto closure = [c, from = readerOf<Key>(keys), to = writerOf<Key>(unique),
                          equal = onStored<bool, Key>(areEqual)] __device__(const RunsParams& params) {
        encodeRuns<P>(params, from, to, c.input, c.output, equal, c.combine);
    };
    const Offer offer({kernelsOf<P, RunsParams>(AlgorithmId::Runs, closure)});
    call(addressOf<Key>(keys), addressOf<Key>(unique));
}

template <class In, class Call>
void withHistogram(In in, Call call) {
    using T = Widened<ItemOf<In>>;
    static_assert(std::is_arithmetic_v<T>, "a histogram counts numbers");
    using P = CompiledPolicy<portable::kHistogram<T>, None, T, T>;
    const auto from = readerOf<T>(in);
    const auto inShared = [from] __device__(const HistogramParams& params) { countInShared<P>(params, from); };
    const auto inOutput = [from] __device__(const HistogramParams& params) { countInOutput<P>(params, from); };
    const Offer offer({kernelsOf<P, HistogramParams>(AlgorithmId::Histogram, inShared, inOutput)});
    call(addressOf<T>(in));
}

template <class In, class Call>
void withExtremum(In in, Call call) {
    using T = ItemOf<In>;
    static_assert(std::is_arithmetic_v<T>, "an extreme is sought among integers, floats or doubles");
    using P = CompiledPolicy<portable::kExtremum<sizeof(T)>, None, T, T>;
    const auto closure = [from = readerOf<T>(in)] __device__(const ExtremumParams& params) {
        findExtremum<P>(params, from);
    };
    const Offer offer({kernelsOf<P, ExtremumParams>(AlgorithmId::Extremum, closure)});
    call(addressOf<T>(in));
}

template <class Sorted, class Values, class Order, class Call>
void withSearch(Sorted sorted, Values values, Order isBefore, Call call) {
    using T = ItemOf<Sorted>;
    static_assert(std::is_same_v<T, ItemOf<Values>>, "the values must have the type of the sorted items");
    using P = CompiledPolicy<portable::kSearch, None, T, T>;
    const auto closure = [items = readerOf<T>(sorted), wanted = readerOf<T>(values),
                          order = onStored<bool, T>(isBefore)] __device__(const SearchParams& params) {
        search<P>(params, items, wanted, order);
    };
    // The host code knows only numbers, and takes any other items for bytes.
    using Number = Either<std::is_arithmetic_v<T>, T, u8>;
    CompiledKernels kernels = kernelsOf<P, SearchParams>(AlgorithmId::Search, closure);
    kernels.valueBytes = sizeof(Number);
    const Offer offer({kernels});
    call(reinterpret_cast<const Number*>(addressOf<T>(sorted)), reinterpret_cast<const Number*>(addressOf<T>(values)));
}

} // namespace oro::primitives
