// The calls of Primitives.h for buffers and views, in place of pointers and a count.
#pragma once

#include "../Orochi/Buffer.h"
#include "PrimitivesArguments.h"

namespace Oro {

/// A buffer of which only the first items count. Their number is read on the device when the call runs.
template <class T>
struct Counted : BufferView<T> {
    /// `number` is a uint32_t or a uint64_t in device memory. For offsets it is the number of segments.
    template <class Number>
    Counted(const BufferView<T>& items, const Number* number) : BufferView<T>(items), count(number, items.size()) {}

    Count count; ///< with the buffer's size as its capacity
};

/// The first buffer of a call gives the number of items. The call throws if another is too small for that number.
template <class Self>
class PrimitivesOnBuffers {
    template <class T>
    static std::remove_const_t<T> itemIn(const BufferView<T>& items);

    template <class Items>
    using ItemOf = decltype(itemIn(std::declval<const Items&>()));

public:
    /// Sorts keys.
    template <class In, class Out, class = ItemOf<In>>
    void sort(const In& in, const Out& out, const SortOptions& options = {}, Execution on = {}) const {
        self().sort(in.data(), fit(out, in.size(), "out"), countOf(in), options, on);
    }

    /// Sorts keys, each with a value.
    template <class In, class Out, class ValuesIn, class ValuesOut, class = ItemOf<In>>
    void sortPairs(const In& keysIn, const Out& keysOut, const ValuesIn& valuesIn, const ValuesOut& valuesOut,
                   const SortOptions& options = {}, Execution on = {}) const {
        self().sortPairs(keysIn.data(), fit(keysOut, keysIn.size(), "keysOut"),
                         fit(valuesIn, keysIn.size(), "valuesIn"), fit(valuesOut, keysIn.size(), "valuesOut"),
                         countOf(keysIn), options, on);
    }

    /// Gives the position in the input of each sorted key. `keysOut` may be empty.
    template <class In, class Out, class Indices, class = ItemOf<In>>
    void sortIndices(const In& keysIn, const Out& keysOut, const Indices& indices, const SortOptions& options = {},
                     Execution on = {}) const {
        self().sortIndices(keysIn.data(), keysOut.size() == 0 ? nullptr : fit(keysOut, keysIn.size(), "keysOut"),
                           fit(indices, keysIn.size(), "indices"), countOf(keysIn), options, on);
    }

    /// Sorts keys of any type by a comparator.
    template <class In, class Out, class = ItemOf<In>>
    void mergeSort(const In& in, const Out& out, const Expression& comparator = {}, Execution on = {}) const {
        self().mergeSort(in.data(), fit(out, in.size(), "out"), countOf(in), comparator, on);
    }

    /// The same with values.
    template <class In, class Out, class ValuesIn, class ValuesOut, class = ItemOf<In>>
    void mergeSortPairs(const In& keysIn, const Out& keysOut, const ValuesIn& valuesIn, const ValuesOut& valuesOut,
                        const Expression& comparator = {}, Execution on = {}) const {
        self().mergeSortPairs(keysIn.data(), fit(keysOut, keysIn.size(), "keysOut"),
                              fit(valuesIn, keysIn.size(), "valuesIn"), fit(valuesOut, keysIn.size(), "valuesOut"),
                              countOf(keysIn), comparator, on);
    }

    /// Writes the `k` largest or smallest keys, in the order of the input.
    template <class In, class Out, class = ItemOf<In>>
    void topK(const In& in, const Out& out, uint64_t k, Keep keep = Keep::Largest, Execution on = {}) const {
        self().topK(in.data(), fit(out, keptOf(in, k), "out"), countOf(in), k, keep, on);
    }

    /// The same with values.
    template <class In, class Out, class ValuesIn, class ValuesOut, class = ItemOf<In>>
    void topKPairs(const In& keysIn, const Out& keysOut, const ValuesIn& valuesIn, const ValuesOut& valuesOut,
                   uint64_t k, Keep keep = Keep::Largest, Execution on = {}) const {
        self().topKPairs(keysIn.data(), fit(keysOut, keptOf(keysIn, k), "keysOut"),
                         fit(valuesIn, keysIn.size(), "valuesIn"), fit(valuesOut, keptOf(keysIn, k), "valuesOut"),
                         countOf(keysIn), k, keep, on);
    }

