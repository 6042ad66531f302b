// The primitives for a program that oroc++ builds, on its own iterators and functors. Their kernels are compiled with
// the program, so it needs no compiler and no bundle when it runs, except for a radix sort of 2^30 items or more.
#pragma once

#ifndef __OROCXX__
#error "CompiledPrimitives.h is for a CUDA or HIP source that oroc++ builds. Other programs have Primitives.h."
#endif

#include "Primitives.h"

#include "../Orochi/OrochiCollectives.h"

#define ORO_PRIMITIVES_ON_DEVICE
#include "compiled/iterating.h"
#include "compiled/sorts.h"

namespace Oro {

/// Each call has the guarantees of the one of that name in Primitives. An iterator is a device pointer, or a trivially
/// copyable object whose `[]` works in device code. An output's items have its `value_type`, or the type of the numbers
/// that its `[]` refers to, or else the input's type.
class CompiledPrimitives {
    template <class In>
    using ItemOf = oro::primitives::ItemOf<In>;
    template <class Out, class In>
    using ResultOf = oro::primitives::ResultOf<Out, In>;
    template <class T>
    using Same = std::common_type_t<T>;
    using None = oro::primitives::None;
    using Offer = oro::primitives::Offer;
    using Equal = oro::primitives::Equal;

public:
    /// As Primitives::trim.
    void trim() const { m_primitives.trim(); }

    /// As Primitives::scratchSize.
    size_t scratchSize() const { return m_primitives.scratchSize(); }

    /// Sorts numbers.
    template <class Key>
    void sort(const Key* in, Key* out, Count count, const SortOptions& options = {}, Execution on = {}) const {
        const Offer offer(oro::primitives::sortKernels<Key, None>());
        m_primitives.sort(asNumbers(in), asNumbers(out), count, options, on);
    }

    /// Sorts numbers, each with a value.
    template <class Key, class Value>
    void sortPairs(const Key* keysIn, Key* keysOut, const Value* valuesIn, Value* valuesOut, Count count,
                   const SortOptions& options = {}, Execution on = {}) const {
        const Offer offer(oro::primitives::sortKernels<Key, Value>());
        m_primitives.sortPairs(asNumbers(keysIn), asNumbers(keysOut), at<Value>(valuesIn), at<Value>(valuesOut), count,
                               options, on);
    }

    /// Gives the position in the input of each sorted key. `keysOut` may be null.
    template <class Key, class Index>
    void sortIndices(const Key* keysIn, Same<Key>* keysOut, Index* indices, Count count,
                     const SortOptions& options = {}, Execution on = {}) const {
        const Offer offer(oro::primitives::sortKernels<Key, Index>());
        m_primitives.sortIndices(asNumbers(keysIn), asNumbers(keysOut), indices, count, options, on);
    }

    /// Sorts the keys of each segment.
    template <class Key, class Offset>
    void segmentedSort(const Key* in, Key* out, Count count, const Offset* offsets, Count segmentCount,
                       const SortOptions& options = {}, Execution on = {}) const {
        const Offer offer(oro::primitives::segmentedSortKernels<sizeof(Key), None>());
        m_primitives.segmentedSort(asNumbers(in), asNumbers(out), count, offsets, segmentCount, options, on);
    }

    /// The same with values.
    template <class Key, class Value, class Offset>
    void segmentedSortPairs(const Key* keysIn, Key* keysOut, const Value* valuesIn, Value* valuesOut, Count count,
                            const Offset* offsets, Count segmentCount, const SortOptions& options = {},
                            Execution on = {}) const {
        const Offer offer(oro::primitives::segmentedSortKernels<sizeof(Key), Value>());
        m_primitives.segmentedSortPairs(asNumbers(keysIn), asNumbers(keysOut), at<Value>(valuesIn),
                                        at<Value>(valuesOut), count, offsets, segmentCount, options, on);
    }

    /// Sorts keys of any type. `isBefore(a, b)` holds if `a` belongs before `b`.
    template <class Key, class Order = oro::Ascending>
    void mergeSort(const Key* in, Key* out, Count count, Order isBefore = {}, Execution on = {}) const {
        const auto order = oro::primitives::onStored<bool, Key>(isBefore);
        const Offer offer(oro::primitives::mergeSortKernels<Key, None>(order));
        m_primitives.mergeSort(at<Key>(in), at<Key>(out), count, inClosure(), on);
    }

