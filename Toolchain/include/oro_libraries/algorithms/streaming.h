// Reductions, scans and selections, as CUB and Thrust both need them. `T` is the type in which items are combined.
#pragma once

#include "work.h"

namespace __oro {
inline namespace __ORO_DIALECT {

template <class T, class In, class Out, class Operator>
void reduce(Work& work, In in, Out out, Index count, Operator combine, T initial) {
    // As a sink, the output may lie within the input.
    const auto result = sink<T>([out] __device__(Index, const T& total) mutable { *out = total; });
    work.primitive([&](auto& p, auto on) { p.reduce(in, result, count, OnCopies<Operator>{combine}, initial, on); });
}

template <class T, class In, class Out, class Operator>
void inclusiveScan(Work& work, In in, Out out, Index count, Operator combine) {
    work.primitive(
        [&](auto& p, auto on) { p.inclusiveScan(in, taking<T>(out), count, OnCopies<Operator>{combine}, on); });
}

template <class T, class In, class Out, class Operator>
void inclusiveScan(Work& work, In in, Out out, Index count, Operator combine, T initial) {
    const auto started = computed<T>([=] __device__(Index i) mutable {
        T item = static_cast<T>(ItemOf<In>(in[i]));
        return i == 0 ? T(combine(initial, item)) : item;
    });
    inclusiveScan<T>(work, started, out, count, combine);
}

template <class T, class In, class Out, class Operator>
void exclusiveScan(Work& work, In in, Out out, Index count, Operator combine, T initial) {
    work.primitive([&](auto& p, auto on) {
        p.exclusiveScan(in, taking<T>(out), count, initial, OnCopies<Operator>{combine}, on);
    });
}

/// The input, or a copy of it if it may be the output. An iterator that is no pointer does not show whether it is.
template <class In, class Out>
auto apartFrom(Work& work, In in, Out out, Index count) {
    if constexpr (std::is_pointer_v<In> && std::is_pointer_v<Out>)
        return in && static_cast<const void*>(in) == out ? In(work.copyOf(in, count)) : in;
    else if constexpr (std::is_same_v<In, Out>)
        return work.copyOf(in, count);
    else
        return in;
}

template <class T, class Keys, class In, class Out, class Operator, class Equal>
void inclusiveScanByKey(Work& work, Keys keys, In in, Out out, Index count, Operator combine, Equal areEqual) {
    work.primitive([&, keys = apartFrom(work, keys, out, count)](auto& p, auto on) {
        p.inclusiveScanByKey(keys, in, taking<T>(out), count, OnCopies<Operator>{combine}, OnCopies<Equal>{areEqual},
                             on);
    });
}

template <class T, class Keys, class In, class Out, class Operator, class Equal>
void exclusiveScanByKey(Work& work, Keys keys, In in, Out out, Index count, Operator combine, Equal areEqual,
                        T initial) {
    work.primitive([&, keys = apartFrom(work, keys, out, count)](auto& p, auto on) {
        p.exclusiveScanByKey(keys, in, taking<T>(out), count, initial, OnCopies<Operator>{combine},
                             OnCopies<Equal>{areEqual}, on);
    });
}

// These give the address on the device of the number of items that they have written.

/// Gives `call(primitives, execution, address)` a place for that number.
template <class Call>
const uint64_t* counted(Work& work, Call call) {
    uint64_t* const number = work.take<uint64_t>(1);
    work.primitive([&](auto& p, auto on) { call(p, on, number); });
    return number;
}

enum class Others { Dropped, Backwards };

template <Others Rest = Others::Dropped, class In, class Out, class Predicate>
const uint64_t* selectIf(Work& work, In in, Out out, Index count, Predicate predicate) {
    const OnCopies<Predicate> holds = {predicate};
    return counted(work, [&](auto& p, auto on, uint64_t* number) {
        if constexpr (Rest == Others::Dropped) p.selectIf(in, compacted<ItemOf<In>>(out), count, number, holds, on);
        if constexpr (Rest == Others::Backwards) p.partitionToEndsIf(in, out, count, number, holds, on);
    });
}

template <class A, class B>
struct Both {
    A first;
    B second;
};

template <class InA, class InB>
auto zipped(InA a, InB b) {
    using Pair = Both<ItemOf<InA>, ItemOf<InB>>;
    return computed<Pair>([a, b] __device__(Index i) mutable { return Pair{ItemOf<InA>(a[i]), ItemOf<InB>(b[i])}; });
}

/// Calls `write(position, item, isSelected)`, where the predicate is asked of each item's stencil.
template <Others Rest, class In, class Stencil, class Predicate, class Write>
const uint64_t* selectByStencil(Work& work, In in, Stencil stencil, Index count, Predicate predicate, Write write) {
    using Marked = Both<ItemOf<In>, bool>;
    const auto marks = computed<bool>([=] __device__(Index i) mutable {
        ItemOf<Stencil> item = stencil[i];
        return static_cast<bool>(predicate(item));
    });
    const auto out =
        sink<Marked>([write] __device__(Index i, const Marked& m) mutable { write(i, m.first, m.second); });
    return selectIf<Rest>(work, zipped(in, marks), out, count, [] __device__(const Marked& m) { return m.second; });
}

template <Others Rest = Others::Dropped, class In, class Stencil, class Out, class Predicate>
const uint64_t* selectIf(Work& work, In in, Stencil stencil, Out out, Index count, Predicate predicate) {
    return selectByStencil<Rest>(work, in, stencil, count, predicate,
                                 [out] __device__(Index i, const ItemOf<In>& item, bool) mutable { out[i] = item; });
}

/// Calls `write(position, index)` for each index that is chosen.
template <class Predicate, class Write>
const uint64_t* selectIndices(Work& work, Oro::Count count, Predicate isChosen, Write write) {
    return counted(work, [&](auto& p, auto on, uint64_t* number) {
        p.selectIf(computed<Index>([] __device__(Index i) { return i; }), sink<Index>(write), count, number, isChosen,
                   on);
    });
}

template <class In, class Out, class Equal>
const uint64_t* unique(Work& work, In in, Out out, Index count, Equal areEqual) {
    const auto from = apartFrom(work, in, out, count);
    return counted(work, [&](auto& p, auto on, uint64_t* number) {
        p.unique(from, compacted<ItemOf<In>>(out), count, number, OnCopies<Equal>{areEqual}, on);
    });
}

template <class Keys, class Values, class KeysOut, class ValuesOut, class Equal>
const uint64_t* uniqueByKey(Work& work, Keys keys, Values values, KeysOut keysOut, ValuesOut valuesOut, Index count,
                            Equal areEqual) {
    auto in = zipped(apartFrom(work, keys, keysOut, count), apartFrom(work, values, valuesOut, count));
    using Pair = ItemOf<decltype(in)>;
    const auto out = sink<Pair>([=] __device__(Index i, const Pair& pair) mutable {
        keysOut[i] = pair.first;
        valuesOut[i] = pair.second;
    });
    return unique(work, in, out, count, [=] __device__(Pair a, Pair b) mutable { return areEqual(a.first, b.first); });
}

template <class T, class Keys, class In, class KeysOut, class Out, class Operator, class Equal>
const uint64_t* reduceByKey(Work& work, Keys keys, In in, KeysOut keysOut, Out out, Index count, Operator combine,
                            Equal areEqual) {
    const auto ownKeys = apartFrom(work, keys, keysOut, count);
    const auto from = apartFrom(work, in, out, count);
    return counted(work, [&](auto& p, auto on, uint64_t* number) {
        p.reduceByKey(ownKeys, compacted<ItemOf<Keys>>(keysOut), from, compacted<T>(out), count, number,
                      OnCopies<Operator>{combine}, OnCopies<Equal>{areEqual}, on);
    });
}

/// Each output is `subtract(item, neighbour)`, or the item where it has no neighbour at that step.
template <class In, class Out, class Subtract>
void subtractNeighbours(Work& work, In in, Out out, Index count, Subtract subtract, int step) {
    using T = ItemOf<In>;
    using Difference = ResultOf<Subtract, T, T>;
    if (count <= 0) return;
    const Index first = step < 0 ? 1 : 0, edge = step < 0 ? 0 : count - 1;
    const auto differences = computed<Difference>([=] __device__(Index i) mutable {
        T item = in[first + i], neighbour = in[first + i + step];
        return subtract(item, neighbour);
    });
    work.copy(differences, out + first, count - 1);
    work.copy(in + edge, out + edge, 1);
}
} // namespace __ORO_DIALECT
} // namespace __oro