    /// The same with the keys' positions. `keysOut` may be empty.
    template <class In, class Out, class Indices, class = ItemOf<In>>
    void topKIndices(const In& keysIn, const Out& keysOut, const Indices& indices, uint64_t k,
                     Keep keep = Keep::Largest, Execution on = {}) const {
        self().topKIndices(keysIn.data(), keysOut.size() == 0 ? nullptr : fit(keysOut, keptOf(keysIn, k), "keysOut"),
                           fit(indices, keptOf(keysIn, k), "indices"), countOf(keysIn), k, keep, on);
    }

    /// Sorts the keys of each segment.
    template <class In, class Out, class Offsets, class = ItemOf<In>>
    void segmentedSort(const In& in, const Out& out, const Offsets& offsets, const SortOptions& options = {},
                       Execution on = {}) const {
        self().segmentedSort(in.data(), fit(out, in.size(), "out"), countOf(in), offsets.data(), segmentsIn(offsets),
                             options, on);
    }

    /// The same with values.
    template <class In, class Out, class ValuesIn, class ValuesOut, class Offsets, class = ItemOf<In>>
    void segmentedSortPairs(const In& keysIn, const Out& keysOut, const ValuesIn& valuesIn, const ValuesOut& valuesOut,
                            const Offsets& offsets, const SortOptions& options = {}, Execution on = {}) const {
        self().segmentedSortPairs(keysIn.data(), fit(keysOut, keysIn.size(), "keysOut"),
                                  fit(valuesIn, keysIn.size(), "valuesIn"), fit(valuesOut, keysIn.size(), "valuesOut"),
                                  countOf(keysIn), offsets.data(), segmentsIn(offsets), options, on);
    }

    /// As oroInclusiveScan.
    template <class In, class Out, class = ItemOf<In>>
    void inclusiveScan(const In& in, const Out& out, const Expression& operation = {}, Execution on = {}) const {
        self().inclusiveScan(in.data(), fit(out, in.size(), "out"), countOf(in), operation, on);
    }

    /// As oroExclusiveScan.
    template <class In, class Out, class = ItemOf<In>>
    void exclusiveScan(const In& in, const Out& out, Exact<ItemOf<Out>> initial = {}, const Expression& operation = {},
                       Execution on = {}) const {
        self().exclusiveScan(in.data(), fit(out, in.size(), "out"), countOf(in), initial, operation, on);
    }

    /// As oroReduce.
    template <class In, class Out, class = ItemOf<In>>
    void reduce(const In& in, const Out& out, const Expression& operation = {},
                std::optional<Exact<ItemOf<Out>>> initial = {}, Execution on = {}) const {
        self().reduce(in.data(), fit(out, 1, "out"), countOf(in), operation, initial, on);
    }

    /// As oroSegmentedReduce.
    template <class In, class Out, class Offsets, class = ItemOf<In>>
    void segmentedReduce(const In& in, const Out& out, const Offsets& offsets, const Expression& operation = {},
                         std::optional<Exact<ItemOf<Out>>> initial = {}, Execution on = {}) const {
        self().segmentedReduce(in.data(), fit(out, segmentsIn(offsets).capacity, "out"), countOf(in), offsets.data(),
                               segmentsIn(offsets), operation, initial, on);
    }

    /// As oroSegmentedInclusiveScan.
    template <class In, class Out, class Offsets, class = ItemOf<In>>
    void segmentedInclusiveScan(const In& in, const Out& out, const Offsets& offsets, const Expression& operation = {},
                                Execution on = {}) const {
        self().segmentedInclusiveScan(in.data(), fit(out, in.size(), "out"), countOf(in), offsets.data(),
                                      segmentsIn(offsets), operation, on);
    }