    /// The same with values.
    template <class Key, class Value, class Order = oro::Ascending>
    void mergeSortPairs(const Key* keysIn, Key* keysOut, const Value* valuesIn, Value* valuesOut, Count count,
                        Order isBefore = {}, Execution on = {}) const {
        const auto order = oro::primitives::onStored<bool, Key>(isBefore);
        const Offer offer(oro::primitives::mergeSortKernels<Key, Value>(order));
        m_primitives.mergeSortPairs(at<Key>(keysIn), at<Key>(keysOut), at<Value>(valuesIn), at<Value>(valuesOut), count,
                                    inClosure(), on);
    }

    /// Writes the `k` largest or smallest keys, in the order of the input.
    template <class Key>
    void topK(const Key* in, Key* out, Count count, uint64_t k, Keep keep = Keep::Largest, Execution on = {}) const {
        const Offer offer(oro::primitives::topKKernels<sizeof(Key)>());
        m_primitives.topK(asNumbers(in), asNumbers(out), count, k, keep, on);
    }

    /// The same with values.
    template <class Key, class Value>
    void topKPairs(const Key* keysIn, Key* keysOut, const Value* valuesIn, Value* valuesOut, Count count, uint64_t k,
                   Keep keep = Keep::Largest, Execution on = {}) const {
        const Offer offer(oro::primitives::topKKernels<sizeof(Key)>());
        m_primitives.topKPairs(asNumbers(keysIn), asNumbers(keysOut), at<Value>(valuesIn), at<Value>(valuesOut), count,
                               k, keep, on);
    }

    /// The same with the keys' positions. `keysOut` may be null.
    template <class Key, class Index>
    void topKIndices(const Key* keysIn, Same<Key>* keysOut, Index* indices, Count count, uint64_t k,
                     Keep keep = Keep::Largest, Execution on = {}) const {
        const Offer offer(oro::primitives::topKKernels<sizeof(Key)>());
        m_primitives.topKIndices(asNumbers(keysIn), asNumbers(keysOut), indices, count, k, keep, on);
    }

    /// Output i combines the inputs up to and including i.
    template <class In, class Out, class Operator = oro::Sum>
    void inclusiveScan(In in, Out out, Count count, Operator combine = {}, Execution on = {}) const {
        oro::primitives::withScan(combining(in, out, combine), [&](auto* from, auto* to) {
            m_primitives.inclusiveScan(from, to, count, inClosure(), on);
        });
    }

    /// Output i combines the initial value and the inputs before i.
    template <class In, class Out, class Operator = oro::Sum>
    void exclusiveScan(In in, Out out, Count count, Exact<ResultOf<Out, In>> initial = {}, Operator combine = {},
                       Execution on = {}) const {
        oro::primitives::withScan(combining(in, out, combine, detail::addressOf(initial)), [&](auto* from, auto* to) {
            m_primitives.exclusiveScan(from, to, count, {}, inClosure(), on);
        });
    }

    /// Combines all inputs into one output.
    template <class In, class Out, class Operator = oro::Sum>
    void reduce(In in, Out out, Count count, Operator combine = {},
                std::optional<Exact<ResultOf<Out, In>>> initial = {}, Execution on = {}) const {
        oro::primitives::withReduce(
            combining(in, out, combine, initial ? detail::addressOf(*initial) : nullptr), [&](auto* from, auto* to) {
                m_primitives.reduce(from, to, count, inClosure(), anyIf(initial.has_value(), to), on);
            });
    }

    /// Gives an output for each segment.
    template <class In, class Out, class Offset, class Operator = oro::Sum>
    void segmentedReduce(In in, Out out, Count count, const Offset* offsets, Count segmentCount, Operator combine = {},
                         std::optional<Exact<ResultOf<Out, In>>> initial = {}, Execution on = {}) const {
        oro::primitives::withSegmentedReduce(
            combining(in, out, combine, initial ? detail::addressOf(*initial) : nullptr), [&](auto* from, auto* to) {
                m_primitives.segmentedReduce(from, to, count, offsets, segmentCount, inClosure(),
                                             anyIf(initial.has_value(), to), on);
            });
    }

    /// Scans each segment.
    template <class In, class Out, class Offset, class Operator = oro::Sum>
    void segmentedInclusiveScan(In in, Out out, Count count, const Offset* offsets, Count segmentCount,
                                Operator combine = {}, Execution on = {}) const {
        oro::primitives::withSegmentedScan(combining(in, out, combine), kNoKeys, Equal(), [&](auto* from, auto* to) {
            m_primitives.segmentedInclusiveScan(from, to, count, offsets, segmentCount, inClosure(), on);
        });
    }