    /// As oroSegmentedExclusiveScan.
    template <class In, class Out, class Offsets, class = ItemOf<In>>
    void segmentedExclusiveScan(const In& in, const Out& out, const Offsets& offsets, Exact<ItemOf<Out>> initial = {},
                                const Expression& operation = {}, Execution on = {}) const {
        self().segmentedExclusiveScan(in.data(), fit(out, in.size(), "out"), countOf(in), offsets.data(),
                                      segmentsIn(offsets), initial, operation, on);
    }

    /// Keeps the items whose flag is not zero.
    template <class In, class Out, class Flags, class = ItemOf<In>>
    void select(const In& in, const Out& out, BufferView<uint64_t> selectedCount, const Flags& flags,
                Execution on = {}) const {
        self().select(in.data(), fit(out, in.size(), "out"), countOf(in), fit(selectedCount, 1, "selectedCount"),
                      fit(flags, in.size(), "flags"), on);
    }

    /// Keeps the items `x` for which an expression holds.
    template <class In, class Out, class Argument = int, class = ItemOf<In>>
    void selectIf(const In& in, const Out& out, BufferView<uint64_t> selectedCount, const Expression& predicate,
                  const Argument& argument = {}, Execution on = {}) const {
        self().selectIf(in.data(), fit(out, in.size(), "out"), countOf(in), fit(selectedCount, 1, "selectedCount"),
                        predicate, argument, on);
    }

    /// As select, with the other items after the selected ones.
    template <class In, class Out, class Flags, class = ItemOf<In>>
    void partition(const In& in, const Out& out, BufferView<uint64_t> selectedCount, const Flags& flags,
                   Execution on = {}) const {
        self().partition(in.data(), fit(out, in.size(), "out"), countOf(in), fit(selectedCount, 1, "selectedCount"),
                         fit(flags, in.size(), "flags"), on);
    }

    /// As selectIf, with the other items after the selected ones.
    template <class In, class Out, class Argument = int, class = ItemOf<In>>
    void partitionIf(const In& in, const Out& out, BufferView<uint64_t> selectedCount, const Expression& predicate,
                     const Argument& argument = {}, Execution on = {}) const {
        self().partitionIf(in.data(), fit(out, in.size(), "out"), countOf(in), fit(selectedCount, 1, "selectedCount"),
                           predicate, argument, on);
    }

    /// As oroPartitionToEnds.
    template <class In, class Out, class Flags, class = ItemOf<In>>
    void partitionToEnds(const In& in, const Out& out, BufferView<uint64_t> selectedCount, const Flags& flags,
                         Execution on = {}) const {
        self().partitionToEnds(in.data(), fit(out, in.size(), "out"), countOf(in),
                               fit(selectedCount, 1, "selectedCount"), fit(flags, in.size(), "flags"), on);
    }

    /// The same with a predicate.
    template <class In, class Out, class Argument = int, class = ItemOf<In>>
    void partitionToEndsIf(const In& in, const Out& out, BufferView<uint64_t> selectedCount,
                           const Expression& predicate, const Argument& argument = {}, Execution on = {}) const {
        self().partitionToEndsIf(in.data(), fit(out, in.size(), "out"), countOf(in),
                                 fit(selectedCount, 1, "selectedCount"), predicate, argument, on);
    }

    /// Keeps the first of each run of equal neighbours.
    template <class In, class Out, class = ItemOf<In>>
    void unique(const In& in, const Out& out, BufferView<uint64_t> runCount, Execution on = {}) const {
        self().unique(in.data(), fit(out, in.size(), "out"), countOf(in), fit(runCount, 1, "runCount"), on);
    }

    /// The same, with each run's length.
    template <class In, class Out, class Lengths, class = ItemOf<In>>
    void runLengthEncode(const In& in, const Out& unique, const Lengths& lengths, BufferView<uint64_t> runCount,
                         Execution on = {}) const {
        self().runLengthEncode(in.data(), fit(unique, in.size(), "unique"), fit(lengths, in.size(), "lengths"),
                               countOf(in), fit(runCount, 1, "runCount"), on);
    }