    /// The same, with each segment starting from the initial value.
    template <class In, class Out, class Offset, class Operator = oro::Sum>
    void segmentedExclusiveScan(In in, Out out, Count count, const Offset* offsets, Count segmentCount,
                                Exact<ResultOf<Out, In>> initial = {}, Operator combine = {}, Execution on = {}) const {
        oro::primitives::withSegmentedScan(
            combining(in, out, combine, detail::addressOf(initial)), kNoKeys, Equal(), [&](auto* from, auto* to) {
                m_primitives.segmentedExclusiveScan(from, to, count, offsets, segmentCount, {}, inClosure(), on);
            });
    }

    /// Scans the items of each run of equal keys.
    template <class Keys, class In, class Out, class Operator = oro::Sum, class Equality = Equal>
    void inclusiveScanByKey(Keys keys, In in, Out out, Count count, Operator combine = {}, Equality areEqual = {},
                            Execution on = {}) const {
        oro::primitives::withSegmentedScan(combining(in, out, combine), keys, areEqual, [&](auto* from, auto* to) {
            m_primitives.inclusiveScanByKey(at<ItemOf<Keys>>(keys), from, to, count, inClosure(), on);
        });
    }

    /// The same, with each run starting from the initial value.
    template <class Keys, class In, class Out, class Operator = oro::Sum, class Equality = Equal>
    void exclusiveScanByKey(Keys keys, In in, Out out, Count count, Exact<ResultOf<Out, In>> initial = {},
                            Operator combine = {}, Equality areEqual = {}, Execution on = {}) const {
        oro::primitives::withSegmentedScan(
            combining(in, out, combine, detail::addressOf(initial)), keys, areEqual, [&](auto* from, auto* to) {
                m_primitives.exclusiveScanByKey(at<ItemOf<Keys>>(keys), from, to, count, {}, inClosure(), on);
            });
    }

    /// Keeps the items whose flag is not zero.
    template <class In, class Out>
    void select(In in, Out out, Count count, uint64_t* selectedCount, const unsigned char* flags,
                Execution on = {}) const {
        oro::primitives::withSelect<false>(in, out, None(), [&](auto* from, auto* to) {
            m_primitives.select(from, to, count, selectedCount, flags, on);
        });
    }

    /// Keeps the items for which `holds(item)` is true.
    template <class In, class Out, class Predicate>
    void selectIf(In in, Out out, Count count, uint64_t* selectedCount, Predicate holds, Execution on = {}) const {
        oro::primitives::withSelect<false>(in, out, holds, [&](auto* from, auto* to) {
            m_primitives.selectIf(from, to, count, selectedCount, inClosure(), 0, on);
        });
    }

    /// As select, with the other items after the selected ones.
    template <class In, class Out>
    void partition(In in, Out out, Count count, uint64_t* selectedCount, const unsigned char* flags,
                   Execution on = {}) const {
        oro::primitives::withSelect<true>(in, out, None(), [&](auto* from, auto* to) {
            m_primitives.partition(from, to, count, selectedCount, flags, on);
        });
    }

    /// As selectIf, with the other items after the selected ones.
    template <class In, class Out, class Predicate>
    void partitionIf(In in, Out out, Count count, uint64_t* selectedCount, Predicate holds, Execution on = {}) const {
        oro::primitives::withSelect<true>(in, out, holds, [&](auto* from, auto* to) {
            m_primitives.partitionIf(from, to, count, selectedCount, inClosure(), 0, on);
        });
    }

    /// As oroPartitionToEnds.
    template <class In, class Out>
    void partitionToEnds(In in, Out out, Count count, uint64_t* selectedCount, const unsigned char* flags,
                         Execution on = {}) const {
        oro::primitives::withSelect<false, oro::primitives::kOptionFillsEnds>(
            in, out, None(),
            [&](auto* from, auto* to) { m_primitives.partitionToEnds(from, to, count, selectedCount, flags, on); });
    }

    /// The same with a predicate.
    template <class In, class Out, class Predicate>
    void partitionToEndsIf(In in, Out out, Count count, uint64_t* selectedCount, Predicate holds,
                           Execution on = {}) const {
        oro::primitives::withSelect<false, oro::primitives::kOptionFillsEnds>(
            in, out, holds, [&](auto* from, auto* to) {
                m_primitives.partitionToEndsIf(from, to, count, selectedCount, inClosure(), 0, on);
            });
    }

    /// Keeps the first of each run of equal neighbours.
    template <class In, class Out, class Equality = Equal>
    void unique(In in, Out out, Count count, uint64_t* runCount, Equality areEqual = {}, Execution on = {}) const {
        const auto none = oro::primitives::combining<None, None>(kNoKeys, static_cast<None*>(nullptr), None(), nullptr);
        oro::primitives::withRuns<0>(none, in, out, areEqual,
                                     [&](auto* from, auto* to) { m_primitives.unique(from, to, count, runCount, on); });
    }