    /// As oroReduceByKey.
    template <class In, class Unique, class Values, class Out, class = ItemOf<In>>
    void reduceByKey(const In& keys, const Unique& unique, const Values& in, const Out& out,
                     BufferView<uint64_t> runCount, const Expression& operation = {}, Execution on = {}) const {
        self().reduceByKey(keys.data(), fit(unique, keys.size(), "unique"), fit(in, keys.size(), "in"),
                           fit(out, keys.size(), "out"), countOf(keys), fit(runCount, 1, "runCount"), operation, on);
    }

    /// As oroInclusiveScanByKey.
    template <class In, class Values, class Out, class = ItemOf<In>>
    void inclusiveScanByKey(const In& keys, const Values& in, const Out& out, const Expression& operation = {},
                            Execution on = {}) const {
        self().inclusiveScanByKey(keys.data(), fit(in, keys.size(), "in"), fit(out, keys.size(), "out"), countOf(keys),
                                  operation, on);
    }

    /// As oroExclusiveScanByKey.
    template <class In, class Values, class Out, class = ItemOf<In>>
    void exclusiveScanByKey(const In& keys, const Values& in, const Out& out, Exact<ItemOf<Out>> initial = {},
                            const Expression& operation = {}, Execution on = {}) const {
        self().exclusiveScanByKey(keys.data(), fit(in, keys.size(), "in"), fit(out, keys.size(), "out"), countOf(keys),
                                  initial, operation, on);
    }

    /// As oroHistogram.
    template <class In, class Bins, class = ItemOf<In>>
    void histogram(const In& in, const Bins& bins, Exact<HistogramBound<ItemOf<In>>> low,
                   Exact<HistogramBound<ItemOf<In>>> high, Execution on = {}) const {
        self().histogram(in.data(), countOf(in), bins.data(), bins.size(), low, high, on);
    }

    /// As oroArgMin.
    template <class In, class = ItemOf<In>>
    void argMin(const In& in, BufferView<uint64_t> position, BufferView<ItemOf<In>> item = {},
                Execution on = {}) const {
        self().argMin(in.data(), countOf(in), fit(position, 1, "position"), item.size() == 0 ? nullptr : item.data(),
                      on);
    }

    /// As oroArgMax.
    template <class In, class = ItemOf<In>>
    void argMax(const In& in, BufferView<uint64_t> position, BufferView<ItemOf<In>> item = {},
                Execution on = {}) const {
        self().argMax(in.data(), countOf(in), fit(position, 1, "position"), item.size() == 0 ? nullptr : item.data(),
                      on);
    }

    /// As oroLowerBound.
    template <class In, class Values, class Positions, class = ItemOf<In>>
    void lowerBound(const In& sorted, const Values& values, const Positions& positions, Execution on = {}) const {
        self().lowerBound(sorted.data(), countOf(sorted), values.data(), countOf(values),
                          fit(positions, values.size(), "positions"), on);
    }

    /// As oroUpperBound.
    template <class In, class Values, class Positions, class = ItemOf<In>>
    void upperBound(const In& sorted, const Values& values, const Positions& positions, Execution on = {}) const {
        self().upperBound(sorted.data(), countOf(sorted), values.data(), countOf(values),
                          fit(positions, values.size(), "positions"), on);
    }

private:
    const Self& self() const { return static_cast<const Self&>(*this); }

    template <class T>
    static Count countOf(const BufferView<T>& items) {
        return items.size();
    }

    template <class T>
    static Count countOf(const Counted<T>& items) {
        return items.count;
    }

    template <class Offsets>
    static Count segmentsIn(const Offsets& offsets) {
        fit(offsets, 1, "offsets");
        Count count = countOf(offsets);
        --count.capacity;
        return count;
    }

    /// A k that is too large is not the output's fault.
    template <class In>
    static uint64_t keptOf(const In& in, uint64_t k) {
        return k <= in.size() ? k : 0;
    }

    template <class T>
    static T* fit(const BufferView<T>& buffer, uint64_t count, const char* name) {
        if (buffer.size() < count)
            detail::refuse("Oro::Primitives", std::string(name) + " has " + std::to_string(buffer.size()) +
                                                  " elements, and needs " + std::to_string(count));
        return buffer.data();
    }
};

} // namespace Oro