    /// The same, with each run's length.
    template <class In, class Out, class Lengths, class Equality = Equal>
    void runLengthEncode(In in, Out unique, Lengths lengths, Count count, uint64_t* runCount, Equality areEqual = {},
                         Execution on = {}) const {
        using Length = oro::primitives::WrittenTo<Lengths, uint64_t>;
        const auto ones = oro::primitives::combining<None, Length>(kNoKeys, lengths, oro::Sum(), nullptr);
        oro::primitives::withRuns<oro::primitives::kOptionHasTotals | oro::primitives::kOptionCountsItems>(
            ones, in, unique, areEqual, [&](auto* from, auto* to) {
                m_primitives.runLengthEncode(from, to, ones.outputAddress(), count, runCount, on);
            });
    }

    /// Gives each run's key, and the combination of its items.
    template <class Keys, class Unique, class In, class Out, class Operator = oro::Sum, class Equality = Equal>
    void reduceByKey(Keys keys, Unique unique, In in, Out out, Count count, uint64_t* runCount, Operator combine = {},
                     Equality areEqual = {}, Execution on = {}) const {
        const auto c = combining(in, out, combine);
        oro::primitives::withRuns<oro::primitives::kOptionHasTotals>(
            c, keys, unique, areEqual, [&](auto* from, auto* to) {
                m_primitives.reduceByKey(from, to, c.inputAddress(), c.outputAddress(), count, runCount, inClosure(),
                                         on);
            });
    }

    /// Sets each of some even bins to the number of items in it.
    template <class In, class Counter>
    void histogram(In in, Count count, Counter* bins, uint64_t binCount, Exact<HistogramBound<ItemOf<In>>> low,
                   Exact<HistogramBound<ItemOf<In>>> high, Execution on = {}) const {
        oro::primitives::withHistogram(
            in, [&](auto* from) { m_primitives.histogram(from, count, bins, binCount, low, high, on); });
    }

    /// Finds the first of the least numbers.
    template <class In>
    void argMin(In in, Count count, uint64_t* position, ItemOf<In>* item = nullptr, Execution on = {}) const {
        oro::primitives::withExtremum(in, [&](auto* from) { m_primitives.argMin(from, count, position, item, on); });
    }

    /// Finds the first of the greatest numbers.
    template <class In>
    void argMax(In in, Count count, uint64_t* position, ItemOf<In>* item = nullptr, Execution on = {}) const {
        oro::primitives::withExtremum(in, [&](auto* from) { m_primitives.argMax(from, count, position, item, on); });
    }

    /// For each value, the first position whose item is not before it.
    template <class Sorted, class Values, class Index, class Order = oro::Less>
    void lowerBound(Sorted sorted, Count count, Values values, Count valueCount, Index* positions, Order isBefore = {},
                    Execution on = {}) const {
        oro::primitives::withSearch(sorted, values, isBefore, [&](auto* items, auto* wanted) {
            m_primitives.lowerBound(items, count, wanted, valueCount, positions, on);
        });
    }

    /// For each value, the first position whose item is after it.
    template <class Sorted, class Values, class Index, class Order = oro::Less>
    void upperBound(Sorted sorted, Count count, Values values, Count valueCount, Index* positions, Order isBefore = {},
                    Execution on = {}) const {
        oro::primitives::withSearch(sorted, values, isBefore, [&](auto* items, auto* wanted) {
            m_primitives.upperBound(items, count, wanted, valueCount, positions, on);
        });
    }

private:
    static constexpr const None* kNoKeys = nullptr;

    /// The host code checks a call as if it had an expression, which is never compiled.
    static Expression inClosure() {
        return Expression("the closure has it").withInputType("Item").withResultType("Result");
    }

    template <class Key>
    static auto asNumbers(Key* keys) {
        return oro::primitives::asNumbers(keys);
    }

    template <class T, class Iterator>
    static oro::primitives::Stored<T>* at(Iterator items) {
        return oro::primitives::addressOf<T>(items);
    }

    /// The host code must know whether there is an initial value, which itself is in the closure.
    template <class R>
    static std::optional<Exact<R>> anyIf(bool exists, R* /*output*/) {
        return exists ? std::optional<Exact<R>>(std::in_place) : std::nullopt;
    }

    template <class In, class Out, class Operator>
    static auto combining(In in, Out out, Operator combine, const ResultOf<Out, In>* initial = nullptr) {
        return oro::primitives::combining<ItemOf<In>, ResultOf<Out, In>>(in, out, combine, initial);
    }

    Primitives m_primitives;
};

} // namespace Oro
